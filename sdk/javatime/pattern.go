// Package javatime formats and parses times by Java's date patterns, in US English.
package javatime

import (
	"errors"
	"fmt"
	"strings"
)

// Flavor is the Java class, and its settings, that a pattern is written for.
type Flavor uint8

// The flavors.
const (
	// Strict is DateTimeFormatter.ofPattern.
	Strict Flavor = iota
	// Lenient is a DateTimeFormatter that parses in any case and at any width.
	// NiFi 2 reads dates with it.
	Lenient
	// Simple is SimpleDateFormat, which NiFi 1 uses. It ignores trailing text,
	// rolls 32 January over into February, and is Julian before October 1582.
	Simple
)

// MaxPatternLength is the limit on a pattern, in bytes.
const MaxPatternLength = 1024

// Pattern is a compiled date pattern. It is safe for concurrent use.
type Pattern struct {
	flavor   Flavor
	elements []element
}

type elementKind uint8

const (
	literalElement elementKind = iota
	numberElement
	twoDigitYearElement
	fractionElement
	textElement
	offsetElement
	gmtOffsetElement
	zoneNameElement
	zoneIDElement
	optionalElement
	paddedElement
)

// signStyle says when a number carries a sign.
type signStyle uint8

const (
	neverSigned signStyle = iota
	signedIfNegative
	signedIfWide // also "+" when it is wider than its minimum
)

// textStyle picks among the names of a value.
type textStyle uint8

const (
	short textStyle = iota
	full
	narrow
)

// element is one run of a letter, a literal, or a group.
type element struct {
	kind     elementKind
	field    field
	min, max int // widths; for an offset, how many of hours, minutes and seconds
	sign     signStyle
	style    textStyle
	generic  bool   // a zone name that is the same all year
	colons   bool   // between an offset's parts
	text     string // a literal, or how an offset spells zero
	children []element

	// For numbers with nothing between them, as in yyyyMMdd:
	reserved int  // digits to leave for those that follow
	fixed    bool // the width binds even a lenient parser
}

// Compile reads a pattern. Its errors name the letter at fault.
func Compile(pattern string, flavor Flavor) (*Pattern, error) {
	if len(pattern) > MaxPatternLength {
		return nil, fmt.Errorf("the date pattern is over the limit of %d bytes", MaxPatternLength)
	}
	r := patternReader{rest: pattern, simple: flavor == Simple}
	elements, err := r.group(false)
	if err != nil {
		return nil, fmt.Errorf("invalid date pattern: %w", err)
	}
	return &Pattern{flavor: flavor, elements: elements}, nil
}

// MustCompile is [Compile] for a pattern in source code. It panics on an error.
func MustCompile(pattern string, flavor Flavor) *Pattern {
	p, err := Compile(pattern, flavor)
	if err != nil {
		panic(err)
	}
	return p
}

type patternReader struct {
	rest   string
	simple bool
}

func (r *patternReader) group(optional bool) ([]element, error) {
	var elements []element
	for r.rest != "" {
		if !r.simple && r.rest[0] == ']' {
			if r.rest = r.rest[1:]; !optional {
				return nil, errors.New("a ] has no [ before it")
			}
			break
		}
		e, err := r.element()
		if err != nil {
			return nil, err
		}
		elements = append(elements, e)
	}
	if r.simple {
		fixSimpleWidths(elements)
	} else {
		reserveAdjacentWidths(elements)
	}
	return elements, nil
}

func (r *patternReader) element() (element, error) {
	c := r.rest[0]
	if isLetter(c) {
		return r.letters()
	}
	literal := r.rest[:1]
	r.rest = r.rest[1:]
	switch {
	case c == '\'':
		return r.quoted()
	case !r.simple && c == '[':
		children, err := r.group(true)
		return element{kind: optionalElement, children: children}, err
	case !r.simple && (c == '{' || c == '}' || c == '#'):
		return element{}, fmt.Errorf("%c is reserved; put it in single quotes", c)
	}
	return element{text: literal}, nil
}

func (r *patternReader) letters() (element, error) {
	letter := r.rest[0]
	count := len(r.rest) - len(strings.TrimLeft(r.rest, r.rest[:1]))
	r.rest = r.rest[count:]
	define := formatterElement
	if r.simple {
		define = simpleElement
	} else if letter == 'p' {
		if r.rest == "" || !isLetter(r.rest[0]) {
			return element{}, errors.New("p must be followed by the letters that it pads")
		}
		padded, err := r.letters()
		return element{kind: paddedElement, min: count, children: []element{padded}}, err
	}
	e, counts := define(letter, count)
	switch {
	case counts == "":
		return e, fmt.Errorf("unknown letter %c; put plain text in single quotes", letter)
	case counts != anyCount && !strings.Contains(counts, fmt.Sprintf(" %d ", count)):
		return e, fmt.Errorf("the letter %c cannot stand %d times in a row", letter, count)
	}
	return e, nil
}

func (r *patternReader) quoted() (element, error) {
	if rest, doubled := strings.CutPrefix(r.rest, "'"); doubled && (r.simple || !strings.HasPrefix(rest, "'")) {
		r.rest = rest
		return element{text: "'"}, nil
	}
	var literal string
	for {
		piece, rest, closed := strings.Cut(r.rest, "'")
		if !closed {
			return element{}, errors.New("a quote is not closed")
		}
		literal += piece
		var doubled bool
		if r.rest, doubled = strings.CutPrefix(rest, "'"); !doubled {
			return element{text: literal}, nil
		}
		literal += "'"
	}
}

func (e *element) isNumeric() bool {
	return e.kind == numberElement || e.kind == twoDigitYearElement || e.kind == fractionElement
}

// reserveAdjacentWidths has the first of a run of numbers leave room for the rest.
func reserveAdjacentWidths(elements []element) {
	var first *element
	for i := range elements {
		switch e := &elements[i]; {
		case !e.isNumeric():
			first = nil
		case first == nil:
			first = e
		case e.min == e.max && e.sign == neverSigned:
			first.reserved += e.max
			first.fixed = first.min == first.max && first.sign == neverSigned
			e.fixed = true
		default:
			first.reserved, first.fixed = 0, true
			first = e
		}
	}
}

func fixSimpleWidths(elements []element) {
	for i := 1; i < len(elements); i++ {
		elements[i-1].fixed = elements[i].isNumeric()
	}
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
