package flow

import "iter"

// Walk yields g and every group below it, parents first.
func (g *Group) Walk() iter.Seq[*Group] {
	return func(yield func(*Group) bool) { g.walk(yield) }
}

func (g *Group) walk(yield func(*Group) bool) bool {
	if !yield(g) {
		return false
	}
	for _, child := range g.Groups {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Extensions lists the group's own processors and services.
func (g *Group) Extensions() []*Extension {
	all := make([]*Extension, 0, len(g.Processors)+len(g.Services))
	for _, p := range g.Processors {
		all = append(all, &p.Extension)
	}
	for _, s := range g.Services {
		all = append(all, &s.Extension)
	}
	return all
}

// Kind is a kind of component, in NiFi's spelling.
type Kind string

// The kinds of component.
const (
	KindGroup        Kind = "PROCESS_GROUP"
	KindProcessor    Kind = "PROCESSOR"
	KindService      Kind = "CONTROLLER_SERVICE"
	KindConnection   Kind = "CONNECTION"
	KindInput        Kind = "INPUT_PORT"
	KindOutput       Kind = "OUTPUT_PORT"
	KindFunnel       Kind = "FUNNEL"
	KindLabel        Kind = "LABEL"
	KindRemoteGroup  Kind = "REMOTE_PROCESS_GROUP"
	KindRemoteInput  Kind = "REMOTE_INPUT_PORT"
	KindRemoteOutput Kind = "REMOTE_OUTPUT_PORT"
)

// Endpoint is a component that a connection can start or end at.
type Endpoint struct {
	*Component
	Kind Kind
	// Owner is the group or remote group that holds it.
	Owner *Component
}

// Endpoints lists the group's own endpoints, its remote groups' ports included.
func (g *Group) Endpoints() []Endpoint {
	all := g.inner()
	all = appendPorts(all, g.Inputs, KindInput, &g.Component)
	all = appendPorts(all, g.Outputs, KindOutput, &g.Component)
	for _, remote := range g.RemoteGroups {
		all = appendPorts(all, remote.Inputs, KindRemoteInput, &remote.Component)
		all = appendPorts(all, remote.Outputs, KindRemoteOutput, &remote.Component)
	}
	return all
}

// Sources lists where a connection of this group may start.
func (g *Group) Sources() []Endpoint {
	all := appendPorts(g.inner(), g.Inputs, KindInput, &g.Component)
	for _, child := range g.Groups {
		all = appendPorts(all, child.Outputs, KindOutput, &child.Component)
	}
	for _, remote := range g.RemoteGroups {
		all = appendPorts(all, remote.Outputs, KindRemoteOutput, &remote.Component)
	}
	return all
}

// Destinations lists where a connection of this group may end.
func (g *Group) Destinations() []Endpoint {
	all := appendPorts(g.inner(), g.Outputs, KindOutput, &g.Component)
	for _, child := range g.Groups {
		all = appendPorts(all, child.Inputs, KindInput, &child.Component)
	}
	for _, remote := range g.RemoteGroups {
		all = appendPorts(all, remote.Inputs, KindRemoteInput, &remote.Component)
	}
	return all
}

// Endpoints gives every endpoint of the flow by its ID.
func (f *Flow) Endpoints() map[string]Endpoint {
	byID := map[string]Endpoint{}
	for g := range f.Root.Walk() {
		for _, e := range g.Endpoints() {
			byID[e.ID] = e
		}
	}
	return byID
}

func (g *Group) inner() []Endpoint {
	all := make([]Endpoint, 0, len(g.Processors)+len(g.Funnels))
	for _, p := range g.Processors {
		all = append(all, Endpoint{&p.Component, KindProcessor, &g.Component})
	}
	for _, funnel := range g.Funnels {
		all = append(all, Endpoint{&funnel.Component, KindFunnel, &g.Component})
	}
	return all
}

func appendPorts(all []Endpoint, ports []*Port, kind Kind, owner *Component) []Endpoint {
	for _, port := range ports {
		all = append(all, Endpoint{&port.Component, kind, owner})
	}
	return all
}
