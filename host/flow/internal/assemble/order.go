package assemble

import (
	"cmp"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
)

// Set gives names in order, each once.
func Set(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// Sorted copies a flow in an order that does not depend on the order it had. The
// components are copies, which share their maps with the originals.
func Sorted(f *flow.Flow) *flow.Flow {
	sorted := &flow.Flow{Root: new(*f.Root), Extra: f.Extra}
	sorted.ParameterContexts = copies(f.ParameterContexts, func(a, b *flow.ParameterContext) int { return cmp.Compare(a.Name, b.Name) })
	for _, context := range sorted.ParameterContexts {
		context.Parameters = copies(context.Parameters, func(a, b *flow.Parameter) int { return cmp.Compare(a.Name, b.Name) })
	}
	endpoints := f.Endpoints()
	nameOf := func(id string) string {
		if e, ok := endpoints[id]; ok {
			return e.Name
		}
		return ""
	}
	for g := range sorted.Root.Walk() {
		sortNodes(g)
		g.Connections = copies(g.Connections, func(a, b *flow.Connection) int {
			return cmp.Or(cmp.Compare(nameOf(a.From), nameOf(b.From)), cmp.Compare(a.From, b.From),
				cmp.Compare(nameOf(a.To), nameOf(b.To)), cmp.Compare(a.ID, b.ID))
		})
		for _, c := range g.Connections {
			c.Relationships = Set(c.Relationships)
		}
	}
	return sorted
}

func sortNodes(g *flow.Group) {
	ports := func(a, b *flow.Port) int { return byName(&a.Component, &b.Component) }
	g.Processors = copies(g.Processors, func(a, b *flow.Processor) int { return byName(&a.Component, &b.Component) })
	g.Services = copies(g.Services, func(a, b *flow.Service) int { return byName(&a.Component, &b.Component) })
	g.Inputs, g.Outputs = copies(g.Inputs, ports), copies(g.Outputs, ports)
	g.Funnels = copies(g.Funnels, func(a, b *flow.Funnel) int { return byName(&a.Component, &b.Component) })
	g.Labels = copies(g.Labels, func(a, b *flow.Label) int { return byName(&a.Component, &b.Component) })
	g.Groups = copies(g.Groups, func(a, b *flow.Group) int { return byName(&a.Component, &b.Component) })
	g.RemoteGroups = copies(g.RemoteGroups, func(a, b *flow.RemoteGroup) int { return byName(&a.Component, &b.Component) })
	for _, remote := range g.RemoteGroups {
		remote.Inputs, remote.Outputs = copies(remote.Inputs, ports), copies(remote.Outputs, ports)
	}
	for _, p := range g.Processors {
		p.AutoTerminated, p.Retry.Relationships = Set(p.AutoTerminated), Set(p.Retry.Relationships)
	}
	for _, e := range g.Extensions() {
		e.SensitiveProperties, e.ServiceProperties = Set(e.SensitiveProperties), Set(e.ServiceProperties)
	}
}

func byName(a, b *flow.Component) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
}

func copies[T any](items []*T, compare func(a, b *T) int) []*T {
	var sorted []*T
	for _, item := range items {
		sorted = append(sorted, new(*item))
	}
	slices.SortFunc(sorted, compare)
	return sorted
}
