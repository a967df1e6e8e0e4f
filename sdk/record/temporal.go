package record

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javatime"
)

// TimeFormats has the patterns of timestamps, dates and times, in the machine's
// zone. A kind without one is read and written in Unix milliseconds.
type TimeFormats struct {
	patterns [Time - Timestamp + 1]*timePattern
	dialect  sdk.Dialect
	zone     *javatime.Zone
}

type timePattern struct {
	*javatime.Pattern
	text string
	// check refuses days that do not exist and text left over, which parsing forgives.
	check *javatime.Pattern
}

// NewTimeFormats gives formats with no patterns yet.
func NewTimeFormats(dialect sdk.Dialect) *TimeFormats {
	return &TimeFormats{dialect: dialect, zone: javatime.LocalZone()}
}

// Set gives a temporal kind its Java pattern.
func (f *TimeFormats) Set(kind Kind, pattern string) error {
	flavor := javatime.Strict
	if f.dialect == sdk.NiFi1 {
		flavor = javatime.Simple
	}
	compiled, err := javatime.Compile(pattern, flavor)
	if err != nil {
		return err
	}
	p := &timePattern{Pattern: compiled, text: pattern, check: compiled}
	if lenient, err := javatime.Compile(pattern, javatime.Lenient); err == nil && flavor == javatime.Simple {
		p.check = lenient
	}
	f.patterns[kind-Timestamp] = p
	return nil
}

// Append adds a temporal value in its pattern, and any other as [Value.AppendText] does.
func (f *TimeFormats) Append(dst []byte, v Value) ([]byte, error) {
	if !v.Kind.IsTemporal() || f.patterns[v.Kind-Timestamp] == nil {
		return v.AppendText(dst), nil
	}
	return f.patterns[v.Kind-Timestamp].AppendFormat(dst, v.Time(), f.zone)
}

// kindOf gives the first kind whose pattern the text follows exactly, or String.
func (f *TimeFormats) kindOf(text string) Kind {
	for i, p := range f.patterns {
		if p != nil && p.check.IsValid(text, nil) {
			if _, err := f.parse(Timestamp+Kind(i), text); err == nil {
				return Timestamp + Kind(i)
			}
		}
	}
	return String
}

func (f *TimeFormats) parse(kind Kind, text string) (time.Time, error) {
	return f.patterns[kind-Timestamp].Parse(text, f.zone)
}

func (f *TimeFormats) convert(v Value, kind Kind) (Value, error) {
	if v.Kind == String {
		text, p := Trim(v.text()), f.patterns[kind-Timestamp]
		if text == "" {
			return NullValue(), nil
		}
		if p != nil {
			if t, err := f.parse(kind, text); err == nil {
				return f.narrow(kind, t), nil
			}
		}
		number, ok := ParseNumber(text)
		guesses := kind == Timestamp && f.dialect == sdk.NiFi2
		if !ok || !guesses && (p != nil || number.Kind > Long) {
			return v, f.misfit(kind, text)
		}
		v = number
	}
	switch {
	case v.Kind.IsTemporal():
		return f.narrow(kind, v.Time()), nil
	case !v.Kind.IsNumber():
		return v, errMismatch
	case kind == Timestamp && f.dialect == sdk.NiFi2:
		return timestampOf(v)
	}
	millis, err := toInteger(v, Long)
	return f.narrow(kind, time.UnixMilli(millis.bits)), err
}

func (f *TimeFormats) misfit(kind Kind, text string) error {
	setting := strings.ToUpper(kind.String()[:1]) + kind.String()[1:] + " Format"
	if p := f.patterns[kind-Timestamp]; p != nil {
		return fmt.Errorf("%s does not follow the %s %s", Excerpt(text), setting, p.text)
	}
	return fmt.Errorf("%s is not a %s in Unix milliseconds; set the %s", Excerpt(text), kind, setting)
}

// timestampOf guesses a number's unit as NiFi 2 does: seconds if it has a
// fraction and otherwise milliseconds, or the next smaller past the year 10000.
func timestampOf(v Value) (Value, error) {
	const year10000 = 253_402_300_800
	whole, err := toInteger(v, Long)
	t := time.UnixMilli(whole.bits)
	if v.Kind >= Float {
		number, _ := toFloat(v, Double)
		fraction, unit := number.Float()-float64(whole.bits), 1e3
		if whole.bits <= year10000 {
			t, unit = time.Unix(whole.bits, 0), 1e6
		}
		t = t.Add(time.Duration(math.Round(fraction*unit)) * time.Microsecond)
	} else if whole.bits > year10000*1000 {
		t = time.UnixMicro(whole.bits)
	}
	return TimeValue(Timestamp, t), err
}

// narrow drops the part of an instant that a Date or Time lacks. NiFi 1 keeps a Time's date.
func (f *TimeFormats) narrow(kind Kind, t time.Time) Value {
	switch t = t.Local(); {
	case kind == Date:
		year, month, day := t.Date()
		if t = time.Date(year, month, day, 0, 0, 0, 0, time.Local); t.Day() != day {
			_, t = t.ZoneBounds() // the clocks skipped midnight
		}
	case kind == Time && f.dialect == sdk.NiFi2:
		hour, minute, second := t.Clock()
		t = time.Date(1970, 1, 1, hour, minute, second, t.Nanosecond(), time.Local)
	}
	return TimeValue(kind, t)
}
