package flowtest

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/sdk"
)

const (
	subjectID = "00000000-0000-0000-0000-000000000001"
	feederID  = "feeder"
	sinkID    = "sink"
	inputID   = "input"
)

func (r *Runner) fed() bool {
	input := r.setup.Type.Input
	return input == sdk.InputRequired || input == sdk.InputAllowed && r.setup.Fed
}

// feederType is a listener whose host the runner borrows, to open sessions.
func (r *Runner) feederType() sdk.ProcessorType {
	return sdk.ProcessorType{
		Descriptor: sdk.Descriptor{
			Type: "flowtest feeder", Input: sdk.InputForbidden, Listener: true,
			Relationships: []sdk.Relationship{{Name: sdk.Success}},
		},
		New: func(config sdk.Config) (sdk.Processor, error) {
			r.feeder = config.Host
			return sdk.TriggerFunc(func(context.Context, sdk.Session) error { return nil }), nil
		},
	}
}

func (r *Runner) compile() (*plan.Plan, error) {
	setup, catalog := r.setup, &plan.Catalog{}
	if err := errors.Join(catalog.AddProcessors(setup.Type, r.feederType()), catalog.AddServices(setup.Services...)); err != nil {
		return nil, err
	}
	root := flow.NewGroup("root", "try")
	f := &flow.Flow{Root: root}
	root.Variables = setup.Variables
	for name, value := range setup.Parameters {
		f.SetParameter(name, value)
	}
	subject := flow.NewProcessor(subjectID, setup.Type.Name(), setup.Type.Type)
	subject.Annotation, subject.Schedule = setup.Annotation, "0 sec"
	r.setProperties(catalog, root, &subject.Extension, setup.Properties)
	compiler := plan.Compiler{Catalog: catalog, Expressions: r.expressions, Getenv: setup.Env.Getenv}
	if place := setup.Place; place != nil {
		f, root = place.surround(subject)
		compiler.Variables = place.Variables
	}

	output := unbounded(flow.NewConnection("output", subjectID, sinkID))
	root.Processors, root.Funnels = []*flow.Processor{subject}, []*flow.Funnel{{Component: flow.Component{ID: sinkID}}}
	if r.fed() {
		root.Processors = append(root.Processors, flow.NewProcessor(feederID, feederID, r.feederType().Type))
		root.Connections = append(root.Connections, unbounded(flow.NewConnection(inputID, feederID, subjectID, sdk.Success)))
	}
	// Its relationships depend on its settings, so they take a first pass to learn.
	if output.Relationships = compiler.Compile(f).Nodes[0].Relationships; len(output.Relationships) > 0 {
		root.Connections = append(root.Connections, output)
	}
	p := compiler.Compile(f)
	if len(p.Blocking) > 0 {
		return nil, &InvalidError{p.Blocking}
	}
	return p, nil
}

func unbounded(c *flow.Connection) *flow.Connection {
	c.MaxCount, c.MaxSize = 0, "0 B"
	return c
}

// setProperties sets a component's properties, and adds the services they name.
func (r *Runner) setProperties(catalog *plan.Catalog, root *flow.Group, e *flow.Extension, properties map[string]string) {
	e.Dialect, properties = r.setup.Dialect, maps.Clone(properties)
	if d, ok := catalog.Descriptor(e.Type); ok {
		for _, p := range d.Properties {
			for _, name := range append(slices.Clone(p.EarlierNames), p.Name) {
				if typeName := properties[name]; p.Service != "" && typeName != "" {
					service := flow.NewService(e.ID+"."+name, typeName, typeName)
					r.setProperties(catalog, root, &service.Extension, CutPrefixed(properties, name+"."))
					root.Services, properties[name] = append(root.Services, service), service.ID
				}
			}
		}
	}
	for name, value := range properties {
		e.Properties[name] = &value
	}
}

// CutPrefixed moves the entries whose keys have a prefix to a new map, without it.
func CutPrefixed(from map[string]string, prefix string) map[string]string {
	cut := map[string]string{}
	for key, value := range from {
		if rest, ok := strings.CutPrefix(key, prefix); ok {
			cut[rest] = value
			delete(from, key)
		}
	}
	return cut
}
