// Package flowjson reads NiFi's JSON (flow definitions, registry snapshots and
// flow.json) and writes NiFi 2 flow definitions.
package flowjson

import (
	"cmp"
	"maps"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/assemble"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
	"github.com/runnelhq/runnel/sdk"
)

// Read reads a flow from JSON.
func Read(data []byte) (*flow.Flow, error) {
	document, err := Parse(data)
	if err != nil {
		return nil, err
	}
	return Decode(document, sdk.NiFi2)
}

// Decode builds a flow from a tree in the shape of NiFi's JSON. Components whose
// dialect the file does not tell are given the fallback.
func Decode(document *tree.Node, fallback sdk.Dialect) (*flow.Flow, error) {
	d := decoder{fallback: fallback, wiring: map[*flow.Connection]assemble.Ends{}}
	f := &flow.Flow{}
	snapshot, root := d.unwrap(f, document)
	if root == nil {
		return nil, document.Errorf(`this is not a NiFi flow: it has no "flowContents" or "rootGroup"`)
	}
	f.Root = d.group(root, 0)
	for _, n := range d.List(snapshot.Get("controllerServices")) {
		f.Root.Services = append(f.Root.Services, d.service(n))
	}
	f.ParameterContexts = d.contexts(snapshot.Get("parameterContexts"))
	if d.Err != nil {
		return nil, d.Err
	}
	d.settleDialects()
	d.findInstanceReferences(f)
	assemble.Finish(f, d.wiring)
	d.forgetKnownEnds(f)
	return assemble.Sorted(f), nil
}

type decoder struct {
	tree.Binder
	wiring   map[*flow.Connection]assemble.Ends
	fallback sdk.Dialect
	// votes counts Apache's bundles by dialect; thirdParty waits for the result.
	votes      [2]int
	thirdParty []*flow.Extension
	// undescribed have no property descriptors.
	undescribed []*flow.Extension
}

// unwrap goes through the wrappers to the root group and the object that holds it.
func (d *decoder) unwrap(f *flow.Flow, n *tree.Node) (snapshot, root *tree.Node) {
	keep := func(inner *tree.Node, skip ...string) {
		extra := d.object(n, kindFlow, nil, append(skip, inner.Key, "header", "encodingVersion")...)
		if f.Extra == nil {
			f.Extra = extra
		} else {
			maps.Copy(f.Extra, extra)
		}
	}
	if root = cmp.Or(n.Get("flowContents"), n.Get("rootGroup")); root != nil {
		keep(root, "parameterContexts", "controllerServices")
		return n, root
	}
	if inner := cmp.Or(n.Get("content"), n.Get("flowSnapshot"), n.Get("versionedFlowSnapshot"), n.Get("versionedFlow")); inner != nil {
		keep(inner)
		return d.unwrap(f, inner)
	}
	if n.TextOf("componentType") == string(flow.KindGroup) {
		return nil, n
	}
	return nil, nil
}

// object binds a node's fields. It gives what is left, but for the keys to skip
// and those that follow from where the object stands.
func (d *decoder) object(n *tree.Node, kind flow.Kind, fields tree.Fields, skip ...string) flow.Extra {
	var extra flow.Extra
	defaults := defaultExtra(kind)
	for _, item := range d.Members(n) {
		if target := fields.Find(item.Key); target != nil {
			d.Bind(item, target)
			continue
		}
		if item.Empty() || slices.Contains(skip, item.Key) || item.Key == "componentType" || item.Key == "groupIdentifier" {
			continue
		}
		value := item.Value()
		if len(item.Items) == 0 && value == defaults[item.Key] {
			continue
		}
		if extra == nil {
			extra = flow.Extra{}
		}
		extra[item.Key] = value
	}
	return extra
}

func each[T any](d *decoder, list *tree.Node, decode func(*tree.Node) T) []T {
	var all []T
	for _, n := range d.List(list) {
		all = append(all, decode(n))
	}
	return all
}

func (d *decoder) group(n *tree.Node, depth int) *flow.Group {
	g := flow.NewGroup("", "")
	if depth > assemble.MaxGroupDepth {
		d.Failf(n, "groups are nested more than %d deep", assemble.MaxGroupDepth)
		return g
	}
	g.Extra = d.object(n, flow.KindGroup, groupFields(g), "processors", "controllerServices", "connections",
		"inputPorts", "outputPorts", "funnels", "labels", "processGroups", "remoteProcessGroups")
	g.Processors = each(d, n.Get("processors"), d.processor)
	g.Services = each(d, n.Get("controllerServices"), d.service)
	g.Inputs = d.ports(n.Get("inputPorts"), flow.KindInput)
	g.Outputs = d.ports(n.Get("outputPorts"), flow.KindOutput)
	g.Funnels = each(d, n.Get("funnels"), func(n *tree.Node) *flow.Funnel {
		funnel := &flow.Funnel{}
		funnel.Extra = d.object(n, flow.KindFunnel, componentFields(&funnel.Component))
		return funnel
	})
	g.Labels = each(d, n.Get("labels"), func(n *tree.Node) *flow.Label {
		label := &flow.Label{}
		label.Extra = d.object(n, flow.KindLabel, labelFields(label))
		return label
	})
	g.RemoteGroups = each(d, n.Get("remoteProcessGroups"), d.remoteGroup)
	g.Groups = each(d, n.Get("processGroups"), func(n *tree.Node) *flow.Group { return d.group(n, depth+1) })
	// The first to hold a repeated ID keeps it, and NiFi's own order is arbitrary.
	slices.SortStableFunc(g.Groups, func(a, b *flow.Group) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	d.connections(g, n.Get("connections"))
	return g
}

func (d *decoder) ports(list *tree.Node, kind flow.Kind) []*flow.Port {
	return each(d, list, func(n *tree.Node) *flow.Port {
		port := &flow.Port{State: runState(n.TextOf("scheduledState"))}
		skip := []string{"scheduledState", "type", "remoteGroupId"}
		if n.TextOf("targetId") == n.TextOf("identifier") {
			skip = append(skip, "targetId")
		}
		port.Extra = d.object(n, kind, portFields(port), skip...)
		return port
	})
}

func (d *decoder) remoteGroup(n *tree.Node) *flow.RemoteGroup {
	remote := &flow.RemoteGroup{TargetURIs: n.TextOf("targetUri")}
	skip := []string{"inputPorts", "outputPorts"}
	if all := n.TextOf("targetUris"); all == "" || all == remote.TargetURIs {
		skip = append(skip, "targetUri")
	}
	remote.Extra = d.object(n, flow.KindRemoteGroup, remoteGroupFields(remote), skip...)
	remote.Inputs = d.ports(n.Get("inputPorts"), flow.KindRemoteInput)
	remote.Outputs = d.ports(n.Get("outputPorts"), flow.KindRemoteOutput)
	return remote
}

func (d *decoder) contexts(n *tree.Node) []*flow.ParameterContext {
	if n == nil {
		return nil
	}
	items := n.Items
	if n.Kind != tree.Map {
		items = d.List(n)
	}
	var contexts []*flow.ParameterContext
	named := map[string]bool{}
	for _, item := range items {
		context := &flow.ParameterContext{Name: item.Key}
		context.Extra = d.object(item, kindContext, contextFields(context), "parameters")
		context.Parameters = d.parameters(item.Get("parameters"))
		if named[context.Name] {
			d.Failf(item, "two parameter contexts are named %q", context.Name)
		}
		named[context.Name] = true
		contexts = append(contexts, context)
	}
	return contexts
}

func (d *decoder) parameters(list *tree.Node) []*flow.Parameter {
	named := map[string]bool{}
	return each(d, list, func(n *tree.Node) *flow.Parameter {
		p := &flow.Parameter{}
		p.Extra = d.object(n, kindParameter, parameterFields(p))
		if named[p.Name] {
			d.Failf(n, "two parameters of one context are named %q", p.Name)
		}
		named[p.Name] = true
		return p
	})
}
