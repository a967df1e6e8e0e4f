package javaregex

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

// escape parses what follows a backslash outside a class.
func (p *parser) escape() *node {
	switch c := p.takeRaw(); c {
	case 'A':
		return assertNode(atStart)
	case 'z':
		return assertNode(atEnd)
	case 'Z':
		return p.lineAssertion(atLastLineEnd, atLastUnixLineEnd)
	case 'G':
		return assertNode(atPreviousMatch)
	case 'b':
		if p.peek() == '{' && p.ahead(1) == 'g' {
			p.fail(`grapheme boundaries, \b{g}, are not supported`)
		}
		return &node{kind: nodeAssert, assertion: atBoundary, set: p.spend(shorthand('w', p.flags))}
	case 'B':
		return &node{kind: nodeAssert, assertion: atNonBoundary, set: p.spend(shorthand('w', p.flags))}
	case 'R':
		return p.lineBreak()
	case 'X':
		return &node{kind: nodeGrapheme}
	case 'k':
		if p.take() != '<' {
			p.fail(`\k is not followed by '<'`)
		}
		name := p.groupName()
		group := groupIndex(p.names, name)
		if group < 0 {
			p.fail("group <%s> does not exist", name)
		}
		return p.backref(group)
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		group := int(c - '0')
		for isDigit(p.peek()) && group*10+int(p.peek()-'0') < len(p.names) {
			group = group*10 + int(p.take()-'0')
		}
		return p.backref(group)
	default:
		if set, ok := p.escapedSet(c); ok {
			return setNode(set)
		}
		return p.char(p.escapedChar(c))
	}
}

func (p *parser) backref(group int) *node {
	return &node{kind: nodeBackref, group: group, ignoreCase: p.flags&CaseInsensitive != 0}
}

// lineBreak is \R. Only when it is repeated does Java keep it from splitting a CRLF.
func (p *parser) lineBreak() *node {
	n := &node{kind: nodeChoice, lineBreak: true, subs: []*node{literalNode("\r\n"), setNode(shorthand('v', 0))}}
	if p.peek() == '?' || p.peek() == '{' {
		keepCRLFWhole(n)
	}
	return n
}

// keepCRLFWhole changes n if it is \R, bare or in groups.
func keepCRLFWhole(n *node) {
	for n.kind == nodeCapture {
		n = n.subs[0]
	}
	if n.lineBreak {
		n.lineBreak, n.subs[1] = false, &node{subs: []*node{n.subs[1], assertNode(outsideCRLF)}}
	}
}

func (p *parser) escapedSet(letter rune) (runeSet, bool) {
	if letter != 'p' && letter != 'P' {
		set := p.spend(shorthand(letter, p.flags))
		return set, set != nil
	}
	name := []rune{p.take()}
	if name[0] == '{' {
		for name = nil; !p.accept('}') && p.err == nil; name = append(name, p.take()) {
			if p.peek() == endOfPattern {
				p.fail("unclosed character property")
			}
		}
	}
	set := p.spend(property(string(name), p.flags))
	if set == nil {
		p.fail("unknown character property {%s}", string(name))
	}
	if letter == 'P' {
		return set.negated(), true
	}
	return set, true
}

func (p *parser) escapedChar(c rune) rune {
	if i := strings.IndexRune("aefnrt", c); i >= 0 {
		return rune("\a\x1b\f\n\r\t"[i])
	}
	switch {
	case c == '0':
		limit := 3
		if p.peek() > '3' {
			limit = 2
		}
		return p.code(8, 1, limit)
	case c == 'x' && p.accept('{'):
		code := p.code(16, 1, unbounded)
		if p.take() != '}' {
			p.fail("unclosed hexadecimal escape")
		}
		return code
	case c == 'x':
		return p.code(16, 2, 2)
	case c == 'u':
		return p.utf16Escape()
	case c == 'c' && p.peek() != endOfPattern:
		return p.take()&^quotedBit ^ 0x40
	case c == 'N':
		p.fail(`named characters, \N{...}, are not supported; write \x{...}`)
	case c == endOfPattern:
		p.fail("trailing backslash")
	case isLetter(c) || isDigit(c):
		p.fail(`illegal escape \%c`, c)
	}
	return c
}

func (p *parser) code(base int64, least, most int) rune {
	value, digits := p.number(base, most)
	if digits < least || value > unicode.MaxRune {
		p.fail("illegal character code")
		return 0
	}
	return rune(value)
}

func (p *parser) utf16Escape() rune {
	first := p.code(16, 4, 4)
	if mark := p.at; utf16.IsSurrogate(first) && p.peek() == '\\' && p.ahead(1) == 'u' {
		p.at += 2
		if pair := utf16.DecodeRune(first, p.code(16, 4, 4)); pair != unicode.ReplacementChar {
			return pair
		}
		p.at = mark
	}
	return first
}
