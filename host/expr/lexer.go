package expr

import (
	"regexp"
	"strings"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenSymbol
	tokenWord
	tokenString
	tokenNumber
	tokenParameter
)

type token struct {
	kind   tokenKind
	text   string
	offset int
}

const (
	whitespace = " \t\r\n"
	wordEnders = "${}()[],:;/*'" + whitespace
)

var numberLiteral = regexp.MustCompile(`^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?`)

// lexer reads the tokens of one ${…}.
type lexer struct {
	rest   string
	offset int // of rest, within the whole value
}

func (l *lexer) fail(message string) { (&site{offset: l.offset}).fail("%s", message) }

func (l *lexer) take(kind tokenKind, length int, content string) token {
	t := token{kind, content, l.offset}
	l.rest, l.offset = l.rest[length:], l.offset+length
	return t
}

func (l *lexer) next() token {
	l.skipBlanks()
	if l.rest == "" {
		return l.take(tokenEnd, 0, "")
	}
	word := l.rest
	if end := strings.IndexAny(word, wordEnders); end >= 0 {
		word = word[:end]
	}
	first := l.rest[0]
	switch {
	case first == '#':
		return l.parameter()
	case first == '\'' || first == '"':
		// A double quote may also begin a name, and the longer reading wins.
		if content, length := l.quoted(); length >= len(word) {
			return l.take(tokenString, length, content)
		}
	case word == "" || word == ".":
		return l.take(tokenSymbol, 1, l.rest[:1])
	case isDigit(first) || first == '+' || first == '-' || first == '.':
		if number := numberLiteral.FindString(word); number == word || isDigit(first) {
			return l.take(tokenNumber, len(number), number)
		}
	}
	return l.take(tokenWord, len(word), word)
}

func (l *lexer) skipBlanks() {
	for {
		l.take(tokenEnd, len(l.rest)-len(strings.TrimLeft(l.rest, whitespace)), "")
		if len(l.rest) < 2 || l.rest[0] != '#' || l.rest[1] == '{' {
			return
		}
		end := strings.IndexByte(l.rest[2:], '\n')
		if end < 0 {
			l.fail("a comment needs some text, and a line break after it")
		}
		l.take(tokenEnd, end+3, "")
	}
}

func (l *lexer) parameter() token {
	end := strings.IndexByte(l.rest, '}')
	if end <= len("#{") {
		l.fail("expected a parameter's name between #{ and }")
	}
	name := l.rest[2:end]
	if last := len(name) - 1; last > 0 && name[0] == name[last] && (name[0] == '\'' || name[0] == '"') {
		name = name[1:last]
	}
	return l.take(tokenParameter, end+1, name)
}

// quoted reads a string. It keeps \\ and unknown escapes for [unescapeBackslashes].
func (l *lexer) quoted() (content string, length int) {
	var out []byte
	for i := 1; i < len(l.rest); i++ {
		switch c := l.rest[i]; {
		case c == l.rest[0]:
			return string(out), i + 1
		case c == '\n' || c == '\r' || c == '\t':
			l.offset += i
			l.fail(`a string cannot hold a line break or a tab; write \n, \r or \t`)
		case c == '\\' && i+1 < len(l.rest):
			i++
			if known := strings.IndexByte(`"'rnt`, l.rest[i]); known >= 0 {
				out = append(out, "\"'\r\n\t"[known])
			} else {
				out = append(out, c, l.rest[i])
			}
		default:
			out = append(out, c)
		}
	}
	l.fail("the string has no closing quote")
	return "", 0
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
