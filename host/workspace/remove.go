package workspace

import (
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
)

// Remove deletes items, with all that is in them and the connections that leave
// them. By NiFi's rules, none of it may be at work, or be fed by what stays.
func (d *Draft) Remove(ids ...string) error {
	going, named := map[string]bool{}, setOf(ids)
	for _, id := range ids {
		if _, err := d.Find(id); err != nil {
			return err
		} else if id == d.Root {
			return refusal.Conflict.Errorf("The root process group cannot be removed.")
		}
		going[id] = true
		for _, item := range d.Below(id) {
			going[item.ID] = true
		}
	}
	for _, item := range d.Below(d.Root, flow.KindConnection) {
		c := item.Value.(*flow.Connection)
		from, to := d.ownerOf(c.From), d.ownerOf(c.To)
		switch {
		case going[item.ID]:
		case going[to] && !going[from], going[from] && !named[from]:
			end := map[bool]string{true: to, false: from}[going[to]]
			return refusal.Conflict.Errorf("The %s cannot be removed while the %s joins it to the rest of the flow.", d.byID[end], item)
		case going[from]:
			going[item.ID] = true
		}
	}
	for id := range going {
		if err := d.checkRemovable(d.byID[id]); err != nil {
			return err
		}
	}
	for id := range going {
		d.forget(d.byID[id], going)
	}
	for id := range going {
		d.drop(id)
	}
	return nil
}

// ownerOf gives the item that stands for an endpoint: itself, or its remote group.
func (d *Draft) ownerOf(endpointID string) string {
	if e, ok := d.Before.Endpoints()[endpointID]; ok && d.byID[endpointID] == nil {
		return e.Owner.ID
	}
	return endpointID
}

func (d *Draft) checkRemovable(item *Item) error {
	switch value := item.Value.(type) {
	case *flow.Connection:
		return d.RequireStopped("remove the "+item.String(), value.From, value.To)
	case *flow.ParameterContext:
		for _, other := range d.In("", KindContext) {
			if slices.Contains(other.Value.(*flow.ParameterContext).Inherits, value.Name) {
				return refusal.Conflict.Errorf("The %s cannot be removed while the %s inherits it.", item, other)
			}
		}
	case *Plugin:
		if users := d.PluginUsers(value); len(users) > 0 {
			return refusal.Conflict.Errorf("Version %s of the %s cannot be removed while the %s uses it.", value.Version, item, users[0])
		}
	case *Registry:
		for _, group := range d.Below("", flow.KindGroup) {
			if group.Tracking != nil && group.Tracking.Registry == item.ID {
				return refusal.Conflict.Errorf("The %s cannot be removed while the %s is versioned in it.", item, group)
			}
		}
	}
	return d.RequireStopped("remove it", item.ID)
}

// forget clears what refers to an item from those that stay.
func (d *Draft) forget(item *Item, going map[string]bool) {
	switch item.Kind {
	case KindContext:
		for _, group := range d.bound(item.Name()) {
			d.Change(group.ID).Value.(*flow.Group).ParameterContext = ""
		}
	case flow.KindService:
		for _, user := range d.Before.Users(item.ID) {
			if going[user.ID] {
				continue
			}
			properties := d.Change(user.ID).Extension().Properties
			for name, value := range properties {
				if value != nil && *value == item.ID {
					delete(properties, name)
				}
			}
		}
	}
}
