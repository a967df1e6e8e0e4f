package flowyaml

import (
	"maps"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/assemble"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
	"github.com/runnelhq/runnel/host/suggest"
	"github.com/runnelhq/runnel/sdk"
)

// ends are the components that one end of a group's connections may name.
type ends struct {
	byName map[string][]flow.Endpoint
	byID   map[string]flow.Endpoint
}

func indexEnds(g *flow.Group, endpoints []flow.Endpoint) ends {
	index := ends{map[string][]flow.Endpoint{}, map[string]flow.Endpoint{}}
	for _, e := range slices.Backward(endpoints) {
		name := endName(g, e)
		index.byName[name] = append(index.byName[name], e)
		if e.ID != "" {
			index.byID[e.ID] = e
		}
	}
	return index
}

func (d *decoder) connections(g *flow.Group, list *tree.Node) {
	sources, destinations := indexEnds(g, g.Sources()), indexEnds(g, g.Destinations())
	for _, n := range d.List(list) {
		c := g.NewConnection("", "", "")
		c.Extra = d.object(n, connectionShape(c).with("on", &c.Relationships), "from", "to")
		from, to := d.end(n, "from", sources, &c.From), d.end(n, "to", destinations, &c.To)
		if from.Kind == flow.KindProcessor && n.Get("on") == nil {
			c.Relationships = []string{sdk.Success}
		}
		for i, name := range c.Prioritizers {
			for _, class := range flow.Prioritizers() {
				if name == flow.ShortName(class) {
					c.Prioritizers[i] = class
				}
			}
		}
		d.wiring[c] = assemble.Ends{From: from.Component, To: to.Component}
		g.Connections = append(g.Connections, c)
	}
}

// end finds a component by name or by {id: …}. Only an ID may lead nowhere.
func (d *decoder) end(connection *tree.Node, key string, index ends, id *string) flow.Endpoint {
	n := connection.Get(key)
	switch {
	case d.Err != nil:
	case n == nil:
		d.Failf(connection, "%q is missing", key)
	case n.Kind == tree.Map:
		d.bind(n, tree.Fields{}.With("id", id))
		return index.byID[*id]
	default:
		name := d.Text(n)
		switch found := index.byName[name]; len(found) {
		case 1:
			return found[0]
		case 0:
			d.Failf(n, "no connection can go %s %q in this group%s", key, name, suggest.Hint(name, slices.Collect(maps.Keys(index.byName))))
		default:
			d.Failf(n, "%d components are named %q; rename one, or write {id: …}", len(found), name)
		}
	}
	return flow.Endpoint{}
}
