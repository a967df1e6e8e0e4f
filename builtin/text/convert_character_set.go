package text

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/runnelhq/runnel/builtin/internal/scan"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
)

// ConvertCharacterSet declares the processor of that name.
func ConvertCharacterSet() sdk.ProcessorType {
	return sdk.ProcessorType{New: newRecoder, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ConvertCharacterSet",
		Bundle:      "nifi-standard-nar",
		Description: "Encodes text in another character set. What cannot be read or written becomes a question mark.",
		Tags:        []string{"text", "convert", "charset"},
		Properties: []sdk.Property{
			{Name: "Input Character Set", Kind: sdk.Charset, Required: true, Expressions: sdk.FlowFileScope, Description: "How the content is encoded."},
			{Name: "Output Character Set", Kind: sdk.Charset, Required: true, Expressions: sdk.FlowFileScope, Description: "How to encode it."},
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "FlowFiles that were converted."}},
	}}
}

type recoder struct {
	from, to sdk.Value
	last     atomic.Pointer[namedConversion]
}

type namedConversion struct {
	from, to string
	*charset.Conversion
}

func newRecoder(c sdk.Config) (sdk.Processor, error) {
	r := &recoder{from: c.Get("Input Character Set"), to: c.Get("Output Character Set")}
	return sdk.Each(r.recode), nil
}

func (r *recoder) conversionFor(ff sdk.Metadata) (*charset.Conversion, error) {
	from, badFrom := r.from.Eval(ff)
	to, badTo := r.to.Eval(ff)
	if err := errors.Join(badFrom, badTo); err != nil {
		return nil, err
	}
	if last := r.last.Load(); last != nil && last.from == from && last.to == to {
		return last.Conversion, nil
	}
	conversion, err := charset.NewConversion(from, to)
	if err != nil {
		return nil, fmt.Errorf("converting from %.50q to %.50q: %w", from, to, err)
	}
	r.last.Store(&namedConversion{from, to, conversion})
	return conversion, nil
}

func (r *recoder) recode(ctx context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	conversion, err := r.conversionFor(ff)
	if err != nil {
		return "", err
	}
	converter, in, out := conversion.Start(), scan.Open(ctx, ff), ff.Writer()
	defer converter.Release()
	for atEnd := false; !atEnd; {
		atEnd = !in.Fill()
		converted, used, err := converter.Convert(in.Bytes, atEnd)
		if in.Bytes = in.Bytes[used:]; err == nil {
			_, err = out.Write(converted)
		}
		if err = errors.Join(in.Err(), err); err != nil {
			return "", err
		}
	}
	return sdk.Success, out.Close()
}
