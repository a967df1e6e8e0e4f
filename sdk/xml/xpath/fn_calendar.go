package xpath

import (
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

func ofMoment(t atom.Type, most int, f func(*Context, *call, atom.Moment) Item) builtin {
	return scalar(1, most, func(c *Context, a *call) Item {
		if m, ok := a.typed(c, 0, t).(atom.Moment); ok {
			return f(c, a, m)
		}
		return nil
	})
}

func zoneOf(t time.Time) atom.Duration {
	_, offset := t.Zone()
	return atom.Duration{Type: atom.DayTimeType, Seconds: decimal.NewFromInt(int64(offset))}
}

func calendarFunctions() library {
	all := library{
		"implicit-timezone": scalar(0, 0, func(c *Context, _ *call) Item { return zoneOf(c.began) }),
		"dateTime":          scalar(2, 2, joinDateAndTime),
	}
	for i, unit := range []string{"years", "months", "days", "hours", "minutes", "seconds"} {
		all[unit+"-from-duration"] = scalar(1, 1, func(c *Context, a *call) Item {
			d, ok := a.typed(c, 0, atom.DurationType).(atom.Duration)
			if !ok {
				return nil
			} else if unit == "seconds" {
				return atom.Decimal{Decimal: d.Parts()[i]}
			}
			return atom.Integer(d.Parts()[i])
		})
	}
	for _, t := range []atom.Type{atom.DateTimeType, atom.DateType, atom.TimeType} {
		addMomentFunctions(all, t)
	}
	return all
}

func addMomentFunctions(all library, t atom.Type) {
	name := strings.TrimPrefix(t.String(), "xs:")
	all["current-"+name] = scalar(0, 0, func(c *Context, _ *call) Item {
		return atom.Moment{Type: atom.DateTimeType, Time: c.began.Truncate(time.Microsecond).In(atom.ImplicitZone()), HasZone: true}.As(t)
	})
	all["adjust-"+name+"-to-timezone"] = ofMoment(t, 2, adjustZone)
	all["timezone-from-"+name] = ofMoment(t, 1, func(_ *Context, _ *call, m atom.Moment) Item {
		if !m.HasZone {
			return nil
		}
		return zoneOf(m.Time)
	})
	format := ofMoment(t, 5, func(c *Context, a *call, m atom.Moment) Item {
		if a.requireEnglish(c, 2); a.str(c, 3) != "" && a.str(c, 3) != "AD" || a.str(c, 4) != "" {
			tree.Lack("a calendar or place in %s()", a.name)
		}
		return c.counted(formatMoment(m, a.str(c, 1)))
	})
	format.least = 2
	all["format-"+name] = format
	for i, unit := range []string{"year", "month", "day", "hours", "minutes", "seconds"} {
		letter := "YMDhms"[i]
		if !(atom.Moment{Type: t}).Has(letter) {
			continue
		}
		all[unit+"-from-"+name] = ofMoment(t, 1, func(_ *Context, _ *call, m atom.Moment) Item {
			if letter == 's' {
				return atom.Decimal{Decimal: decimal.New(int64(m.Time.Second())*1e9+int64(m.Time.Nanosecond()), -9)}
			}
			return int64(component(m.Time, "YMDHm"[i]))
		})
	}
}

func (f *call) requireEnglish(c *Context, i int) {
	if language := f.str(c, i); language != "" && !strings.HasPrefix(language, "en") {
		tree.Lack("the language %q in %s()", language, f.name)
	}
}

func adjustZone(c *Context, a *call, m atom.Moment) Item {
	zone := atom.ImplicitZone()
	if a.has(1) {
		d, ok := a.typed(c, 1, atom.DayTimeType).(atom.Duration)
		if !ok {
			return m.WithZone(nil)
		}
		seconds := d.Seconds.IntPart()
		if seconds%60 != 0 || max(seconds, -seconds) > 14*3600 {
			tree.Fail("FODT0003", "%v is not a time zone", d)
		}
		zone = time.FixedZone("", int(seconds))
	}
	if !m.HasZone {
		return m.WithZone(zone)
	}
	m.Time = m.Time.In(zone)
	return m.As(m.Type)
}

func joinDateAndTime(c *Context, a *call) Item {
	day, hasDay := a.typed(c, 0, atom.DateType).(atom.Moment)
	clock, hasClock := a.typed(c, 1, atom.TimeType).(atom.Moment)
	if !hasDay || !hasClock {
		return nil
	}
	if day.HasZone && clock.HasZone && !zoneOf(day.Time).Seconds.Equal(zoneOf(clock.Time).Seconds) {
		tree.Fail("FORG0008", "the date and the time are in different zones")
	} else if clock.HasZone {
		day = day.WithZone(clock.Time.Location())
	}
	day.Type, day.Time = atom.DateTimeType, day.Time.Add(clock.Time.Sub(clock.As(atom.DateType).Time))
	return day
}
