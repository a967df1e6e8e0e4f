package jsonpath

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxPathBytes   = 1 << 20
	maxPathNesting = 100
	maxPathRegexes = 100
)

// Compile parses a path. One that starts with neither $ nor @ is read as if it followed "$.".
func Compile(path string) (*Path, error) {
	if len(path) > maxPathBytes {
		return nil, fmt.Errorf("JSON path %.200q is longer than 1 MiB", path)
	}
	text := strings.Trim(path, " ")
	if text != "" && text[0] != '$' && text[0] != '@' {
		text = "$." + strings.TrimRight(path, " ")
	}
	p := parser{text: text}
	compiled := p.path("")
	if p.err != nil {
		return nil, fmt.Errorf("JSON path %.200q: %w", path, p.err)
	}
	compiled.source = path
	return compiled, nil
}

// parser's first failure sticks and ends the input, so its methods need no error paths.
type parser struct {
	text    string
	pos     int
	depth   int
	regexes int
	err     error
}

func (p *parser) fail(reason string) {
	if p.err == nil {
		p.err = fmt.Errorf("%s at position %d", reason, p.pos)
	}
	p.pos = len(p.text)
}

func (p *parser) peek() byte { return byteAt(p.text, p.pos) }

func (p *parser) skipBlanks() { p.pos = skipSpace(p.text, p.pos) }

// accept passes blanks and the symbol, if the symbol is next.
func (p *parser) accept(symbol string) bool {
	at := skipSpace(p.text, p.pos)
	if !strings.HasPrefix(p.text[at:], symbol) {
		return false
	}
	p.pos = at + len(symbol)
	return true
}

func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		p.fail("expected '" + symbol + "'")
	}
}

func (p *parser) until(stops string) string {
	start := p.pos
	for p.pos < len(p.text) && strings.IndexByte(stops, p.peek()) < 0 {
		p.pos++
	}
	return p.text[start:p.pos]
}

func (p *parser) nest() func() {
	if p.depth++; p.depth > maxPathNesting {
		p.fail("nesting deeper than 100 levels")
	}
	return func() { p.depth-- }
}

// path reads from $ or @ up to the end of the text or one of the stops.
func (p *parser) path(stops string) *Path {
	defer p.nest()()
	relative := p.peek() == '@'
	if !p.accept("$") && !p.accept("@") {
		p.fail("expected '$' or '@'")
	}
	var steps []step
	for p.pos < len(p.text) && strings.IndexByte(stops, p.peek()) < 0 {
		switch c := p.peek(); {
		case len(steps) == 0 && c != '.' && c != '[':
			p.fail("expected '.' or '['")
		case len(steps) > maxDepth:
			p.fail("more than 1,000 steps")
		case c == '.':
			steps = p.dotted(steps, stops)
		case p.pos == len(p.text)-1 && len(steps) > 0:
			p.pos++ // Jayway ignores one stray last character, and flows rely on it.
		default:
			steps = append(steps, p.step(stops))
		}
	}
	return newPath(aggregateScan(steps), relative)
}

// aggregateScan turns $..x.f() into $.f($..x), so that the function sees all that the scan found.
func aggregateScan(steps []step) []step {
	if len(steps) < 3 || steps[0].kind != stepScan || steps[len(steps)-1].kind != stepFunction {
		return steps
	}
	i := slices.IndexFunc(steps, func(s step) bool { return s.kind == stepFunction })
	if i == 1 {
		return steps
	}
	steps[i].arguments = []operand{{path: newPath(slices.Clone(steps[:i]), false)}}
	return steps[i:]
}

func (p *parser) dotted(steps []step, stops string) []step {
	if p.pos++; p.peek() == '.' {
		p.pos++
		steps = append(steps, step{kind: stepScan})
	}
	return append(steps, p.step(stops))
}

func (p *parser) step(stops string) step {
	switch p.peek() {
	case '[':
		p.pos++
		s := p.bracketed()
		p.expect("]")
		return s
	case '*':
		p.pos++
		return step{kind: stepWildcard}
	}
	name := p.until(stops + ".[( ")
	switch {
	case name == "" && p.peek() != '(':
		p.fail("expected a property name")
	case p.peek() == ' ' && stops == "":
		p.fail("a name with a space needs brackets, as in ['my name'],")
	case p.peek() == '(':
		p.pos++
		return step{kind: stepFunction, function: name, arguments: p.arguments()}
	}
	return step{names: []string{name}}
}

func (p *parser) arguments() (arguments []operand) {
	for !p.accept(")") && p.err == nil {
		if len(arguments) > 0 {
			p.expect(",")
		}
		arguments = append(arguments, p.operand(",) "))
	}
	return arguments
}

func (p *parser) bracketed() step {
	switch {
	case p.accept("*"):
		return step{kind: stepWildcard}
	case p.accept("?"):
		p.expect("(")
		s := step{kind: stepFilter, filter: p.disjunction()}
		p.expect(")")
		return s
	}
	if p.skipBlanks(); p.peek() == '\'' || p.peek() == '"' {
		s := step{names: []string{p.quoted()}}
		for p.accept(",") {
			s.names = append(s.names, p.quoted())
		}
		return s
	}
	inside := strings.TrimRight(p.until("]"), " ")
	if bounds := strings.Split(inside, ":"); len(bounds) > 1 {
		return p.slice(bounds[0], bounds[1]) // Jayway ignores a third part, the stride.
	}
	s := step{kind: stepIndexes}
	for index := range strings.SplitSeq(inside, ",") {
		s.indexes = append(s.indexes, p.integer(strings.Trim(index, " ")))
	}
	return s
}

func (p *parser) slice(from, to string) step {
	s := step{kind: stepSlice, hasFrom: from != "", hasTo: to != ""}
	if s.hasFrom {
		s.from = p.integer(from)
	}
	if s.hasTo || !s.hasFrom {
		s.to = p.integer(to)
	}
	return s
}

func (p *parser) integer(text string) int {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || text[0] == '+' {
		p.fail("expected an index, a quoted name, '*' or a filter in the brackets that end")
	}
	return int(n)
}

func (p *parser) quoted() string {
	if p.skipBlanks(); p.peek() != '\'' && p.peek() != '"' {
		p.fail("expected a quoted name")
	}
	return unescape(p.delimited())
}

// delimited returns the raw text between the current character and its next unescaped occurrence.
func (p *parser) delimited() string {
	delimiter := p.peek()
	for end := p.pos + 1; end < len(p.text); end++ {
		switch p.text[end] {
		case '\\':
			end++
		case delimiter:
			text := p.text[p.pos+1 : end]
			p.pos = end + 1
			return text
		}
	}
	p.fail("unclosed quote")
	return ""
}
