// Package jsonpath reads and edits JSON with paths in Jayway JsonPath's dialect, and prints results as NiFi does.
//
// Eval, Set, Add, Put, Delete and IsJSON are the Expression Language's functions. A processor
// loads a Document once and calls Read for each path.
package jsonpath

import "errors"

// ErrNotFound says that a path leads nowhere, which differs from leading to null.
var ErrNotFound = errors.New("path not found")

// Path is a compiled path, safe for concurrent use.
type Path struct {
	source   string
	steps    []step
	relative bool // starts at @
	definite bool
	pulse    func() error
}

type stepKind uint8

const (
	stepProperties stepKind = iota
	stepIndexes
	stepSlice
	stepWildcard
	stepScan
	stepFilter
	stepFunction
)

type step struct {
	kind stepKind
	// required says that only definite steps lead here, so that a mismatch fails the whole path.
	required       bool
	names          []string
	indexes        []int
	from, to       int
	hasFrom, hasTo bool
	filter         *condition
	function       string
	arguments      []operand
}

// newPath works out which steps are definite.
func newPath(steps []step, relative bool) *Path {
	p := &Path{steps: steps, relative: relative, definite: true}
	for i := range steps {
		s := &steps[i]
		s.required = p.definite
		p.definite = p.definite && (s.kind == stepFunction || len(s.indexes) == 1 ||
			s.kind == stepProperties && (len(s.names) == 1 || i == len(steps)-1))
	}
	return p
}

// String returns the path as it was written.
func (p *Path) String() string { return p.source }

// Definite reports whether the path names one value. An indefinite path reads as an array, possibly empty.
func (p *Path) Definite() bool { return p.definite }

// Read returns what the path selects. It fails with ErrNotFound, or when a function or filter cannot apply.
func (p *Path) Read(doc *Document) (Value, error) {
	e := evaluation{shared: &shared{root: doc.Root(), pulse: p.pulse}}
	v, err := e.read(p, doc.Root())
	if v.list != nil && v.span() > baseCopied+listedPerByte*len(doc.text) {
		return Value{}, errBuildsTooMuch
	}
	return v, err
}

// Keys gives the keys of a path that has only keys, and perhaps a wildcard at its end.
func (p *Path) Keys() (keys []string, ok bool) {
	for i, s := range p.steps {
		if s.kind == stepProperties && len(s.names) == 1 {
			keys = append(keys, s.names[0])
		} else if s.kind != stepWildcard || i < len(p.steps)-1 {
			return nil, false
		}
	}
	return keys, true
}
