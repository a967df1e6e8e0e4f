package javatime

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

// Parse reads text as NiFi's toDate does. Fields that the pattern lacks are those
// of 1 January 1970 at midnight, and zone applies unless the text has its own.
func (p *Pattern) Parse(text string, zone *Zone) (time.Time, error) {
	return p.parse(text, zone, false)
}

// ParseInstant is [Pattern.Parse], but with a DateTimeFormatter the text must give
// a whole date and a time of day.
func (p *Pattern) ParseInstant(text string, zone *Zone) (time.Time, error) {
	return p.parse(text, zone, true)
}

func (p *Pattern) parse(text string, zone *Zone, complete bool) (t time.Time, err error) {
	r := reader{text: text, lenient: p.flavor != Strict, zone: zone}
	if p.flavor == Simple {
		t, err = r.parseSimple(p.elements)
	} else if err = r.readWhole(p.elements); err == nil {
		t, err = r.resolve(complete)
	}
	if err != nil {
		return t, fmt.Errorf("cannot read %.80q as a date: %w", text, err)
	}
	return t, nil
}

// reader holds the progress of a parse, and what it has found.
type reader struct {
	text     string
	position int
	lenient  bool

	values  [fieldCount]int64
	present uint32
	zone    *Zone
	// standardTime is set by a name such as EST, which tells a repeated hour apart.
	standardTime bool
}

func (r *reader) has(f field) bool { return r.present&(1<<f) != 0 }
func (r *reader) rest() string     { return r.text[r.position:] }

func (r *reader) put(f field, v int64) {
	r.values[f] = v
	r.present |= 1 << f
}

// set refuses a second, different value.
func (r *reader) set(f field, v int64) bool {
	if r.has(f) && r.values[f] != v {
		return false
	}
	r.put(f, v)
	return true
}

func (r *reader) valueOr(f field, fallback int64) int64 {
	if r.has(f) {
		return r.values[f]
	}
	return fallback
}

func (r *reader) mismatch() error {
	if r.position >= len(r.text) {
		return errors.New("it ends before the pattern does")
	}
	return fmt.Errorf("it does not fit the pattern at character %d", utf8.RuneCountInString(r.text[:r.position])+1)
}

func (r *reader) readWhole(elements []element) error {
	if !r.readAll(elements) || r.position < len(r.text) {
		return r.mismatch()
	}
	return nil
}

func (r *reader) readAll(elements []element) bool {
	for i := range elements {
		e, start := &elements[i], r.position
		if len(e.text) == 1 && e.kind == literalElement && start < len(r.text) && r.text[start] == e.text[0] {
			r.position++ // half of most patterns is separators
		} else if !r.read(e) {
			r.position = start
			return false
		}
	}
	return true
}

func (r *reader) read(e *element) bool {
	switch e.kind {
	case literalElement:
		return r.accept(e.text)
	case numberElement, twoDigitYearElement:
		return r.readNumber(e)
	case fractionElement:
		return r.readFraction(e)
	case textElement:
		return r.readName(e)
	case offsetElement:
		return r.readOffset(e)
	case gmtOffsetElement:
		return r.readGMT(e.style)
	case optionalElement:
		if saved := *r; !r.readAll(e.children) {
			*r = saved
		}
		return true
	case paddedElement:
		return r.readPadded(e)
	default:
		return r.readZone(e)
	}
}

func (r *reader) startsWith(s string) bool {
	rest := r.rest()
	if len(s) == 1 && rest != "" && rest[0] == s[0] {
		return true
	}
	return len(rest) >= len(s) && (rest[:len(s)] == s || r.lenient && canFold(s) && strings.EqualFold(rest[:len(s)], s))
}

// canFold keeps the bytes of a wide character, which a pattern holds one by
// one, from all folding to U+FFFD.
func canFold(s string) bool { return len(s) > 1 || s != "" && isLetter(s[0]) }

func (r *reader) accept(s string) bool {
	found := r.startsWith(s)
	if found {
		r.position += len(s)
	}
	return found
}

// countDigits counts those that come next, up to limit.
func (r *reader) countDigits(limit int) int {
	rest, n := r.rest(), 0
	for n < limit && n < len(rest) && isDigit(rest[n]) {
		n++
	}
	return n
}

// peekDigits is countDigits that also gives their value, which may have overflowed.
func (r *reader) peekDigits(limit int) (n int64, count int) {
	for i := r.position; count < limit && i < len(r.text) && isDigit(r.text[i]); i++ {
		n, count = n*10+int64(r.text[i]-'0'), count+1
	}
	return n, count
}

func (r *reader) takeDigits(count int) (n int64) {
	for _, c := range []byte(r.rest()[:count]) {
		n = n*10 + int64(c-'0')
	}
	r.position += count
	return n
}

func (r *reader) acceptSign() (sign byte) {
	if i := r.position; i < len(r.text) && (r.text[i] == '+' || r.text[i] == '-') {
		r.position++
		return r.text[i]
	}
	return 0
}

func (e *element) allowsSign(sign byte, lenient bool) bool {
	switch e.sign {
	case signedIfNegative:
		return sign == '-' || lenient
	case signedIfWide:
		return true
	default:
		return lenient && e.min != e.max
	}
}

func (r *reader) readNumber(e *element) bool {
	sign := r.acceptSign()
	if sign != 0 && !e.allowsSign(sign, r.lenient) {
		return false
	}
	least, most := e.min, e.max
	if r.lenient && (!e.fixed || e.kind == twoDigitYearElement) {
		least, most = 1, 9
	}
	n, available := r.peekDigits(most + e.reserved)
	if available < least {
		return false
	}
	count := min(max(least, available-e.reserved), maxDigits-1)
	if count < available {
		n, _ = r.peekDigits(count)
	}
	r.position += count
	switch {
	case sign == '-' && n == 0 && !r.lenient:
		return false
	case sign == '-':
		n = -n
	case e.sign == signedIfWide && !r.lenient && (sign == '+') != (count > e.min):
		return false
	case e.kind == twoDigitYearElement && count == 2:
		n += 2000
	}
	return r.set(e.field, n)
}

func (r *reader) readFraction(e *element) bool {
	least, most := e.min, e.max
	if r.lenient {
		least, most = 0, 9
	}
	count := r.countDigits(most)
	if count < least {
		return false
	}
	return r.rest() == "" || r.set(nano, r.takeDigits(count)*powerOfTen(9-count))
}

// longestName finds the value whose name, in one of the styles, comes next.
func (r *reader) longestName(f field, styles [][]string) (v int64, size int) {
	for _, style := range styles {
		for i, name := range style {
			if len(name) >= size && r.startsWith(name) {
				v, size = fields[f].min+int64(i), len(name)
			}
		}
	}
	return v, size
}

func (r *reader) readName(e *element) bool {
	styles := names[e.field][:]
	if !r.lenient {
		styles = styles[e.style : e.style+1]
	}
	v, size := r.longestName(e.field, styles)
	if size == 0 {
		digits := oneOrTwoDigits(e.field, 1)
		return r.lenient && r.readNumber(&digits)
	}
	r.position += size
	return r.set(e.field, v)
}

func (r *reader) readPadded(e *element) bool {
	whole, end := r.text, r.position+e.min
	if end > len(whole) && !r.lenient {
		return false
	}
	r.text = whole[:min(end, len(whole))]
	r.position = len(r.text) - len(strings.TrimLeft(r.rest(), " "))
	ok := r.readAll(e.children) && (r.lenient || r.position == end)
	r.text = whole
	return ok
}
