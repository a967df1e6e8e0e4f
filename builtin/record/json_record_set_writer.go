package record

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/runnelhq/runnel/builtin/internal/compression"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/jsontext"
)

// JSONRecordSetWriter declares the service JsonRecordSetWriter.
func JSONRecordSetWriter() sdk.ServiceType {
	return sdk.ServiceType{New: newJSONWriter, Provides: []string{record.WriterFactoryAPI}, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.json.JsonRecordSetWriter",
		Bundle:      serializationBundle,
		Description: "Writes records as JSON objects, in an array or one to a line.",
		Tags:        []string{"json", "record", "writer"},
		Properties: slices.Concat(writerProperties(), timeProperties(), []sdk.Property{
			{Name: "Pretty Print JSON", Kind: sdk.Boolean, Default: "false", Required: true, Description: "Whether each field has a line of its own."},
			{Name: "Suppress Null Values", EarlierNames: []string{"suppress-nulls"}, Default: "never-suppress", Required: true,
				Description: "Which fields without a value are left out.", Allowed: []sdk.Choice{
					{Value: "never-suppress", Description: "None."},
					{Value: "always-suppress", Description: "All."},
					{Value: "suppress-missing", Description: "Those that the record lacks, but not those that are null."},
				}},
			{Name: "Allow Scientific Notation", Kind: sdk.Boolean, Default: "false", NiFi1Default: "true", Required: true,
				Description: "Whether a float or double may be written as 1.0E10."},
			{Name: "Output Grouping", EarlierNames: []string{"output-grouping"}, Default: "output-array", Required: true,
				Description: "How the objects are joined.", Allowed: []sdk.Choice{
					{Value: "output-array", Description: "In an array."},
					{Value: "output-oneline", Description: "One to a line."},
				}},
			{Name: "Compression Format", EarlierNames: []string{"compression-format"}, Default: "none", Required: true,
				Allowed:     sdk.Choices("none", "gzip", "bzip2", "xz-lzma2", "snappy", "snappy framed", "zstd"),
				Description: "How the content is compressed."},
			{Name: "Compression Level", EarlierNames: []string{"compression-level"}, Default: "1", Required: true,
				Allowed: sdk.Choices("0", "1", "2", "3", "4", "5", "6", "7", "8", "9"), When: sdk.If("Compression Format", "gzip"),
				Description: "Higher is smaller and slower, and 0 does not compress."},
			{Name: "Serialized JSON Input Handling", Default: "ENABLED", Required: true,
				Description: "Whether JSON that keeps its schema is copied.", Allowed: []sdk.Choice{
					{Value: "ENABLED", Description: "An object without nulls is written as it was read, whatever the formats and the schema say, unless it is pretty printed."},
					{Value: "DISABLED", Description: "Every object is written by its schema."},
				}},
		}),
	}}
}

func newJSONWriter(c sdk.Config) (any, error) {
	factory, factoryErr := newWriterFactory(c)
	times, timesErr := newTimeFormats(c)
	suppress := c.Get("Suppress Null Values").Text
	packing, level := c.Get("Compression Format").Text, c.Get("Compression Level").Int()
	options := jsontext.WriteOptions{
		Times:       times,
		Lines:       c.Get("Output Grouping").Text == "output-oneline",
		Pretty:      c.Get("Pretty Print JSON").Bool(),
		SkipMissing: suppress != "never-suppress",
		SkipNull:    suppress == "always-suppress",
		Exponents:   c.Get("Allow Scientific Notation").Bool(),
		Copy:        c.Get("Serialized JSON Input Handling").Text == "ENABLED" && packing == "none",
	}
	var prettyErr error
	if options.Lines && options.Pretty {
		prettyErr = sdk.Invalid("Pretty Print JSON", "must be false, as the Output Grouping is one object to a line")
	}
	factory.open = func(_ sdk.Metadata, schema *record.Schema, out io.Writer) (record.Writer, error) {
		if packing == "none" {
			return jsontext.NewWriter(out, schema, options), nil
		}
		format := compression.Named(packing)
		packer, err := format.NewWriter(out, level, math.MaxInt64)
		return compressedWriter{jsontext.NewWriter(packer, schema, options), packer, format.MediaType}, err
	}
	return factory, errors.Join(factoryErr, timesErr, prettyErr)
}
