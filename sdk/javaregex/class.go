package javaregex

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

type byteSet [256]bool

func (s *byteSet) add(other *byteSet) {
	for b, in := range other {
		s[b] = s[b] || in
	}
}

func (s *byteSet) overlaps(other *byteSet) bool {
	for b, in := range other {
		if in && s[b] {
			return true
		}
	}
	return false
}

// class is a runeSet laid out for scanning UTF-8.
type class struct {
	set runeSet
	// whole holds the bytes a run may pass without decoding: the ASCII members, and all
	// high bytes if the set has everything beyond ASCII.
	whole byteSet
	// first holds the bytes that may begin a member.
	first     byteSet
	all       bool
	stop      int  // the only character outside the set, if that is ASCII; else -1
	printable bool // everything from space to DEL is a member
}

func newClass(set runeSet) *class {
	c := &class{set: set, stop: -1}
	for _, r := range set {
		for b := r.lo; b <= min(r.hi, utf8.RuneSelf-1); b++ {
			c.whole[b], c.first[b] = true, true
		}
		c.printable = c.printable || r.lo <= ' ' && r.hi >= unicode.MaxASCII
	}
	if last := len(set) - 1; last >= 0 && set[last].hi >= utf8.RuneSelf {
		for b := utf8.RuneSelf; b < len(c.first); b++ {
			c.first[b] = true
			c.whole[b] = set[last].lo <= utf8.RuneSelf && set[last].hi == unicode.MaxRune
		}
	}
	outside := set.negated()
	c.all = len(outside) == 0
	if len(outside) == 1 && outside[0].lo == outside[0].hi && outside[0].lo < utf8.RuneSelf {
		c.stop = int(outside[0].lo)
	}
	return c
}

// width returns the size of the member at pos, or 0 if there is none.
func (c *class) width(text string, pos int) int {
	if pos >= len(text) || !c.first[text[pos]] {
		return 0
	}
	if text[pos] < utf8.RuneSelf {
		return 1
	}
	if r, width := utf8.DecodeRuneInString(text[pos:]); c.set.contains(r) {
		return width
	}
	return 0
}

// take passes up to limit members, and returns where it stopped and how many it passed.
func (c *class) take(text string, pos, limit int) (end, count int) {
	for ; count < limit && pos < len(text); count++ {
		if b := text[pos]; b < utf8.RuneSelf && c.whole[b] {
			pos++
		} else if width := c.width(text, pos); width > 0 {
			pos += width
		} else {
			break
		}
	}
	return pos, count
}

// span returns the end of the run of members that starts at pos.
func (c *class) span(text string, pos int) int {
	if c.all {
		return len(text)
	}
	if c.stop >= 0 {
		if i := strings.IndexByte(text[pos:], byte(c.stop)); i >= 0 {
			return pos + i
		}
		return len(text)
	}
	for {
		if c.printable {
			pos = skipPrintable(text, pos)
		}
		for pos < len(text) && c.whole[text[pos]] {
			pos++
		}
		if pos == len(text) || text[pos] < utf8.RuneSelf {
			return pos
		}
		width := c.width(text, pos)
		if width == 0 {
			return pos
		}
		pos += width
	}
}

// skipPrintable passes eight bytes at a time while all lie between space and DEL.
func skipPrintable(text string, pos int) int {
	const spaces, highBits = 0x2020202020202020, 0x8080808080808080
	bytes := unsafe.Slice(unsafe.StringData(text), len(text))
	for ; pos+8 <= len(bytes); pos += 8 {
		if word := binary.LittleEndian.Uint64(bytes[pos:]); (word|(word-spaces))&highBits != 0 {
			break
		}
	}
	return pos
}
