package jsonpath

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/runnelhq/runnel/sdk/javatext"
)

// ErrInvalidJSON is wrapped by the error for text that is not JSON or is past a limit.
var ErrInvalidJSON = errors.New("invalid JSON")

// These are Jackson's limits too.
const (
	maxDepth        = 1000
	maxNumberLength = 1000
)

const largeText = 16 << 10

// Kind is the type of a JSON value.
type Kind uint8

// The kinds. Undefined is that of the zero Value.
const (
	Undefined Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
	regexLiteral // only in filters
)

// token locates a value or key in the text. What a container holds follows it directly.
type token struct {
	start int32
	// end is a scalar's end offset, or the index of the first token after a container.
	end  int32
	kind Kind
	// encoded marks a string with escapes, or a number with a fraction or exponent.
	encoded bool
}

// Document is checked JSON text with a flat index of it. Nothing is decoded until it is asked for.
// The zero Document is ready to Load, and a loaded one may be read concurrently.
type Document struct {
	text   string
	tokens []token
	end    int
	// skipped is the length of the byte order mark, if there was one.
	skipped int
}

// Load replaces the document with the first JSON value in text, reusing its memory; Values read
// before become invalid. As in NiFi, a lone null is an error and text after the value is not.
func (d *Document) Load(text string) error {
	if err := d.LoadAny(text); err != nil {
		return err
	}
	if d.tokens[0].kind == Null {
		return fmt.Errorf("%w: the document is just null", ErrInvalidJSON)
	}
	return nil
}

// LoadAny is Load, but takes a lone null too.
func (d *Document) LoadAny(text string) error {
	if len(text) > math.MaxInt32 {
		return fmt.Errorf("%w: larger than 2 GiB", ErrInvalidJSON)
	}
	unmarked := strings.TrimPrefix(text, "\ufeff")
	d.skipped = len(text) - len(unmarked)
	return d.index(unmarked, maxDepth)
}

// LongestString counts the characters of the longest string or key, as Java does.
func (d *Document) LongestString() (longest int) {
	for at, t := range d.tokens {
		if t.kind == String && int(t.end-t.start) > longest {
			longest = max(longest, javatext.Length(d.decodedString(int32(at))))
		}
	}
	return longest
}

// LoadBytes is Load without a copy: text must not change while the Document, or a string from it, is in use.
func (d *Document) LoadBytes(text []byte) error {
	return d.Load(unsafe.String(unsafe.SliceData(text), len(text)))
}

// Rest returns what follows the first value, from its first non-blank character.
func (d *Document) Rest() string { return d.text[skipSpace(d.text, d.end):] }

// Root returns the document's value, which is Undefined unless Load has succeeded.
func (d *Document) Root() Value {
	if len(d.tokens) == 0 {
		return Value{}
	}
	return d.value(0)
}

func (d *Document) index(text string, depthLimit int) error {
	if len(text) > largeText {
		// Counting separators is far cheaper than growing the index step by step.
		estimate := 1
		for _, separator := range []string{",", ":", "[", "{"} {
			estimate += strings.Count(text, separator)
		}
		d.tokens = slices.Grow(d.tokens[:0], min(estimate, len(text)/3))
	}
	s := indexer{text: text, tokens: d.tokens[:0]}
	d.text, d.end = text, s.value(skipSpace(text, 0), depthLimit)
	d.tokens = s.tokens
	if d.end >= 0 && d.end < len(text) && d.tokens[0].kind < String {
		// Only here can a number or keyword run into text that nothing else checks.
		if r, _ := utf8.DecodeRuneInString(text[d.end:]); unicode.IsLetter(r) || unicode.IsDigit(r) ||
			d.tokens[0].kind == Number && skipSpace(text, d.end) == d.end {
			d.end = s.fail(d.end, "expected white space")
		}
	}
	if d.end < 0 {
		d.tokens, d.end = d.tokens[:0], len(text)
		line := 1 + strings.Count(text[:s.failedAt], "\n")
		return fmt.Errorf("%w: %s at line %d, byte %d of %d%s", ErrInvalidJSON, s.reason, line, s.failedAt, len(text), usualSlip(text, s.failedAt))
	}
	return nil
}

// usualSlip names what people often write where JSON allows none of it. It never quotes the text.
func usualSlip(text string, at int) string {
	switch rest := strings.TrimPrefix(text[at:], "-"); {
	case at == len(text):
		return ", where the text ends"
	case strings.HasPrefix(rest, "NaN"), strings.HasPrefix(rest, "Infinity"):
		return ": JSON has no NaN or Infinity"
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"):
		return ": JSON has no comments"
	case strings.HasPrefix(rest, "```"):
		return ": a Markdown fence is not JSON"
	case strings.HasPrefix(rest, "'"):
		return ": JSON has no single quotes"
	case (text[at] == '}' || text[at] == ']') && strings.HasSuffix(strings.TrimSpace(text[:at]), ","):
		return ": no comma may follow the last item"
	}
	return ""
}

// after returns the index of the token that follows the value at the given one.
func (d *Document) after(at int32) int32 {
	if t := &d.tokens[at]; t.kind >= Array {
		return t.end
	}
	return at + 1
}

func (d *Document) value(at int32) Value { return Value{doc: d, at: at, kind: d.tokens[at].kind} }

func (d *Document) raw(at int32) string { return d.text[d.tokens[at].start:d.tokens[at].end] }

func (d *Document) decodedString(at int32) string {
	t := &d.tokens[at]
	if t.encoded {
		return unescape(d.text[t.start+1 : t.end-1])
	}
	return d.text[t.start+1 : t.end-1]
}
