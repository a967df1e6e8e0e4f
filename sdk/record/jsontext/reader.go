package jsontext

import (
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"

	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/internal/window"
)

// ReadOptions says how to read.
type ReadOptions struct {
	Syntax
	Times *record.TimeFormats
	// Schema may be nil, for one that is inferred.
	Schema *record.Schema
	// StartField, unless it is "", names the field that holds the records, at any depth.
	StartField string
}

// Reader is a [record.Reader] of objects, in arrays or one after another.
type Reader struct {
	objects   objects
	converter record.Converter
	nested    record.Type
}

// NewReader reads all the content if it infers the schema.
func NewReader(content io.ReadSeeker, options ReadOptions) (*Reader, error) {
	w, err := window.New(content, unicode.UTF8, maxRecord)
	if err != nil {
		return nil, err
	}
	r := &Reader{
		objects:   objects{parser: parser{Window: w, Syntax: options.Syntax}, startField: options.StartField},
		converter: record.Converter{Formats: options.Times},
		nested:    record.Type{Kind: record.Nested, Schema: options.Schema},
	}
	if options.Schema == nil {
		err = r.infer()
	}
	return r, err
}

func (r *Reader) infer() error {
	var inference record.Inference
	for {
		object, err := r.objects.next()
		if errors.Is(err, io.EOF) {
			r.nested.Schema = inference.Schema()
			return r.objects.rewind()
		} else if err != nil {
			return err
		}
		if err := inference.Add(object, r.converter.Formats); err != nil {
			return record.AtLine(r.Line(), err)
		}
	}
}

// Schema gives the records' schema.
func (r *Reader) Schema() *record.Schema { return r.nested.Schema }

// Line is where the last record began.
func (r *Reader) Line() int { return r.objects.Line(r.objects.start) }

// Read gives the next record, or io.EOF.
func (r *Reader) Read() (*record.Record, error) {
	object, err := r.objects.next()
	if err != nil {
		return nil, err
	}
	r.converter.Reset()
	v, err := r.converter.Convert(object, &r.nested)
	if err != nil {
		return nil, record.AtLine(r.Line(), err)
	}
	return v.Record(), nil
}
