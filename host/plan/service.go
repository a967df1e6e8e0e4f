package plan

import (
	"fmt"
	"maps"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

// serviceSlot is a service that is compiled when it is first referred to.
type serviceSlot struct {
	model           *flow.Service
	scope           *scope
	service         Service
	started, proved bool
	// specimen is an instance that is never started, for validating its users.
	specimen any
}

func (w *compilation) compileService(slot *serviceSlot) {
	if slot.started {
		return
	}
	slot.started = true
	service := &slot.service
	s := w.settingsOf(&service.Component, slot.scope)
	var seen []string
	if service.Type = w.Catalog.services[slot.model.Type]; service.Type == nil {
		s.problem(true, "%s", w.Catalog.Unknown(slot.model.Type))
	} else {
		s.configure(&slot.model.Extension, &service.Type.Descriptor)
		service.Config.Seen, seen = w.providers(service.Type.Sees)
		slot.specimen = build(s, service.Type.New)
		if service.Type.SharedState != nil && len(service.Problems) == 0 {
			service.SharedState = service.Type.SharedState(slot.specimen)
		}
	}
	s.seal(&slot.model.Extension, seen)
	slot.proved = true
}

// providers gives the instances and fingerprints of the whole flow's valid services of an API.
func (w *compilation) providers(api string) (specimens []any, fingerprints []string) {
	if api == "" {
		return nil, nil
	}
	for _, slot := range w.services {
		if t := w.Catalog.services[slot.model.Type]; t != nil && slices.Contains(t.Provides, api) {
			if w.compileService(slot); slot.proved && len(slot.service.Problems) == 0 {
				specimens, fingerprints = append(specimens, slot.specimen), append(fingerprints, slot.service.Fingerprint)
			}
		}
	}
	return specimens, fingerprints
}

// useService ties a property to the service that it names.
func (s *settings) useService(p *sdk.Property, reference string) error {
	slot := s.scope.findService(reference)
	if slot == nil {
		return sdk.Invalid(p.Name, "the flow has no controller service %s", reference)
	}
	s.compileService(slot)
	switch service := &slot.service; {
	case !slot.proved:
		return sdk.Invalid(p.Name, "the controller service %s depends on itself", service.Label)
	case service.State == flow.Disabled:
		return sdk.Invalid(p.Name, "the controller service %s is disabled", service.Label)
	case len(service.Problems) > 0:
		first := service.Problems[0]
		reason := fmt.Sprintf("the controller service %s cannot start: %s", service.Label, first.Message)
		return &sdk.SettingError{Property: p.Name, Reason: reason, Unsupported: first.Unsupported}
	case !slices.Contains(service.Type.Provides, p.Service):
		return sdk.Invalid(p.Name, "the controller service %s is not a %s", service.Label, p.Service)
	}
	if s.component.Services == nil {
		s.component.Services, s.specimens = map[string]*Service{}, map[string]any{}
	}
	s.component.Services[p.Name], s.specimens[p.Name] = &slot.service, slot.specimen
	return nil
}

// findService looks by ID and then by name, from the nearest group outward.
func (s *scope) findService(reference string) *serviceSlot {
	for _, matches := range []func(*serviceSlot) bool{
		func(slot *serviceSlot) bool { return slot.model.ID == reference },
		func(slot *serviceSlot) bool { return slot.model.Name == reference },
	} {
		for scope := s; scope != nil; scope = scope.parent {
			if i := slices.IndexFunc(scope.services, matches); i >= 0 {
				return scope.services[i]
			}
		}
	}
	return nil
}

// build runs a type's own validation, if the declared checks have passed.
func build[T any](s *settings, construct func(sdk.Config) (T, error)) (instance T) {
	if len(s.component.Problems) == 0 {
		var err error
		instance, err = Build(s.component, construct, nil, s.specimens)
		s.reject(err)
	}
	return instance
}

// Build makes an instance of a component, given its services' by property.
func Build[T any](c *Component, construct func(sdk.Config) (T, error), host sdk.Host, services map[string]any) (instance T, err error) {
	config := c.Config
	config.Host, config.Values = host, maps.Clone(config.Values)
	for property, service := range services {
		value := config.Values[property]
		value.Service = service
		config.Values[property] = value
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", sdk.ErrCrashed, cause)
		}
	}()
	return construct(config)
}
