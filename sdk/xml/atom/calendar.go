package atom

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// layout gives the fields of a type's spelling; any other character stands for itself.
func layout(t Type) string {
	return [...]string{"Y-M-DTh:m:s", "Y-M-D", "h:m:s", "Y-M", "Y", "--M-D", "---D", "--M"}[t-DateTimeType]
}

const (
	fieldLetters = "YMDhms"
	maxYear      = 999_999_999
)

// Has reports whether the moment's type has the field Y, M, D, h, m or s.
func (m Moment) Has(field byte) bool { return strings.IndexByte(layout(m.Type), field) >= 0 }

// ImplicitZone is the time zone of values that name none.
func ImplicitZone() *time.Location {
	_, offset := time.Now().Zone()
	return time.FixedZone("", offset)
}

func leadingDigits(text string, most int) (n, size int) {
	for ; size < len(text) && size < most && text[size] >= '0' && text[size] <= '9'; size++ {
		n = n*10 + int(text[size]-'0')
	}
	return n, size
}

// missingFields are those of a leap year, so that --02-29 exists.
func missingFields() [6]int { return [6]int{1972, 1, 1} }

func parseFields(text string, t Type) (fields [6]int, rest string, ok bool) {
	fields = missingFields()
	for _, letter := range []byte(layout(t)) {
		i := strings.IndexByte(fieldLetters, letter)
		size := 1
		switch {
		case i < 0:
			ok = text != "" && text[0] == letter
		case i == 0:
			var negative bool
			text, negative = strings.CutPrefix(text, "-")
			fields[0], size = leadingDigits(text, 9)
			if ok = size == 4 || size > 4 && text[0] != '0'; negative {
				fields[0] = -fields[0]
			}
		default:
			fields[i], size = leadingDigits(text, 2)
			ok = size == 2
		}
		if !ok {
			return fields, "", false
		}
		text = text[size:]
	}
	return fields, text, true
}

func parseMoment(text string, t Type) (Value, bool) {
	f, text, ok := parseFields(text, t)
	m, nanos := Moment{Type: t}, 0
	if fraction, found := strings.CutPrefix(text, "."); found && m.Has('s') {
		text = strings.TrimLeft(fraction, "0123456789")
		nanos, _ = leadingDigits(fraction[:len(fraction)-len(text)]+"000000000", 9)
		ok = ok && len(text) < len(fraction)
	}
	zone, zoneOK := parseZone(text)
	midnight := f[3] == 24 && f[4] == 0 && f[5] == 0 && nanos == 0
	if !ok || !zoneOK || f[1] < 1 || f[1] > 12 || f[2] < 1 || f[2] > daysIn(f[0], f[1]) || f[3] > 23 && !midnight || f[4] > 59 || f[5] > 59 {
		return nil, false
	}
	if midnight && t == TimeType {
		f[3] = 0
	}
	m.Time, m.HasZone = time.Date(f[0], time.Month(f[1]), f[2], f[3], f[4], f[5], nanos, zone), text != ""
	return m, true
}

func daysIn(year, month int) int {
	if month != 2 {
		return 30 + (month+month/8)%2
	}
	return time.Date(year, time.March, 0, 0, 0, 0, 0, time.UTC).Day()
}

func parseZone(text string) (*time.Location, bool) {
	switch {
	case text == "":
		return ImplicitZone(), true
	case text == "Z":
		return time.UTC, true
	case len(text) != 6 || text[0] != '+' && text[0] != '-' || text[3] != ':':
		return nil, false
	}
	hours, a := leadingDigits(text[1:], 2)
	minutes, b := leadingDigits(text[4:], 2)
	offset := hours*60 + minutes
	ok := a+b == 4 && minutes < 60 && offset <= 14*60
	if text[0] == '-' {
		offset = -offset
	}
	return time.FixedZone("", offset*60), ok
}

func (m Moment) fields() [6]int {
	year, month, day := m.Time.Date()
	hour, minute, second := m.Time.Clock()
	return [6]int{year, int(month), day, hour, minute, second}
}

// As gives the moment with only the fields of t.
func (m Moment) As(t Type) Moment {
	f, known, nanos := missingFields(), m.fields(), 0
	m.Type = t
	for i := range f {
		if m.Has(fieldLetters[i]) {
			f[i] = known[i]
		}
	}
	if m.Has('s') {
		nanos = m.Time.Nanosecond()
	}
	m.Time = time.Date(f[0], time.Month(f[1]), f[2], f[3], f[4], f[5], nanos, m.Time.Location())
	return m
}

// WithZone gives the same fields in another zone, or in none if that is nil.
func (m Moment) WithZone(zone *time.Location) Moment {
	if m.HasZone = zone != nil; zone == nil {
		zone = ImplicitZone()
	}
	f := m.fields()
	m.Time = time.Date(f[0], time.Month(f[1]), f[2], f[3], f[4], f[5], m.Time.Nanosecond(), zone)
	return m
}

func (m Moment) String() string {
	var text []byte
	f := m.fields()
	for _, letter := range []byte(layout(m.Type)) {
		switch i := strings.IndexByte(fieldLetters, letter); {
		case i < 0:
			text = append(text, letter)
		case i == 0:
			text = fmt.Appendf(text, "%.4d", f[0])
		default:
			text = append(text, byte('0'+f[i]/10), byte('0'+f[i]%10))
		}
	}
	if m.Has('s') {
		text = m.Time.AppendFormat(text, ".999999999")
	}
	if m.HasZone {
		text = m.Time.AppendFormat(text, "Z07:00")
	}
	return string(text)
}

func (m Moment) add(d Duration) Moment {
	if max(d.Months, -d.Months) > maxYear || d.Seconds.Abs().Cmp(decimal.New(1, 16)) > 0 {
		tree.Fail("FODT0001", "the date is out of range")
	}
	f := m.fields()
	first := time.Date(f[0], time.Month(f[1]+int(d.Months)), 1, 0, 0, 0, 0, time.UTC)
	year, month, whole := first.Year(), first.Month(), d.Seconds.IntPart()
	nanos := d.Seconds.Sub(decimal.NewFromInt(whole)).Shift(9).IntPart()
	m.Time = time.Date(year, month, min(f[2], daysIn(year, int(month))), f[3], f[4], f[5]+int(whole), m.Time.Nanosecond()+int(nanos), m.Time.Location())
	if year := m.Time.Year(); max(year, -year) > maxYear {
		tree.Fail("FODT0001", "the date is out of range")
	}
	return m.As(m.Type)
}

func (m Moment) seconds() decimal.Decimal {
	return decimal.NewFromInt(m.Time.Unix()).Add(decimal.New(int64(m.Time.Nanosecond()), -9))
}

var durationSpelling = regexp.MustCompile(
	`^(-)?P(?:(\d{1,9})Y)?(?:(\d{1,10})M)?(?:(\d{1,18})D)?(?:T(?:(\d{1,18})H)?(?:(\d{1,18})M)?(?:(\d{1,18}(?:\.\d{1,30})?)S)?)?$`)

func parseDuration(text string, t Type) (Value, bool) {
	m := durationSpelling.FindStringSubmatch(text)
	if m == nil || strings.HasSuffix(text, "P") || strings.HasSuffix(text, "T") ||
		t == DayTimeType && m[2]+m[3] != "" || t == YearMonthType && strings.ContainsAny(text, "DT") {
		return nil, false
	}
	part := func(i int, unit int64) decimal.Decimal {
		return decimal.RequireFromString("0" + m[i]).Mul(decimal.NewFromInt(unit))
	}
	d := Duration{t, part(2, 12).Add(part(3, 1)).IntPart(), decimal.Sum(part(4, 86400), part(5, 3600), part(6, 60), part(7, 1))}
	if m[1] != "" {
		d = d.negated()
	}
	return d, true
}

func (d Duration) negated() Duration { return Duration{d.Type, -d.Months, d.Seconds.Neg()} }

// Parts gives the years, months, days, hours, minutes and seconds, each with the duration's sign.
func (d Duration) Parts() [6]decimal.Decimal {
	days, rest := d.Seconds.QuoRem(decimal.NewFromInt(86400), 0)
	hours, rest := rest.QuoRem(decimal.NewFromInt(3600), 0)
	minutes, rest := rest.QuoRem(decimal.NewFromInt(60), 0)
	return [6]decimal.Decimal{decimal.NewFromInt(d.Months / 12), decimal.NewFromInt(d.Months % 12), days, hours, minutes, rest}
}

func (d Duration) String() string {
	if d.Months < 0 || d.Seconds.Sign() < 0 {
		return "-" + d.negated().String()
	}
	text := "P"
	for i, part := range d.Parts() {
		if i == 3 {
			text += "T"
		}
		if !part.IsZero() {
			text += part.String() + "YMDHMS"[i:i+1]
		}
	}
	if text != "PT" {
		return strings.TrimSuffix(text, "T")
	} else if d.Type == YearMonthType {
		return "P0M"
	}
	return "PT0S"
}
