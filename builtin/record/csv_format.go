package record

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/record/csvtext"
)

const (
	csvFormat    = "CSV Format"
	customFormat = "custom"
)

func whenCustom() []sdk.Condition { return sdk.If(csvFormat, customFormat) }

// csvProperties declares what CSVReader and CSVRecordSetWriter share.
func csvProperties(recordSeparator string) []sdk.Property {
	custom := whenCustom()
	return []sdk.Property{
		{Name: csvFormat, Default: customFormat, Required: true, Description: "The dialect.", Allowed: []sdk.Choice{
			{Value: customFormat, Description: "As the other properties say."},
			{Value: "rfc-4180", Description: "Commas, double quotes and CRLF, with no escapes."},
			{Value: "excel", Description: "The same, but a value may go on after its closing quote."},
			{Value: "tdf", Description: "Tabs, double quotes and CRLF."},
			{Value: "mysql", Description: `Tabs and backslashes, with no quotes, and \N for null.`},
			{Value: "informix-unload", Description: "Vertical bars, double quotes and backslashes."},
			{Value: "informix-unload-csv", Description: "Commas and double quotes."},
		}},
		{Name: "Value Separator", Default: ",", Required: true, Expressions: sdk.FlowFileScope, When: custom,
			Description: `The character between values. Java's escapes, such as \t and \u0001, work here and below.`},
		{Name: "Record Separator", Default: `\n`, Required: true, When: custom, Description: recordSeparator},
		{Name: "Quote Character", Default: `"`, Required: true, Expressions: sdk.FlowFileScope, When: custom,
			Description: "The character around a value that holds separators."},
		{Name: "Escape Character", Kind: sdk.AnyText, Default: `\`, Required: true, Expressions: sdk.FlowFileScope, When: custom,
			Description: `The character that takes the meaning from a separator or quote, and makes n, r, t, b and f control characters. Leave it empty for data such as C:\temp.`},
		{Name: "Comment Marker", Expressions: sdk.FlowFileScope, When: custom, Description: "The character that starts a line which is not data."},
		{Name: "Null String", When: custom, Description: "The text that stands for null."},
		{Name: "Trim Fields", Kind: sdk.Boolean, Default: "true", Required: true, When: custom, Description: "Whether blanks around values are dropped."},
		{Name: "Character Set", EarlierNames: []string{"csvutils-character-set"}, Kind: sdk.Charset, Default: "UTF-8", Required: true,
			Description: "How the content is encoded."},
	}
}

func standardFormat(name string) csvtext.Format {
	switch name {
	case "tdf":
		return csvtext.Format{Separator: "\t", Quote: `"`, LineEnding: "\r\n", SkipBlanks: true}
	case "mysql":
		return csvtext.Format{Separator: "\t", Escape: `\`, LineEnding: "\n", Null: `\N`}
	case "informix-unload":
		return csvtext.Format{Separator: "|", Quote: `"`, Escape: `\`, LineEnding: "\n"}
	case "informix-unload-csv":
		return csvtext.Format{Separator: ",", Quote: `"`, LineEnding: "\n"}
	}
	return csvtext.Format{Separator: ",", Quote: `"`, LineEnding: "\r\n", TextAfterQuote: name == "excel"}
}

// A formatSource gives a FlowFile's dialect.
type formatSource func(ff sdk.Metadata) (csvtext.Format, error)

func newFormatSource(c sdk.Config) (_ formatSource, err error) {
	name := c.Get(csvFormat).Text
	base := standardFormat(name)
	if base.Encoding, err = charset.Lookup(c.Get("Character Set").Text); err != nil {
		return nil, err
	}
	if name == customFormat {
		base.Null, base.LineEnding = unescapeJava(c.Get("Null String").Text), unescapeJava(c.Get("Record Separator").Text)
		base.Trim = c.Get("Trim Fields").Bool()
		marks := csvMarks{c.Get("Value Separator"), c.Get("Quote Character"), c.Get("Escape Character"), c.Get("Comment Marker")}
		if marks.vary() {
			return func(ff sdk.Metadata) (csvtext.Format, error) { return marks.apply(base, ff) }, marks.checkConstants()
		}
		base, err = marks.apply(base, nil)
	}
	return func(sdk.Metadata) (csvtext.Format, error) { return base, nil }, err
}

// csvMarks are the settings of the separator, quote, escape and comment.
type csvMarks [4]sdk.Value

func (m *csvMarks) vary() bool {
	return cmp.Or(m[0].Expression, m[1].Expression, m[2].Expression, m[3].Expression) != nil
}

func (m *csvMarks) checkConstants() (all error) {
	for _, v := range m {
		if v.Expression == nil {
			_, err := evalMark(v, nil)
			all = errors.Join(all, err)
		}
	}
	return all
}

func (m *csvMarks) apply(f csvtext.Format, ff sdk.Metadata) (_ csvtext.Format, err error) {
	var marks [len(m)]string
	for i, v := range m {
		if marks[i], err = evalMark(v, ff); err != nil {
			return f, err
		}
	}
	f.Separator, f.Quote, f.Escape, f.Comment = cmp.Or(marks[0], ","), cmp.Or(marks[1], `"`), marks[2], marks[3]
	for i, mark := range marks[1:] {
		if mark == f.Separator {
			return f, sdk.Invalid(m[i+1].Name, "is the same as the Value Separator")
		}
	}
	if f.Comment == f.Quote || f.Comment != "" && f.Comment == f.Escape {
		return f, sdk.Invalid(m[3].Name, "is the same as the Quote Character or Escape Character")
	}
	return f, nil
}

func evalMark(v sdk.Value, ff sdk.Metadata) (string, error) {
	text, err := v.Eval(ff)
	mark := unescapeJava(text)
	if err == nil && (utf8.RuneCountInString(mark) > 1 || strings.ContainsAny(mark, "\r\n")) {
		err = sdk.Invalid(v.Name, "%q is not one character, or ends a line", text)
	}
	return mark, err
}

// unescapeJava reads Java's escapes, in a text that is longer than one character.
func unescapeJava(text string) string {
	if len(text) < 2 {
		return text
	}
	var out strings.Builder
	for {
		plain, rest, found := strings.Cut(text, `\`)
		if out.WriteString(plain); !found || rest == "" {
			return out.String()
		}
		r, _, tail, err := strconv.UnquoteChar(text[len(plain):], 0)
		if err != nil || !strings.ContainsRune(`btnfru\0123`, rune(rest[0])) {
			var size int
			r, size = utf8.DecodeRuneInString(rest)
			tail = rest[size:]
		}
		out.WriteRune(r)
		text = tail
	}
}

// CSVProperties declares a dialect, for a service that is not a record reader.
func CSVProperties() []sdk.Property {
	return csvProperties("Has no effect: LF, CRLF and CR all end a row.")
}

// CSVFormatOf gives the dialect of [CSVProperties].
func CSVFormatOf(c sdk.Config) (csvtext.Format, error) {
	source, err := newFormatSource(c)
	if err != nil {
		return csvtext.Format{}, err
	}
	return source(nil)
}
