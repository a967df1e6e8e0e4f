// Package jsontext reads and writes records as JSON, as NiFi does with Jackson.
package jsontext

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/record/internal/window"
)

const (
	maxDepth  = 1000
	maxRecord = 256 << 20
)

// Syntax is how far the text may stray from the standard.
type Syntax struct {
	// Lenient allows comments, single quotes, bare names, control characters,
	// spare commas, and numbers such as +1, 01 and 1.
	Lenient bool
	// MaxString is the longest string in bytes, or 0 for no limit.
	MaxString int
}

// parser makes values of the text at i. Where that ends too soon it gives
// [window.ErrShort], and is called again from Pos.
type parser struct {
	*window.Window
	Syntax
	i     int
	arena record.Arena
	// stack has the items of the containers that are open.
	stack     []record.Value
	unescaped []byte
}

// Parse reads a text that is one value. Objects become Maps.
func Parse(text string, syntax Syntax) (record.Value, error) {
	p := parser{Window: &window.Window{Text: text, AtEnd: true}, Syntax: syntax}
	v, err := p.value(0)
	if err != nil {
		return v, err
	}
	if _, err = p.peek(); err == nil && p.i < len(text) {
		err = p.unexpected("the end")
	}
	return v, err
}

// peek skips blanks, and gives the next byte, or 0 at the very end.
func (p *parser) peek() (byte, error) {
	for p.i < len(p.Text) {
		switch c := p.Text[p.i]; {
		case c == ' ' || c == '\n' || c == '\r' || c == '\t':
			p.i++
		case !p.Lenient || c != '/' && c != '#':
			return c, nil
		default:
			if err := p.skipComment(); err != nil {
				return 0, err
			}
		}
	}
	if p.AtEnd {
		return 0, nil
	}
	return 0, window.ErrShort
}

func (p *parser) skipComment() error {
	rest := p.Text[p.i:]
	if body, ok := strings.CutPrefix(rest, "/*"); ok {
		length := strings.Index(body, "*/")
		if length < 0 {
			return p.unclosed(p.i, "comment")
		}
		p.i += length + len("/**/")
		return nil
	}
	length := strings.IndexAny(rest, "\r\n")
	switch {
	case length < 0 && !p.AtEnd:
		return window.ErrShort
	case rest[0] == '/' && !strings.HasPrefix(rest, "//"):
		return p.unexpected("a comment")
	case length < 0:
		length = len(rest)
	}
	p.i += length
	return nil
}

func (p *parser) unclosed(opening int, what string) error {
	if !p.AtEnd {
		return window.ErrShort
	}
	return p.Errorf(opening, "the %s that starts here is never closed", what)
}

func (p *parser) unexpected(wanted string) error {
	if p.i == len(p.Text) {
		return p.Errorf(p.i, "the JSON ends where %s should be", wanted)
	}
	found, _ := utf8.DecodeRuneInString(p.Text[p.i:])
	advice := ""
	if !p.Lenient && strings.ContainsRune(`/#',]}`, found) {
		advice = "; for comments, single quotes or spare commas, set the Parsing Strategy to LENIENT"
	}
	return p.Errorf(p.i, "the JSON has %q where %s should be%s", found, wanted, advice)
}

func (p *parser) tooDeep() error {
	return p.Errorf(p.i, "the JSON is nested more than %d deep", maxDepth)
}

func (p *parser) value(depth int) (record.Value, error) {
	switch c, err := p.peek(); {
	case err != nil:
		return record.Value{}, err
	case c == '"' || c == '\'' && p.Lenient:
		text, err := p.quoted()
		return record.StringValue(text), err
	case c != '{' && c != '[':
		return p.literal()
	case depth == maxDepth:
		return record.Value{}, p.tooDeep()
	case c == '{':
		return p.container(record.Map, '}', depth+1)
	}
	return p.container(record.Array, ']', depth+1)
}

func (p *parser) container(kind record.Kind, closer byte, depth int) (v record.Value, err error) {
	base := len(p.stack)
	p.i++
	for first := true; ; first = false {
		if more, err := p.nextItem(first, closer); err != nil {
			return v, err
		} else if !more {
			break
		}
		if err := p.push(kind, base, depth); err != nil {
			return v, err
		}
	}
	items := p.stack[base:]
	if v, err = p.arena.New(kind, len(items)); err != nil {
		return v, record.AtLine(p.Line(p.Pos), err)
	}
	copy(v.Items(), items)
	p.stack = p.stack[:base]
	return v, nil
}

// push reads one item of the container whose items start at base.
func (p *parser) push(kind record.Kind, base, depth int) (err error) {
	var name string
	if kind == record.Map {
		if name, err = p.name(); err != nil {
			return err
		}
		p.stack = append(p.stack, record.StringValue(name))
	} else if p.Lenient && p.Text[p.i] == ',' {
		p.stack = append(p.stack, record.NullValue())
		return p.checkSize()
	}
	index := len(p.stack) - base
	item, err := p.value(depth)
	switch {
	case err == nil:
		p.stack = append(p.stack, item)
		return p.checkSize()
	case errors.Is(err, window.ErrShort):
		return err
	case kind == record.Map:
		return record.InField(name, err)
	}
	return record.AtIndex(index, err)
}

func (p *parser) checkSize() error {
	if len(p.stack) > record.MaxValues {
		return record.AtLine(p.Line(p.Pos), record.ErrTooManyValues)
	}
	return nil
}

// nextItem moves to a container's next item, or past its end.
func (p *parser) nextItem(first bool, closer byte) (more bool, _ error) {
	c, err := p.peek()
	if err == nil && !first && c != closer {
		if c != ',' {
			return false, p.unexpected("a comma or " + string(closer))
		}
		p.i++
		if c, err = p.peek(); c == closer && !p.Lenient {
			return false, p.unexpected("an item")
		}
	}
	switch {
	case err != nil:
		return false, err
	case p.i == len(p.Text):
		return false, p.unexpected(string(closer))
	case c == closer:
		p.i++
	}
	return c != closer, nil
}

// name reads a member's name, and the colon after it.
func (p *parser) name() (name string, err error) {
	if c := p.Text[p.i]; c == '"' || c == '\'' && p.Lenient {
		name, err = p.quoted()
	} else if !p.Lenient {
		err = p.unexpected("a name in quotes")
	} else if name, err = p.word(); err == nil && name == "" {
		err = p.unexpected("a name")
	}
	if err != nil {
		return "", err
	}
	if c, err := p.peek(); err != nil {
		return "", err
	} else if c != ':' {
		return "", p.unexpected("a colon")
	}
	p.i++
	return name, nil
}
