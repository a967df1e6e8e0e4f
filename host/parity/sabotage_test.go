package parity_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk"
)

// saboteur is Runnel with a fault.
type saboteur struct {
	runnel
	spoil func(*outcome)
}

func (s *saboteur) finish(t *testing.T) outcome {
	result := s.runnel.finish(t)
	s.spoil(&result)
	return result
}

func TestWrongAnswersAreCaught(t *testing.T) {
	r, c := releases()[0], loadSuite(t, "ExtractText").Cases[0]
	recorded := readRecordings(t, r, "ExtractText")[c.heading(t)].nifi
	answer := func(spoil func(*outcome)) string {
		return ask(t, &saboteur{runnel{dialect: r.dialect}, spoil}, "ExtractText", c.question)
	}
	require.Equal(t, recorded, answer(func(*outcome) {}))
	for fault, spoil := range map[string]func(*outcome){
		"relationship":    func(o *outcome) { o.Outputs[0].Relationship = sdk.Failure },
		"content":         func(o *outcome) { o.Outputs[0].Content = append(o.Outputs[0].Content, '\n') },
		"extra attribute": func(o *outcome) { o.Outputs[0].Attributes["extra"] = "" },
		"lost attribute":  func(o *outcome) { delete(o.Outputs[0].Attributes, sdk.Path) },
		"filename":        func(o *outcome) { o.Outputs[0].Attributes[sdk.Filename] = "other" },
		"penalty":         func(o *outcome) { o.Outputs[0].Penalized = true },
		"lost":            func(o *outcome) { o.Outputs = o.Outputs[1:] },
		"doubled":         func(o *outcome) { o.Outputs = append(o.Outputs, o.Outputs[0]) },
		"left queued":     func(o *outcome) { o.Queued++ },
	} {
		require.NotEqual(t, recorded, answer(spoil), fault)
	}
}

func TestWrongDeclarationsAreCaught(t *testing.T) {
	r := releases()[0]
	theirs := readDeclaration(t, r, "ReplaceText")
	for part, spoil := range map[string]func(*sdk.Descriptor){
		"input":                          func(d *sdk.Descriptor) { d.Input = sdk.InputAllowed },
		"relationships":                  func(d *sdk.Descriptor) { d.Relationships = d.Relationships[1:] },
		"Replacement Strategy":           func(d *sdk.Descriptor) { d.Properties = d.Properties[1:] },
		"Extra":                          func(d *sdk.Descriptor) { d.Properties = append(d.Properties, sdk.Property{Name: "Extra"}) },
		"Replacement Strategy/default":   func(d *sdk.Descriptor) { d.Properties[0].Default = "Append" },
		"Replacement Strategy/allowed":   func(d *sdk.Descriptor) { d.Properties[0].Allowed = d.Properties[0].Allowed[1:] },
		"Replacement Strategy/required":  func(d *sdk.Descriptor) { d.Properties[0].Required = false },
		"Replacement Strategy/sensitive": func(d *sdk.Descriptor) { d.Properties[0].Sensitive = true },
		"Replacement Strategy/scope":     func(d *sdk.Descriptor) { d.Properties[0].Expressions = sdk.FlowFileScope },
	} {
		ours := processorNamed(t, "ReplaceText").Descriptor
		spoil(&ours)
		require.Equal(t, []string{part}, slices.Collect(maps.Keys(theirs.differences(ours, r.dialect))))
	}
}
