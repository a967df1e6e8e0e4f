package jsonpath

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/javatext"
)

const (
	operatorChars = "<>=~!"
	operandStops  = operatorChars + " )"
)

func (p *parser) disjunction() *condition {
	return p.joined("||", func() *condition { return p.joined("&&", p.term) })
}

func (p *parser) joined(symbol string, part func() *condition) *condition {
	parts := []*condition{part()}
	for p.accept(symbol) {
		parts = append(parts, part())
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return &condition{parts: parts, needsAll: symbol == "&&"}
}

func (p *parser) term() *condition {
	defer p.nest()()
	negated := p.accept("!")
	if p.skipBlanks(); negated && p.peek() != '@' && p.peek() != '$' {
		return &condition{parts: []*condition{p.term()}, negated: true}
	}
	if p.accept("(") {
		inner := p.disjunction()
		p.expect(")")
		return inner
	}
	c := &condition{left: p.operand(operandStops)}
	if p.skipBlanks(); strings.IndexByte(")&|", p.peek()) >= 0 {
		if c.left.path == nil {
			p.fail("expected an operator")
		}
		c.negated = negated
		return c
	}
	// In Jayway, a ! before a comparison's path has no effect.
	if c.operator = operatorNamed(p.operatorName()); c.operator == nil {
		p.fail("unknown operator")
	}
	c.right = p.operand(operandStops)
	return c
}

func (p *parser) operatorName() string {
	rest := p.text[p.pos:]
	if width := len(rest) - len(strings.TrimLeft(rest, operatorChars)); width > 0 {
		p.pos += width
		return rest[:width]
	}
	return strings.ToLower(p.until(" "))
}

func (p *parser) operand(stops string) operand {
	switch p.skipBlanks(); p.peek() {
	case '$', '@':
		return operand{path: p.path(stops)}
	case '/':
		return p.regex()
	}
	return operand{value: computed(string(p.literal(nil, false)))}
}

func (p *parser) regex() operand {
	source := p.delimited()
	var flags javaregex.Flags
	for ; strings.IndexByte("dixmsuU", p.peek()) >= 0; p.pos++ {
		flags |= javaregex.FlagOf(rune(p.peek()))
	}
	if p.regexes++; p.regexes > maxPathRegexes {
		p.fail(fmt.Sprintf("there are more than %d patterns", maxPathRegexes))
		return operand{}
	}
	re, err := javaregex.CompileFlags(source, flags)
	if err != nil {
		p.fail(err.Error() + ", in the pattern that ends")
	}
	return operand{value: Value{kind: regexLiteral}, regex: re}
}

// literal appends as JSON a value that may use single quotes and, inside brackets, bare words.
func (p *parser) literal(json []byte, nested bool) []byte {
	defer p.nest()()
	switch p.skipBlanks(); p.peek() {
	case '\'', '"':
		return javatext.AppendQuoted(json, p.quoted())
	case '[':
		return p.literalContainer(json, "]")
	case '{':
		return p.literalContainer(json, "}")
	}
	word := p.until(operandStops + ",:]}&|\t\r\n")
	if word == "true" || word == "false" || word == "null" {
		return append(json, word...)
	}
	if f, err := strconv.ParseFloat(word, 64); err == nil && strings.Trim(word, "0123456789+-.eE") == "" && !math.IsInf(f, 0) {
		switch {
		case computed(word).kind == Number:
			return append(json, word...)
		case strings.ContainsAny(word, ".eE"):
			return javatext.AppendFloat(json, f, 64)
		}
		return strconv.AppendFloat(json, f, 'f', 0, 64)
	}
	if !nested || word == "" {
		p.fail("expected a path or a value")
	}
	return javatext.AppendQuoted(json, word)
}

func (p *parser) literalContainer(json []byte, closer string) []byte {
	json = append(json, p.peek())
	for p.pos++; !p.accept(closer) && p.err == nil; p.accept(",") {
		if closer == "}" {
			json = append(javatext.AppendQuoted(json, computed(string(p.literal(nil, true))).Text()), ':')
			p.expect(":")
		}
		json = append(p.literal(json, true), ',')
	}
	return closeContainer(json, closer[0])
}
