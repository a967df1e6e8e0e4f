package plan

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

// settings resolves one component's text, and gathers what is wrong with it.
type settings struct {
	*compilation
	component *Component
	scope     *scope
	// specimens stand in for its services, by property, while it is validated.
	specimens map[string]any

	// parameters has the ones that were looked up. It is the component's own
	// copy, and answers alone once the flow may have changed.
	mu         sync.Mutex
	parameters map[string]expr.Parameter
	sealed     bool
}

func (w *compilation) settingsOf(c *Component, s *scope) *settings {
	return &settings{compilation: w, component: c, scope: s, parameters: map[string]expr.Parameter{}}
}

func (s *settings) problem(unsupported bool, format string, args ...any) {
	c := s.component
	c.Problems = append(c.Problems, flow.Problem{
		ComponentID: c.ID, Component: c.Label, Message: fmt.Sprintf(format, args...), Unsupported: unsupported,
	})
}

func (s *settings) warn(message string) {
	if c := s.component; c.State != flow.Disabled {
		s.plan.Warnings = append(s.plan.Warnings, flow.Problem{ComponentID: c.ID, Component: c.Label, Message: message})
	}
}

// reject records an error, or each of several joined ones.
func (s *settings) reject(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			s.reject(each)
		}
	} else if err != nil {
		var setting *sdk.SettingError
		s.problem(errors.As(err, &setting) && setting.Unsupported, "%v", err)
	}
}

func (s *settings) bindings(sensitive bool) expr.Bindings {
	return expr.Bindings{Parameter: expr.FollowAliases(s.parameter, s.component.Config.Dialect), Variable: s.variable, Sequence: s.Sequence, Sensitive: sensitive}
}

func (s *settings) parameter(name string) (expr.Parameter, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known, ok := s.parameters[name]; ok || s.sealed {
		return known, ok
	}
	p, ok := s.flow.Parameter(s.scope.context, name)
	if !ok {
		return expr.Parameter{}, false
	}
	found := expr.Parameter{IsSet: p.Value != nil, Sensitive: p.Sensitive}
	if found.IsSet {
		found.Value = *p.Value
	}
	s.parameters[name] = found
	return found, true
}

func (s *settings) noteParameters() {
	for name := range s.parameters {
		s.plan.Parameters[name] = true
	}
	for _, name := range s.component.Parameters {
		s.plan.Parameters[name] = true
	}
}

func (s *settings) noteLookups(names []string, computed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.sealed {
		noted := &s.component.Lookups
		noted.Names, noted.Computed = append(noted.Names, names...), noted.Computed || computed
	}
}

func (s *settings) variable(name string) (string, bool) {
	for scope := s.scope; scope != nil; scope = scope.parent {
		if value, ok := scope.variables[name]; ok {
			return value, true
		}
	}
	if value, ok := s.Variables[name]; ok || s.Getenv == nil {
		return value, ok
	}
	return s.Getenv(name)
}

// seal ends the look-ups in the flow, and fingerprints the component.
func (s *settings) seal(e *flow.Extension, more ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sealed = true
	c := s.component
	c.Parameters = slices.Collect(maps.Keys(s.parameters))
	properties := map[string]string{}
	for name, value := range e.Properties {
		if value != nil {
			properties[name] = *value
			// An unknown type, or an earlier error, keeps these from being looked up.
			c.Parameters = append(c.Parameters, expr.References(*value)...)
		}
	}
	slices.Sort(c.Parameters)
	c.Parameters = slices.Compact(c.Parameters)
	s.noteParameters()
	services := map[string]string{}
	for property, service := range s.component.Services {
		services[property] = service.Fingerprint
	}
	c.Fingerprint = fingerprint(c.ID, c.Label, e.Type, e.Dialect, e.Annotation, properties, services, s.parameters, s.scope.fingerprint, more)

	// Its expressions outlive this plan, and must not keep the rest of it in memory.
	s.compilation, s.specimens = &compilation{Compiler: s.Compiler}, nil
	s.component = &Component{Config: sdk.Config{Dialect: e.Dialect}}
}

// parseSetting reads a setting that may hold parameters, but no expressions.
func parseSetting[T any](s *settings, name, text string, parse func(string) (T, error)) (value T) {
	text, err := expr.Substitute(text, s.bindings(false))
	if err == nil {
		value, err = parse(text)
	}
	if err != nil {
		s.problem(false, "%s: %v", name, err)
	}
	return value
}
