package json

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk/jsontree"
)

// layout is a way to indent JSON. Only objects start new lines.
type layout uint8

const (
	jacksonLayout layout = iota
	// flattenerLayout opens up empty objects too, and breaks the line at a comma unless the last bracket was [.
	flattenerLayout
)

// indent lays out JSON that has no blanks. Deep nesting multiplies its size, so the arena is charged.
func (l layout) indent(arena *jsontree.Arena, dst, compact []byte) []byte {
	var inArray []bool
	depth, afterOpener := 0, false
	gap := func(inline bool) {
		if inline {
			dst = append(dst, ' ')
			return
		}
		arena.Spend(2 * depth)
		dst = append(dst, '\n')
		for range depth {
			dst = append(dst, ' ', ' ')
		}
	}
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; {
		case c == '"':
			end := endOfString(compact, i)
			dst, i = append(dst, compact[i:end]...), end-1
		case c == ':':
			dst = append(dst, " : "...)
		case c == ',':
			dst = append(dst, c)
			gap(l == jacksonLayout && inArray[len(inArray)-1] || l == flattenerLayout && afterOpener)
		case l == jacksonLayout && (c == '{' || c == '[') && compact[i+1] == c+2: // its closer
			dst, i = append(dst, c, ' ', c+2), i+1
		case c == '{':
			dst, inArray, depth = append(dst, c), append(inArray, false), depth+1
			gap(false)
		case c == '[':
			dst, inArray, afterOpener = append(dst, c, ' '), append(inArray, true), true
		case c == '}':
			inArray, depth = inArray[:len(inArray)-1], depth-1
			gap(false)
			dst = append(dst, c)
		case c == ']':
			dst, inArray, afterOpener = append(dst, ' ', c), inArray[:len(inArray)-1], false
		default:
			dst = append(dst, c)
		}
	}
	return dst
}

func endOfString(json []byte, start int) int {
	end := start + 1
	for ; json[end] != '"'; end++ {
		if json[end] == '\\' {
			end++
		}
	}
	return end + 1
}

// appendASCII escapes what is not ASCII in JSON, and if strict also / and DEL. Only its strings can have those.
func appendASCII(dst, json []byte, strict bool) []byte {
	const hex = "0123456789ABCDEF"
	plain := 0
	dst = slices.Grow(dst, len(json)+len(json)/8)
	for i := 0; i < len(json); i++ {
		if c := json[i]; c == '/' && strict {
			dst, plain = append(append(dst, json[plain:i]...), '\\'), i
		} else if c >= utf8.RuneSelf || c == 0x7F && strict {
			r, width := utf8.DecodeRune(json[i:])
			dst, plain, i = append(dst, json[plain:i]...), i+width, i+width-1
			for _, unit := range utf16.AppendRune(make([]uint16, 0, 2), r) {
				dst = append(dst, '\\', 'u', hex[unit>>12], hex[unit>>8&15], hex[unit>>4&15], hex[unit&15])
			}
		}
	}
	return append(dst, json[plain:]...)
}
