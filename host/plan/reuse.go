package plan

import (
	"maps"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/sdk"
)

// prepared is a processor whose settings were found valid, with all else that
// this depended on.
type prepared struct {
	component  Component
	kind       *sdk.ProcessorType
	variables  string
	parameters map[string]expr.Parameter
}

func (s *settings) prepared(n *Node) *prepared {
	p := &prepared{component: n.Component, kind: n.Type, variables: s.scope.fingerprint, parameters: s.parameters}
	p.component.Problems = nil
	return p
}

// adopt takes over an earlier result, if nothing that it depended on has changed.
func (s *settings) adopt(n *Node, earlier *prepared) bool {
	if earlier == nil || earlier.kind != n.Type || earlier.variables != s.scope.fingerprint || earlier.component.Label != n.Label {
		return false
	}
	for _, name := range earlier.component.Parameters {
		s.parameter(name)
	}
	if !maps.Equal(s.parameters, earlier.parameters) {
		return false
	}
	for property, service := range earlier.component.Services {
		err := s.useService(n.Type.Property(property), earlier.component.Config.Values[property].Text)
		if err != nil || n.Services[property].Fingerprint != service.Fingerprint {
			n.Services = nil
			return false
		}
	}
	n.Config, n.Parameters, n.Fingerprint = earlier.component.Config, earlier.component.Parameters, earlier.component.Fingerprint
	n.Lookups = earlier.component.Lookups
	return true
}
