package javaregex

import (
	"fmt"
	"strings"
)

// SyntaxError describes a pattern that cannot be compiled.
type SyntaxError struct {
	Pattern string
	Index   int // in characters, from 0
	Reason  string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("regular expression %.200q: %s at index %d", e.Pattern, e.Reason, e.Index)
}

const (
	// quotedBit marks a character from \Q..\E, so that it equals no metacharacter.
	quotedBit    rune = 1 << 24
	endOfPattern rune = -1
)

type token struct {
	char  rune
	index int
}

// scanner reads a pattern's characters. Its first failure sticks and ends the input,
// so the parser above it needs no error paths.
type scanner struct {
	pattern string
	tokens  []token
	at      int
	flags   Flags
	err     error
}

func newScanner(pattern string, flags Flags) scanner {
	chars := []rune(pattern)
	s := scanner{pattern: pattern, flags: flags, tokens: make([]token, 0, len(chars)+1)}
	quoting := flags&Literal != 0
	for i := 0; i < len(chars); i++ {
		escape := chars[i] == '\\' && i+1 < len(chars) && flags&Literal == 0
		switch {
		case escape && (quoting && chars[i+1] == 'E' || !quoting && chars[i+1] == 'Q'):
			quoting = !quoting
			i++
		case quoting:
			s.tokens = append(s.tokens, token{chars[i] | quotedBit, i})
		case escape:
			s.tokens = append(s.tokens, token{'\\', i}, token{chars[i+1], i + 1})
			i++
		default:
			s.tokens = append(s.tokens, token{chars[i], i})
		}
	}
	s.tokens = append(s.tokens, token{endOfPattern, len(chars)})
	return s
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = &SyntaxError{s.pattern, s.tokens[max(s.at-1, 0)].index, fmt.Sprintf(format, args...)}
	}
}

// ahead returns a coming character without regard to comments mode.
func (s *scanner) ahead(distance int) rune {
	if s.err != nil || s.at+distance >= len(s.tokens) {
		return endOfPattern
	}
	return s.tokens[s.at+distance].char
}

func (s *scanner) takeRaw() rune {
	c := s.ahead(0)
	if c != endOfPattern {
		s.at++
	}
	return c
}

// peek returns the next character that counts: comments mode drops white space and #-comments.
func (s *scanner) peek() rune {
	for s.flags&Comments != 0 {
		switch c := s.ahead(0); {
		case c == ' ' || '\t' <= c && c <= '\r':
			s.at++
		case c == '#':
			for s.ahead(0) != endOfPattern && !strings.ContainsRune(s.terminators(), s.ahead(0)) {
				s.at++
			}
		default:
			return c
		}
	}
	return s.ahead(0)
}

func (s *scanner) take() rune {
	s.peek()
	return s.takeRaw()
}

func (s *scanner) accept(c rune) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

func (s *scanner) terminators() string {
	if s.flags&UnixLines != 0 {
		return "\n"
	}
	return lineTerminators
}

// number reads up to limit digits, and returns their value (capped just above unbounded) and count.
func (s *scanner) number(base int64, limit int) (value int64, digits int) {
	for ; digits < limit; digits++ {
		digit := digitValue(s.peek())
		if digit >= base {
			break
		}
		s.at++
		value = min(value*base+digit, unbounded+1)
	}
	return value, digits
}

func digitValue(c rune) int64 {
	switch {
	case isDigit(c):
		return int64(c - '0')
	case isLetter(c):
		return int64(c|0x20-'a') + 10
	}
	return unbounded
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

func isLetter(c rune) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
