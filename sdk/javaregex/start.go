package javaregex

import "strings"

// startHint tells a search where a match cannot begin.
type startHint struct {
	anchored bool
	// prefix begins every match. It is found by its rarest byte, at offset rare.
	prefix string
	rare   int
	// A prefix that is the first instruction need not be compared twice: an attempt
	// resumes at instruction resumeAt, known bytes further on.
	resumeAt, known int
	// first, if not nil, holds the bytes that can begin a match.
	first *byteSet
	// leadingRun, if not nil, opens the pattern as an unbounded run. Where a match fails,
	// it also fails from any later point of that run.
	leadingRun *class
}

// commonBytes lists the usual bytes of logs, JSON and prose, the most frequent last.
const commonBytes = "zqjxk_=/-v\nbywg:.,fpmu9876543h210cdl\"rsnioate "

func (p *program) findStartHint() startHint {
	hint := startHint{first: p.firstBytes(0)}
	pc := p.pastSaves(0)
	if in := &p.code[pc]; in.op == opRun && in.max == unbounded {
		hint.leadingRun = in.class
	}
	for ; p.code[pc].op == opAssert; pc = p.pastSaves(pc + 1) {
		hint.anchored = hint.anchored || p.code[pc].assertion == atStart
	}
	hint.prefix = p.code[pc].literal
	if pc == 0 && hint.prefix != "" {
		hint.resumeAt, hint.known = 1, len(hint.prefix)
	}
	for i := range len(hint.prefix) {
		if strings.IndexByte(commonBytes, hint.prefix[i]) < strings.IndexByte(commonBytes, hint.prefix[hint.rare]) {
			hint.rare = i
		}
	}
	return hint
}

// next returns the first position from pos at which a match may begin, or -1.
func (h *startHint) next(text string, pos int) int {
	switch {
	case h.anchored && pos > 0:
		return -1
	case h.anchored:
		return 0
	case h.prefix != "":
		return h.nextPrefix(text, pos)
	case h.first == nil:
		return pos
	}
	for first := h.first; pos < len(text); pos++ {
		if first[text[pos]] {
			return pos
		}
	}
	return -1
}

func (h *startHint) nextPrefix(text string, pos int) int {
	for ; pos+len(h.prefix) <= len(text); pos++ {
		i := strings.IndexByte(text[pos+h.rare:], h.prefix[h.rare])
		if i < 0 {
			break
		}
		if pos += i; hasLiteral(text, pos, h.prefix) {
			return pos
		}
	}
	return -1
}

// hasLiteral compares in line, which beats a call for the short literals of real patterns.
func hasLiteral(text string, pos int, literal string) bool {
	if len(text)-pos < len(literal) {
		return false
	}
	for i := range len(literal) {
		if text[pos+i] != literal[i] {
			return false
		}
	}
	return true
}
