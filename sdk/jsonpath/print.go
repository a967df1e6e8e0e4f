package jsonpath

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk/javatext"
)

// AppendJSON adds the value to dst as Jackson writes it: compact, keys in their order, decimals as Java doubles.
func (v Value) AppendJSON(dst []byte) []byte { return appendValue(dst, v, nil) }

func appendValue(dst []byte, v Value, changes edits) []byte {
	change := changes[v.at]
	if change != nil && change.replacement != "" {
		return append(dst, change.replacement...)
	}
	switch v.kind {
	case Array:
		return appendArray(dst, v, changes)
	case Object:
		return appendObject(dst, v, changes)
	case String:
		if v.list != nil {
			return appendArray(dst, listOf(*v.list), nil)
		}
		if !v.doc.tokens[v.at].encoded {
			return append(dst, v.doc.raw(v.at)...)
		}
		return javatext.AppendQuoted(dst, v.Text())
	case Number:
		if v.isDecimal() && !printsAsWritten(v.doc.raw(v.at)) {
			return appendJSONDouble(dst, v.float())
		}
		return append(dst, v.Text()...)
	case Bool:
		return append(dst, v.Text()...)
	}
	return append(dst, "null"...)
}

// closeContainer puts the closer in place of the last item's comma.
func closeContainer(dst []byte, closer byte) []byte {
	if dst[len(dst)-1] == ',' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, closer)
}

func appendArray(dst []byte, v Value, changes edits) []byte {
	dst = append(dst, '[')
	for c := v.cursor(); c.next(); {
		if !changes.removes(c.value.at) {
			dst = append(appendValue(dst, c.value, changes), ',')
		}
	}
	for _, added := range changes.additions(v.at) {
		dst = append(append(dst, added.json...), ',')
	}
	return closeContainer(dst, ']')
}

func appendObject(dst []byte, v Value, changes edits) []byte {
	dst = append(dst, '{')
	for _, m := range v.members(make([]member, 0, fewMembers)) {
		if !changes.removes(m.at) {
			dst = append(javatext.AppendQuoted(dst, m.name), ':')
			dst = append(appendValue(dst, v.doc.value(m.at), changes), ',')
		}
	}
	for _, added := range changes.additions(v.at) {
		dst = append(append(append(javatext.AppendQuoted(dst, added.key), ':'), added.json...), ',')
	}
	return closeContainer(dst, '}')
}

const escapeLetters, escapedChars = `btnfr"\`, "\b\t\n\f\r\"\\"

// unescape decodes the escapes of JSON strings and of paths, where any character may be escaped.
func unescape(s string) string {
	out := make([]byte, 0, len(s))
	for {
		i := strings.IndexByte(s, '\\')
		if i < 0 || i == len(s)-1 {
			return string(append(out, s...))
		}
		out, s = append(out, s[:i]...), s[i:]
		if r, ok := unicodeEscape(s); ok {
			s = s[6:]
			if low, _ := unicodeEscape(s); utf16.DecodeRune(r, low) != utf8.RuneError {
				r, s = utf16.DecodeRune(r, low), s[6:]
			}
			out = utf8.AppendRune(out, r)
		} else if letter := strings.IndexByte(escapeLetters, s[1]); letter >= 0 {
			out, s = append(out, escapedChars[letter]), s[2:]
		} else {
			out, s = append(out, s[1]), s[2:]
		}
	}
}

func unicodeEscape(s string) (rune, bool) {
	if len(s) < 6 || s[:2] != `\u` {
		return 0, false
	}
	code, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(code), err == nil
}

// appendJSONDouble quotes the doubles that JSON has no number for, as Jackson does.
func appendJSONDouble(dst []byte, f float64) []byte {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return append(javatext.AppendFloat(append(dst, '"'), f, 64), '"')
	}
	return javatext.AppendFloat(dst, f, 64)
}

// printsAsWritten spots most of the decimals that Java prints just as they were written: from
// 0.001 to ten million, with no spare zero, and few enough digits for a double to keep.
func printsAsWritten(decimal string) bool {
	decimal = strings.TrimPrefix(decimal, "-")
	point, last := skipDigits(decimal, 0), len(decimal)-1
	return last <= 15 && point <= 7 && decimal[point] == '.' && skipDigits(decimal, point+1) > last &&
		(decimal[last] != '0' || last == point+1) && !strings.HasPrefix(decimal, "0.000")
}
