package record_test

import (
	"compress/bzip2"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"strings"
	"testing"

	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/snappy/xerial"
	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/require"
	"github.com/ulikunitz/xz"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/builtin/record"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

const (
	fromCSV  = "CSVReader"
	fromJSON = "JsonTreeReader"
	toCSV    = "CSVRecordSetWriter"
	toJSON   = "JsonRecordSetWriter"

	orders = `{"type":"record","name":"order","fields":[{"name":"id","type":"int"},
		{"name":"items","type":["null",{"type":"array","items":{"type":"record","name":"item","fields":[{"name":"price","type":"double"}]}}]}]}`
)

func setup(reader, writer string, more settings) flowtest.Setup {
	properties := settings{"Record Reader": reader, "Record Writer": writer}
	maps.Copy(properties, more)
	return flowtest.Setup{Type: record.ConvertRecord(), Services: builtin.Services(), Properties: properties}
}

func convert(t *testing.T, reader, writer string, more settings, contents ...string) []flowtest.Result {
	test := flowtest.New(t, setup(reader, writer, more))
	for _, content := range contents {
		test.Enqueue(content, "avro.schema", orders, "schema.name", "orders")
	}
	results := test.Process()
	require.Len(t, results, len(contents))
	return results
}

func TestFilesAsPeopleSaveThemReadAlike(t *testing.T) {
	for _, result := range convert(t, fromCSV, toJSON, nil,
		"zip,n\n01234,1\n12345,2\n",
		"\uFEFFzip,n\r\n01234,1\r\n12345,2",
		"\n,\nzip , n\r \r\"01234\",1\r,\r12345,2,\r\r",
		"sep=,\nzip,n\n01234,1\n12345,2\n",
		"\xff\xfe"+strings.Join(strings.Split("zip,n\n01234,1\n12345,2\n", ""), "\x00")+"\x00",
	) {
		require.Equal(t, `[{"zip":"01234","n":1},{"zip":"12345","n":2}]`, result.Content)
	}
}

func TestAFailureNamesItsCauseAndKeepsTheContent(t *testing.T) {
	given := settings{"Record Reader.Schema Access Strategy": "schema-text-property"}
	headed := settings{"Record Reader.Schema Access Strategy": "schema-text-property", "Record Reader.Treat First Line as Header": "true"}
	for _, c := range []struct {
		reader   string
		settings settings
		messages map[string]string
	}{
		{fromCSV, nil, map[string]string{
			"a;b\n1,5;2\n":           `line 1: the values seem to be separated by ";", and not ","; set the Value Separator`,
			"\"a\"\t\"b\"\n":         `line 1: the values seem to be separated by "\t"`,
			"Sales\n\na,b\n1,2\n":    "line 3: the row has 2 values, and the header 1; a value that holds the separator needs quotes, and if a title",
			"Sales\na;b\n1;2\n":      `line 3: the values seem to be separated by ";"`,
			"Sales,,May,\na,b,c,d\n": "line 2: the header has no names for 2 of the row's values; if a title",
			"Sales,,\na,b,c\n":       "line 2: the row has 3 values, and the header 1",
			"a,b\n\"1\n\",2\n3\n":    "line 4: the row has 1 of the header's 2 values",
			"a\n1\n\"x\n2\n":         "line 3: the quote that opens value 1 is never closed",
			"a\r\n1\r\ncaf\xe9\r\n":  "line 3: the text is not UTF-8; set the Character Set",
		}},
		{fromCSV, given, map[string]string{
			strings.Repeat("1,\n", 100_000) + "x,\n": `line 100001, field "id": "x" cannot be read as int`,
			"1;2\n":                                  `line 1: the values seem to be separated by ";"`,
		}},
		{fromCSV, headed, map[string]string{
			"Orders\nid\n1\n": "line 1: the header names none of the schema's fields",
			"id,x\n,1\n":      `line 2, field "id": it has no value`,
		}},
		{fromJSON, given, map[string]string{
			"{\"id\":1}\n{\"items\":[{},{\"price\":\"free\"}]}": `line 2, field "items[1].price": "free" cannot be read as double`,
			"[{\"id\":1},\n{\"id\":\ntru}]":                     `line 3, field "id": "tru" is not a JSON value`,
			`[{"id":1}`:                                         "line 1: the JSON ends where a comma or ] should be",
			`[1]`:                                               `line 1: a record must be a JSON object`,
			strings.Repeat("[", 1001):                           "line 1: the JSON is nested more than 1000 deep",
		}},
		{fromJSON, settings{"Record Writer.Schema Access Strategy": "schema-text-property"}, map[string]string{
			"{\"id\":1}\n{\"id\":1e10}": `line 2, field "id": "1.0E10" cannot be read as int`,
		}},
	} {
		var contents []string
		for content := range c.messages {
			contents = append(contents, content)
		}
		for _, result := range convert(t, c.reader, toJSON, c.settings, contents...) {
			require.Equal(t, sdk.Failure, result.Relationship, result.Content)
			require.Contains(t, c.messages, result.Content)
			require.Contains(t, result.Attributes["record.error.message"], c.messages[result.Content])
		}
	}
}

func TestASchemaByName(t *testing.T) {
	named := settings{
		"Record Reader.schema-access-strategy": "schema-name", "Record Reader.schema-registry": "AvroSchemaRegistry",
		"Record Reader.schema-registry.orders": orders, "Record Writer.Schema Write Strategy": "schema-name",
	}
	result := convert(t, fromJSON, toJSON, named, `{"id":7,"card":"4111","items":[{"price":1.5,"cost":1}]}`)[0]
	require.Equal(t, `[{"id":7,"items":[{"price":1.5}]}]`, result.Content, "what the schema lacks is dropped at every depth")
	require.Equal(t, "orders", result.Attributes["schema.name"])

	named["Record Reader.Schema Name"] = "other"
	require.Equal(t, `the Schema Registry has no schema "other"`, convert(t, fromJSON, toJSON, named, "{}")[0].Attributes["record.error.message"])
}

func TestTheRegistryChecksNamesUnlessToldNotTo(t *testing.T) {
	named := settings{
		"Record Reader.Schema Access Strategy": "schema-name", "Record Reader.Schema Registry": "AvroSchemaRegistry",
		"Record Reader.Schema Registry.orders": `{"type":"record","name":"r","fields":[{"name":"unit price","type":"int"}]}`,
	}
	_, err := flowtest.Open(setup(fromCSV, toJSON, named))
	require.ErrorContains(t, err, `"unit price" is not an Avro name`)

	named["Record Reader.Schema Registry.avro-reg-validated-field-names"] = "false"
	require.Equal(t, `[{"unit price":3}]`, convert(t, fromCSV, toJSON, named, "3")[0].Content)
}

func TestSchemaReferencesAreUnsupported(t *testing.T) {
	for _, property := range []string{"Record Reader.Schema Access Strategy", "Record Writer.Schema Write Strategy", "Record Writer.Schema Cache"} {
		_, err := flowtest.Open(setup(fromCSV, toJSON, settings{property: "confluent-encoded"}))
		var invalid *flowtest.InvalidError
		require.ErrorAs(t, err, &invalid)
		require.True(t, invalid.Problems[0].Unsupported, property)
	}
}

func TestASchemaOfTheWholeJSONAndLenientSyntax(t *testing.T) {
	result := convert(t, fromJSON, toCSV, settings{
		"Record Reader.Schema Access Strategy": "schema-text-property", "Record Reader.Starting Field Strategy": "NESTED_FIELD",
		"Record Reader.Starting Field Name": "items", "Record Reader.Schema Application Strategy": "WHOLE_JSON", "Record Reader.Allow Comments": "true",
	}, "# orders\n[{id: 1, 'items': [{price: +01.},, /* none */ {price: 2,},]}, {items: {price: 3}}] // end")[0]
	require.Equal(t, "price\n1.0\n2.0\n3.0\n", result.Content)
}

func TestCompression(t *testing.T) {
	table := orderTable(1000)
	want := convert(t, fromCSV, toJSON, nil, table)[0].Content
	require.True(t, json.Valid([]byte(want)))
	for format, unpack := range map[string]func(io.Reader) (io.Reader, error){
		"gzip":          func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		"bzip2":         func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil },
		"xz-lzma2":      func(r io.Reader) (io.Reader, error) { return xz.NewReader(r) },
		"zstd":          func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) },
		"snappy framed": func(r io.Reader) (io.Reader, error) { return snappy.NewReader(r), nil },
		"snappy": func(r io.Reader) (io.Reader, error) {
			packed, _ := io.ReadAll(r)
			plain, err := xerial.Decode(packed)
			return strings.NewReader(string(plain)), err
		},
	} {
		result := convert(t, fromCSV, toJSON, settings{"Record Writer.Compression Format": format}, table)[0]
		require.NotEqual(t, "application/json", result.Attributes["mime.type"])
		plain, err := unpack(strings.NewReader(result.Content))
		require.NoError(t, err, format)
		got, err := io.ReadAll(plain)
		require.NoError(t, err, format)
		require.Equal(t, want, string(got), format)
	}
}

func TestALargeTableSurvivesARoundTrip(t *testing.T) {
	table := orderTable(20_000)
	asJSON := convert(t, fromCSV, toJSON, nil, table)[0]
	require.Equal(t, "20000", asJSON.Attributes["record.count"])
	require.Equal(t, table, convert(t, fromJSON, toCSV, nil, asJSON.Content)[0].Content)
}

func orderTable(rows int) string {
	var table strings.Builder
	table.WriteString("id,customer,city,zip,price,quantity,paid,ordered,note\n")
	for i := range rows {
		fmt.Fprintf(&table, "%d,Customer %d,%s,%05d,%d.%d5,%d,%t,2024-%02d-%02d,\"fragile, leave at door %d\"\n",
			i, i*7919%100_003, [...]string{"Zürich", "Leeds", "São Paulo"}[i%3], i*31%100_000, i*13%900, i%10, i%40, i%3 == 0, 1+i%12, 1+i%28, i%97)
	}
	return table.String()
}
