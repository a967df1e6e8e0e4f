package flowcases

import (
	"context"
	"os"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

const (
	scriptedType   = "test stand-in with "
	capitalFailure = "Failure"
)

// scripts has what the feeders and stubs of the running case do, by their IDs.
type scripts map[string]sdk.Processor

// processorTypes have a relationship for each property, and their script's ID as
// annotation. There is one for each spelling of failure, since the engine counts
// what is dropped only through a declared one.
func (s scripts) processorTypes() (types []sdk.ProcessorType) {
	for _, failure := range []string{sdk.Failure, capitalFailure} {
		types = append(types, sdk.ProcessorType{
			Descriptor: sdk.Descriptor{
				Type: scriptedType + failure, Input: sdk.InputAllowed, Dynamic: &sdk.DynamicProperty{Routes: true},
				Relationships: []sdk.Relationship{{Name: failure, AutoTerminated: true}},
			},
			New: func(config sdk.Config) (sdk.Processor, error) { return s[config.Annotation], nil },
		})
	}
	return types
}

// add gives a processor that follows a script. Its relationships need no connection.
func (s scripts) add(id, name string, relationships []string, script sdk.Processor) *flow.Processor {
	p := flow.NewProcessor(id, name, scriptedType+sdk.Failure)
	if slices.Contains(relationships, capitalFailure) {
		p.Type = scriptedType + capitalFailure
	}
	p.Annotation, p.AutoTerminated, s[id] = id, relationships, script
	for _, relationship := range relationships {
		p.Properties[relationship] = new("route")
	}
	return p
}

func (s sample) applyTo(ff sdk.FlowFile) error {
	for name, value := range s.attributes {
		ff.Set(name, value)
	}
	switch {
	case s.content != nil:
		return ff.SetBytes([]byte(*s.content))
	case s.file == "":
		return nil
	}
	file, err := os.Open(s.file)
	if err != nil {
		return err
	}
	defer file.Close()
	return sdk.Import(ff, file)
}

func (f feed) script(relationship string) sdk.TriggerFunc {
	return func(_ context.Context, s sdk.Session) error {
		for _, b := range f.batches {
			for range b.count {
				ff := s.Create()
				if err := b.applyTo(ff); err != nil {
					return err
				}
				s.Transfer(ff, relationship)
			}
		}
		return nil
	}
}

// script removes each FlowFile if the processor has no relationship.
func (st stub) script(relationship string) sdk.Each {
	return func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		if relationship == "" {
			s.Remove(ff)
			return sdk.Handled, nil
		}
		return relationship, st.applyTo(ff)
	}
}
