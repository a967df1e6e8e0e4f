// Package assemble holds what the file formats share: identifiers, wiring, the
// scope of services and the order of components.
package assemble

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/host/flow"
)

// MaxGroupDepth is how deep groups may nest.
const MaxGroupDepth = 100

// Ends are the components that a reader found a connection to join. Where one is
// nil, the connection keeps the ID that the file gave.
type Ends struct{ From, To *flow.Component }

// Finish gives every component an ID of its own, deriving those that are missing or
// repeated, and points connections and service properties at them.
func Finish(f *flow.Flow, wiring map[*flow.Connection]Ends) {
	references := serviceReferences(f.Root, nil, nil)

	taken := map[string]int{}
	claim := func(c *flow.Component, _ func() string) {
		if taken[c.ID] > 0 {
			c.ID = ""
		} else if c.ID != "" {
			taken[c.ID] = 1
		}
	}
	derive := func(c *flow.Component, derived func() string) {
		if c.ID != "" {
			return
		}
		base := derived()
		for c.ID = base; taken[c.ID] > 0; taken[base]++ {
			c.ID = hash(base, strconv.Itoa(taken[base]))
		}
		taken[c.ID] = 1
	}
	visitNodes(f, claim)
	visitConnections(f, claim)
	visitNodes(f, derive)
	for c, ends := range wiring {
		if ends.From != nil {
			c.From = ends.From.ID
		}
		if ends.To != nil {
			c.To = ends.To.ID
		}
	}
	visitConnections(f, derive)

	for _, r := range references {
		*r.value = r.service.ID
	}
}

// Derived gives the IDs that [Finish] would derive again if a file left them out.
func Derived(f *flow.Flow) map[string]bool {
	ids := map[string]bool{}
	note := func(c *flow.Component, derived func() string) {
		if c.ID == derived() {
			ids[c.ID] = true
		}
	}
	visitNodes(f, note)
	visitConnections(f, note)
	return ids
}

// A visitor is given a component and a way to derive its ID. What is hashed must
// never change: queued data and state are kept under these IDs.
type visitor func(c *flow.Component, derived func() string)

func hash(parts ...string) string {
	var name []byte
	for _, part := range parts {
		name = fmt.Appendf(name, "%d:%s", len(part), part)
	}
	return uuid.NewSHA1(uuid.NameSpaceOID, name).String()
}

// visitNodes visits all but connections, each after the group that holds it.
func visitNodes(f *flow.Flow, visit visitor) {
	root := &f.Root.Component
	named := func(owner, c *flow.Component, kind flow.Kind, name string) {
		visit(c, func() string {
			if owner == root { // so that renaming a flow keeps its data
				return hash("", string(kind), name)
			}
			return hash(owner.ID, string(kind), name)
		})
	}
	visit(root, func() string { return hash(root.Name) })
	for g := range f.Root.Walk() {
		for _, child := range g.Groups {
			named(&g.Component, &child.Component, flow.KindGroup, child.Name)
		}
		for _, remote := range g.RemoteGroups {
			named(&g.Component, &remote.Component, flow.KindRemoteGroup, cmp.Or(remote.Name, remote.TargetURIs))
		}
		for _, e := range g.Endpoints() {
			named(e.Owner, e.Component, e.Kind, e.Name)
		}
		for _, s := range g.Services {
			named(&g.Component, &s.Component, flow.KindService, s.Name)
		}
		for _, label := range g.Labels {
			named(&g.Component, &label.Component, flow.KindLabel, label.Text)
		}
	}
}

// visitConnections derives an ID from a connection's two ends. Only where several
// share them does it add the name or, if that does not tell them apart, the
// relationships.
func visitConnections(f *flow.Flow, visit visitor) {
	for g := range f.Root.Walk() {
		pairs, names := map[[2]string]int{}, map[[3]string]int{}
		for _, c := range g.Connections {
			pairs[[2]string{c.From, c.To}]++
			names[[3]string{c.From, c.To, c.Name}]++
		}
		for _, c := range g.Connections {
			visit(&c.Component, func() string {
				parts := []string{string(flow.KindConnection), c.From, c.To}
				switch {
				case pairs[[2]string{c.From, c.To}] == 1:
				case c.Name != "" && names[[3]string{c.From, c.To, c.Name}] == 1:
					parts = append(parts, c.Name)
				default:
					parts = slices.Concat(parts, []string{""}, Set(c.Relationships))
				}
				return hash(parts...)
			})
		}
	}
}
