package record

import (
	"context"
	"errors"
	"io"
	"strconv"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
)

const errorAttribute = "record.error.message"

// ConvertRecord declares the processor of that name.
func ConvertRecord() sdk.ProcessorType {
	return sdk.ProcessorType{New: newConverter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ConvertRecord",
		Bundle:      "nifi-standard-nar",
		Description: "Reads records in one format or schema, and writes them in another. Fields are matched by name.",
		Tags:        []string{"convert", "record", "csv", "json"},
		Properties: []sdk.Property{
			{Name: "Record Reader", EarlierNames: []string{"record-reader"}, Service: record.ReaderFactoryAPI, Required: true,
				Description: "The service that reads the content."},
			{Name: "Record Writer", EarlierNames: []string{"record-writer"}, Service: record.WriterFactoryAPI, Required: true,
				Description: "The service that writes the new content."},
			{Name: "Include Zero Record FlowFiles", EarlierNames: []string{"include-zero-record-flowfiles"}, Kind: sdk.Boolean,
				Default: "true", Required: true, Description: "Whether a FlowFile with no records goes on, or is dropped."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles that were converted."},
			{Name: sdk.Failure, Description: "FlowFiles that could not be, as they came."},
		},
		Writes: []sdk.Attribute{
			{Name: "mime.type", Description: "The writer's format."},
			{Name: "record.count", Description: "The number of records."},
			{Name: errorAttribute, Description: "On a failure, its cause, with the line and field."},
		},
	}}
}

type converter struct {
	readers   record.ReaderFactory
	writers   record.WriterFactory
	keepEmpty bool
	host      sdk.Host
}

func newConverter(c sdk.Config) (sdk.Processor, error) {
	p := &converter{
		readers:   c.Get("Record Reader").Service.(record.ReaderFactory),
		writers:   c.Get("Record Writer").Service.(record.WriterFactory),
		keepEmpty: c.Get("Include Zero Record FlowFiles").Bool(),
		host:      c.Host,
	}
	return sdk.Each(p.process), nil
}

func (p *converter) process(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	content := &contentStreams{ctx: ctx, in: ff.Reader(), out: ff.Writer()}
	count, attributes, err := p.convert(ff, content)
	switch {
	case content.failure != nil:
		return "", content.failure
	case err != nil:
		p.host.Log().Error("cannot convert "+ff.Get(sdk.Filename)+": "+err.Error(), "uuid", ff.Get(sdk.UUID))
		ff.Set(errorAttribute, err.Error())
		ff.Set(sdk.ErrorAttribute, err.Error())
		return sdk.Failure, nil
	case count == 0 && !p.keepEmpty:
		s.Remove(ff)
		return sdk.Handled, nil
	}
	ff.Set("record.count", strconv.FormatInt(count, 10))
	for name, value := range attributes {
		ff.Set(name, value)
	}
	s.Count("Records Processed", count)
	return sdk.Success, content.out.Close()
}

func (p *converter) convert(ff sdk.FlowFile, content *contentStreams) (count int64, attributes map[string]string, err error) {
	reader, err := p.readers.NewReader(ff, content)
	if err != nil {
		return 0, nil, err
	}
	schema, err := p.writers.Schema(ff, reader.Schema())
	if err != nil {
		return 0, nil, err
	}
	writer, err := p.writers.NewWriter(ff, schema, content)
	for ; err == nil; count++ {
		var r *record.Record
		if r, err = reader.Read(); err == nil {
			if err = writer.Write(r); err != nil {
				err = record.AtLine(reader.Line(), err)
			}
		} else if errors.Is(err, io.EOF) {
			attributes, err = writer.Finish()
			return count, attributes, err
		}
	}
	return 0, nil, err
}
