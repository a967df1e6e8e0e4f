package javaregex

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type assertion uint8

const (
	atStart assertion = iota
	atEnd
	atLineStart
	atUnixLineStart
	atLineEnd
	atUnixLineEnd
	atLastLineEnd
	atLastUnixLineEnd
	atPreviousMatch
	atBoundary
	atNonBoundary
	outsideCRLF
)

func (m *matcher) holds(in *instruction, pos int) bool {
	before, after := m.text[:pos], m.text[pos:]
	switch in.assertion {
	case atStart:
		return before == ""
	case atEnd:
		return after == ""
	case atLineStart:
		return after != "" && (before == "" || endsWithTerminator(before) && !splitsCRLF(before, after))
	case atUnixLineStart:
		return after != "" && (before == "" || before[pos-1] == '\n')
	case atLineEnd:
		return after == "" || terminatorWidth(after) > 0 && !splitsCRLF(before, after)
	case atUnixLineEnd:
		return after == "" || after[0] == '\n'
	case atLastLineEnd:
		return after == "" || terminatorWidth(after) == len(after) && !splitsCRLF(before, after)
	case atLastUnixLineEnd:
		return after == "" || after == "\n"
	case atPreviousMatch:
		return pos == m.previousEnd
	case outsideCRLF:
		return !splitsCRLF(before, after)
	default:
		return m.onBoundary(in.class, pos) == (in.assertion == atBoundary)
	}
}

func splitsCRLF(before, after string) bool {
	return strings.HasPrefix(after, "\n") && strings.HasSuffix(before, "\r")
}

func isTerminator(r rune) bool {
	return r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

func terminatorWidth(s string) int {
	if strings.HasPrefix(s, "\r\n") {
		return 2
	}
	if r, width := utf8.DecodeRuneInString(s); isTerminator(r) {
		return width
	}
	return 0
}

func endsWithTerminator(s string) bool {
	r, _ := utf8.DecodeLastRuneInString(s)
	return isTerminator(r)
}

func (m *matcher) onBoundary(word *class, pos int) bool {
	if text := m.text; 0 < pos && pos < len(text) && text[pos-1]|text[pos] < utf8.RuneSelf {
		return word.whole[text[pos-1]] != word.whole[text[pos]]
	}
	_, width := utf8.DecodeRuneInString(m.text[pos:])
	return m.endsInWord(word, pos) != (width > 0 && m.endsInWord(word, pos+width))
}

// endsInWord also counts a combining mark that sits on a letter or digit, as Java does.
func (m *matcher) endsInWord(word *class, end int) bool {
	r, width := utf8.DecodeLastRuneInString(m.text[:end])
	if inWord := word.set.contains(r); inWord || !isMark(r) {
		return inWord
	}
	for ; isMark(r); m.steps-- {
		end -= width
		r, width = utf8.DecodeLastRuneInString(m.text[:end])
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

func isMark(r rune) bool { return r >= 0x300 && unicode.Is(unicode.Mn, r) }
