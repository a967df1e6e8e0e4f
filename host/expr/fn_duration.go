package expr

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk/javatime"
)

func durationFunctions() family {
	return family{
		"plusDuration":         shiftDate(1),
		"minusDuration":        shiftDate(-1),
		"plusInstantDuration":  shiftInstant(1),
		"minusInstantDuration": shiftInstant(-1),
	}
}

// amount is a step on the calendar or on the clock.
type amount struct{ months, days, seconds, nanos int64 }

var (
	amountText = regexp.MustCompile(`^[\s\v]*(\d+)[\s\v]+([a-zA-Z]+)[\s\v]*$`)
	timeUnits  = map[string]amount{
		"nanosecond": {nanos: 1}, "second": {seconds: 1}, "minute": {seconds: 60}, "hour": {seconds: 3600},
		"day": {days: 1}, "week": {days: 7}, "month": {months: 1}, "year": {months: 12},
	}
)

// Caps that leave any date out of range, yet keep the arithmetic from overflowing.
const (
	maxCalendarCount = 1 << 40
	maxClockSeconds  = 1 << 60
)

func parseAmount(s string) (amount, error) {
	if m := amountText.FindStringSubmatch(s); m != nil {
		n, err := strconv.ParseInt(m[1], 10, 64)
		if unit, known := timeUnits[strings.TrimSuffix(strings.ToLower(m[2]), "s")]; known && err == nil {
			return amount{
				months: min(n, maxCalendarCount>>4) * unit.months, days: min(n, maxCalendarCount) * unit.days,
				seconds: min(n, maxClockSeconds/max(unit.seconds, 1)) * unit.seconds, nanos: n * unit.nanos,
			}, nil
		}
	}
	return amount{}, errors.New("expected a whole number, a space, and one of nanoseconds, seconds, minutes, hours, days, weeks, months or years")
}

func (c *call) shift(t time.Time, by amount, sign int64, zone *javatime.Zone) time.Time {
	t = javatime.AddCalendar(t, zone, sign*by.months, sign*by.days)
	t = time.Unix(t.Unix()+sign*by.seconds, int64(t.Nanosecond())).Add(time.Duration(sign * by.nanos))
	if !javatime.InRange(t) {
		c.fail("the result is out of the range of dates")
	}
	return t
}

func shiftDate(sign int64) function {
	return function{subject: kindDate, args: []kind{kindText, kindText}, optional: 1, result: kindDate, build: func(c *call) evaluator {
		by := prepareChecked(c, c.args[0], parseAmount)
		var zone *prepared[*javatime.Zone]
		if len(c.args) == 2 {
			zone = prepareChecked(c, c.args[1], javatime.LoadZone)
		}
		return c.unlessNull(value{}, func(s scope, v value) value {
			return c.dateOf(c.shift(v.time(), by.required(s), sign, zoneOrLocal(zone, s)))
		})
	}}.addedInNiFi2()
}

func shiftInstant(sign int64) function {
	return function{subject: kindInstant, args: []kind{kindText}, result: kindInstant, build: func(c *call) evaluator {
		by := prepareChecked(c, c.args[0], parseAmount)
		return c.unlessNull(value{}, func(s scope, v value) value {
			return instant(c.shift(v.time(), by.required(s), sign, javatime.UTC()))
		})
	}}.addedInNiFi2()
}
