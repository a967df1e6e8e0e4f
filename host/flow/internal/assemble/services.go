package assemble

import (
	"slices"

	"github.com/runnelhq/runnel/host/flow"
)

// Scope is the services that a group's components can see.
type Scope struct {
	parent *Scope
	byID   map[string]*flow.Service
	// byName holds nil for a name that several services share.
	byName map[string]*flow.Service
}

// Enter gives the scope inside a group. The scope outside the root is nil.
func (s *Scope) Enter(g *flow.Group) *Scope {
	if len(g.Services) == 0 {
		return s
	}
	inner := &Scope{s, map[string]*flow.Service{}, map[string]*flow.Service{}}
	for _, service := range slices.Backward(g.Services) {
		inner.byID[service.ID] = service
		// flow.json refers to services by these, which count as further names.
		if instance, ok := service.Extra["instanceIdentifier"].(string); ok {
			inner.byName[instance] = service
		}
		if _, shared := inner.byName[service.Name]; shared {
			inner.byName[service.Name] = nil
		} else {
			inner.byName[service.Name] = service
		}
	}
	return inner
}

// ByID finds the nearest service with an ID, or gives nil.
func (s *Scope) ByID(id string) *flow.Service {
	for ; s != nil && id != ""; s = s.parent {
		if service := s.byID[id]; service != nil {
			return service
		}
	}
	return nil
}

// Find finds a service by ID or else by name, nearest group first, or gives nil.
func (s *Scope) Find(reference string) *flow.Service {
	if service := s.ByID(reference); service != nil {
		return service
	}
	for ; s != nil && reference != ""; s = s.parent {
		if service, named := s.byName[reference]; named {
			return service
		}
	}
	return nil
}

type reference struct {
	value   *string
	service *flow.Service
}

// serviceReferences finds the properties that refer to services, and completes
// each extension's ServiceProperties.
func serviceReferences(g *flow.Group, outer *Scope, found []reference) []reference {
	scope := outer.Enter(g)
	for _, e := range g.Extensions() {
		declared := Set(e.ServiceProperties)
		e.ServiceProperties = nil
		for name, value := range e.Properties {
			if value == nil {
				continue
			}
			_, refers := slices.BinarySearch(declared, name)
			service := scope.ByID(*value)
			if refers {
				service = scope.Find(*value)
			}
			if service != nil {
				found = append(found, reference{value, service})
			}
			if refers || service != nil {
				e.ServiceProperties = append(e.ServiceProperties, name)
			}
		}
		slices.Sort(e.ServiceProperties)
	}
	for _, child := range g.Groups {
		found = serviceReferences(child, scope, found)
	}
	return found
}
