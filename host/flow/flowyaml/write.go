package flowyaml

import (
	"encoding/json"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/assemble"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
	"github.com/runnelhq/runnel/sdk"
)

// Write writes a flow in stable order, leaving out all that [Read] would supply.
func Write(w io.Writer, f *flow.Flow) error {
	f = assemble.Sorted(f)
	e := encoder{derived: assemble.Derived(f), dialect: fileDialect(f)}
	var head mapping
	if e.dialect != sdk.NiFi2 {
		head = head.with("dialect", dialectName(e.dialect))
	}
	var contexts []any
	inherited := ""
	for _, c := range f.ParameterContexts {
		if c.Name == f.Root.Name && c.Name != "" && c.Description == "" && len(c.Inherits)+len(c.Extra) == 0 && len(c.Parameters) > 0 {
			head, inherited = head.with("parameters", parameters(c)), c.Name
			continue
		}
		settings, meta := changed(contextShape(c), contextShape(&flow.ParameterContext{}))
		contexts = append(contexts, withMeta(settings.withAny("parameters", parameters(c)), meta, c.Extra))
	}
	document := e.group(f.Root, DefaultFlowName, head.withAny("contexts", contexts), inherited, nil)
	return emit(w, document.withAny("nifi", extraValue(map[string]any(f.Extra))))
}

type encoder struct {
	derived map[string]bool
	dialect sdk.Dialect
}

// fileDialect is the commoner dialect among components whose bundles imply none.
func fileDialect(f *flow.Flow) sdk.Dialect {
	count := map[sdk.Dialect]int{}
	for g := range f.Root.Walk() {
		for _, x := range g.Extensions() {
			if _, known := x.Bundle.Dialect(); !known {
				count[x.Dialect]++
			}
		}
	}
	if count[sdk.NiFi1] > count[sdk.NiFi2] {
		return sdk.NiFi1
	}
	return sdk.NiFi2
}

func each[T any](items []T, encode func(T) any) []any {
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = encode(item)
	}
	return values
}

func sortedMapping[T any](m map[string]T, encode func(T) any) mapping {
	members := make(mapping, 0, len(m))
	for _, key := range slices.Sorted(maps.Keys(m)) {
		members = members.with(key, encode(m[key]))
	}
	return members
}

func asIs[T any](value T) any { return value }

func number(f float64) bare { return bare(strconv.FormatFloat(f, 'f', -1, 64)) }

func position(p flow.Position) any { return inline{[]any{number(p.X), number(p.Y)}} }

func optional(value *string) any {
	if value == nil {
		return bare("null")
	}
	return *value
}

// changed gives the fields of a shape that differ from those of its default.
func changed(s, defaults shape) (settings, meta mapping) {
	differing := func(fields, defaults tree.Fields) (members mapping) {
		for i, field := range fields {
			if !reflect.DeepEqual(field.Target, defaults[i].Target) {
				members = members.withAny(field.Key, fieldValue(field.Target))
			}
		}
		return members
	}
	return differing(s.settings, defaults.settings), differing(s.meta, defaults.meta)
}

// fieldValue gives nil for a value that reads the same as none.
func fieldValue(target any) any {
	switch value := target.(type) {
	case *string:
		if *value != "" {
			return *value
		}
	case **string:
		return optional(*value)
	case *bool:
		return bare(strconv.FormatBool(*value))
	case *int:
		return bare(strconv.Itoa(*value))
	case *int64:
		return bare(strconv.FormatInt(*value, 10))
	case *float64:
		return number(*value)
	case *[]string:
		if len(*value) > 0 {
			return inline{each(*value, asIs)}
		}
	case *map[string]string:
		return sortedMapping(*value, asIs)
	case *map[string]*string:
		return sortedMapping(*value, optional)
	case *flow.Position:
		return position(*value)
	case *[]flow.Position:
		return each(*value, position)
	}
	return nil
}

// extraValue keeps JSON's types, so it quotes text that looks like another.
func extraValue(value any) any {
	switch value := value.(type) {
	case string:
		if tree.KindOf(value) != tree.Text {
			return quoted(value)
		}
		return value
	case bool:
		return bare(strconv.FormatBool(value))
	case json.Number:
		return bare(value)
	case []any:
		return each(value, extraValue)
	case map[string]any:
		return sortedMapping(value, extraValue)
	case nil:
		return bare("null")
	}
	return value
}

func withMeta(settings, meta mapping, extra flow.Extra) mapping {
	if meta = meta.withAny("nifi", extraValue(map[string]any(extra))); len(meta) > 0 {
		return settings.with("meta", inline{meta})
	}
	return settings
}

// component gives the name, unless it is the default, and then the other fields.
func (e *encoder) component(c *flow.Component, defaultName string, s, defaults shape) (name, settings, meta mapping) {
	if c.Name != defaultName {
		name = name.with("name", c.Name)
	}
	settings, meta = changed(s, defaults)
	if e.derived[c.ID] {
		meta = meta.without("id")
	}
	return name, settings, meta
}

// simple writes a component that has only its shape, as a bare value if it can.
func (e *encoder) simple(c *flow.Component, s, defaults shape, bareKey string) any {
	name, settings, meta := e.component(c, "", s, defaults)
	members := withMeta(slices.Concat(name, settings), meta, c.Extra)
	if len(members) == 1 && members[0].key == bareKey {
		return members[0].value
	}
	return members
}

func (e *encoder) port(p *flow.Port) any {
	return e.simple(&p.Component, portShape(p), portShape(&flow.Port{State: flow.Stopped}), "name")
}

func (e *encoder) group(g *flow.Group, defaultName string, head mapping, context string, outer *assemble.Scope) mapping {
	scope := outer.Enter(g)
	name, settings, meta := e.component(&g.Component, defaultName, groupShape(g), groupShape(flow.NewGroup("", "")))
	if g.ParameterContext != context {
		settings = settings.with("context", g.ParameterContext)
	}
	return slices.Concat(name, withMeta(settings, meta, g.Extra), head).
		withAny("inputs", each(g.Inputs, e.port)).
		withAny("outputs", each(g.Outputs, e.port)).
		withAny("services", each(g.Services, func(s *flow.Service) any { return e.service(s, scope) })).
		withAny("processors", each(g.Processors, func(p *flow.Processor) any { return e.processor(p, scope) })).
		withAny("funnels", each(g.Funnels, func(f *flow.Funnel) any {
			return e.simple(&f.Component, componentShape(&f.Component), componentShape(&flow.Component{}), "name")
		})).
		withAny("connections", e.connections(g)).
		withAny("labels", each(g.Labels, func(l *flow.Label) any {
			return e.simple(&l.Component, labelShape(l), labelShape(&flow.Label{}), "text")
		})).
		withAny("remoteGroups", each(g.RemoteGroups, func(r *flow.RemoteGroup) any {
			name, settings, meta := e.component(&r.Component, "", remoteGroupShape(r), remoteGroupShape(&flow.RemoteGroup{}))
			return withMeta(slices.Concat(name, settings), meta, r.Extra).
				withAny("inputs", each(r.Inputs, e.port)).
				withAny("outputs", each(r.Outputs, e.port))
		})).
		withAny("groups", each(g.Groups, func(child *flow.Group) any { return e.group(child, "", nil, g.ParameterContext, scope) }))
}

func parameters(c *flow.ParameterContext) mapping {
	var members mapping
	for _, p := range c.Parameters {
		if !p.Sensitive && p.Description == "" && len(p.Extra) == 0 {
			members = members.with(p.Name, optional(p.Value))
			continue
		}
		settings, meta := changed(parameterShape(p), parameterShape(&flow.Parameter{}))
		members = members.with(p.Name, withMeta(settings, meta, p.Extra))
	}
	return members
}
