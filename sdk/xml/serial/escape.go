package serial

import (
	"strconv"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// escapes gives what stands for each ASCII character, if not itself.
type escapes [utf8.RuneSelf]string

var (
	verbatim    = escapes{}
	inText      = escapes{'<': "&lt;", '>': "&gt;", '&': "&amp;", '\r': "&#xD;", 0x7F: "&#x7f;"}
	inAttribute = escapes{'<': "&lt;", '>': "&gt;", '&': "&amp;", '\r': "&#xD;", '\n': "&#xA;", '\t': "&#x9;", '"': "&#34;", 0x7F: "&#x7f;"}
)

func (w *writer) lacks(r rune) bool {
	if w.narrow == nil || r < utf8.RuneSelf {
		return false
	}
	encoded, err := w.narrow.String(string(r))
	substitute, _ := w.narrow.String("?")
	return err != nil || encoded == substitute
}

func (w *writer) escaped(text string, table *escapes) {
	done := 0
	for i := 0; i < len(text); {
		if c := text[i]; c < utf8.RuneSelf && table[c] == "" && w.Characters == nil {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if escape, ok := w.escape(r, table); ok {
			w.put(text[done:i])
			w.put(escape)
			done = i + size
		}
		i += size
	}
	w.put(text[done:])
}

func (w *writer) escape(r rune, table *escapes) (escape string, ok bool) {
	if mapped, ok := w.Characters[r]; ok {
		return mapped, true
	}
	switch {
	case r < utf8.RuneSelf:
		return table[r], table[r] != ""
	case table == &verbatim && w.lacks(r):
		tree.Fail("SERE0008", "the character %U cannot be written in %s", r, w.Encoding)
	case table == &verbatim:
	case r == 0xA0 && w.Method == HTML:
		return "&nbsp;", true
	case r < 0xA0 || r == 0x2028 || w.lacks(r):
		return "&#x" + strconv.FormatInt(int64(r), 16) + ";", true
	}
	return "", false
}

// name writes one, which no escape or character map can help.
func (w *writer) name(text string) {
	if w.narrow != nil {
		for _, r := range text {
			if w.lacks(r) {
				tree.Fail("SERE0008", "the name %s cannot be written in %s", text, w.Encoding)
			}
		}
	}
	w.put(text)
}
