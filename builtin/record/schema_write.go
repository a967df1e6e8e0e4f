package record

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/avroschema"
)

const (
	writeStrategy = "Schema Write Strategy"
	fullSchema    = "full-schema-attribute"
	noCache       = "Runnel has no schema cache"
)

// writerProperties declares how a writer gets its schema, and passes it on.
func writerProperties() []sdk.Property {
	return slices.Concat(
		schemaAccessProperties(sdk.Choice{Value: "inherit-record-schema", Description: "It is the one that the records were read with."}),
		[]sdk.Property{
			{Name: writeStrategy, Default: "no-schema", Required: true, Description: "How the schema is passed on.",
				Allowed: append([]sdk.Choice{
					{Value: "no-schema", Description: "It is not."},
					{Value: byName, Description: "Its name goes in the attribute schema.name."},
					{Value: fullSchema, Description: "It goes in the attribute avro.schema."},
				}, referenceChoices("schema-reference-writer")...)},
			{Name: "Schema Reference Writer", Unsupported: noReferences, When: sdk.If(writeStrategy, "schema-reference-writer"),
				Description: "The service that writes a reference to the schema."},
			{Name: "Schema Cache", EarlierNames: []string{"schema-cache"}, Unsupported: noCache,
				Description: "The service that keeps the schema for a later reader."},
			{Name: "schema-protocol-version", Default: "1", Ignored: true, Description: "The version of NiFi 1's schema references."},
		})
}

// writerFactory adds the handling of schemas to one format's writers.
type writerFactory struct {
	schema   schemaSource
	strategy string
	open     func(ff sdk.Metadata, schema *record.Schema, out io.Writer) (record.Writer, error)
}

func newWriterFactory(c sdk.Config) (*writerFactory, error) {
	schema, err := newSchemaSource(c)
	return &writerFactory{schema: schema, strategy: c.Get(writeStrategy).Text},
		errors.Join(err, refuseReferences(c.Get(writeStrategy), "schema-reference-writer"))
}

func (f *writerFactory) Schema(ff sdk.Metadata, read *record.Schema) (*record.Schema, error) {
	schema, err := f.schema(ff)
	return cmp.Or(schema, read), err
}

func (f *writerFactory) NewWriter(ff sdk.Metadata, schema *record.Schema, out io.Writer) (record.Writer, error) {
	if f.strategy == byName && schema.ID.Name == "" {
		return nil, errors.New("the schema has no name to put in schema.name; change the " + writeStrategy)
	}
	w, err := f.open(ff, schema, out)
	if err != nil || f.strategy != byName && f.strategy != fullSchema {
		return w, err
	}
	return describedWriter{w, schema, f.strategy}, nil
}

type describedWriter struct {
	record.Writer
	schema   *record.Schema
	strategy string
}

func (w describedWriter) Finish() (map[string]string, error) {
	attributes, err := w.Writer.Finish()
	if err != nil {
		return nil, err
	}
	if w.strategy == fullSchema {
		attributes["avro.schema"] = avroschema.Text(w.schema)
		return attributes, nil
	}
	id := w.schema.ID
	if attributes["schema.name"] = id.Name; id.Branch != "" {
		attributes["schema.branch"] = id.Branch
	}
	if id.Version != 0 {
		attributes["schema.version"] = strconv.Itoa(id.Version)
	}
	return attributes, nil
}
