package avroschema_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/avroschema"
)

const everything = `{"type":"record","name":"nifiRecord","namespace":"org.apache.nifi","fields":[
	{"name":"id","type":"long","default":1,"aliases":["key"]},
	{"name":"price","type":[{"type":"bytes","logicalType":"decimal","precision":9,"scale":2},"null"]},
	{"name":"at","type":[{"type":"long","logicalType":"timestamp-millis"},{"type":"string","logicalType":"uuid"}]},
	{"name":"size","type":{"type":"enum","name":"size","symbols":["S","L"]}},
	{"name":"parts","type":{"type":"map","values":{"type":"array","items":["nifiRecord","null"]}}}]}`

func TestTextIsRebuiltFromTheFields(t *testing.T) {
	schema, err := avroschema.Parse(everything, avroschema.Checked)
	require.NoError(t, err)
	require.Same(t, schema, schema.Fields[4].Type.Element.Element.Schema)
	schema.AvroText = ""
	require.JSONEq(t, everything, avroschema.Text(schema))
}

func TestNamesThatAvroForbidsStayApart(t *testing.T) {
	text := record.Type{Kind: record.String}
	schema := &record.Schema{Fields: []record.Field{{Name: "a b", Type: text}, {Name: "a_b", Type: text}, {Name: "", Type: text}}}
	again, err := avroschema.Parse(avroschema.Text(schema), avroschema.Checked)
	require.NoError(t, err)
	for i, field := range schema.Fields {
		require.Equal(t, i, again.Index(field.Name))
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for fields, message := range map[string]string{
		`{"name":"a","type":"integer"}`:                       `field "a": there is no type "integer"`,
		`{"name":"a","type":"int","default":"1"}`:             `field "a": the default "1" is not of the type int`,
		`{"name":"a","type":"int"},{"name":"a","type":"int"}`: `field "a": two fields are named "a"`,
		`{"name":"a"}`: `field "a": "null" is not a type`,
	} {
		_, err := avroschema.Parse(`{"type":"record","name":"r","fields":[`+fields+`]}`, avroschema.Checked)
		require.EqualError(t, err, message)
	}
}

// FuzzParse requires that a schema's rebuilt text has the same fields.
func FuzzParse(f *testing.F) {
	f.Add(everything)
	f.Add(`{"type":"record","name":"a.r","fields":[{"name":"f","type":{"type":"fixed","name":"x","size":2}},{"name":"g","type":"a.x"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		schema, err := avroschema.Parse(text, avroschema.Checked)
		if err != nil {
			return
		}
		schema.AvroText = ""
		again, err := avroschema.Parse(avroschema.Text(schema), avroschema.Unchecked)
		require.NoError(t, err)
		require.Len(t, again.Fields, len(schema.Fields))
	})
}
