package xpath

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

const (
	// MaxSource bounds the text of one expression or query.
	MaxSource  = 1 << 20
	maxNesting = 300
)

// parser reads characters, not tokens: what a word means depends on where it stands.
type parser struct {
	Static
	src            string
	pos            int
	nesting, steps int
	xquery         bool
	// usesPosition is set by position() and last(), and read by the predicate around them.
	usesPosition bool
	// variants counts what can differ within one document: local variables, constructors and declared functions.
	variants int

	functionSpace            string
	keepSpace, emptyGreatest bool
	dropNamespaces           bool
	constructed              *scan.Binding
}

func newParser(text string, s Static) *parser {
	if len(text) > MaxSource {
		tree.Fail("", "an expression is over %d MB", MaxSource>>20)
	}
	return &parser{Static: s, src: text, functionSpace: FunctionSpace}
}

func (p *parser) fail(format string, args ...any) {
	place := "at the end"
	if p.pos < len(p.src) {
		place = fmt.Sprintf("at %.30q", p.rest())
	}
	tree.Fail("XPST0003", "%s %s", fmt.Sprintf(format, args...), place)
}

func (p *parser) descend() {
	p.nesting++
	if p.steps++; p.nesting > maxNesting || p.steps > MaxSource {
		tree.Fail("", "an expression is nested too deeply")
	}
}

func (p *parser) rest() string { return p.src[p.pos:] }

// skip passes spaces and comments, and gives the next byte, or 0.
func (p *parser) skip() byte {
	for depth := 0; ; {
		switch {
		case p.raw("(:"):
			depth++
		case depth > 0 && p.raw(":)"):
			depth--
		case p.pos == len(p.src) && depth > 0:
			p.fail("a comment is not closed")
		case p.pos == len(p.src):
			return 0
		case depth > 0 || scan.IsSpace(rune(p.src[p.pos])):
			p.pos++
		default:
			return p.src[p.pos]
		}
	}
}

// raw takes text that stands right here.
func (p *parser) raw(text string) bool {
	found := strings.HasPrefix(p.rest(), text)
	if found {
		p.pos += len(text)
	}
	return found
}

// take takes all of the words and symbols, or none.
func (p *parser) take(tokens ...string) bool {
	start := p.pos
	for _, token := range tokens {
		p.skip()
		if isWord := scan.IsNameStart(rune(token[0])); isWord && p.ncname() != token || !isWord && !p.raw(token) {
			p.pos = start
			return false
		}
	}
	return true
}

func (p *parser) sees(tokens ...string) bool {
	start := p.pos
	found := p.take(tokens...)
	p.pos = start
	return found
}

func (p *parser) expect(tokens ...string) {
	if !p.take(tokens...) {
		p.skip()
		p.fail("%q is expected", strings.Join(tokens, " "))
	}
}

func (p *parser) atName() bool {
	r, _ := utf8.DecodeRuneInString(p.rest())
	return scan.IsNameStart(r)
}

func (p *parser) ncname() string {
	start := p.pos
	if p.atName() {
		p.pos = len(p.src) - len(strings.TrimLeftFunc(p.rest(), scan.IsNameChar))
	}
	return p.src[start:p.pos]
}

// lexicalName takes a name as it is written, or nothing.
func (p *parser) lexicalName() string {
	start := p.pos
	if end := strings.IndexByte(p.rest()[:min(len(p.rest()), 500)], '}'); end > 0 && p.raw("Q{") {
		p.pos = start + end + 1
		p.ncname()
	} else if p.ncname() != "" && p.raw(":") && p.ncname() == "" {
		p.pos--
	}
	return p.src[start:p.pos]
}

func (p *parser) name(space string) *scan.Name {
	p.skip()
	text := p.lexicalName()
	if text == "" {
		p.fail("a name is expected")
	} else if braced, ok := strings.CutPrefix(text, "Q{"); ok {
		space, text, _ = strings.Cut(braced, "}")
	}
	return p.Resolve(text, space)
}

func (p *parser) variableName() scan.Key {
	p.expect("$")
	return p.name("").Key()
}

func (p *parser) stringLiteral() string {
	quote := string(p.skip())
	if quote != `"` && quote != "'" {
		p.fail("a string is expected")
	}
	var text []byte
	for p.pos++; ; {
		switch {
		case p.pos == len(p.src):
			p.fail("a string is not closed")
		case p.raw(quote + quote):
			text = append(text, quote...)
		case p.raw(quote):
			return string(text)
		case p.xquery && p.raw("&"):
			text = p.appendReference(text)
		default:
			text = append(text, p.src[p.pos])
			p.pos++
		}
	}
}

func (p *parser) appendReference(text []byte) []byte {
	name, _, found := strings.Cut(p.rest(), ";")
	r, ok := scan.Reference(name)
	if !found || !ok {
		p.fail(`"&" must be written as "&amp;"`)
	}
	p.pos += len(name) + 1
	return utf8.AppendRune(text, r)
}

func (p *parser) numberLiteral() *Expr {
	start, t := p.pos, atom.IntegerType
	digits := func() { p.pos = len(p.src) - len(strings.TrimLeft(p.rest(), "0123456789")) }
	if digits(); p.raw(".") {
		t = atom.DecimalType
		digits()
	}
	if p.raw("e") || p.raw("E") {
		t, _ = atom.DoubleType, p.raw("+") || p.raw("-")
		digits()
	}
	value, ok := atom.Parse(p.src[start:p.pos], t)
	if !ok || p.atName() {
		p.pos = start
		p.fail("a number is malformed")
	}
	return Literal(value)
}
