package javatime

import (
	"fmt"
	"strconv"
	"time"
)

// Format prints t as a clock in zone shows it. It fails only when a value is
// wider than the pattern's padding.
func (p *Pattern) Format(t time.Time, zone *Zone) (string, error) {
	var buffer [64]byte
	out, err := p.AppendFormat(buffer[:0], t, zone)
	return string(out), err
}

// AppendFormat is [Pattern.Format] into a buffer.
func (p *Pattern) AppendFormat(out []byte, t time.Time, zone *Zone) ([]byte, error) {
	if p.flavor == Simple {
		zone = zone.legacyAt(t.Unix())
	}
	var f formatter // filled in place, since copying it in shows in profiles
	f.time, f.zone, f.offset = t, zone, zone.offsetAt(t.Unix())
	f.set(p.flavor.calendar(), t.Unix()+f.offset, int64(t.Nanosecond()))
	return f.appendAll(out, p.elements)
}

type formatter struct {
	moment
	time   time.Time
	zone   *Zone
	offset int64
}

func (f *formatter) appendAll(out []byte, elements []element) ([]byte, error) {
	for i := range elements {
		switch e := &elements[i]; e.kind {
		case literalElement:
			if len(e.text) == 1 {
				out = append(out, e.text[0])
			} else {
				out = append(out, e.text...)
			}
		case numberElement:
			out = appendNumber(out, f.get(e.field), e)
		case optionalElement, paddedElement:
			start := len(out)
			var err error
			if out, err = f.appendAll(out, e.children); err != nil {
				return nil, err
			}
			if e.kind == paddedElement && len(out)-start > e.min {
				return nil, fmt.Errorf("a value is wider than its padding of %d", e.min)
			}
			for len(out)-start < e.min {
				out = append(out, 0)
				copy(out[start+1:], out[start:])
				out[start] = ' '
			}
		default:
			out = f.appendOther(out, e)
		}
	}
	return out, nil
}

func (f *formatter) appendOther(out []byte, e *element) []byte {
	switch e.kind {
	case twoDigitYearElement:
		y := f.get(e.field)
		return appendDigits(out, max(y, -y)%100, 2)
	case fractionElement:
		return appendDigits(out, f.nano, 9)[:len(out)+e.min]
	case textElement:
		return append(out, names[e.field][e.style][f.get(e.field)-fields[e.field].min]...)
	case offsetElement:
		if f.offset/60 == 0 && (f.offset == 0 || e.max < 3) {
			return append(out, e.text...)
		}
		return appendOffset(out, f.offset, e.min, e.max, e.colons)
	case gmtOffsetElement:
		return appendGMT(out, f.offset, e.style)
	case zoneNameElement:
		return f.zone.appendName(out, e, f.time)
	default:
		return append(out, f.zone.id...)
	}
}

func appendNumber(out []byte, n int64, e *element) []byte {
	if n < 0 {
		return appendDigits(append(out, '-'), -n, e.min)
	}
	if e.sign == signedIfWide && e.min < maxDigits && n >= powerOfTen(e.min) {
		out = append(out, '+')
	}
	return appendDigits(out, n, e.min)
}

func powerOfTen(exponent int) int64 {
	n := int64(1)
	for range exponent {
		n *= 10
	}
	return n
}

func appendDigits(out []byte, n int64, width int) []byte {
	switch u := uint64(n); {
	case width == 2 && u < 100:
		return append(out, '0'+byte(u/10), '0'+byte(u%10))
	case width == 4 && u < 10000:
		return append(out, '0'+byte(u/1000), '0'+byte(u/100%10), '0'+byte(u/10%10), '0'+byte(u%10))
	}
	var buffer [maxDigits]byte
	digits := strconv.AppendInt(buffer[:0], n, 10)
	for range width - len(digits) {
		out = append(out, '0')
	}
	return append(out, digits...)
}

// appendOffset prints at least and at most so many of hours, minutes and seconds.
func appendOffset(out []byte, offset int64, least, most int, colons bool) []byte {
	sign := byte('+')
	if offset < 0 {
		sign, offset = '-', -offset
	}
	parts := [3]int64{offset / 3600, offset / 60 % 60, offset % 60}
	for most > least && parts[most-1] == 0 {
		most--
	}
	out = append(out, sign)
	for i, part := range parts[:most] {
		if i > 0 && colons {
			out = append(out, ':')
		}
		out = appendDigits(out, part, 2)
	}
	return out
}

func appendGMT(out []byte, offset int64, style textStyle) []byte {
	if out = append(out, "GMT"...); offset == 0 {
		return out
	}
	tens := len(out) + 1
	out = appendOffset(out, offset, 1+int(style), 3, true)
	if style == short && out[tens] == '0' {
		return append(out[:tens], out[tens+1:]...)
	}
	return out
}
