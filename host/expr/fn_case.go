package expr

import (
	"encoding/binary"
	"unsafe"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

func caseFunctions() family {
	changeTo := func(to *letterCase) function {
		return function{subject: kindText, result: kindText, letterCase: to, build: to.build}
	}
	return family{
		"toUpper": changeTo(&letterCase{'a', cases.Upper}),
		"toLower": changeTo(&letterCase{'A', cases.Lower}),
	}
}

// letterCase is upper or lower case. ASCII is changed by flipping the 26 letters
// from first. Other text needs Unicode's full rules, under which ß becomes SS.
type letterCase struct {
	first byte
	caser func(language.Tag, ...cases.Option) cases.Caser
}

// shortText is the most that is changed on the stack.
const shortText = 64

//go:noinline
func (l *letterCase) build(c *call) evaluator {
	subject := c.subject.eval
	return func(s scope) value {
		v := subject(s)
		v.text = l.change(v.text)
		return v
	}
}

func (l *letterCase) change(s string) string {
	var buffer [shortText]byte
	out := buffer[:]
	if len(s) > shortText {
		out = make([]byte, len(s))
	}
	switch changed, ascii := l.flip(out, s); {
	case !ascii:
		return l.caser(language.Und).String(s)
	case changed:
		return string(out[:len(s)])
	}
	return s
}

// flip writes s to out eight bytes at a time. Unless s is ASCII, that is nonsense.
func (l *letterCase) flip(out []byte, s string) (changed, ascii bool) {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	fromFirst, pastLast := ones*uint64(0x80-l.first), ones*uint64(0x80-l.first-26)
	letters := func(word uint64) uint64 { return (word + fromFirst) &^ (word + pastLast) & highBits >> 2 }
	var seen, flipped uint64
	if len(s) < 8 {
		for i := range len(s) {
			seen |= uint64(s[i]) << (8 * i)
		}
		flipped = letters(seen)
		binary.LittleEndian.PutUint64(out, seen^flipped)
		return flipped != 0, seen&highBits == 0
	}
	in := unsafe.Slice(unsafe.StringData(s), len(s))
	for next := 0; next < len(in); next += 8 {
		i := min(next, len(in)-8) // the last word overlaps the one before
		word := binary.LittleEndian.Uint64(in[i : i+8])
		flips := letters(word)
		binary.LittleEndian.PutUint64(out[i:i+8], word^flips)
		seen, flipped = seen|word, flipped|flips
	}
	return flipped != 0, seen&highBits == 0
}

// casedText is a toUpper or toLower, taken apart.
type casedText struct {
	*letterCase
	original evaluator
}

// test compares the changed text without allocating it. This is how flows ignore
// case, as only equals has a function for that.
//
//go:noinline
func (t *casedText) test(r relation, arg *operand) evaluator {
	return func(s scope) value {
		v := t.original(s)
		if v.isNull() {
			return boolean(false)
		}
		other := arg.get(s)
		if other.isNull() {
			return boolean(false)
		}
		if len(v.text) <= shortText {
			var buffer [shortText]byte
			if _, ascii := t.flip(buffer[:], v.text); ascii {
				return boolean(r.holds(unsafe.String(&buffer[0], len(v.text)), other.text))
			}
		}
		return boolean(r.holds(t.change(v.text), other.text))
	}
}
