package workspace

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flowdiff"
	"github.com/runnelhq/runnel/host/plan"
)

// Import says how a flow from a file joins the workspace.
type Import struct {
	// AsCode makes the file's word final: its parameter values and its group's
	// context replace those that are set, and what it leaves unplaced stays put.
	AsCode bool
	// OwnContexts gives it new parameter contexts, even where their names are taken.
	OwnContexts bool
	// Registry is the one that it is a version from, if any.
	Registry string
}

// Sync makes a group's contents those of a flow. What the two share keeps its ID,
// and with that its queued data, state, secrets and run state. What is new, or no
// longer disabled, starts if all else in the group that can run does.
func (d *Draft) Sync(groupID string, f *flow.Flow, how Import) {
	has := func(state flow.RunState, kinds ...flow.Kind) bool {
		return slices.ContainsFunc(d.Before.Below(groupID, kinds...), func(item *Item) bool { return item.State() == state && d.Before.Valid(item.ID) })
	}
	nodesRun := has(flow.Running, flow.KindProcessor) && !has(flow.Stopped, flow.KindProcessor)
	servicesRun := how.AsCode || has(flow.Running)
	d.align(groupID, f, how)
	d.guardState = how.AsCode
	d.Activate(IDs(slices.DeleteFunc(d.Below(groupID), func(item *Item) bool {
		before := d.Before.byID[item.ID]
		if item.Kind == flow.KindService {
			return before != nil || !servicesRun
		}
		return before != nil && before.State() != flow.Disabled || !nodesRun
	})))
}

// Differences tells what the draft has changed so far.
func (d *Draft) Differences() []flowdiff.Difference {
	return flowdiff.Compare(d.Before.flow(d.Root), d.flow(d.Root), d.Before.Catalog.Descriptor)
}

// Drift gives how a tracked group has come to differ from a flow, apart from its environment.
func (w *Workspace) Drift(v *View, groupID string, f *flow.Flow) []flowdiff.Difference {
	d := w.newDraft(v, Author{})
	d.align(groupID, f, Import{Registry: v.byID[groupID].Tracking.Registry})
	differences := flowdiff.Compare(d.flow(groupID), v.flow(groupID), v.Catalog.Descriptor)
	return slices.DeleteFunc(differences, func(difference flowdiff.Difference) bool {
		// Writing a file lays out what has no place.
		unplaced := difference.Type == "Position Changed" && v.byID[difference.ComponentID].Component().Position == flow.Position{}
		replugged := difference.Type == "Component Bundle Changed" && v.byID[difference.ComponentID].Extension().Bundle.Group == plan.PluginGroup
		return difference.Environmental && !replugged || unplaced
	})
}

func (d *Draft) align(groupID string, f *flow.Flow, how Import) {
	if f = flow.Clone(f); how.AsCode {
		d.nameOwnContexts(f, groupID)
	}
	d.importContexts(f, how)
	candidates := d.Below(groupID)
	if how.AsCode {
		d.dropOverrides(f, candidates)
	}
	kept := d.place(f, groupID, candidates, how)
	for _, item := range candidates {
		if !kept[item.ID] {
			d.drop(item.ID)
		}
	}

	group := flow.Clone(d.byID[groupID])
	own, settings := group.Value.(*flow.Group), settingsOf(f.Root)
	settings.Name, settings.Position = own.Name, own.Position
	delete(settings.Extra, coordinatesKey)
	forgetInstance(&settings.Component)
	if group.Value = settings; how.AsCode {
		settings.ParameterContext = cmp.Or(settings.ParameterContext, own.ParameterContext)
	} else {
		d.keepEnvironment(f, group, d.byID[groupID], kept)
	}
	d.putIfChanged(group)
}

// Instantiate adds copies of a flow's components to a group, with their top left
// corner at a point, and gives those that are directly in it.
func (d *Draft) Instantiate(groupID string, f *flow.Flow, at flow.Position) []*Item {
	f = flow.Clone(f)
	f.Root.ParameterContext = ""
	d.importContexts(f, Import{})
	translate(f.Root, at)
	for _, side := range []struct {
		ports []*flow.Port
		kind  flow.Kind
	}{{f.Root.Inputs, flow.KindInput}, {f.Root.Outputs, flow.KindOutput}} {
		names := map[string]bool{}
		for _, port := range d.In(groupID, side.kind) {
			names[port.Name()] = true
		}
		for _, port := range side.ports {
			port.Name = unusedName(port.Name, func(name string) bool { return names[name] })
			names[port.Name] = true
		}
	}
	added := d.place(f, groupID, nil, Import{})
	for id := range added {
		d.byID[id].Origin = ""
	}
	return slices.DeleteFunc(d.In(groupID), func(item *Item) bool { return !added[item.ID] })
}

func unusedName(wanted string, isTaken func(string) bool) string {
	name := wanted
	for n := 1; isTaken(name); n++ {
		name = fmt.Sprintf("%s (%d)", wanted, n)
	}
	return name
}

func translate(g *flow.Group, to flow.Position) {
	g.LayOut()
	var points []*flow.Position
	for _, item := range flatten(g) {
		if c, ok := item.Value.(*flow.Connection); ok && item.Parent == g.ID {
			for i := range c.Bends {
				points = append(points, &c.Bends[i])
			}
		} else if item.Parent == g.ID && item.Kind != flow.KindService {
			points = append(points, &item.Component().Position)
		}
	}
	corner := flow.Position{X: math.Inf(1), Y: math.Inf(1)}
	for _, p := range points {
		corner = flow.Position{X: min(corner.X, p.X), Y: min(corner.Y, p.Y)}
	}
	for _, p := range points {
		*p = flow.Position{X: p.X - corner.X + to.X, Y: p.Y - corner.Y + to.Y}
	}
}

// place puts a flow's components in a group, and gives their IDs.
func (d *Draft) place(f *flow.Flow, groupID string, candidates []*Item, how Import) map[string]bool {
	d.imported = true
	ids := d.match(f.Root, groupID, candidates)
	origins := flatten(f.Root)
	unplaced := map[string]bool{}
	for _, item := range origins {
		unplaced[ids[item.ID]] = item.Component().Position == flow.Position{}
	}
	renumber(f.Root, ids)
	if how.AsCode || candidates == nil {
		for g := range f.Root.Walk() {
			g.LayOut()
		}
	}
	d.findServices(f, f.Root, d.Visible(d.byID[groupID].Parent), candidates == nil)

	items := flatten(f.Root)
	placed := setOf(IDs(items))
	for i, item := range items {
		if g, ok := item.Value.(*flow.Group); ok {
			item.Value = settingsOf(g)
		}
		if origins[i].ID != item.ID {
			item.Origin = origins[i].ID
		}
		forgetInstance(item.Component())
		existing := d.byID[item.ID]
		if d.carryOver(item, existing); existing != nil && how.AsCode {
			if item.Origin = existing.Origin; unplaced[item.ID] {
				item.Component().Position = existing.Component().Position
			}
		} else if existing != nil {
			d.keepEnvironment(f, item, existing, placed)
		}
		d.takeTracking(item, how.Registry)
		d.putIfChanged(item)
	}
	return placed
}

func forgetInstance(c *flow.Component) {
	for _, key := range []string{"instanceIdentifier", "versionedComponentId", "proxyPassword"} {
		delete(c.Extra, key)
	}
}

// findServices points the properties that name a service at the nearest with that ID
// or name. The root's own services in the workspace count only if they stay.
func (d *Draft) findServices(f *flow.Flow, g *flow.Group, outer []*Item, rootStays bool) {
	if rootStays {
		outer = slices.Concat(d.In(g.ID, flow.KindService), outer)
	}
	visible := slices.Concat(appendItems(nil, g, flow.KindService, g.Services), outer)
	external, _ := f.Extra[externalKey].(map[string]any)
	for _, e := range g.Extensions() {
		descriptor, known := d.Before.Catalog.Descriptor(e.Type)
		for property, value := range e.Properties {
			declared := known && descriptor.Property(property) != nil && descriptor.Property(property).Service != ""
			if value == nil || !declared && !slices.Contains(e.ServiceProperties, property) {
				continue
			}
			named, _ := external[*value].(map[string]any)
			i := slices.IndexFunc(visible, func(service *Item) bool { return service.ID == *value })
			if i < 0 {
				i = slices.IndexFunc(visible, func(service *Item) bool { return service.Name() == *value || service.Name() == named["name"] })
			}
			if i >= 0 {
				*value = visible[i].ID
			}
		}
	}
	for _, child := range g.Groups {
		d.findServices(f, child, visible, false)
	}
}

func (d *Draft) putIfChanged(item *Item) {
	d.markSecrets(item)
	if existing := d.byID[item.ID]; existing != nil && existing.Parent == item.Parent && existing.Origin == item.Origin && reflect.DeepEqual(existing.Tracking, item.Tracking) {
		was, _ := json.Marshal(existing.Value, json.Deterministic(true))
		is, err := json.Marshal(item.Value, json.Deterministic(true))
		if err == nil && bytes.Equal(was, is) {
			return
		}
	}
	d.put(item)
}
