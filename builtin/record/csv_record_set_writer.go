package record

import (
	"errors"
	"io"
	"slices"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/csvtext"
)

// CSVRecordSetWriter declares the service of that name.
func CSVRecordSetWriter() sdk.ServiceType {
	return sdk.ServiceType{New: newCSVWriter, Provides: []string{record.WriterFactoryAPI}, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.csv.CSVRecordSetWriter",
		Bundle:      serializationBundle,
		Description: "Writes each record as a row of CSV or other delimited text.",
		Tags:        []string{"csv", "tsv", "record", "writer"},
		Properties: slices.Concat(writerProperties(), timeProperties(), csvProperties("The text that ends a row."), []sdk.Property{
			{Name: "Include Header Line", Kind: sdk.Boolean, Default: "true", Required: true, Description: "Whether the first row has the fields' names."},
			{Name: "Quote Mode", Default: string(csvtext.QuoteMinimal), Required: true, When: whenCustom(), Description: "Which values are quoted.",
				Allowed: []sdk.Choice{
					{Value: string(csvtext.QuoteAll), Description: "All."},
					{Value: string(csvtext.QuoteMinimal), Description: "Those that could be misread."},
					{Value: string(csvtext.QuoteNonNumeric), Description: "All but numbers."},
					{Value: string(csvtext.QuoteNone), Description: "None: separators and line endings are escaped."},
				}},
			{Name: "Include Trailing Delimiter", Kind: sdk.Boolean, Default: "false", Required: true, When: whenCustom(),
				Description: "Whether the last value of a row has a separator after it too."},
			{Name: "CSV Writer", EarlierNames: []string{"csv-writer"}, Allowed: sdk.Choices("commons-csv", "fast-csv"),
				Default: "commons-csv", Required: true, Ignored: true, Description: "The Java library that NiFi writes with."},
		}),
	}}
}

func newCSVWriter(c sdk.Config) (any, error) {
	factory, factoryErr := newWriterFactory(c)
	formatFor, formatErr := newFormatSource(c)
	times, timesErr := newTimeFormats(c)
	header, trailing := c.Get("Include Header Line").Bool(), c.Get("Include Trailing Delimiter").Bool()
	quoting := csvtext.Quoting(c.Get("Quote Mode").Text)
	checkEscape := func(escape string) error {
		if quoting == csvtext.QuoteNone && escape == "" {
			return sdk.Invalid("Escape Character", "is required, as the Quote Mode is %s", quoting)
		}
		return nil
	}
	factory.open = func(ff sdk.Metadata, schema *record.Schema, out io.Writer) (record.Writer, error) {
		format, err := formatFor(ff)
		if err = errors.Join(err, checkEscape(format.Escape)); err != nil {
			return nil, err
		}
		format.Quoting, format.TrailingSeparator = quoting, trailing
		return csvtext.NewWriter(out, schema, csvtext.WriteOptions{Format: format, Times: times, Header: header}), nil
	}
	return factory, errors.Join(factoryErr, formatErr, timesErr, checkEscape(c.Get("Escape Character").Text))
}
