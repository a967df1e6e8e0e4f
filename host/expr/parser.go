package expr

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/host/suggest"
	"github.com/runnelhq/runnel/sdk"
)

// parser compiles one outermost ${…} as it reads it.
type parser struct {
	*compiler
	lexer lexer
	token token
}

func (c *compiler) compileSpan(source string, offset int) node {
	p := parser{compiler: c, lexer: lexer{rest: source, offset: offset}}
	p.advance()
	n := p.expression(true)
	if p.token.kind != tokenEnd {
		p.fail("unexpected text after the expression's closing }")
	}
	return n
}

func (p *parser) advance() token {
	current := p.token
	p.token = p.lexer.next()
	return current
}

func (p *parser) fail(format string, args ...any) {
	(&site{offset: p.token.offset}).fail(format, args...)
}

func (p *parser) at(symbol string) bool {
	return p.token.kind == tokenSymbol && p.token.text == symbol
}

func (p *parser) accept(symbol string) bool {
	found := p.at(symbol)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(symbol, wanted string) {
	if !p.accept(symbol) {
		p.fail("expected %s", wanted)
	}
}

func (p *parser) countCall() {
	if p.calls++; p.calls > maxCalls {
		p.fail("the value is over the limit of %d expressions and functions", maxCalls)
	}
}

// expression reads ${subject:function():function()}.
func (p *parser) expression(outermost bool) node {
	if p.depth++; p.depth > maxDepth {
		p.fail("expressions are nested over the limit of %d deep", maxDepth)
	}
	p.countCall()
	p.expect("$", "${")
	p.expect("{", "${")
	n, values := p.subject()
	afterReduction := false
	for p.accept(":") {
		f, ok := p.library.chained[p.token.text]
		if p.token.kind != tokenWord || !ok {
			p.failUnknownFunction()
		}
		subject := n
		n = p.call(f, subject, values)
		// A function that hands back its subject, as toNumber may, adds no step.
		afterReduction = afterReduction || subject.isReduction && (f.build != nil || !n.isReduction)
	}
	if afterReduction && outermost && (values == nil || !n.isReduction) {
		n.fail("no function may follow join or count; write ${literal(${…:count()}):…}")
	}
	p.expect("}", ": and a function, or the closing }; quote a name that has spaces or punctuation")
	p.depth--
	if values != nil {
		return values.around(n)
	}
	return n
}

func (p *parser) failUnknownFunction() {
	if p.token.kind != tokenWord {
		p.fail("expected a function")
	}
	if p.library.has(p.token.text) {
		p.fail("%s takes no subject, so it must start the expression", p.token.text)
	}
	p.fail("unknown function %.64q%s", p.token.text, suggest.Hint(p.token.text, slices.Collect(maps.Keys(p.library.chained))))
}

// subject also gives the loop, when the subject is an any… or all… function.
func (p *parser) subject() (node, *loop) {
	switch t := p.token; {
	case p.at("$"):
		name := p.expression(false)
		return p.attribute(name.as(kindText, name.site, p.dialect)), nil
	case t.kind == tokenParameter:
		return p.parameter(p.advance()), nil
	case t.kind == tokenWord && p.isReserved(t.text):
		if selector, ok := p.library.selectors[t.text]; ok {
			return p.loop(selector)
		}
		if f, ok := p.library.standalone[t.text]; ok {
			return p.call(f, node{}, nil), nil
		}
		p.fail("%[1]s cannot start an expression; for the attribute, write ${'%[1]s'}", t.text)
	case t.kind != tokenWord && t.kind != tokenString:
		p.fail("expected an attribute's name or a function; quote a name that starts with a digit or punctuation")
	}
	t := p.advance()
	return p.attribute(p.compileString(t.text, t.offset)), nil
}

// isReserved tells whether a word cannot be a bare attribute name.
func (p *parser) isReserved(word string) bool {
	if p.dialect == sdk.NiFi1 && p.library.chained[word].sinceNiFi2 {
		return false
	}
	return word == "true" || word == "false" || word == "null" || p.library.has(word)
}

func (p *parser) call(f function, subject node, values *loop) node {
	c := p.readCall()
	c.loop = values
	return c.compile(f, subject)
}

func (p *parser) loop(s selector) (node, *loop) {
	c := p.readCall()
	values := s.compile(c)
	p.watched = true
	return node{site: c.site, kind: kindText, eval: func(s scope) value { return s.frame.item }}, values
}

// readCall reads name(argument, …).
func (p *parser) readCall() *call {
	p.countCall()
	name := p.advance()
	c := &call{site: site{offset: name.offset, function: name.text}, program: p.Program}
	if !p.accept("(") {
		p.fail("expected ( after %[1]s; for an attribute of that name, write ${'%[1]s'}", name.text)
	}
	if name.text == "toDate" && p.accept(",") { // NiFi's grammar lets toDate(, pattern) through
		c.args = append(c.args, p.argument())
		p.expect(")", ")")
		return c
	}
	for !p.accept(")") {
		if len(c.args) > 0 {
			p.expect(",", "a comma or )")
		}
		c.args = append(c.args, p.argument())
	}
	return c
}

func (p *parser) argument() node {
	switch t := p.token; {
	case p.at("$"):
		n := p.expression(false)
		n.isUnquoted = true
		return n
	case t.kind == tokenParameter:
		return p.parameter(p.advance())
	case t.kind == tokenString:
		return p.compileString(p.advance().text, t.offset)
	case t.kind == tokenNumber:
		return p.number()
	case t.kind == tokenWord && (t.text == "true" || t.text == "false"):
		return constant(boolean(p.advance().text == "true"), kindBoolean, t.offset)
	case t.kind == tokenWord && t.text == "null":
		return constant(value{}, kindText, p.advance().offset)
	}
	p.fail("expected an argument: a quoted string, a number, true, false, null, ${…} or #{…}")
	return node{}
}

func (p *parser) number() node {
	if strings.ContainsAny(p.token.text, ".eE") {
		f, _ := strconv.ParseFloat(p.token.text, 64) // out of range is infinite, as in Java
		return constant(decimal(f), kindDecimal, p.advance().offset)
	}
	n, err := strconv.ParseInt(p.token.text, 10, 64)
	if err != nil {
		p.fail("the number does not fit in 64 bits")
	}
	return constant(whole(n), kindWhole, p.advance().offset)
}
