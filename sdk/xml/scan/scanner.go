// Package scan reads XML 1.0 with namespaces as a stream of tokens, in constant
// memory, and checks that it is well-formed. It never reads an external entity.
package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"
)

// The limits on a document.
const (
	MaxDepth      = 5000
	MaxAttributes = 10000
	MaxBindings   = 2000
	// MaxMarkup bounds a tag, comment, instruction or DOCTYPE. Text has no bound.
	MaxMarkup = 64 << 20
	// MaxExpansion bounds the bytes that entities and attribute defaults add.
	MaxExpansion = 16 << 20

	maxName        = 1000
	maxEntityDepth = 40
	bufferSize     = 64 << 10
)

// Kind is a kind of token.
type Kind uint8

// The kinds of token. An empty tag gives a Start and an End, and one stretch of
// text may come as several Texts.
const (
	EOF Kind = iota
	Start
	End
	Text
	Comment
	Instruction
	skipped
)

// Doctype says what becomes of a DOCTYPE.
type Doctype uint8

// The treatments of a DOCTYPE.
const (
	RefuseDoctype Doctype = iota
	// SkipDoctype accepts one, and uses nothing that it declares.
	SkipDoctype
	// ReadDoctype uses its internal entities and attribute declarations.
	ReadDoctype
)

// Options are the ways to read a document.
type Options struct {
	Doctype Doctype
	// Decoded means that the input is UTF-8, whatever it declares.
	Decoded bool
	// LoosePrefixes puts a name with an undeclared prefix in no namespace, and
	// keeps in Scope a default namespace that is declared again.
	LoosePrefixes bool
}

// Attr is an attribute. A namespace declaration is one in [XMLNS].
type Attr struct {
	Name  *Name
	Value []byte
	// IsID means that the DOCTYPE declares it as an ID.
	IsID bool
}

// SyntaxError says where and why a document is not well-formed.
type SyntaxError struct {
	Line, Column int
	Reason       string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("XML at line %d, column %d: %s", e.Line, e.Column, e.Reason)
}

// errShort asks for the token to be read again, with more input.
var errShort = errors.New("short")

// Scanner holds the current token, whose bytes last until the next. The zero
// value is ready for Reset, and using one again saves allocations.
type Scanner struct {
	// Name is that of an element or an instruction.
	Name  *Name
	Attrs []Attr
	// Text is that of a Text, Comment or Instruction.
	Text []byte
	// Scope holds the namespaces of the element that a Start opens.
	Scope *Binding

	options Options
	input
	suspended []input // what entities have interrupted
	own       []byte
	scratch   []byte
	// line and column count what has left the buffer.
	line, column int

	open                            []openElement
	begun, sawRoot, inCDATA, closes bool
	dtd                             *declarations
	expanded                        int
	names                           [512]*Name
}

type input struct {
	buf    []byte
	pos    int
	source io.Reader // nil once buf holds all the rest
	depth  int       // of elements, when an entity began
}

type openElement struct {
	name  *Name
	scope *Binding
}

// Reset starts on a stream.
func (s *Scanner) Reset(r io.Reader, options Options) {
	s.ResetBytes(nil, options)
	s.source = r
}

// ResetBytes starts on a whole document, which it neither copies nor changes.
func (s *Scanner) ResetBytes(document []byte, options Options) {
	s.options, s.input, s.suspended, s.open = options, input{buf: document}, s.suspended[:0], s.open[:0]
	s.line, s.column, s.expanded, s.dtd = 0, 0, 0, nil
	s.begun, s.sawRoot, s.inCDATA, s.closes = false, false, false, false
}

// Depth counts the open elements: with a Start's own, and without an End's.
func (s *Scanner) Depth() int { return len(s.open) }

// Next reads a token. After an error the Scanner needs a Reset.
func (s *Scanner) Next() (Kind, error) {
	if s.closes {
		s.closes, s.open = false, s.open[:len(s.open)-1]
		return End, nil
	}
	for {
		kind, err := s.token()
		switch {
		case err == nil && kind != skipped:
			return kind, nil
		case err == nil:
		case !errors.Is(err, errShort):
			return EOF, err
		case s.source != nil:
			if err := s.fill(); err != nil {
				return EOF, err
			}
		default:
			if done, err := s.endOfInput(); done || err != nil {
				return EOF, err
			}
		}
	}
}

func (s *Scanner) token() (Kind, error) {
	if !s.begun {
		return skipped, s.begin()
	}
	rest := s.buf[s.pos:]
	switch {
	case len(rest) == 0:
		return EOF, errShort
	case s.inCDATA:
		return s.cdata()
	case rest[0] != '<' && len(s.open) == 0:
		return skipped, s.outerSpace()
	case rest[0] != '<':
		return s.text()
	case len(rest) < 2:
		return EOF, errShort
	case rest[1] == '/':
		return End, s.endTag()
	case rest[1] == '?':
		return Instruction, s.instruction()
	case rest[1] == '!':
		return s.declaration()
	}
	return Start, s.startTag()
}

func (s *Scanner) endOfInput() (done bool, err error) {
	switch {
	case s.pos < len(s.buf) || s.inCDATA:
		return true, s.errorAt(len(s.buf), "it ends in the middle of markup or of a character")
	case len(s.open) > s.depth:
		return true, s.errorAt(s.pos, "it ends before </%s>", s.open[len(s.open)-1].name.Raw)
	case len(s.suspended) > 0:
		last := len(s.suspended) - 1
		s.input, s.suspended = s.suspended[last], s.suspended[:last]
		return false, nil
	case !s.sawRoot:
		return true, s.errorAt(s.pos, "there is no root element")
	}
	return true, nil
}

// fill keeps the unread bytes and reads at least as many more, so that reading
// a long token again and again stays linear.
func (s *Scanner) fill() error {
	rest := s.buf[s.pos:]
	if len(rest) >= MaxMarkup {
		return s.errorAt(s.pos, "a piece of markup is over %d MB", MaxMarkup>>20)
	}
	s.line, s.column = advance(s.line, s.column, s.buf[:s.pos])
	if size := max(bufferSize, 2*len(rest)); size > len(s.own) {
		s.own = make([]byte, size)
	}
	kept := copy(s.own, rest)
	n, err := io.ReadAtLeast(s.source, s.own[kept:], max(kept, 1))
	s.buf, s.pos = s.own[:kept+n], 0
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		s.source, err = nil, nil
	}
	return err
}

func advance(line, column int, passed []byte) (int, int) {
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		line, column, passed = line+bytes.Count(passed, []byte{'\n'}), 0, passed[last+1:]
	}
	return line, column + utf8.RuneCount(passed)
}

// Position is where the current token ends, counted from 1.
func (s *Scanner) Position() (line, column int) { return s.positionOf(s.pos) }

func (s *Scanner) positionOf(at int) (line, column int) {
	passed := s.buf[:at]
	if len(s.suspended) > 0 {
		passed = s.suspended[0].buf[:s.suspended[0].pos]
	}
	line, column = advance(s.line, s.column, passed)
	return line + 1, column + 1
}

func (s *Scanner) errorAt(at int, format string, args ...any) error {
	line, column := s.positionOf(at)
	return &SyntaxError{Line: line, Column: column, Reason: fmt.Sprintf(format, args...)}
}

func (s *Scanner) outerSpace() error {
	if s.pos = skipSpace(s.buf, s.pos); s.pos < len(s.buf) && s.buf[s.pos] != '<' {
		if s.sawRoot {
			return s.errorAt(s.pos, "there is text after the root element")
		}
		return s.errorAt(s.pos, "there is text before the root element")
	}
	return nil
}

func skipSpace(b []byte, i int) int {
	for i < len(b) && IsSpace(rune(b[i])) {
		i++
	}
	return i
}
