package csvtext

import (
	"cmp"
	"io"
	"strings"

	"golang.org/x/text/transform"

	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/record"
)

// WriteOptions says how to write.
type WriteOptions struct {
	Format
	Times  *record.TimeFormats
	Header bool
}

// Writer is a [record.Writer]. Values keep the types that they were read with.
type Writer struct {
	options    WriteOptions
	schema     *record.Schema
	projection *record.Projection
	out        record.Output
	// encoder is nil for UTF-8.
	encoder io.WriteCloser
	special byteSet
	// plainNumbers says that no number needs quotes or escapes.
	plainNumbers bool
	scratch      []byte
}

// NewWriter starts the text, with its header if it has one.
func NewWriter(out io.Writer, schema *record.Schema, options WriteOptions) *Writer {
	w := &Writer{options: options, schema: schema, projection: record.NewProjection(schema)}
	if !charset.IsUTF8(options.Encoding) {
		w.encoder = transform.NewWriter(out, options.Encoding.NewEncoder())
		out = w.encoder
	}
	w.out = record.NewOutput(out)
	w.special.add("\r", "\n", options.Separator, options.Quote, options.Escape)
	w.plainNumbers = options.Quoting != QuoteAll &&
		!strings.ContainsAny(options.Separator+options.Quote+options.Escape+options.Comment, "-.0123456789ENaInfity")
	if options.Header {
		for i := range schema.Fields {
			w.separate(i)
			w.cell(schema.Fields[i].Name, i == 0, false)
		}
		w.endRow()
	}
	return w
}

func (w *Writer) add(text string) { w.out.Buffer = append(w.out.Buffer, text...) }

func (w *Writer) separate(column int) {
	if column > 0 {
		w.add(w.options.Separator)
	}
}

func (w *Writer) endRow() {
	if w.options.TrailingSeparator {
		w.add(w.options.Separator)
	}
	w.add(w.options.LineEnding)
}

// Write adds a row.
func (w *Writer) Write(r *record.Record) (err error) {
	o := &w.options
	for i := range w.schema.Fields {
		w.separate(i)
		field, v := &w.schema.Fields[i], w.projection.Get(r, i)
		switch isNumber := v.Kind.IsNumber() && field.Type.Kind.IsNumber(); {
		case v.IsNull() && o.Null != "" && o.Quoting == QuoteAll:
			w.add(o.Quote + o.Null + o.Quote)
		case v.IsNull():
			w.add(o.Null)
		case isNumber && w.plainNumbers:
			w.out.Buffer = v.AppendText(w.out.Buffer)
		case v.Kind.IsTemporal() && (field.Type.Kind.IsTemporal() || field.Type.Kind == record.Choice):
			if field.Type.Kind.IsTemporal() {
				v.Kind = field.Type.Kind
			}
			if w.scratch, err = o.Times.Append(w.scratch[:0], v); err != nil {
				return record.InField(field.Name, err)
			}
			w.cell(string(w.scratch), i == 0, false)
		default:
			w.cell(v.String(), i == 0, isNumber)
		}
	}
	w.endRow()
	return w.out.Spill()
}

func (w *Writer) cell(text string, isFirst, isNumber bool) {
	o := &w.options
	if o.Trim {
		text = record.Trim(text)
	}
	switch {
	case o.Quote == "" || o.Quoting == QuoteNone:
		w.escaped(text)
	case o.Quoting == QuoteAll, o.Quoting == QuoteNonNumeric && !isNumber, w.needsQuotes(text, isFirst):
		w.quoted(text)
	default:
		w.add(text)
	}
}

func (w *Writer) needsQuotes(text string, isFirst bool) bool {
	o := &w.options
	if text == "" {
		return isFirst
	}
	if text[0] <= '#' || text[len(text)-1] <= ' ' || isFirst && isAt(text, 0, o.Comment) {
		return true
	}
	for i := w.special.skip(text, 0); i < len(text); i = w.special.skip(text, i+1) {
		if text[i] == '\r' || text[i] == '\n' || isAt(text, i, o.Separator) || isAt(text, i, o.Quote) || isAt(text, i, o.Escape) {
			return true
		}
	}
	return false
}

func (w *Writer) quoted(text string) {
	o, plain := &w.options, 0
	w.add(o.Quote)
	for i := w.special.skip(text, 0); i < len(text); i = w.special.skip(text, i+1) {
		if isAt(text, i, o.Quote) || isAt(text, i, o.Escape) {
			w.add(text[plain:i])
			w.add(cmp.Or(o.Escape, o.Quote))
			plain = i
		}
	}
	w.add(text[plain:])
	w.add(o.Quote)
}

func (w *Writer) escaped(text string) {
	o, plain := &w.options, 0
	for i := w.special.skip(text, 0); i < len(text); i = w.special.skip(text, i+1) {
		letter := strings.IndexByte("\r\n", text[i])
		if letter < 0 && !isAt(text, i, o.Separator) && !isAt(text, i, o.Escape) && (i > 0 || !isAt(text, i, o.Quote)) {
			continue
		}
		w.add(text[plain:i])
		w.add(o.Escape)
		if plain = i; letter >= 0 {
			w.add("rn"[letter : letter+1])
			plain++
		}
	}
	w.add(text[plain:])
}

// Finish writes what is left.
func (w *Writer) Finish() (map[string]string, error) {
	err := w.out.Close()
	if err == nil && w.encoder != nil {
		err = w.encoder.Close()
	}
	return map[string]string{"mime.type": "text/csv"}, err
}
