package javatime

import (
	"fmt"
	"strings"
	"time"
)

var (
	isoDateTime = MustCompile("uuuu-MM-dd'T'HH:mm", Strict)
	isoSeconds  = MustCompile(":ss", Strict)
	rfc1123     = MustCompile("[EEE, ]d MMM uuuu HH:mm[:ss] ", Lenient)
	isoInstant  = MustCompile("uuuu-MM-dd'T'HH:mm:ss", Strict)
)

// ParseTimestamp reads ISO 8601 with an offset, or RFC 1123 as mail and HTTP use it.
func ParseTimestamp(text string) (time.Time, error) {
	for _, read := range []func(*reader) bool{(*reader).readISO, (*reader).readRFC1123} {
		// Both forms ignore case, and their letters are all ASCII.
		r := reader{text: strings.ToUpper(text)}
		if read(&r) && r.rest() == "" {
			if t, err := r.resolve(true); err == nil {
				return t, nil
			}
		}
	}
	return time.Time{}, fmt.Errorf("%.80q is neither an ISO 8601 time with an offset nor an RFC 1123 time", text)
}

func (r *reader) readISO() bool {
	if !r.readAll(isoDateTime.elements) {
		return false
	}
	if r.startsWith(":") && !r.readAll(isoSeconds.elements) {
		return false
	}
	if r.has(second) && r.accept(".") {
		count := r.countDigits(9)
		r.put(nano, r.takeDigits(count)*powerOfTen(9-count))
	}
	if v := &r.values; v[hour] == 23 && v[minute] == 59 && v[second] == 60 { // a leap second
		v[second] = 59
	}
	r.lenient = true
	offset := isoOffset(5, "Z")
	return r.readOffset(&offset)
}

func (r *reader) readRFC1123() bool {
	r.lenient = true
	offset := isoOffset(2, "GMT")
	return r.readAll(rfc1123.elements) && r.readOffset(&offset)
}

// FormatInstant is Instant.toString: ISO 8601 in UTC, with 0, 3, 6 or 9 decimals.
func FormatInstant(t time.Time) string {
	out, _ := isoInstant.AppendFormat(nil, t, UTC())
	if t.Nanosecond() != 0 {
		out = appendDigits(append(out, '.'), int64(t.Nanosecond()), 9)
		for string(out[len(out)-3:]) == "000" {
			out = out[:len(out)-3]
		}
	}
	return string(append(out, 'Z'))
}
