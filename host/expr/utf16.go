package expr

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Texts are UTF-8, but are measured and cut in Java's UTF-16 units. A cut through
// a surrogate pair leaves each half in the three-byte form that its number would
// have (WTF-8), until [wellFormed] rejoins or replaces it.

const surrogateLead = 0xED

func isASCII(s string) bool {
	var seen byte
	for i := range len(s) {
		seen |= s[i]
	}
	return seen < utf8.RuneSelf
}

// decodeRune is utf8.DecodeRuneInString that also reads a lone surrogate.
func decodeRune(s string) (r rune, size int) {
	if s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	if len(s) >= 3 && s[0] == surrogateLead && s[1]&0xE0 == 0xA0 && s[2]&0xC0 == 0x80 {
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(s)
}

func appendRune(out []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(out, surrogateLead, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(out, r)
}

func toUnits(s string) []uint16 {
	units := make([]uint16, 0, len(s))
	for s != "" {
		r, size := decodeRune(s)
		if s = s[size:]; r > 0xFFFF {
			units = utf16.AppendRune(units, r)
		} else {
			units = append(units, uint16(r))
		}
	}
	return units
}

func fromUnits(units []uint16) string {
	out := make([]byte, 0, len(units))
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		if i+1 < len(units) {
			if pair := utf16.DecodeRune(r, rune(units[i+1])); pair != utf8.RuneError {
				r = pair
				i++
			}
		}
		out = appendRune(out, r)
	}
	return string(out)
}

func length(s string) int {
	units := 0
	for i := 0; i < len(s); units++ {
		if s[i] < utf8.RuneSelf {
			i++
			continue
		}
		r, size := decodeRune(s[i:])
		if i += size; r > 0xFFFF {
			units++
		}
	}
	return units
}

// slice needs 0 ≤ start ≤ end ≤ length(s).
func slice(s string, start, end int) string {
	from, startSplits := locate(s, start)
	to, endSplits := locate(s, end)
	if startSplits || endSplits {
		return fromUnits(toUnits(s)[start:end])
	}
	return s[from:to]
}

// locate gives the byte offset of a unit, and whether it is the second of a pair.
func locate(s string, unit int) (offset int, splitsPair bool) {
	for ; unit > 0; unit-- {
		if s[offset] < utf8.RuneSelf {
			offset++
			continue
		}
		r, size := decodeRune(s[offset:])
		if offset += size; r > 0xFFFF {
			unit--
		}
	}
	return offset, unit < 0
}

func hasHalves(s string) bool {
	return strings.IndexByte(s, surrogateLead) >= 0 && !utf8.ValidString(s)
}

// rejoin makes one character of each pair of halves.
func rejoin(s string) string {
	if !hasHalves(s) {
		return s
	}
	return fromUnits(toUnits(s))
}

// wellFormed gives the bytes that Java writes for s: a lone half becomes "?".
func wellFormed(s string) string {
	if !hasHalves(s) {
		return s
	}
	out := make([]byte, 0, len(s))
	for s = rejoin(s); s != ""; {
		r, size := decodeRune(s)
		if s = s[size:]; utf16.IsSurrogate(r) {
			r = '?'
		}
		out = utf8.AppendRune(out, r)
	}
	return string(out)
}

// fromBytes decodes UTF-8 as Java does, with one U+FFFD for each broken sequence.
func fromBytes(b []byte) string {
	if utf8.Valid(b) {
		return string(b)
	}
	var out strings.Builder
	for s := string(b); s != ""; {
		r, size := decodeRune(s)
		if r == utf8.RuneError && size == 1 {
			for size < len(s) && (!utf8.FullRuneInString(s[:size+1]) || size == 1 && s[0] == surrogateLead && !utf8.RuneStart(s[1])) {
				size++
			}
		}
		out.WriteRune(r)
		s = s[size:]
	}
	return out.String()
}
