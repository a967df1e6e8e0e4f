package workspace

import (
	"maps"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
)

// Move puts components in another group.
func (d *Draft) Move(ids []string, groupID string) error {
	moving := setOf(ids)
	for group := range d.Upward(groupID) {
		if moving[group.ID] {
			return refusal.Conflict.Errorf("The %s cannot be moved into itself.", group)
		}
	}
	d.moved = true
	for _, id := range ids {
		item := flow.Clone(d.byID[id])
		item.Parent = groupID
		d.put(item)
	}
	for _, user := range d.Below(d.Root, flow.KindProcessor, flow.KindService) {
		for _, service := range d.servicesOf(user.Extension()) {
			if !d.Within(user.ID, service.Parent) && d.Before.Within(user.ID, d.Before.byID[service.ID].Parent) {
				return refusal.Conflict.Errorf("The %s could no longer use the %s.", user, service)
			}
		}
	}
	return nil
}

// checkMeanings refuses a move after which a component's settings would silently say something else.
func (d *Draft) checkMeanings(after *View) error {
	if !d.moved {
		return nil
	}
	for _, item := range after.Below(after.Root, flow.KindProcessor, flow.KindService) {
		if d.Before.components[item.ID] == nil {
			continue
		}
		if name, found := changedVariable(d.Before, after, item.ID); found {
			return refusal.Conflict.Errorf("The move would change the variable %q for the %s. Give it the same value in both groups first.", name, item)
		}
		if name, found := changedParameter(d.Before, after, item.ID); found {
			return refusal.Conflict.Errorf("The move would change the parameter %q for the %s. Give it the same value in both groups first.", name, item)
		}
	}
	return nil
}

func changedVariable(before, after *View, id string) (name string, found bool) {
	was, is := before.components[id].Lookups, after.components[id].Lookups
	names := slices.Concat(was.Names, is.Names)
	if was.Computed || is.Computed {
		names = slices.Concat(names, before.variableNames(id), after.variableNames(id))
	}
	for _, name := range names {
		old, wasSet := before.variable(id, name)
		if value, isSet := after.variable(id, name); value != old || isSet != wasSet {
			return name, true
		}
	}
	return "", false
}

// changedParameter passes over one that is undefined on either side, since that shows as invalid.
func changedParameter(before, after *View, id string) (name string, found bool) {
	from, to := before.contextOf(id), after.contextOf(id)
	if from == to {
		return "", false
	}
	for _, name := range before.components[id].Parameters {
		was, wasDefined := before.Flow.Parameter(from, name)
		is, isDefined := after.Flow.Parameter(to, name)
		if wasDefined && isDefined && !sameValue(was.Value, is.Value) {
			return name, true
		}
	}
	return "", false
}

func sameValue(a, b *string) bool { return a == b || a != nil && b != nil && *a == *b }

func (s *Items) contextOf(id string) string {
	return s.byID[s.byID[id].Parent].Value.(*flow.Group).ParameterContext
}

// variable gives the value that the groups around a component give a name.
func (s *Items) variable(id, name string) (string, bool) {
	for group := range s.Upward(s.byID[id].Parent) {
		if value, ok := group.Value.(*flow.Group).Variables[name]; ok {
			return value, true
		}
	}
	return "", false
}

func (s *Items) variableNames(id string) (names []string) {
	for group := range s.Upward(s.byID[id].Parent) {
		names = append(names, slices.Sorted(maps.Keys(group.Value.(*flow.Group).Variables))...)
	}
	return names
}
