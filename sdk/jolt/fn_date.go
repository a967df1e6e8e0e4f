package jolt

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk/javatime"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

func compileDatePattern(text string) (*javatime.Pattern, error) {
	return javatime.Compile(text, javatime.Strict)
}

func (c call) parseTime(text, pattern, zone value) (t time.Time, ok bool) {
	p, isPattern := c.fromPattern.get(pattern, compileDatePattern)
	z, isZone := c.fromZone.get(zone, javatime.LoadZone)
	if !isPattern || !isZone || text.Kind != jsontree.String {
		return t, false
	}
	t, err := p.Parse(text.Text, z)
	return t, err == nil
}

func (c call) formatTime(t time.Time, pattern, zone value) value {
	p, isPattern := c.toPattern.get(pattern, compileDatePattern)
	z, isZone := c.toZone.get(zone, javatime.LoadZone)
	if isPattern && isZone && javatime.InRange(t) {
		if text, err := p.Format(t, z); err == nil {
			return jsontree.NewString(text)
		}
	}
	return value{}
}

func now(c call, list []value) value {
	if len(list) != 2 {
		return value{}
	}
	return c.formatTime(time.Now(), list[0], list[1])
}

func fromEpochMilli(c call, arguments []value) value {
	list, isList := spread(arguments)
	if !isList && len(list) == 1 {
		list = []value{list[0], jsontree.NewString("yyyy-MM-dd'T'HH:mm:ssX"), jsontree.NewString("UTC")}
	}
	if len(list) == 3 {
		if milliseconds, ok := list[0].Whole(); ok {
			return c.formatTime(time.UnixMilli(milliseconds), list[1], list[2])
		}
	}
	return value{}
}

func toEpochMilli(c call, list []value) value {
	if len(list) == 3 {
		if t, ok := c.parseTime(list[0], list[1], list[2]); ok {
			return jsontree.NewLong(t.UnixMilli())
		}
	}
	return value{}
}

// formatDate takes a date, the patterns to read and write it by, and up to two zones.
func formatDate(c call, list []value) value {
	if len(list) < 3 || len(list) > 5 {
		return value{}
	}
	zones := list[3:]
	if len(zones) == 0 {
		zones = []value{jsontree.NewString("Z")}
	}
	if t, ok := c.parseTime(list[0], list[1], zones[0]); ok {
		return c.formatTime(t, list[2], zones[len(zones)-1])
	}
	return value{}
}

// isoPeriod has the sign, and then the years, months, weeks, days, hours, minutes and seconds.
var isoPeriod = regexp.MustCompile(strings.ReplaceAll(
	`(?i)^([-+]?)P(?:(#)Y)?(?:(#)M)?(?:(#)W)?(?:(#)D)?(?:T(?:(#)H)?(?:(#)M)?(?:(#(?:\.\d{0,9})?)S)?)?$`, "#", `[-+]?\d{1,9}`))

// shiftDate takes a date, its pattern, a period and a zone. All of the period moves the zone's wall clock.
func shiftDate(direction int64) function {
	return func(c call, list []value) value {
		if len(list) != 4 {
			return value{}
		}
		t, ok := c.parseTime(list[0], list[1], list[3])
		parts := isoPeriod.FindStringSubmatch(list[2].Text)
		if !ok || parts == nil || strings.Join(parts[2:], "") == "" {
			return value{}
		}
		amount := func(part int) int64 {
			n, _ := strconv.ParseInt(parts[part], 10, 64) // a part that is left out is 0
			if parts[1] == "-" && part <= 5 {             // Jolt's sign does not reach the time
				n = -n
			}
			return n * direction
		}
		clock, err := time.ParseDuration(cmp.Or(parts[8], "0") + "s")
		if err != nil {
			return value{}
		}
		zone, _ := c.fromZone.get(list[3], javatime.LoadZone)
		wall, err := sameWallClock(t, zone, javatime.UTC())
		if err != nil {
			return value{}
		}
		wall = javatime.AddCalendar(wall, javatime.UTC(), 12*amount(2)+amount(3), 7*amount(4)+amount(5))
		wall = time.Unix(wall.Unix()+3600*amount(6)+60*amount(7), int64(wall.Nanosecond())).Add(time.Duration(direction) * clock)
		if t, err = sameWallClock(wall, javatime.UTC(), zone); err != nil {
			return value{}
		}
		return c.formatTime(t, list[1], list[3])
	}
}

var wallClock = javatime.MustCompile("uuuu-MM-dd HH:mm:ss.SSSSSSSSS", javatime.Strict)

// sameWallClock gives the time at which a clock in one zone shows what one in another did at t.
func sameWallClock(t time.Time, from, to *javatime.Zone) (time.Time, error) {
	shown, err := wallClock.Format(t, from)
	if err != nil {
		return t, err
	}
	return wallClock.Parse(shown, to)
}
