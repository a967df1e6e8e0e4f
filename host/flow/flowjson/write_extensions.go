package flowjson

import (
	"cmp"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/assemble"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
	"github.com/runnelhq/runnel/sdk"
)

func (e *encoder) processor(p *flow.Processor, owner string, scope *assemble.Scope) object {
	descriptor := e.descriptor(p.Type)
	o := extension(&p.Extension, flow.KindProcessor, owner, processorFields(p), descriptor, scope)
	o["scheduledState"] = scheduledState(p.State)
	switch {
	case p.Strategy == flow.EventDriven, // which NiFi 2 refuses
		p.Schedule == "" && (descriptor == nil || p.Strategy != flow.TimerDriven):
		o["schedulingStrategy"], o["schedulingPeriod"] = flow.TimerDriven, noDelay
		note(o, "schedule", object{"strategy": p.Strategy, "period": p.Schedule})
	case p.Schedule == "":
		o["schedulingPeriod"] = cmp.Or(descriptor.Schedule, noDelay)
	}
	return o
}

func (e *encoder) service(s *flow.Service, owner string, scope *assemble.Scope) object {
	o := extension(&s.Extension, flow.KindService, owner, extensionFields(&s.Extension), e.descriptor(s.Type), scope)
	switch cmp.Or(s.State, flow.Stopped) {
	case flow.Running:
		o["scheduledState"] = "ENABLED"
	case flow.Stopped:
		o["scheduledState"] = "DISABLED"
	case flow.Disabled:
		o["scheduledState"] = "DISABLED"
		note(o, "disabled", true)
	default:
		o["scheduledState"] = s.State
	}
	return o
}

func (e *encoder) descriptor(typeName string) *sdk.Descriptor {
	if e.types != nil {
		if descriptor, ok := e.types(typeName); ok {
			return descriptor
		}
	}
	return nil
}

func note(o object, key string, value any) {
	notes, ok := o[notesKey].(object)
	if !ok {
		notes = object{}
		o[notesKey] = notes
	}
	notes[key] = value
}

func extension(x *flow.Extension, kind flow.Kind, owner string, fields tree.Fields, descriptor *sdk.Descriptor, scope *assemble.Scope) object {
	o := component(&x.Component, kind, owner, fields)
	dialect := 2
	if x.Dialect == sdk.NiFi1 {
		dialect = 1
	}
	bundle := x.Bundle
	if descriptor != nil {
		if flow.ShortName(x.Type) == x.Type {
			o["type"] = fullName(x.Type, descriptor, x.Dialect)
		}
		bundle = cmp.Or(bundle, flow.BundleOf(descriptor, x.Dialect))
	}
	if implied, known := bundle.Dialect(); implied != x.Dialect || !known && bundle != (flow.Bundle{}) {
		note(o, "dialect", dialect)
	}
	o["bundle"] = encode("", bundleFields(new(cmp.Or(bundle, unknownBundle()))), nil)
	o["properties"], o["propertyDescriptors"] = properties(x, descriptor, scope)
	return o
}

// fullName prefers the class that has the short name, as an earlier class may have
// had other properties.
func fullName(short string, descriptor *sdk.Descriptor, dialect sdk.Dialect) string {
	classes := slices.Concat([]string{descriptor.Type}, descriptor.EarlierTypes)
	if dialect == sdk.NiFi1 && len(classes) > 1 {
		classes = classes[1:]
	}
	for _, class := range classes {
		if flow.ShortName(class) == short {
			return class
		}
	}
	return classes[0]
}

type propertyDescriptor struct {
	DisplayName       string `json:"displayName"`
	IdentifiesService bool   `json:"identifiesControllerService"`
	Name              string `json:"name"`
	Sensitive         bool   `json:"sensitive"`
}

func properties(x *flow.Extension, descriptor *sdk.Descriptor, scope *assemble.Scope) (map[string]*string, map[string]propertyDescriptor) {
	values, descriptors := make(map[string]*string, len(x.Properties)), make(map[string]propertyDescriptor, len(x.Properties))
	for _, name := range x.SensitiveProperties {
		descriptors[name] = propertyDescriptor{DisplayName: name, Name: name, Sensitive: true}
	}
	for name, value := range x.Properties {
		declared := declaredProperty(descriptor, name)
		_, refers := slices.BinarySearch(x.ServiceProperties, name)
		refers = refers || declared.Service != ""
		if refers && value != nil {
			if service := scope.Find(*value); service != nil {
				value = &service.ID
			}
		}
		values[name] = value
		descriptors[name] = propertyDescriptor{name, refers, name, descriptors[name].Sensitive || declared.Sensitive}
	}
	return values, descriptors
}

func declaredProperty(descriptor *sdk.Descriptor, name string) sdk.Property {
	if descriptor != nil {
		for _, p := range descriptor.Properties {
			if p.Name == name || slices.Contains(p.EarlierNames, name) {
				return p
			}
		}
	}
	return sdk.Property{}
}
