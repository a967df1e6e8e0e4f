package flowjson

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/assemble"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
	"github.com/runnelhq/runnel/sdk"
)

// Write writes a NiFi 2 flow definition. With types, which may be nil, it fills in
// what a hand-written flow leaves out: class names, bundles and service IDs.
func Write(w io.Writer, f *flow.Flow, types func(name string) (*sdk.Descriptor, bool)) error {
	f = assemble.Sorted(f)
	e := encoder{types: types, endpoints: f.Endpoints()}
	contexts := object{}
	for _, context := range f.ParameterContexts {
		o := encode(kindContext, contextFields(context), context.Extra)
		o["componentType"] = kindContext
		o["parameters"] = list(context.Parameters, func(p *flow.Parameter) object { return encode(kindParameter, parameterFields(p), p.Extra) })
		contexts[context.Name] = o
	}
	document := encode(kindFlow, nil, f.Extra)
	document["parameterContexts"] = contexts
	document["flowContents"] = e.group(f.Root, "", nil)
	// flow.json lists the providers that a definition keys by identifier.
	if providers, ok := document["parameterProviders"].([]any); ok {
		byID := object{}
		for _, provider := range providers {
			settings, _ := provider.(object)
			id, _ := settings["identifier"].(string)
			byID[id] = provider
		}
		document["parameterProviders"] = byID
	}

	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	return out.Encode(document)
}

type encoder struct {
	types     func(name string) (*sdk.Descriptor, bool)
	endpoints map[string]flow.Endpoint
}

func list[T any](items []T, encode func(T) object) []object {
	objects := make([]object, len(items))
	for i, item := range items {
		objects[i] = encode(item)
	}
	return objects
}

func position(p flow.Position) object { return object{"x": p.X, "y": p.Y} }

// encode writes empty collections as such, since NiFi does not expect null for them.
func encode(kind flow.Kind, fields tree.Fields, extra flow.Extra) object {
	o := defaultExtra(kind)
	maps.Copy(o, extra)
	for _, field := range fields {
		switch value := field.Target.(type) {
		case *string:
			if *value != "" || field.Key == "name" || field.Key == "comments" || field.Key == "label" {
				o[field.Key] = value
			}
		case *[]string:
			o[field.Key] = append([]string{}, *value...)
		case *map[string]string:
			if len(*value) > 0 {
				o[field.Key] = value
			} else if field.Key != "variables" {
				o[field.Key] = object{}
			}
		case *flow.Position:
			o[field.Key] = position(*value)
		case *[]flow.Position:
			o[field.Key] = list(*value, position)
		default:
			o[field.Key] = value
		}
	}
	return o
}

func component(c *flow.Component, kind flow.Kind, owner string, fields tree.Fields) object {
	o := encode(kind, fields, c.Extra)
	o["componentType"] = kind
	if owner != "" {
		o["groupIdentifier"] = owner
	}
	if (kind == flow.KindConnection || kind == flow.KindService) && c.Position == (flow.Position{}) {
		delete(o, "position")
	}
	return o
}

func (e *encoder) group(g *flow.Group, parent string, outer *assemble.Scope) object {
	g.LayOut()
	scope := outer.Enter(g)
	o := component(&g.Component, flow.KindGroup, parent, groupFields(g))
	o["processors"] = list(g.Processors, func(p *flow.Processor) object { return e.processor(p, g.ID, scope) })
	o["controllerServices"] = list(g.Services, func(s *flow.Service) object { return e.service(s, g.ID, scope) })
	o["connections"] = list(g.Connections, func(c *flow.Connection) object { return e.connection(c, g.ID) })
	o["inputPorts"] = ports(g.Inputs, flow.KindInput, g.ID)
	o["outputPorts"] = ports(g.Outputs, flow.KindOutput, g.ID)
	o["funnels"] = list(g.Funnels, func(f *flow.Funnel) object {
		return component(&f.Component, flow.KindFunnel, g.ID, componentFields(&f.Component))
	})
	o["labels"] = list(g.Labels, func(l *flow.Label) object { return component(&l.Component, flow.KindLabel, g.ID, labelFields(l)) })
	o["remoteProcessGroups"] = list(g.RemoteGroups, func(r *flow.RemoteGroup) object {
		remote := component(&r.Component, flow.KindRemoteGroup, g.ID, remoteGroupFields(r))
		remote["inputPorts"] = ports(r.Inputs, flow.KindRemoteInput, r.ID)
		remote["outputPorts"] = ports(r.Outputs, flow.KindRemoteOutput, r.ID)
		return remote
	})
	o["processGroups"] = list(g.Groups, func(child *flow.Group) object { return e.group(child, g.ID, scope) })
	return o
}

func ports(all []*flow.Port, kind flow.Kind, owner string) []object {
	return list(all, func(p *flow.Port) object {
		o := component(&p.Component, kind, owner, portFields(p))
		o["scheduledState"] = scheduledState(p.State)
		if kind == flow.KindInput || kind == flow.KindOutput {
			o["type"] = kind
			return o
		}
		o["remoteGroupId"] = owner
		if o["targetId"] == nil {
			o["targetId"] = p.ID
		}
		if !p.Public {
			delete(o, "allowRemoteAccess")
		}
		return o
	})
}

func scheduledState(state flow.RunState) string {
	switch cmp.Or(state, flow.Stopped) {
	case flow.Stopped:
		return "ENABLED"
	case flow.Running:
		return "RUNNING"
	case flow.Disabled:
		return "DISABLED"
	}
	return string(state)
}

func (e *encoder) connection(c *flow.Connection, owner string) object {
	o := component(&c.Component, flow.KindConnection, owner, connectionFields(c))
	o["source"], o["destination"] = e.end(c.From, c.Extra["source"]), e.end(c.To, c.Extra["destination"])
	if len(c.Relationships) == 0 && e.endpoints[c.From].Kind != flow.KindProcessor {
		o["selectedRelationships"] = []string{""} // the one relationship of a port or funnel
	}
	return o
}

func (e *encoder) end(id string, kept any) object {
	end := object{"id": id}
	if endpoint, known := e.endpoints[id]; known {
		end["type"], end["groupId"], end["name"] = endpoint.Kind, endpoint.Owner.ID, endpoint.Name
		if instance := endpoint.Extra["instanceIdentifier"]; instance != nil {
			end["instanceIdentifier"] = instance
		}
	} else if described, ok := kept.(object); ok {
		maps.Copy(end, described)
	}
	return end
}
