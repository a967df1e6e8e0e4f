package javaregex

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

type parser struct {
	scanner
	names  []string // by group number; group 0 and unnamed groups have ""
	depth  int
	ranges int
}

// parse returns the pattern's tree and its groups' names.
func parse(pattern string, flags Flags) (*node, []string, error) {
	if len(pattern) > maxPatternBytes {
		return nil, nil, &SyntaxError{pattern, 0, "the pattern is longer than 1 MiB"}
	}
	if flags&UnicodeCharacterClass != 0 {
		flags |= UnicodeCase
	}
	if flags&Literal != 0 {
		flags &^= CanonicalEquivalence
	}
	if flags&CanonicalEquivalence != 0 {
		pattern = norm.NFC.String(pattern)
	}
	p := parser{scanner: newScanner(pattern, flags), names: []string{""}}
	tree := p.choice()
	if p.take() != endOfPattern {
		p.fail("unmatched closing ')'")
	}
	return tree, p.names, p.err
}

// nest counts a level of nesting, and returns the function that leaves it.
func (p *parser) nest() func() {
	if p.depth++; p.depth > maxNesting {
		p.fail("nesting deeper than %d levels", maxNesting)
	}
	return func() { p.depth-- }
}

// spend bounds the memory that a pattern full of large Unicode classes can take.
func (p *parser) spend(set runeSet) runeSet {
	if p.ranges += len(set); p.ranges > maxRanges {
		p.fail("the pattern's character classes are too large")
	}
	return set
}

func (p *parser) choice() *node {
	defer p.nest()()
	options := []*node{p.sequence()}
	for p.accept('|') {
		options = append(options, p.sequence())
	}
	if len(options) == 1 {
		return options[0]
	}
	return &node{kind: nodeChoice, subs: options}
}

func (p *parser) sequence() *node {
	var items []*node
	for c := p.peek(); c != endOfPattern && c != '|' && c != ')'; c = p.peek() {
		if item := p.atom(); item != nil {
			items = append(items, p.quantified(item))
		}
	}
	if len(items) == 1 {
		return items[0]
	}
	return &node{subs: items}
}

// atom returns nil for a group that only sets flags.
func (p *parser) atom() *node {
	if p.peek() == '{' {
		return &node{} // Java reads a stray count as repeating nothing.
	}
	switch c := p.take(); c {
	case '(':
		return p.group()
	case '[':
		return setNode(p.class())
	case '\\':
		return p.escape()
	case '.':
		if p.flags&DotAll != 0 {
			return setNode(between(0, unicode.MaxRune))
		}
		return setNode(oneOf(p.terminators()).negated())
	case '^':
		if p.flags&Multiline != 0 {
			return p.lineAssertion(atLineStart, atUnixLineStart)
		}
		return assertNode(atStart)
	case '$':
		if p.flags&Multiline != 0 {
			return p.lineAssertion(atLineEnd, atUnixLineEnd)
		}
		return p.lineAssertion(atLastLineEnd, atLastUnixLineEnd)
	case '?', '*', '+':
		p.fail("dangling metacharacter '%c'", c)
		return nil
	default:
		return p.char(c &^ quotedBit)
	}
}

func (p *parser) lineAssertion(general, unix assertion) *node {
	if p.flags&UnixLines != 0 {
		return assertNode(unix)
	}
	return assertNode(general)
}

func (p *parser) char(c rune) *node {
	n := setNode(foldedChar(c, p.flags))
	if p.flags&CanonicalEquivalence != 0 && !norm.NFD.IsNormalString(string(c)) {
		decomposed := &node{}
		for _, part := range norm.NFD.String(string(c)) {
			decomposed.subs = append(decomposed.subs, setNode(foldedChar(part, p.flags)))
		}
		return &node{kind: nodeChoice, subs: []*node{decomposed, n}}
	}
	return n
}

func (p *parser) quantified(item *node) *node {
	repeat := &node{kind: nodeRepeat, subs: []*node{item}, max: unbounded}
	switch {
	case p.accept('*'):
	case p.accept('+'):
		repeat.min = 1
	case p.accept('?'):
		repeat.max = 1
	case p.accept('{'):
		repeat.min, repeat.max = p.counts()
	default:
		return item
	}
	if p.accept('?') {
		repeat.greed = lazy
	} else if p.accept('+') {
		repeat.greed = possessive
	}
	if repeat.max > 1 {
		keepCRLFWhole(item)
	}
	if repeat.max > 1 && repeat.greed != possessive && item.isFixedEmpty() {
		// Java drops the optional rounds of a fixed empty body, and their captures with them.
		repeat.min = min(repeat.min, 1)
		repeat.max = repeat.min
	}
	return repeat
}

func (p *parser) counts() (least, most int) {
	if !isDigit(p.ahead(0)) {
		p.fail("'{' does not start a repetition count")
	}
	lo, _ := p.number(10, unbounded)
	hi := lo
	if p.accept(',') {
		var digits int
		if hi, digits = p.number(10, unbounded); digits == 0 {
			hi = unbounded
		}
	}
	if p.take() != '}' {
		p.fail("unclosed repetition count")
	}
	if hi < lo || hi > unbounded {
		p.fail("illegal repetition range")
	}
	return int(lo), int(hi)
}

func (p *parser) group() *node {
	outerFlags := p.flags
	var n *node
	switch {
	case !p.accept('?'):
		n = p.capture("")
	case p.ahead(0) == '=' || p.ahead(0) == '!' || p.ahead(0) == '>':
		n = p.enclosed("(?")
	case !p.accept('<'):
		p.inlineFlags()
		if p.accept(')') {
			return nil
		}
		if p.take() != ':' {
			p.fail("unknown group type or inline flag")
		}
		n = p.choice()
	case p.peek() == '=' || p.peek() == '!':
		if n = p.enclosed("(?<"); n.has(hidesLength) {
			p.fail("look-behind without an obvious maximum length")
		}
	default:
		name := p.groupName()
		if groupIndex(p.names, name) >= 0 {
			p.fail("group <%s> is already defined", name)
		}
		n = p.capture(name)
	}
	if p.take() != ')' {
		p.fail("unclosed group")
	}
	p.flags = outerFlags
	return n
}

func hidesLength(n *node) bool {
	if n.kind != nodeRepeat {
		return n.kind == nodeBackref
	}
	body := n.subs[0]
	return n.max > 1 && body.has((*node).branches) && !body.asserts(outsideCRLF) ||
		n.max == unbounded && body.has(func(n *node) bool { return len(n.subs) > 1 })
}

func (p *parser) capture(name string) *node {
	n := &node{kind: nodeCapture, group: len(p.names)}
	if p.names = append(p.names, name); n.group > maxGroups {
		p.fail("more than %d groups", maxGroups)
	}
	n.subs = []*node{p.choice()}
	return n
}

func (p *parser) enclosed(prefix string) *node {
	n := &node{kind: nodeEnclosed, opener: prefix + string(p.take())}
	n.subs = []*node{p.choice()}
	return n
}

func (p *parser) groupName() string {
	var name strings.Builder
	for isLetter(p.peek()) || name.Len() > 0 && isDigit(p.peek()) {
		name.WriteRune(p.take())
	}
	if p.take() != '>' || name.Len() == 0 {
		p.fail("a group name is a Latin letter, then letters or digits, then '>'")
	}
	return name.String()
}

func (p *parser) inlineFlags() {
	for clearing := false; ; p.take() {
		flag := FlagOf(p.peek())
		if flag == UnicodeCharacterClass {
			flag |= UnicodeCase
		}
		switch {
		case p.peek() == '-' && !clearing:
			clearing = true
		case flag == 0:
			return
		case clearing:
			p.flags &^= flag
		default:
			p.flags |= flag
		}
	}
}
