package jsontext

import (
	"io"
	"strconv"

	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/record"
)

// WriteOptions says how to write.
type WriteOptions struct {
	Times *record.TimeFormats
	// Lines writes an object a line, and not an array.
	Lines, Pretty bool
	// SkipMissing leaves out the fields that a record lacks, and SkipNull those that are null.
	SkipMissing, SkipNull bool
	// Exponents lets floats and doubles be written as 1.0E10.
	Exponents bool
	// Copy writes a record as it was read, where NiFi does.
	Copy bool
}

// Writer is a [record.Writer]. It converts values to the types of its schema.
type Writer struct {
	options   WriteOptions
	root      *layout
	layouts   map[*record.Schema]*layout
	converter record.Converter
	out       record.Output
	count     int
	indent    int
}

// layout is what is worked out once for each schema.
type layout struct {
	schema     *record.Schema
	projection *record.Projection
	// names has every field's name as JSON, each up to its place in ends.
	names []byte
	ends  []int
}

// NewWriter starts the text.
func NewWriter(out io.Writer, schema *record.Schema, options WriteOptions) *Writer {
	w := &Writer{options: options, converter: record.Converter{Formats: options.Times}, out: record.NewOutput(out)}
	if w.root = w.newLayout(schema); !options.Lines {
		w.add("[")
	}
	return w
}

func (w *Writer) newLayout(schema *record.Schema) *layout {
	const usualName = 16
	l := &layout{
		schema: schema, projection: record.NewProjection(schema),
		names: make([]byte, 0, usualName*len(schema.Fields)), ends: make([]int, 1, len(schema.Fields)+1),
	}
	for i := range schema.Fields {
		l.names = append(javatext.AppendQuoted(l.names, schema.Fields[i].Name), w.colon()...)
		l.ends = append(l.ends, len(l.names))
	}
	return l
}

func (w *Writer) layoutOf(schema *record.Schema) *layout {
	l := w.layouts[schema]
	if l == nil {
		if w.layouts == nil {
			w.layouts = map[*record.Schema]*layout{}
		}
		l = w.newLayout(schema)
		w.layouts[schema] = l
	}
	return l
}

// Write adds an object.
func (w *Writer) Write(r *record.Record) error {
	if !w.options.Lines {
		w.startItem(w.count)
	} else if w.count > 0 {
		w.add("\n")
	}
	w.count++
	w.converter.Reset()
	if err := w.object(r, w.root); err != nil {
		return err
	}
	return w.out.Spill()
}

// Finish ends the array, and writes what is left.
func (w *Writer) Finish() (map[string]string, error) {
	if !w.options.Lines {
		w.endArray()
	}
	return map[string]string{"mime.type": "application/json"}, w.out.Close()
}

func (w *Writer) object(r *record.Record, l *layout) error {
	if r.Source.Kind == record.Map && w.copied(r, l.schema) {
		return nil
	}
	w.startObject()
	count := 0
	for i := range l.schema.Fields {
		v := l.projection.Get(r, i)
		if v.Kind == record.Missing && w.options.SkipMissing || v.Kind == record.Null && w.options.SkipNull {
			continue
		}
		w.startMember(count)
		count++
		w.out.Buffer = append(w.out.Buffer, l.names[l.ends[i]:l.ends[i+1]]...)
		if err := w.value(v, &l.schema.Fields[i].Type); err != nil {
			return record.InField(l.schema.Fields[i].Name, err)
		}
	}
	w.endObject(count)
	return w.out.Spill()
}

func (w *Writer) value(v record.Value, t *record.Type) (err error) {
	if v.Kind != t.Kind && !v.IsNull() {
		if t.Kind == record.Choice {
			t, v, err = w.converter.Choose(v, t)
		} else {
			v, err = w.converter.Convert(v, t)
		}
		if err != nil {
			return err
		}
	}
	switch v.Kind {
	case record.Nested:
		return w.object(v.Record(), w.layoutOf(t.Schema))
	case record.Array:
		return w.array(v.Items(), t.Element)
	case record.Map:
		return w.members(v.Items(), t.Element)
	case record.Timestamp, record.Date, record.Time:
		return w.time(v)
	case record.Float, record.Double:
		if !w.options.Exponents {
			w.out.Buffer = v.AppendPlain(w.out.Buffer)
			return nil
		}
	}
	w.out.Buffer = v.AppendJSON(w.out.Buffer)
	return nil
}

func (w *Writer) array(items []record.Value, element *record.Type) error {
	w.add("[")
	for i, item := range items {
		w.startItem(i)
		if err := w.value(item, element); err != nil {
			return record.AtIndex(i, err)
		}
	}
	w.endArray()
	return nil
}

func (w *Writer) members(pairs []record.Value, element *record.Type) error {
	w.startObject()
	for i := 0; i < len(pairs); i += 2 {
		w.startMember(i)
		w.out.Buffer = append(pairs[i].AppendJSON(w.out.Buffer), w.colon()...)
		if err := w.value(pairs[i+1], element); err != nil {
			return record.InField(pairs[i].String(), err)
		}
	}
	w.endObject(len(pairs))
	return nil
}

// time writes Unix milliseconds if the pattern gives only digits, as NiFi does.
func (w *Writer) time(v record.Value) error {
	var room [64]byte
	text, err := w.options.Times.Append(room[:0], v)
	if isInteger(text) {
		w.out.Buffer = strconv.AppendInt(w.out.Buffer, v.Time().UnixMilli(), 10)
	} else {
		w.out.Buffer = javatext.AppendQuoted(w.out.Buffer, string(text))
	}
	return err
}

func isInteger(text []byte) bool {
	for i, c := range text {
		if c-'0' > 9 && (i > 0 || c != '-') {
			return false
		}
	}
	return len(text) > 0
}
