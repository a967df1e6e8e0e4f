package jsontext

import (
	"errors"
	"io"

	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/internal/window"
)

// objects streams the objects of a text that are records. Only they are held in
// memory, and never the containers around them.
type objects struct {
	parser
	// startField names the field that has the records, or is "".
	startField string
	open       []level
	// atStart says that the next value is the startField's.
	atStart bool
	// atItem says that the next value's comma and name have been read.
	atItem bool
	start  int
}

// level is a container around the records.
type level struct {
	closer            byte
	started, selected bool
}

// next gives the next object as a Map, which is valid until the next call, or io.EOF.
func (o *objects) next() (record.Value, error) {
	for {
		o.i, o.stack = o.Pos, o.stack[:0]
		o.arena.Reset()
		v, err := o.step()
		if errors.Is(err, window.ErrShort) {
			err = o.More()
		} else if err == nil {
			o.Pos = o.i
		}
		if err != nil || v.Kind == record.Map {
			return v, err
		}
	}
}

func (o *objects) rewind() error {
	o.open, o.atStart, o.atItem = o.open[:0], false, false
	return o.Rewind()
}

// step reads one record or bit of structure, and changes nothing if it fails.
func (o *objects) step() (v record.Value, err error) {
	if len(o.open) > 0 && !o.atItem {
		return v, o.stepToItem(&o.open[len(o.open)-1])
	}
	c, err := o.peek()
	if err != nil {
		return v, err
	} else if o.i == len(o.Text) && len(o.open) == 0 {
		return v, io.EOF
	}
	selected := o.startField == "" || o.atStart || len(o.open) > 0 && o.open[len(o.open)-1].selected
	switch o.start = o.i; {
	case c == '[' || c == '{' && !selected:
		if len(o.open) == maxDepth {
			return v, o.tooDeep()
		}
		o.open = append(o.open, level{closer: c + ']' - '[', selected: selected}) // '}' is as far from '{'
		o.i++
	case c == ',' && o.Lenient && len(o.open) > 0: // an item left out
	default:
		if v, err = o.value(len(o.open)); err != nil {
			return record.Value{}, err
		} else if selected && v.Kind != record.Map && !v.IsNull() {
			return record.Value{}, o.Errorf(o.start, "a record must be a JSON object, and not the %s %s", v.Kind, record.Excerpt(v.String()))
		}
	}
	o.atItem, o.atStart = false, false
	return v, nil
}

func (o *objects) stepToItem(in *level) error {
	more, err := o.nextItem(!in.started, in.closer)
	if err != nil {
		return err
	} else if !more {
		o.open = o.open[:len(o.open)-1]
		return nil
	}
	if in.closer == '}' {
		name, err := o.name()
		if err != nil {
			return err
		}
		o.atStart = name == o.startField
	}
	in.started, o.atItem = true, true
	return nil
}
