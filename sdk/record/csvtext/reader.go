package csvtext

import (
	"errors"
	"io"

	"github.com/runnelhq/runnel/sdk/record"
)

// ReadOptions says how to read.
type ReadOptions struct {
	Format
	Times *record.TimeFormats
	// Schema may be nil, for one that is made from the header. Its fields are
	// then all text, unless Infer is set.
	Schema *record.Schema
	Infer  bool
	// HasHeader says that there is a header, though there is a Schema. With
	// IgnoreHeader the columns are still taken in the Schema's order.
	HasHeader, IgnoreHeader bool
	UniqueHeader            bool
	// KeepQuotes keeps the double quotes that are still around a text once it is read.
	KeepQuotes bool
}

// Reader is a [record.Reader].
type Reader struct {
	options   ReadOptions
	rows      *scanner
	converter record.Converter
	record    record.Record
	// columns has the index of each column's field, or -1.
	columns []int
	// width is how many values the header allows in a row, or 0 for any number.
	width int
	// unnamed has the columns that the header leaves empty, and lastMarks the
	// other separators in the row before. Both give a title away.
	unnamed   []int
	lastMarks string
	required  []int
	count     int
	inferring bool
}

// NewReader reads the header, and all the rest if it infers the schema.
func NewReader(content io.ReadSeeker, options ReadOptions) (_ *Reader, err error) {
	r := &Reader{options: options, converter: record.Converter{Formats: options.Times}}
	if r.rows, err = newScanner(content, &r.options.Format); err != nil {
		return nil, err
	}
	if err := r.findColumns(); err != nil {
		return nil, err
	}
	if options.Schema == nil && options.Infer {
		if err := r.infer(); err != nil {
			return nil, err
		}
	}
	fields := r.record.Schema.Fields
	r.record.Values = make([]record.Value, len(fields))
	for i := range fields {
		if !fields[i].Nullable && fields[i].Default.IsNull() {
			r.required = append(r.required, i)
		}
	}
	return r, nil
}

func (r *Reader) findColumns() (err error) {
	o := &r.options
	var names []string
	if o.Schema == nil || o.HasHeader {
		if names, err = r.readHeader(); err == nil && o.UniqueHeader && (o.Schema == nil || !o.IgnoreHeader) {
			err = r.checkRepeats(names)
		}
	}
	switch r.record.Schema = o.Schema; {
	case err != nil:
		return err
	case o.Schema == nil:
		return r.deriveSchema(names)
	case o.HasHeader && !o.IgnoreHeader:
		return r.matchSchema(names)
	}
	for i := range o.Schema.Fields {
		r.columns = append(r.columns, i)
	}
	return nil
}

func (r *Reader) infer() (err error) {
	inferences := make([]record.Inference, len(r.columns))
	r.inferring = true
	for err = r.nextRow(); err == nil; err = r.nextRow() {
		for i, cell := range r.rows.cells[:len(inferences)] {
			if cell != r.options.Null {
				inferences[i].AddText(r.unquote(record.Trim(cell), record.String), r.options.Times)
			}
		}
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	for i := range inferences {
		r.record.Schema.Fields[i].Type = inferences[i].Type()
	}
	r.inferring, r.count = false, 0
	if err = r.rows.Rewind(); err == nil {
		_, err = r.readHeader()
	}
	return withCharsetHint(err)
}

func (r *Reader) nextRow() error {
	err := r.rows.next()
	if err == nil {
		err = r.checkWidth()
	}
	r.count++
	return err
}

func (r *Reader) unquote(cell string, kind record.Kind) string {
	if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' && (!r.options.KeepQuotes || kind != record.String && kind != record.Choice) {
		return cell[1 : len(cell)-1]
	}
	return cell
}

// Schema gives the records' schema.
func (r *Reader) Schema() *record.Schema { return r.record.Schema }

// Line is where the last record began.
func (r *Reader) Line() int { return r.rows.Line(r.rows.start) }

// Read gives the next record, or io.EOF.
func (r *Reader) Read() (_ *record.Record, err error) {
	if err := r.nextRow(); err != nil {
		return nil, err
	}
	cells, fields, values := r.rows.cells, r.record.Schema.Fields, r.record.Values
	if len(cells) < len(r.columns) {
		clear(values)
	}
	for i, cell := range cells[:min(len(cells), len(r.columns))] {
		at := r.columns[i]
		if at < 0 {
			continue
		}
		t := &fields[at].Type
		if text := r.unquote(cell, t.Kind); text == "" || cell == r.options.Null {
			values[at] = record.NullValue()
		} else if t.Kind == record.String {
			values[at] = record.StringValue(text)
		} else if values[at], err = r.converter.ConvertText(text, t); err != nil {
			return nil, record.AtLine(r.Line(), record.InField(fields[at].Name, err))
		}
	}
	for _, i := range r.required {
		if values[i].IsNull() {
			return nil, &record.Error{Line: r.Line(), Field: fields[i].Name, Err: errors.New("it has no value, and the schema does not allow null")}
		}
	}
	return &r.record, nil
}
