// Package flowyaml reads and writes Runnel's YAML, which docs/flows.md describes.
package flowyaml

import (
	"cmp"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/assemble"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
	"github.com/runnelhq/runnel/host/suggest"
	"github.com/runnelhq/runnel/sdk"
)

// Read reads a flow, and keeps its components in the file's order.
func Read(data []byte) (*flow.Flow, error) {
	document, err := Parse(data)
	if err != nil {
		return nil, err
	}
	if document.Kind != tree.Map {
		return nil, document.Errorf(`this is not a flow: expected NiFi's XML or JSON, or YAML with keys such as "processors"`)
	}
	d := decoder{wiring: map[*flow.Connection]assemble.Ends{}}
	d.dialect = d.dialectOf(document, sdk.NiFi2)
	f := &flow.Flow{Extra: d.extra(document.Get("nifi"))}
	f.ParameterContexts = d.contexts(document)
	context := ""
	if document.Get("parameters") != nil {
		context = f.ParameterContexts[0].Name
	}
	f.Root = d.group(document, context, 0)
	if d.Err != nil {
		return nil, d.Err
	}
	assemble.Finish(f, d.wiring)
	return f, nil
}

type decoder struct {
	tree.Binder
	wiring  map[*flow.Connection]assemble.Ends
	dialect sdk.Dialect
}

// bind stores a map's fields, and refuses any key but those and the others named.
func (d *decoder) bind(n *tree.Node, fields tree.Fields, others ...string) {
	for _, item := range d.Members(n) {
		if target := fields.Find(item.Key); target != nil {
			d.Bind(item, target)
		} else if d.Err == nil && !slices.Contains(others, item.Key) {
			known := slices.Clone(others)
			for _, field := range fields {
				known = append(known, field.Key)
			}
			d.Failf(item, "unknown key %q%s", item.Key, suggest.Hint(item.Key, known))
		}
	}
}

// object binds a shape, and gives the settings under meta.nifi.
func (d *decoder) object(n *tree.Node, s shape, others ...string) flow.Extra {
	d.bind(n, s.settings, append(others, "meta")...)
	d.bind(n.Get("meta"), s.meta, "nifi")
	return d.extra(n.Get("meta").Get("nifi"))
}

func (d *decoder) extra(n *tree.Node) flow.Extra {
	if len(d.Members(n)) == 0 {
		return nil
	}
	return n.Value().(map[string]any)
}

func (d *decoder) component(n *tree.Node, c *flow.Component, s shape, others ...string) {
	c.Extra = d.object(n, s, append(others, "name")...)
	if name := n.Get("name"); name != nil {
		c.Name = d.Text(name)
	}
}

// named decodes a list of components whose IDs may have to come from their names.
func named[T any](d *decoder, list *tree.Node, decode func(*tree.Node) (T, *flow.Component)) []T {
	var all []T
	first := map[string]*tree.Node{}
	for _, n := range d.List(list) {
		item, c := decode(n)
		if c != nil && c.ID == "" {
			if other := first[c.Name]; other != nil {
				d.Failf(n, "the name %q is taken on line %d; give each its own name", c.Name, other.Line)
			}
			first[c.Name] = n
		}
		all = append(all, item)
	}
	return all
}

func (d *decoder) group(n *tree.Node, context string, depth int) *flow.Group {
	g := flow.NewGroup("", "")
	if depth > assemble.MaxGroupDepth {
		d.Failf(n, "groups are nested more than %d deep", assemble.MaxGroupDepth)
		return g
	}
	keys := []string{"context", "processors", "services", "connections", "inputs", "outputs", "funnels", "labels", "groups", "remoteGroups"}
	if depth == 0 {
		g.Name, keys = DefaultFlowName, append(keys, "dialect", "parameters", "contexts", "nifi")
	}
	d.component(n, &g.Component, groupShape(g), keys...)
	g.ParameterContext = context
	if own := n.Member("context"); own != nil {
		g.ParameterContext = d.Text(own)
	}
	g.Processors = named(d, n.Get("processors"), d.processor)
	g.Services = named(d, n.Get("services"), d.service)
	g.Inputs, g.Outputs = named(d, asList(n.Get("inputs")), d.port), named(d, asList(n.Get("outputs")), d.port)
	g.Funnels = named(d, asList(n.Get("funnels")), func(n *tree.Node) (*flow.Funnel, *flow.Component) {
		funnel := &flow.Funnel{}
		d.component(expand(n, "name"), &funnel.Component, componentShape(&funnel.Component))
		return funnel, &funnel.Component
	})
	g.Labels = named(d, asList(n.Get("labels")), func(n *tree.Node) (*flow.Label, *flow.Component) {
		label := &flow.Label{}
		d.component(expand(n, "text"), &label.Component, labelShape(label))
		return label, nil
	})
	g.RemoteGroups = named(d, n.Get("remoteGroups"), func(n *tree.Node) (*flow.RemoteGroup, *flow.Component) {
		remote := &flow.RemoteGroup{}
		d.component(n, &remote.Component, remoteGroupShape(remote), "inputs", "outputs")
		remote.Inputs, remote.Outputs = named(d, asList(n.Get("inputs")), d.port), named(d, asList(n.Get("outputs")), d.port)
		return remote, nil
	})
	g.Groups = named(d, n.Get("groups"), func(n *tree.Node) (*flow.Group, *flow.Component) {
		child := d.group(n, g.ParameterContext, depth+1)
		return child, &child.Component
	})
	d.connections(g, n.Get("connections"))
	return g
}

// asList takes a bare value for a list of one.
func asList(n *tree.Node) *tree.Node {
	if n == nil || n.Kind == tree.List || n.Kind == tree.Map {
		return n
	}
	return &tree.Node{Place: n.Place, Kind: tree.List, Items: []*tree.Node{n}}
}

// expand takes a bare value for a map with that one key.
func expand(n *tree.Node, key string) *tree.Node {
	if n.Kind == tree.Map {
		return n
	}
	member := *n
	member.Key = key
	return &tree.Node{Place: n.Place, Kind: tree.Map, Items: []*tree.Node{&member}}
}

func (d *decoder) port(n *tree.Node) (*flow.Port, *flow.Component) {
	port := &flow.Port{State: flow.Stopped}
	d.component(expand(n, "name"), &port.Component, portShape(port))
	return port, &port.Component
}

// contexts gives the context of the top-level "parameters" first, if there is one.
func (d *decoder) contexts(document *tree.Node) []*flow.ParameterContext {
	var contexts []*flow.ParameterContext
	taken := map[string]bool{}
	if n := document.Get("parameters"); n != nil {
		name := cmp.Or(document.TextOf("name"), DefaultFlowName)
		contexts, taken[name] = append(contexts, &flow.ParameterContext{Name: name, Parameters: d.parameters(n)}), true
	}
	for _, n := range d.List(document.Get("contexts")) {
		context := &flow.ParameterContext{Parameters: d.parameters(n.Get("parameters"))}
		context.Extra = d.object(n, contextShape(context), "parameters")
		if taken[context.Name] {
			d.Failf(n, "two parameter contexts are named %q", context.Name)
		}
		contexts, taken[context.Name] = append(contexts, context), true
	}
	return contexts
}

func (d *decoder) parameters(n *tree.Node) []*flow.Parameter {
	var parameters []*flow.Parameter
	for _, item := range d.Members(n) {
		p := &flow.Parameter{Name: item.Key}
		p.Extra = d.object(expand(item, "value"), parameterShape(p))
		parameters = append(parameters, p)
	}
	return parameters
}
