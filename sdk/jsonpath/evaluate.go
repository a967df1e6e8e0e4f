package jsonpath

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/runnelhq/runnel/sdk/javatext"
)

// errMisapplied fails a read, but inside a filter only rejects the item at hand.
var errMisapplied = errors.New("the path does not apply to this value")

// shared is the state common to a read and the reads in its filters and arguments.
type shared struct {
	root Value
	// What it has cost so far.
	visits, copied int
	started        time.Time
	pulse          func() error
	// fromRoot keeps the results of $-paths, which are the same for every item filtered.
	fromRoot map[*Path]outcome
}

type outcome struct {
	value Value
	err   error
}

type evaluation struct {
	*shared
	// strict makes any missing property an error, as Jayway's existence test does.
	strict bool
	// editing yields the object that a last step with several names applies to, not their merger.
	editing bool
	collect bool
	last    Value
	all     []Value
}

func (e *evaluation) read(p *Path, start Value) (Value, error) {
	e.collect = !p.definite
	switch err := e.walk(p.steps, start); {
	case err != nil:
		return Value{}, err
	case e.collect:
		return listOf(e.all), nil
	case e.last.kind == Undefined:
		return Value{}, ErrNotFound
	}
	return e.last, nil
}

func (e *evaluation) walk(steps []step, v Value) error {
	if v.kind == Undefined {
		return nil
	}
	if err := e.spend(1); err != nil {
		return err
	}
	if len(steps) == 0 {
		if e.last = v; e.collect {
			if len(e.all) == cap(e.all) {
				e.all = slices.Grow(e.all, max(len(e.all), 2)) // append alone would copy a long list five times over.
			}
			e.all = append(e.all, v)
		}
		return nil
	}
	switch s, rest := &steps[0], steps[1:]; s.kind {
	case stepProperties:
		return e.properties(s, rest, v)
	case stepIndexes, stepSlice:
		return e.elements(s, rest, v)
	case stepWildcard:
		return v.eachChild(func(child Value) error { return e.walk(rest, child) })
	case stepScan:
		return e.scan(rest, v)
	case stepFilter:
		return e.filter(s, rest, v)
	default:
		return e.function(s, rest, v)
	}
}

func (s *step) mismatch() error {
	if s.required {
		return ErrNotFound
	}
	return nil
}

func (e *evaluation) properties(s *step, rest []step, v Value) error {
	if v.kind != Object {
		return s.mismatch()
	}
	if len(s.names) > 1 && len(rest) == 0 {
		return e.merge(s.names, v)
	}
	for _, name := range s.names {
		child := v.property(name)
		if child.kind == Undefined && (e.strict || s.required && len(s.names) == 1) {
			return ErrNotFound
		}
		if err := e.walk(rest, child); err != nil {
			return err
		}
	}
	return nil
}

func (e *evaluation) merge(names []string, v Value) error {
	if e.editing {
		return e.walk(nil, v)
	}
	json := []byte{'{'}
	for _, name := range names {
		if child := v.property(name); child.kind != Undefined {
			if err := e.spendOnCopies(child); err != nil {
				return err
			}
			json = append(child.AppendJSON(append(javatext.AppendQuoted(json, name), ':')), ',')
		} else if e.strict {
			return ErrNotFound
		}
	}
	return e.walk(nil, computed(string(closeContainer(json, '}'))))
}

func (e *evaluation) elements(s *step, rest []step, v Value) error {
	if v.kind != Array {
		return s.mismatch()
	}
	if len(s.indexes) == 1 {
		return e.walk(rest, v.element(s.indexes[0]))
	}
	elements := slices.Collect(v.Elements())
	for _, index := range s.positions(len(elements)) {
		if index < 0 {
			index += len(elements)
		}
		if index < 0 || index >= len(elements) {
			continue
		}
		if err := e.walk(rest, elements[index]); err != nil {
			return err
		}
	}
	return nil
}

// positions lists a step's indexes. With both bounds, Jayway just counts from one to the other,
// so [-1:1] is the last element and then the first.
func (s *step) positions(length int) []int {
	if s.kind == stepIndexes {
		return s.indexes
	}
	from, to := max(s.from, -length), min(s.to, length)
	if !s.hasTo {
		if to = length; from < 0 {
			from += length
		}
	} else if !s.hasFrom && to < 0 {
		to += length
	}
	positions := make([]int, max(to-from, 0))
	for i := range positions {
		positions[i] = from + i
	}
	return positions
}

func (e *evaluation) scan(steps []step, v Value) error {
	if v.IsScalar() {
		return nil
	}
	applies, err := e.scanStopsAt(steps, v)
	if applies {
		err = e.walk(steps, v)
	} else if err == nil {
		err = e.spend(1)
	}
	if err != nil {
		return err
	}
	return v.eachChild(func(child Value) error { return e.scan(steps, child) })
}

func (e *evaluation) scanStopsAt(steps []step, v Value) (bool, error) {
	switch s := &steps[0]; {
	case s.kind == stepFilter:
		return e.accepts(s.filter, v)
	case s.kind == stepProperties && (len(steps) == 1 || len(s.names) == 1):
		missing := func(name string) bool { return v.property(name).kind == Undefined }
		return v.kind == Object && !slices.ContainsFunc(s.names, missing), nil
	default:
		return s.kind != stepFunction, nil
	}
}

func (e *evaluation) filter(s *step, rest []step, v Value) error {
	try := func(item Value) error {
		if ok, err := e.accepts(s.filter, item); !ok {
			return err
		}
		return e.walk(rest, item)
	}
	switch {
	case v.kind == Object:
		return try(v)
	case v.kind == Array:
		return v.eachChild(try)
	case s.required:
		return fmt.Errorf("%w: a filter needs an array or object", errMisapplied)
	}
	return nil
}
