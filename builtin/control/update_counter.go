package control

import (
	"context"
	"errors"

	"github.com/runnelhq/runnel/sdk"
)

// UpdateCounter declares the processor of that name.
func UpdateCounter() sdk.ProcessorType {
	return sdk.ProcessorType{New: newCounter, Descriptor: sdk.Descriptor{
		Type: standard + "UpdateCounter", Bundle: bundle,
		Description: "Adds to a named counter for each FlowFile.",
		Tags:        []string{"counter", "debug"},
		Properties: []sdk.Property{
			{Name: "Counter Name", EarlierNames: []string{"counter-name"}, Required: true, Expressions: sdk.FlowFileScope, Description: "The counter."},
			{Name: "Delta", EarlierNames: []string{"delta"}, Kind: sdk.Integer, Default: "1", Required: true, Expressions: sdk.FlowFileScope,
				Description: "What to add, which may be negative."},
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "Every FlowFile, unchanged."}},
	}}
}

func newCounter(c sdk.Config) (sdk.Processor, error) {
	counter, delta := c.Get("Counter Name"), c.Get("Delta")
	return sdk.Each(func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		name, nameErr := counter.Eval(ff)
		amount, amountErr := delta.EvalInt(ff)
		s.Count(name, amount)
		return sdk.Success, errors.Join(nameErr, amountErr)
	}), nil
}
