package expr

import (
	"encoding/xml"
	"errors"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// markup is a language's set of named entities: those of HTML 4 up to a code point.
type markup struct {
	highest    rune
	apostrophe bool
}

var (
	xmlMarkup = markup{highest: unicode.MaxASCII, apostrophe: true}
	html3     = markup{highest: unicode.MaxLatin1}
	html4     = markup{highest: unicode.MaxRune}
)

type entityTable struct {
	names      map[rune]string
	characters map[string]rune
}

var entities = sync.OnceValue(func() entityTable {
	t := entityTable{map[rune]string{}, map[string]rune{"quot": '"', "amp": '&', "lt": '<', "gt": '>', "apos": '\''}}
	for name, character := range xml.HTMLEntity {
		t.characters[name], _ = utf8.DecodeRuneInString(character)
	}
	for name, r := range t.characters {
		t.names[r] = name
	}
	return t
})

func (m markup) knows(r rune) bool { return r <= m.highest && (r != '\'' || m.apostrophe) }

func (m markup) appendEscaped(out []byte, r rune) []byte {
	if r < utf8.RuneSelf && r != '"' && r != '&' && r != '\'' && r != '<' && r != '>' {
		return append(out, byte(r))
	}
	if name, named := entities().names[r]; named && m.knows(r) {
		return append(append(append(out, '&'), name...), ';')
	}
	return appendRune(out, r)
}

func (m markup) escape(s string) string {
	out := make([]byte, 0, len(s)+len(s)/4)
	for s != "" {
		r, size := decodeRune(s)
		out, s = m.appendEscaped(out, r), s[size:]
	}
	return string(out)
}

// escapeXML also drops what XML 1.0 cannot hold.
func escapeXML(s string) string {
	out := make([]byte, 0, len(s)+len(s)/4)
	for s != "" {
		r, size := decodeRune(s)
		switch s = s[size:]; {
		case r < ' ' && r != '\t' && r != '\n' && r != '\r', r == 0xFFFE, r == 0xFFFF, utf16.IsSurrogate(r):
		case 0x7F <= r && r <= 0x9F && r != 0x85:
			out = append(strconv.AppendInt(append(out, "&#"...), int64(r), 10), ';')
		default:
			out = xmlMarkup.appendEscaped(out, r)
		}
	}
	return string(out)
}

func (m markup) unescape(s string) (string, error) {
	pieces := strings.Split(s, "&")
	out := append(make([]byte, 0, len(s)), pieces[0]...)
	for _, piece := range pieces[1:] {
		name, rest, closed := strings.Cut(piece, ";")
		switch r, known := m.character(name); {
		case !closed || !known:
			out = append(append(out, '&'), piece...)
		case r > unicode.MaxRune:
			return "", errors.New("a character reference is beyond Unicode's range")
		default:
			out = append(appendRune(out, r), rest...)
		}
	}
	return rejoin(string(out)), nil
}

func (m markup) character(name string) (rune, bool) {
	digits, numeric := strings.CutPrefix(name, "#")
	if !numeric {
		r, named := entities().characters[name]
		return r, named && m.knows(r)
	}
	base := 10
	if digits != "" && digits[0]|0x20 == 'x' {
		digits, base = digits[1:], 16
	}
	code, err := strconv.ParseUint(digits, base, 31)
	return rune(code), err == nil
}
