package jsonpath

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unsafe"
)

// indexer checks strict JSON and records its tokens. Each method takes the offset at which its
// subject starts, and returns the offset after it, or -1 on failure.
type indexer struct {
	text     string
	tokens   []token
	failedAt int
	reason   string
}

func (s *indexer) fail(pos int, reason string) int {
	s.failedAt, s.reason = min(pos, len(s.text)), reason
	return -1
}

func byteAt(text string, pos int) byte {
	if uint(pos) < uint(len(text)) {
		return text[pos]
	}
	return 0
}

func skipSpace(text string, pos int) int {
	const blanks uint64 = 1<<' ' | 1<<'\n' | 1<<'\t' | 1<<'\r'
	for uint(pos) < uint(len(text)) && text[pos] <= ' ' && blanks>>text[pos]&1 != 0 {
		pos++
	}
	return pos
}

func (s *indexer) value(pos, depthLeft int) int {
	switch byteAt(s.text, pos) {
	case '"':
		return s.quoted(pos)
	case '{':
		return s.container(pos, Object, '}', depthLeft)
	case '[':
		return s.container(pos, Array, ']', depthLeft)
	case 't':
		return s.keyword(pos, "true", Bool)
	case 'f':
		return s.keyword(pos, "false", Bool)
	case 'n':
		return s.keyword(pos, "null", Null)
	}
	return s.number(pos)
}

func (s *indexer) add(kind Kind, start, end int, encoded bool) int {
	s.tokens = append(s.tokens, token{})
	t := &s.tokens[len(s.tokens)-1]
	t.start, t.end, t.kind, t.encoded = int32(start), int32(end), kind, encoded
	return end
}

func (s *indexer) container(pos int, kind Kind, closer byte, depthLeft int) int {
	if depthLeft == 0 {
		return s.fail(pos, "nesting deeper than 1,000 levels")
	}
	text, self := s.text, len(s.tokens)
	s.add(kind, pos, 0, false)
	pos = skipSpace(text, pos+1)
	for more := byteAt(text, pos) != closer; more; {
		if kind == Object {
			if byteAt(text, pos) != '"' {
				return s.fail(pos, "expected a key in double quotes")
			}
			if pos = s.quoted(pos); pos < 0 {
				return -1
			}
			if pos = skipSpace(text, pos); byteAt(text, pos) != ':' {
				return s.fail(pos, "expected ':'")
			}
			pos = skipSpace(text, pos+1)
		}
		if pos = s.value(pos, depthLeft-1); pos < 0 {
			return -1
		}
		pos = skipSpace(text, pos)
		if more = byteAt(text, pos) == ','; more {
			pos = skipSpace(text, pos+1)
		}
	}
	if byteAt(text, pos) != closer {
		return s.fail(pos, "expected ',' or '"+string(rune(closer))+"'")
	}
	s.tokens[self].end = int32(len(s.tokens))
	return pos + 1
}

func (s *indexer) keyword(pos int, word string, kind Kind) int {
	if !strings.HasPrefix(s.text[pos:], word) {
		return s.fail(pos, "expected a value")
	}
	return s.add(kind, pos, pos+len(word), false)
}

func (s *indexer) quoted(start int) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	text, escaped := s.text, false
	bytes := unsafe.Slice(unsafe.StringData(text), len(text))
	for pos := start + 1; ; {
		// Find the next quote, backslash or control character, eight bytes at a time.
		if pos+8 <= len(bytes) {
			word := binary.LittleEndian.Uint64(bytes[pos:])
			special := (((word ^ '"'*ones) - ones) | ((word ^ '\\'*ones) - ones) | (word - ' '*ones)) &^ word & highBits
			if pos += bits.TrailingZeros64(special) / 8; special == 0 {
				continue
			}
		}
		switch c := byteAt(text, pos); {
		case c == '"':
			return s.add(String, start, pos+1, escaped)
		case c == '\\':
			width := escapeWidth(text[pos:])
			if width == 0 {
				return s.fail(pos, "illegal escape")
			}
			pos, escaped = pos+width, true
		case c < ' ':
			return s.fail(pos, "unclosed string, or a control character in one")
		default:
			pos++
		}
	}
}

func escapeWidth(text string) int {
	if strings.IndexByte(`"\/bfnrt`, byteAt(text, 1)) >= 0 {
		return 2
	}
	if _, ok := unicodeEscape(text); ok {
		return 6
	}
	return 0
}

func skipDigits(text string, pos int) int {
	for byteAt(text, pos)-'0' <= 9 {
		pos++
	}
	return pos
}

func (s *indexer) number(start int) int {
	text, digits := s.text, start
	if byteAt(text, digits) == '-' {
		digits++
	}
	pos := skipDigits(text, digits)
	if pos == digits {
		return s.fail(start, "expected a value")
	}
	integerEnd, valid := pos, text[digits] != '0' || pos == digits+1
	if byteAt(text, pos) == '.' {
		pos = skipDigits(text, pos+1)
		valid = valid && pos > integerEnd+1
	}
	if byteAt(text, pos)|0x20 == 'e' {
		if digits = pos + 1; byteAt(text, digits) == '+' || byteAt(text, digits) == '-' {
			digits++
		}
		pos = skipDigits(text, digits)
		valid = valid && pos > digits
	}
	if !valid || pos-start > maxNumberLength {
		return s.fail(start, "malformed number, or one longer than 1,000 characters")
	}
	return s.add(Number, start, pos, pos != integerEnd)
}
