package flowcases

import (
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/suggest"
	"github.com/runnelhq/runnel/sdk"
)

// place is a component, or one of its relationships.
type place struct {
	*plan.Node
	relationship string
}

// atlas finds the places that a case names, in the flow as it is before any stub.
type atlas struct {
	named      map[string][]*plan.Node
	labels     []string
	processors map[string]*flow.Processor
	groups     map[string]*flow.Group
}

func newAtlas(f *flow.Flow, p *plan.Plan) *atlas {
	a := &atlas{named: map[string][]*plan.Node{}, processors: map[string]*flow.Processor{}, groups: map[string]*flow.Group{}}
	for _, n := range p.Nodes {
		a.labels = append(a.labels, n.Label)
		for name := range maps.Keys(map[string]bool{n.ID: true, n.Name: true, n.Label: true, "/" + n.Label: true}) {
			a.named[name] = append(a.named[name], n)
		}
	}
	for g := range f.Root.Walk() {
		a.groups[g.ID] = g
		for _, processor := range g.Processors {
			a.processors[processor.ID] = processor
		}
	}
	return a
}

func (a *atlas) component(at *node, name string) (*plan.Node, error) {
	switch found := a.named[name]; len(found) {
	case 0:
		return nil, at.Errorf("the flow has no processor, port or funnel %q%s", name, suggest.Hint(name, a.labels))
	case 1:
		return found[0], nil
	default:
		var choices []string
		for _, n := range found[:min(len(found), maxListed)] {
			choices = append(choices, "/"+n.Label+" ("+n.ID+")")
		}
		return nil, at.Errorf("%q is ambiguous; use the path or id of one of %s", name, strings.Join(choices, ", "))
	}
}

// maxListed is the most items in a list that explains something.
const maxListed = 20

// place reads COMPONENT or COMPONENT.RELATIONSHIP. The longest COMPONENT wins.
func (a *atlas) place(at *node) (place, error) {
	name := at.Key
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if a.named[name[:end]] == nil {
			continue
		}
		n, err := a.component(at, name[:end])
		if err != nil || end == len(name) {
			return place{Node: n}, err
		}
		return place{n, name[end+1:]}, a.checkRelationship(at, n, name[end+1:])
	}
	_, err := a.component(at, name)
	return place{}, err
}

func (a *atlas) checkRelationship(at *node, n *plan.Node, name string) error {
	if all := a.relationships(n); !slices.Contains(all, name) {
		return at.Errorf("%s has no relationship %q%s", n.Label, name, suggest.Hint(name, all))
	}
	return nil
}

// relationships goes by the flow for a type that Runnel lacks.
func (a *atlas) relationships(n *plan.Node) []string {
	if n.Type != nil || n.Kind != plan.Processor {
		return n.Relationships
	}
	names := slices.Clone(a.processors[n.ID].AutoTerminated)
	for _, c := range n.Outputs {
		names = append(names, c.Relationships...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// usualRelationship is empty if the processor has none.
func (a *atlas) usualRelationship(at *node, n *plan.Node) (string, error) {
	switch all := a.relationships(n); {
	case slices.Contains(all, sdk.Success):
		return sdk.Success, nil
	case len(all) > 1:
		return "", at.Errorf("%s has no relationship %q, so name one of: %s", n.Label, sdk.Success, strings.Join(all, ", "))
	default:
		return strings.Join(all, ""), nil
	}
}

// isSource says whether a processor makes its own FlowFiles.
func isSource(n *plan.Node) bool {
	return n.IsSource() && (n.Type == nil || n.Type.Input != sdk.InputRequired)
}

// reachesOutside says whether a processor, or a service that it uses, has more than the flow at hand.
func reachesOutside(n *plan.Node) bool {
	return n.Type != nil && needsOutside(&n.Type.Descriptor, &n.Component)
}

func needsOutside(d *sdk.Descriptor, c *plan.Component) bool {
	for _, service := range c.Services {
		if needsOutside(&service.Type.Descriptor, &service.Component) {
			return true
		}
	}
	return d.Effects || slices.ContainsFunc(d.Needs, func(g sdk.Grant) bool { return g != sdk.Environment })
}
