package flowjson

import (
	"cmp"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/assemble"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
)

func (d *decoder) connections(g *flow.Group, list *tree.Node) {
	sources, destinations := indexEnds(g.Sources()), indexEnds(g.Destinations())
	g.Connections = each(d, list, func(n *tree.Node) *flow.Connection {
		source, destination := n.Get("source"), n.Get("destination")
		c := g.NewConnection("", source.TextOf("id"), destination.TextOf("id"))
		c.Extra = d.object(n, flow.KindConnection, connectionFields(c), "source", "destination")
		ends := assemble.Ends{From: sources.find(source), To: destinations.find(destination)}
		if ends.From == nil {
			keepEnd(c, source)
		}
		if ends.To == nil {
			keepEnd(c, destination)
		}
		d.wiring[c] = ends
		return c
	})
}

// keepEnd keeps what the file says of an end that the flow may not hold.
func keepEnd(c *flow.Connection, end *tree.Node) {
	for _, key := range []string{"type", "groupId", "name"} {
		if end.TextOf(key) == "" {
			continue
		}
		if c.Extra == nil {
			c.Extra = flow.Extra{}
		}
		if c.Extra[end.Key] == nil {
			c.Extra[end.Key] = object{}
		}
		c.Extra[end.Key].(object)[key] = end.TextOf(key)
	}
}

// forgetKnownEnds undoes keepEnd for ends that stand elsewhere in the flow.
func (d *decoder) forgetKnownEnds(f *flow.Flow) {
	endpoints := f.Endpoints()
	for c := range d.wiring {
		if _, known := endpoints[c.From]; known {
			delete(c.Extra, "source")
		}
		if _, known := endpoints[c.To]; known {
			delete(c.Extra, "destination")
		}
		if len(c.Extra) == 0 {
			c.Extra = nil
		}
	}
}

// endIndex finds an end among those that a group's connections may have. Copies of
// a versioned group share identifiers, so an ID alone is the last resort.
type endIndex map[endKey]*flow.Component

type endKey struct{ instance, group, id string }

func indexEnds(endpoints []flow.Endpoint) endIndex {
	index := make(endIndex, 2*len(endpoints))
	for _, e := range slices.Backward(endpoints) {
		if instance, ok := e.Extra["instanceIdentifier"].(string); ok {
			index[endKey{instance: instance, id: e.ID}] = e.Component
			index[endKey{instance: instance}] = e.Component
		}
		index[endKey{group: e.Owner.ID, id: e.ID}] = e.Component
		index[endKey{id: e.ID}] = e.Component
	}
	return index
}

func (index endIndex) find(end *tree.Node) *flow.Component {
	id := end.TextOf("id")
	if id == "" {
		return nil
	}
	var exact *flow.Component
	if instance := end.TextOf("instanceIdentifier"); instance != "" {
		exact = index[endKey{instance: instance, id: id}]
	}
	return cmp.Or(exact, index[endKey{group: end.TextOf("groupId"), id: id}], index[endKey{id: id}], index[endKey{instance: id}])
}
