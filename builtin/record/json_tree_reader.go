package record

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/jsontext"
)

const (
	startStrategy = "Starting Field Strategy"
	nestedField   = "NESTED_FIELD"
)

// JSONTreeReader declares the service JsonTreeReader.
func JSONTreeReader() sdk.ServiceType {
	nested := sdk.If(startStrategy, nestedField)
	return sdk.ServiceType{New: newJSONReader, Provides: []string{record.ReaderFactoryAPI}, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.json.JsonTreeReader",
		Bundle:      serializationBundle,
		Description: "Reads JSON objects as records, from arrays or one after another.",
		Tags:        []string{"json", "record", "reader"},
		Properties: slices.Concat(
			schemaAccessProperties(sdk.Choice{Value: inferSchema, Description: "All the objects decide the fields and their types."}),
			timeProperties(),
			[]sdk.Property{
				{Name: startStrategy, EarlierNames: []string{"starting-field-strategy"}, Default: "ROOT_NODE", Required: true,
					Description: "Where the records are.", Allowed: []sdk.Choice{
						{Value: "ROOT_NODE", Description: "At the top."},
						{Value: nestedField, Description: "In the Starting Field Name, as an object or an array of them."},
					}},
				{Name: "Starting Field Name", EarlierNames: []string{"starting-field-name"}, Required: true, When: nested,
					Description: "The field that holds the records, at any depth."},
				{Name: "Schema Application Strategy", EarlierNames: []string{"schema-application-strategy"}, Default: "SELECTED_PART", Required: true,
					When: slices.Concat(nested, sdk.If(accessStrategy, byName, byText)), Description: "What the schema describes.", Allowed: []sdk.Choice{
						{Value: "SELECTED_PART", Description: "The records."},
						{Value: "WHOLE_JSON", Description: "The whole content."},
					}},
				{Name: "Max String Length", Kind: sdk.DataSize, Default: "20 MB", Required: true, Description: "The most characters in a string."},
				{Name: "Parsing Strategy", EarlierNames: []string{"Allow Comments"}, Default: "STANDARD", Required: true,
					Description: "How strictly the JSON is read.", Allowed: []sdk.Choice{
						{Value: "STANDARD", Aliases: []string{"false"}, Description: "By the standard."},
						{Value: "LENIENT", Aliases: []string{"true"},
							Description: "Also with comments, single quotes, bare names, control characters, spare commas, and numbers such as +1 and 01."},
					}},
				{Name: "Schema Inference Cache", EarlierNames: []string{"schema-inference-cache"}, Unsupported: noCache,
					When: sdk.If(accessStrategy, inferSchema), Description: "The service that has the schema from an earlier writer."},
			}),
	}}
}

type jsonReader struct {
	schema      schemaSource
	wholeSchema bool
	options     jsontext.ReadOptions
}

func newJSONReader(c sdk.Config) (any, error) {
	schema, schemaErr := newSchemaSource(c)
	times, timesErr := newTimeFormats(c)
	return &jsonReader{schema, c.Get("Schema Application Strategy").Text == "WHOLE_JSON", jsontext.ReadOptions{
		Syntax:     jsontext.Syntax{Lenient: c.Get("Parsing Strategy").Text == "LENIENT", MaxString: int(c.Get("Max String Length").Size())},
		Times:      times,
		StartField: c.Get("Starting Field Name").Text,
	}}, errors.Join(schemaErr, timesErr)
}

func (r *jsonReader) NewReader(ff sdk.Metadata, content io.ReadSeeker) (_ record.Reader, err error) {
	options := r.options
	if options.Schema, err = r.schema(ff); err == nil && r.wholeSchema {
		options.Schema, err = schemaOfField(options.Schema, options.StartField)
	}
	if err != nil {
		return nil, err
	}
	return jsontext.NewReader(content, options)
}

// schemaOfField finds the schema of the records in the shallowest field of that name.
func schemaOfField(whole *record.Schema, name string) (*record.Schema, error) {
	found := []*record.Schema{whole}
	for i := 0; i < len(found); i++ {
		for j, field := range found[i].Fields {
			t := &field.Type
			for t.Kind == record.Array {
				t = t.Element
			}
			if t.Kind == record.Nested && found[i].Index(name) == j {
				return t.Schema, nil
			} else if t.Kind == record.Nested && !slices.Contains(found, t.Schema) {
				found = append(found, t.Schema)
			}
		}
	}
	return nil, fmt.Errorf("the schema has no field %s that holds records", record.Excerpt(name))
}
