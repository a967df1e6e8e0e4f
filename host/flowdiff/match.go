package flowdiff

import (
	"cmp"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/implied"
)

// side is one of the two flows.
type side struct {
	flow *flow.Flow
	// entries are its components, but for those that it shares with the other side.
	entries []entry
	// These are by ID, and made when first needed.
	endpoints      map[string]flow.Endpoint
	processorTypes map[string]string
}

// entry is a component, and where it stands.
type entry struct {
	*flow.Component
	kind flow.Kind
	// model is the *flow.Processor, *flow.Port and so on.
	model any
	// parent is the group or remote group that holds it.
	parent *flow.Component
	in     *place
}

// place is a group in one flow, with what is worked out only if a difference needs it.
type place struct {
	group *flow.Group
	outer *place
	// ownVersion means that it, or a group around it below the root, has versions of its own.
	ownVersion bool
	scope      *implied.Scope
	layout     map[string]flow.Position

	scoped, laidOut bool
}

func (p *place) services() *implied.Scope {
	if p == nil {
		return nil
	}
	if !p.scoped {
		p.scope, p.scoped = p.outer.services().Enter(p.group), true
	}
	return p.scope
}

// position is where a component is drawn.
func (e *entry) position() flow.Position {
	if e.in == nil || e.Position != (flow.Position{}) {
		return e.Position
	}
	if !e.in.laidOut {
		e.in.layout, e.in.laidOut = implied.Layout(e.in.group), true
	}
	return e.in.layout[e.ID]
}

// versionedApart says whether a change to it modifies only a nested versioned group.
func (e *entry) versionedApart() bool { return e == nil || e.in != nil && e.in.ownVersion }

func rootEntry(g *flow.Group) entry {
	return entry{Component: &g.Component, kind: flow.KindGroup, model: g}
}

// gather lists the contents of two versions of a group, either of which may be nil.
func (c *comparison) gather(a, b *place) {
	var ofA, ofB flow.Group
	if a != nil {
		ofA = *a.group
	}
	if b != nil {
		ofB = *b.group
	}
	c.before.add(a, &ofA, &ofB)
	c.after.add(b, &ofB, &ofA)

	earlier := map[string]*flow.Group{}
	for _, child := range ofA.Groups {
		earlier[child.ID] = child
	}
	for _, child := range ofB.Groups {
		switch old := earlier[child.ID]; old {
		case child:
		case nil:
			c.gather(nil, &place{group: child, outer: b, ownVersion: b.ownVersion})
		default:
			own := a.ownVersion || old.Extra[coordinates] != nil && child.Extra[coordinates] != nil
			c.gather(&place{group: old, outer: a, ownVersion: own}, &place{group: child, outer: b, ownVersion: own})
		}
		delete(earlier, child.ID)
	}
	for _, child := range ofA.Groups {
		if earlier[child.ID] != nil {
			c.gather(&place{group: child, outer: a, ownVersion: a.ownVersion}, nil)
		}
	}
}

// add lists the components of own that are not also other's.
func (s *side) add(in *place, own, other *flow.Group) {
	if in == nil {
		return
	}
	add := func(c *flow.Component, kind flow.Kind, model any) {
		s.entries = append(s.entries, entry{c, kind, model, &in.group.Component, in})
	}
	unshared(own.Groups, other.Groups, func(g *flow.Group) { add(&g.Component, flow.KindGroup, g) })
	unshared(own.Services, other.Services, func(v *flow.Service) { add(&v.Component, flow.KindService, v) })
	unshared(own.Processors, other.Processors, func(p *flow.Processor) { add(&p.Component, flow.KindProcessor, p) })
	unshared(own.Inputs, other.Inputs, func(p *flow.Port) { add(&p.Component, flow.KindInput, p) })
	unshared(own.Outputs, other.Outputs, func(p *flow.Port) { add(&p.Component, flow.KindOutput, p) })
	unshared(own.Funnels, other.Funnels, func(f *flow.Funnel) { add(&f.Component, flow.KindFunnel, f) })
	unshared(own.RemoteGroups, other.RemoteGroups, func(r *flow.RemoteGroup) {
		add(&r.Component, flow.KindRemoteGroup, r)
		for _, p := range r.Inputs {
			s.entries = append(s.entries, entry{&p.Component, flow.KindRemoteInput, p, &r.Component, in})
		}
		for _, p := range r.Outputs {
			s.entries = append(s.entries, entry{&p.Component, flow.KindRemoteOutput, p, &r.Component, in})
		}
	})
	unshared(own.Connections, other.Connections, func(c *flow.Connection) { add(&c.Component, flow.KindConnection, c) })
	unshared(own.Labels, other.Labels, func(l *flow.Label) { add(&l.Component, flow.KindLabel, l) })
}

// unshared visits the items of own, but for those that stand at the same distance
// from the start or the end of other. It passes over the same ones from either side.
func unshared[T any](own, other []*T, visit func(*T)) {
	for i, item := range own {
		fromEnd := i + len(other) - len(own)
		shared := i < len(other) && other[i] == item || fromEnd >= 0 && other[fromEnd] == item
		if !shared {
			visit(item)
		}
	}
}

func (c *comparison) match() {
	type key struct {
		kind flow.Kind
		id   string
	}
	earlier := make(map[key]*entry, len(c.before.entries))
	for i := range c.before.entries {
		a := &c.before.entries[i]
		earlier[key{a.kind, a.ID}] = a
	}
	for i := range c.after.entries {
		b := &c.after.entries[i]
		c.pair(earlier[key{b.kind, b.ID}], b)
		delete(earlier, key{b.kind, b.ID})
	}
	for i := range c.before.entries {
		if a := &c.before.entries[i]; earlier[key{a.kind, a.ID}] != nil {
			c.pair(a, nil)
		}
	}
}

func (c *comparison) pair(a, b *entry) {
	c.a, c.b = a, b
	// A peer decides which ports a remote group has.
	kind := cmp.Or(a, b).kind
	existence := importance(kind == flow.KindRemoteInput || kind == flow.KindRemoteOutput)
	switch {
	case a == nil:
		c.report(Added, existence, "The %s was added", noun(kind))
		return
	case b == nil:
		c.report(Removed, existence, "The %s was removed", noun(kind))
		return
	}
	if a.parent != nil {
		inRootA, inRootB := a.parent == &c.before.flow.Root.Component, b.parent == &c.after.flow.Root.Component
		if inRootA != inRootB || !inRootA && a.parent.ID != b.parent.ID {
			c.report(Moved, local, "It moved from group %q to %q", a.parent.Name, b.parent.Name)
		}
	}
	if a.model != b.model {
		c.component()
	}
}

// nameOf makes up a name for a component that has none.
func (s *side) nameOf(e *entry) string {
	if e.Name != "" {
		return e.Name
	}
	switch model := e.model.(type) {
	case *flow.Connection:
		return s.endpointName(model.From) + " → " + s.endpointName(model.To)
	case *flow.Label:
		return shorten(model.Text, 0)
	case *flow.RemoteGroup:
		return model.TargetURIs
	}
	return ""
}

func (s *side) endpointName(id string) string {
	if s.endpoints == nil {
		s.endpoints = s.flow.Endpoints()
	}
	if e, ok := s.endpoints[id]; ok {
		return cmp.Or(e.Name, noun(e.Kind))
	}
	return id
}
