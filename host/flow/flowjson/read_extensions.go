package flowjson

import (
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
	"github.com/runnelhq/runnel/sdk"
)

func (d *decoder) processor(n *tree.Node) *flow.Processor {
	p := flow.NewProcessor("", "", "")
	d.extension(n, &p.Extension, flow.KindProcessor, processorFields(p))
	p.State = runState(n.TextOf("scheduledState"))
	if p.Strategy == "PRIMARY_NODE_ONLY" {
		p.Strategy, p.ExecutionNode = flow.TimerDriven, flow.PrimaryNode
	}
	// The note no longer holds once someone has edited the schedule.
	if note := n.Get(notesKey).Get("schedule"); note != nil && p.Strategy == flow.TimerDriven && p.Schedule == noDelay {
		p.Schedule = note.TextOf("period")
		d.Bind(note.Get("strategy"), (*string)(&p.Strategy))
	}
	return p
}

func (d *decoder) service(n *tree.Node) *flow.Service {
	s := flow.NewService("", "", "")
	d.extension(n, &s.Extension, flow.KindService, extensionFields(&s.Extension))
	// NiFi calls every service that is not running disabled, as all are in an export.
	switch state := n.TextOf("scheduledState"); state {
	case "ENABLED", "ENABLING":
		s.State = flow.Running
	case "DISABLED", "DISABLING":
		if n.Get(notesKey).TextOf("disabled") == "true" {
			s.State = flow.Disabled
		}
	default:
		s.State = runState(state)
	}
	return s
}

func runState(state string) flow.RunState {
	switch state {
	case "", "ENABLED", "STOPPED", "STOPPING", "RUN_ONCE":
		return flow.Stopped
	case "RUNNING", "STARTING":
		return flow.Running
	case "DISABLED":
		return flow.Disabled
	}
	return flow.RunState(state)
}

func (d *decoder) extension(n *tree.Node, e *flow.Extension, kind flow.Kind, fields tree.Fields) {
	e.Extra = d.object(n, kind, fields, "bundle", "propertyDescriptors", "scheduledState", notesKey)
	if e.Type == "" {
		d.Failf(n, "%q has no type", e.Name)
	}
	d.object(n.Get("bundle"), "", bundleFields(&e.Bundle))
	if e.Bundle == unknownBundle() {
		e.Bundle = flow.Bundle{}
	}
	if descriptors := n.Get("propertyDescriptors"); descriptors == nil || descriptors.Empty() {
		d.undescribed = append(d.undescribed, e)
	}
	// The rest of a descriptor tells of the type, not of this component.
	for _, descriptor := range d.Members(n.Get("propertyDescriptors")) {
		if descriptor.TextOf("sensitive") == "true" {
			e.SensitiveProperties = append(e.SensitiveProperties, descriptor.Key)
		}
		if descriptor.TextOf("identifiesControllerService") == "true" {
			e.ServiceProperties = append(e.ServiceProperties, descriptor.Key)
		}
	}

	dialect, known := e.Bundle.Dialect()
	switch note := n.Get(notesKey).TextOf("dialect"); {
	case note == "1":
		e.Dialect = sdk.NiFi1
	case note == "2":
		e.Dialect = sdk.NiFi2
	case known:
		e.Dialect = dialect
		d.votes[dialect]++
	case e.Bundle == flow.Bundle{}:
		e.Dialect = d.fallback
	default:
		d.thirdParty = append(d.thirdParty, e)
	}
}

// findInstanceReferences takes a service's instance identifier for a reference to it,
// unless the file has descriptors: some processors want that identifier as text.
func (d *decoder) findInstanceReferences(f *flow.Flow) {
	instances := map[string]bool{}
	for g := range f.Root.Walk() {
		for _, s := range g.Services {
			if instance, ok := s.Extra["instanceIdentifier"].(string); ok {
				instances[instance] = true
			}
		}
	}
	for _, e := range d.undescribed {
		for name, value := range e.Properties {
			if value != nil && instances[*value] {
				e.ServiceProperties = append(e.ServiceProperties, name)
			}
		}
	}
}

// settleDialects gives other makers' components the dialect of the NiFi they ran in.
func (d *decoder) settleDialects() {
	dialect := d.fallback
	if d.votes[sdk.NiFi1] > d.votes[sdk.NiFi2] {
		dialect = sdk.NiFi1
	} else if d.votes[sdk.NiFi2] > 0 {
		dialect = sdk.NiFi2
	}
	for _, e := range d.thirdParty {
		e.Dialect = dialect
	}
}
