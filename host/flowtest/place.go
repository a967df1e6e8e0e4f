package flowtest

import (
	"github.com/runnelhq/runnel/host/flow"
)

// Place is where a processor stands in a flow, whose parameters, variables and
// services it then has. Services count as enabled.
type Place struct {
	Flow    *flow.Flow
	GroupID string
	// Settings are the processor's.
	Settings *flow.Extension
	// Variables answer the names that no group does.
	Variables map[string]string
}

// surround gives a flow of nothing but groups and services, and the group that is the place.
func (p *Place) surround(subject *flow.Processor) (f *flow.Flow, place *flow.Group) {
	var hollow func(*flow.Group) *flow.Group
	hollow = func(g *flow.Group) *flow.Group {
		empty := flow.NewGroup(g.ID, g.Name)
		empty.ParameterContext, empty.Variables = g.ParameterContext, g.Variables
		for _, service := range g.Services {
			enabled := *service
			enabled.State = flow.Running
			empty.Services = append(empty.Services, &enabled)
		}
		for _, child := range g.Groups {
			empty.Groups = append(empty.Groups, hollow(child))
		}
		if g.ID == p.GroupID {
			place = empty
		}
		return empty
	}
	f = &flow.Flow{Root: hollow(p.Flow.Root), ParameterContexts: p.Flow.ParameterContexts}
	subject.Properties, subject.SensitiveProperties = p.Settings.Properties, p.Settings.SensitiveProperties
	subject.Annotation, subject.Dialect = p.Settings.Annotation, p.Settings.Dialect
	return f, place
}
