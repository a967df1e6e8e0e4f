package record

import (
	"errors"
	"io"
	"slices"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/csvtext"
)

// CSVReader declares the service of that name.
func CSVReader() sdk.ServiceType {
	return sdk.ServiceType{New: newCSVReader, Provides: []string{record.ReaderFactoryAPI}, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.csv.CSVReader",
		Bundle:      serializationBundle,
		Description: "Reads each row of CSV or other delimited text as a record.",
		Tags:        []string{"csv", "tsv", "record", "reader"},
		Properties: slices.Concat(
			schemaAccessProperties(
				sdk.Choice{Value: inferSchema, Description: "The header names the fields, and all the rows decide their types."},
				sdk.Choice{Value: "csv-header-derived", Description: "The header names the fields, which are all text."}),
			timeProperties(),
			csvProperties("Has no effect on reading: LF, CRLF and CR all end a row."),
			[]sdk.Property{
				{Name: "Treat First Line as Header", EarlierNames: []string{"Skip Header Line"}, Kind: sdk.Boolean, Default: "false", Required: true,
					Description: "Whether there is a header, when the schema is named or given as text."},
				{Name: "Ignore CSV Header Column Names", EarlierNames: []string{"ignore-csv-header"}, Kind: sdk.Boolean, Default: "false",
					Description: "Whether the columns are taken in the schema's order, whatever the header says."},
				{Name: "Allow Duplicate Header Names", EarlierNames: []string{"csvutils-allow-duplicate-header-names"}, Kind: sdk.Boolean,
					Default: "true", When: whenCustom(), Description: "Whether the header may repeat a name."},
				{Name: "Trim Double Quote", EarlierNames: []string{"Trim double quote"}, Kind: sdk.Boolean, Default: "true", Required: true,
					When: sdk.If(csvFormat, "rfc-4180"), Description: "Whether double quotes that are still around a text once it is read are dropped."},
				{Name: "CSV Parser", EarlierNames: []string{"csv-reader-csv-parser"}, Allowed: sdk.Choices("commons-csv", "jackson-csv", "fast-csv"),
					Default: "commons-csv", Required: true, Ignored: true, Description: "The Java library that NiFi reads with."},
			}),
	}}
}

type csvReader struct {
	schema  schemaSource
	format  formatSource
	options csvtext.ReadOptions
}

func newCSVReader(c sdk.Config) (any, error) {
	schema, schemaErr := newSchemaSource(c)
	format, formatErr := newFormatSource(c)
	times, timesErr := newTimeFormats(c)
	return &csvReader{schema, format, csvtext.ReadOptions{
		Times:        times,
		Infer:        c.Get(accessStrategy).Text == inferSchema,
		HasHeader:    c.Get("Treat First Line as Header").Bool(),
		IgnoreHeader: c.Get("Ignore CSV Header Column Names").Bool(),
		UniqueHeader: !c.Get("Allow Duplicate Header Names").Bool(),
		KeepQuotes:   !c.Get("Trim Double Quote").Bool(),
	}}, errors.Join(schemaErr, formatErr, timesErr)
}

func (r *csvReader) NewReader(ff sdk.Metadata, content io.ReadSeeker) (_ record.Reader, err error) {
	options := r.options
	if options.Schema, err = r.schema(ff); err != nil {
		return nil, err
	}
	if options.Format, err = r.format(ff); err != nil {
		return nil, err
	}
	return csvtext.NewReader(content, options)
}
