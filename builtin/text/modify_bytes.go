package text

import (
	"context"
	"errors"
	"fmt"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/units"
)

// ModifyBytes declares the processor of that name.
func ModifyBytes() sdk.ProcessorType {
	return sdk.ProcessorType{New: newByteTrimmer, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ModifyBytes",
		Bundle:      "nifi-standard-nar",
		Description: "Drops bytes from the start and end of the content, or all of them.",
		Tags:        []string{"binary", "trim"},
		Properties: []sdk.Property{
			{Name: "Start Offset", Kind: sdk.DataSize, Default: "0 B", Required: true, Expressions: sdk.FlowFileScope, Description: "How much is dropped from the start."},
			{Name: "End Offset", Kind: sdk.DataSize, Default: "0 B", Required: true, Expressions: sdk.FlowFileScope, Description: "How much is dropped from the end."},
			{Name: "Remove All Content", Kind: sdk.Boolean, Default: "false", Required: true, Description: "Whether everything is dropped."},
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "FlowFiles with what is left."}},
	}}
}

func newByteTrimmer(c sdk.Config) (sdk.Processor, error) {
	fromStart, fromEnd, all := sizeFor(c.Get("Start Offset")), sizeFor(c.Get("End Offset")), c.Get("Remove All Content").Bool()
	return sdk.Each(func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		start, badStart := fromStart(ff)
		end, badEnd := fromEnd(ff)
		if err := errors.Join(badStart, badEnd); err != nil {
			return "", err
		}
		if all || end >= ff.Size()-start {
			return sdk.Success, ff.SetBytes(nil)
		}
		ff.Slice(start, ff.Size()-start-end)
		return sdk.Success, nil
	}), nil
}

func sizeFor(property sdk.Value) func(sdk.Metadata) (int64, error) {
	fixed := property.Size()
	return func(ff sdk.Metadata) (int64, error) {
		if property.Expression == nil {
			return fixed, nil
		}
		text, err := property.Eval(ff)
		if err != nil {
			return 0, err
		}
		size, err := units.ParseSize(text)
		if err != nil {
			return 0, fmt.Errorf("property %q: %w", property.Name, err)
		}
		return size, nil
	}
}
