package javaregex

// class parses what follows '[': unions of members, intersected by &&, and negated as a whole by ^.
func (p *parser) class() runeSet {
	defer p.nest()()
	negate := p.ahead(0) == '^'
	if negate {
		p.takeRaw()
	}
	var excluded runeSet
	known := false
	for first := true; p.err == nil; first = false {
		if members, ok := p.classUnion(first); ok {
			excluded, known = p.spend(excluded.union(members.negated())), true
		}
		if p.accept(']') {
			break
		}
		p.take()
		p.take()
	}
	if !known {
		p.fail("empty class intersection")
	}
	if negate {
		return excluded
	}
	return excluded.negated()
}

// classUnion reads members up to && or ']', and reports whether there were any.
func (p *parser) classUnion(first bool) (set runeSet, ok bool) {
	for ; ; ok = true {
		switch c := p.peek(); {
		case c == endOfPattern:
			p.fail("unclosed character class")
			return nil, false
		case c == ']' && (ok || !first), c == '&' && p.ahead(1) == '&':
			return set.normalised(), ok
		case p.accept('['):
			set = append(set, p.class()...)
		default:
			set = append(set, p.classMember()...)
		}
	}
}

func (p *parser) classMember() runeSet {
	lo, set, isSet := p.classAtom(false)
	if isSet {
		return set
	}
	if p.peek() != '-' || p.ahead(1) == '[' || p.ahead(1) == ']' {
		return foldedChar(lo, p.flags)
	}
	p.take()
	hi, _, isSet := p.classAtom(true)
	if isSet || hi < lo {
		p.fail("illegal character range")
	}
	return p.spend(foldedRange(lo, hi, p.flags))
}

func (p *parser) classAtom(endsRange bool) (c rune, set runeSet, isSet bool) {
	if c = p.take(); c != '\\' {
		return c &^ quotedBit, nil, false
	}
	c = p.takeRaw()
	if c == 'v' && (endsRange || p.ahead(0) == '-') {
		return '\v', nil, false // In a range, \v keeps its older meaning.
	}
	if set, isSet = p.escapedSet(c); isSet {
		return 0, set, true
	}
	return p.escapedChar(c), nil, false
}
