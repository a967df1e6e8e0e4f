package expr

import (
	"math/bits"
	"regexp"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javatime"
)

const dateTextPattern = "EEE MMM dd HH:mm:ss zzz y"

// dateText prints a date as java.util.Date does.
var dateText = javatime.MustCompile(dateTextPattern, javatime.Simple)

// impliedDates are the spellings that pass for a date without toDate.
var impliedDates = []struct {
	shape    *regexp.Regexp
	patterns map[sdk.Dialect]*javatime.Pattern
}{
	{regexp.MustCompile(`^([a-zA-Z]{3} ){2}\d\d \d\d:\d\d:\d\d .* \d{4}$`), inBothDialects(dateTextPattern)},
	{regexp.MustCompile(`^\d{4}/\d\d/\d\d \d\d:\d\d:\d\d$`), inBothDialects("yyyy/MM/dd HH:mm:ss")},
	{regexp.MustCompile(`^\d{4}/\d\d/\d\d \d\d:\d\d:\d\d\.\d{3}$`), inBothDialects("yyyy/MM/dd HH:mm:ss.SSS")},
}

func inBothDialects(pattern string) map[sdk.Dialect]*javatime.Pattern {
	return map[sdk.Dialect]*javatime.Pattern{
		sdk.NiFi1: javatime.MustCompile(pattern, javatime.Simple),
		sdk.NiFi2: javatime.MustCompile(pattern, javatime.Lenient),
	}
}

func (at *site) toDate(dialect sdk.Dialect) func(value) value {
	return func(v value) value {
		if v.kind == kindInstant {
			return value{} // as in NiFi
		}
		if v.kind != kindText || allDigits(trim(v.text)) {
			return date(at.toWhole(v).bits)
		}
		for _, form := range impliedDates {
			if form.shape.MatchString(trim(v.text)) {
				t, err := form.patterns[dialect].Parse(trim(v.text), javatime.LocalZone())
				at.check(err)
				return at.dateOf(t)
			}
		}
		at.fail("%.80q is not a date; read it with toDate and a pattern", v.text)
		return value{}
	}
}

func (at *site) toInstant(v value) value {
	if v.kind == kindDate {
		return value{} // as in NiFi
	}
	if v.kind != kindText || allDigits(trim(v.text)) {
		return instant(time.UnixMilli(at.toWhole(v).bits))
	}
	t, err := javatime.ParseTimestamp(trim(v.text))
	at.check(err)
	return instant(t)
}

func (at *site) dateOf(t time.Time) value { return date(at.sinceEpoch(t, time.Millisecond)) }

// sinceEpoch counts whole units, rounding down.
func (at *site) sinceEpoch(t time.Time, unit time.Duration) int64 {
	seconds, perSecond, units := t.Unix(), int64(time.Second/unit), int64(t.Nanosecond())/int64(unit)
	high, low := bits.Mul64(uint64(seconds), uint64(perSecond))
	low, carry := bits.Add64(low, uint64(units), 0)
	if int64(high+carry)+seconds>>63*perSecond != int64(low)>>63 {
		at.fail("the time is too far from 1970 to count in 64 bits")
	}
	return int64(low)
}
