package jsonpath

import (
	"errors"

	"github.com/runnelhq/runnel/sdk/javaregex"
)

// condition joins parts, or compares two operands, or else tests that left exists.
type condition struct {
	parts       []*condition
	needsAll    bool
	negated     bool
	operator    operator
	left, right operand
}

// operand is a path, or a literal value. Resolving a path gives a value, Undefined if not found.
type operand struct {
	path  *Path
	value Value
	regex *javaregex.Regexp
	// read pays for a comparison that is more than one pass over the values.
	read *shared
}

func (s *shared) accepts(c *condition, item Value) (bool, error) {
	ok, err := s.test(c, item)
	if err != nil && errors.Is(err, errMisapplied) {
		return false, nil
	}
	return ok && err == nil, err
}

func (s *shared) test(c *condition, item Value) (bool, error) {
	if c.operator != nil {
		return s.compare(c, item)
	}
	if c.parts == nil {
		// Jayway starts an existence test at the item, even for a $-path.
		e := evaluation{shared: s, strict: true}
		_, err := e.read(c.left.path, item)
		return (err == nil) != c.negated, unlessNotFound(err)
	}
	for _, part := range c.parts {
		if ok, err := s.test(part, item); ok != c.needsAll || err != nil {
			return ok != c.negated, err
		}
	}
	return c.needsAll != c.negated, nil
}

func (s *shared) compare(c *condition, item Value) (ok bool, err error) {
	if err := s.spend(1); err != nil {
		return false, err
	}
	left, right := c.left, c.right
	left.read, right.read = s, s
	if left.value, err = s.resolve(left, item); unlessNotFound(err) != nil {
		return false, err
	}
	if right.value, err = s.resolve(right, item); unlessNotFound(err) != nil {
		return false, err
	}
	if !left.value.IsScalar() || !right.value.IsScalar() {
		if err := s.checkTime(); err != nil {
			return false, err
		}
	}
	return c.operator(left, right)
}

func unlessNotFound(err error) error {
	if err == nil || errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

func (s *shared) resolve(o operand, item Value) (Value, error) {
	if o.path == nil {
		return o.value, nil
	}
	e := evaluation{shared: s}
	if o.path.relative {
		return e.read(o.path, item)
	}
	result, known := s.fromRoot[o.path]
	if !known {
		result.value, result.err = e.read(o.path, s.root)
		if s.fromRoot == nil {
			s.fromRoot = map[*Path]outcome{}
		}
		s.fromRoot[o.path] = result
	}
	return result.value, result.err
}
