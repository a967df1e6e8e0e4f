package expr

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javatime"
)

func dateFunctions() family {
	patternAndZone := []kind{kindText, kindText}
	return family{
		"format":        {subject: kindDate, args: patternAndZone, optional: 1, result: kindText, build: formatDate},
		"formatInstant": {subject: kindInstant, args: patternAndZone, result: kindText, build: formatInstant},
		"toDate":        {subject: kindAny, args: patternAndZone, optional: 2, result: kindDate, build: toDate},
		"toInstant":     {subject: kindAny, args: patternAndZone, optional: 2, result: kindInstant, build: toInstant},
		"toMicros":      epochCount(time.Microsecond),
		"toNanos":       epochCount(time.Nanosecond),
		"isValidDate": {
			subject: kindText, args: patternAndZone, optional: 1, result: kindBoolean, build: isValidDate, sinceNiFi2: true,
		},
		"isValidInstant": test(func(_ *call, v value) bool {
			_, err := javatime.ParseTimestamp(trim(v.text))
			return err == nil
		}).addedInNiFi2(),
	}
}

// layout is a call's pattern and optional zone.
type layout struct {
	pattern *prepared[*javatime.Pattern]
	zone    *prepared[*javatime.Zone]
}

func (c *call) layout(flavor javatime.Flavor, checked bool) layout {
	compilePattern := func(s string) (*javatime.Pattern, error) { return javatime.Compile(s, flavor) }
	loadZone := javatime.LoadZone
	if flavor == javatime.Simple {
		loadZone = func(id string) (*javatime.Zone, error) { return javatime.LegacyZone(id), nil }
	}
	preparePattern, prepareZone := prepare[*javatime.Pattern], prepare[*javatime.Zone]
	if checked && c.args[0].isConstant {
		preparePattern, prepareZone = prepareChecked, prepareChecked
	}
	l := layout{pattern: preparePattern(c, c.args[0], compilePattern)}
	if len(c.args) == 2 {
		l.zone = prepareZone(c, c.args[1], loadZone)
	}
	return l
}

// dateLayout is where the dialects part: NiFi 1 has SimpleDateFormat, and checks
// nothing before it runs.
func (c *call) dateLayout(inNiFi2 javatime.Flavor) layout {
	if c.program.dialect == sdk.NiFi1 {
		return c.layout(javatime.Simple, false)
	}
	return c.layout(inNiFi2, true)
}

func zoneOrLocal(zone *prepared[*javatime.Zone], s scope) *javatime.Zone {
	if zone != nil {
		if found, present := zone.optional(s); present {
			return found
		}
	}
	return javatime.LocalZone()
}

func formatDate(c *call) evaluator {
	l := c.dateLayout(javatime.Strict)
	format := func(s scope, v value) value {
		formatted, err := l.pattern.required(s).Format(v.time(), zoneOrLocal(l.zone, s))
		c.check(err)
		return text(formatted)
	}
	if !c.subject.isClock || slices.ContainsFunc(c.args, func(arg node) bool { return !arg.isConstant }) {
		return c.unlessNull(value{}, format)
	}
	// A busy flow stamps many FlowFiles in one millisecond.
	var latest atomic.Pointer[value]
	return func(s scope) value {
		now, last := c.subject.eval(s), latest.Load()
		if last == nil || last.bits != now.bits {
			last = &value{text: format(s, now).text, bits: now.bits}
			latest.Store(last)
		}
		return text(last.text)
	}
}

func formatInstant(c *call) evaluator {
	l := c.layout(javatime.Strict, false)
	return c.unlessNull(value{}, func(s scope, v value) value {
		formatted, err := l.pattern.required(s).Format(v.time(), l.zone.required(s))
		c.check(err)
		return text(formatted)
	})
}

// parsesText tells whether the call reads a text by a pattern. Otherwise its
// subject is a count of milliseconds, and any pattern is ignored.
func (c *call) parsesText() bool {
	if len(c.args) > 0 && c.subject.kind == kindText {
		c.subject = c.subject.as(kindText, c.site, c.program.dialect)
		return true
	}
	c.subject = c.subject.as(kindWhole, c.site, c.program.dialect)
	return false
}

func toDate(c *call) evaluator {
	if !c.parsesText() {
		return c.unlessNull(value{}, func(_ scope, v value) value { return date(v.bits) })
	}
	l := c.dateLayout(javatime.Lenient)
	return c.unlessNull(value{}, func(s scope, v value) value {
		pattern, present := l.pattern.optional(s)
		if !present {
			return value{}
		}
		t, err := pattern.Parse(v.text, zoneOrLocal(l.zone, s))
		c.check(err)
		return c.dateOf(t)
	})
}

func toInstant(c *call) evaluator {
	if len(c.args) == 1 {
		c.fail("takes a pattern and a time zone, or neither")
	}
	if !c.parsesText() {
		return c.unlessNull(value{}, func(_ scope, v value) value { return instant(time.UnixMilli(v.bits)) })
	}
	l := c.layout(javatime.Strict, false)
	return c.unlessNull(value{}, func(s scope, v value) value {
		pattern, present := l.pattern.optional(s)
		if !present {
			return value{}
		}
		t, err := pattern.ParseInstant(v.text, l.zone.required(s))
		c.check(err)
		return instant(t)
	})
}

func epochCount(unit time.Duration) function {
	return function{subject: kindAny, result: kindNumber, build: func(c *call) evaluator {
		if c.subject.kind != kindInstant {
			c.fail("needs an instant, not %v; use toInstant first", c.subject.kind)
		}
		return c.unlessNull(value{}, func(_ scope, v value) value {
			n := c.sinceEpoch(v.time(), unit)
			if n < 0 && int64(v.nanos)%int64(unit) != 0 {
				n++ // these round toward 1970
			}
			return whole(n)
		})
	}}
}

func isValidDate(c *call) evaluator {
	l := c.layout(javatime.Lenient, true)
	return c.unlessNull(boolean(false), func(s scope, v value) value {
		pattern, present, err := l.pattern.try(s)
		var zone *javatime.Zone
		if err == nil && l.zone != nil {
			zone, _, err = l.zone.try(s)
		}
		return boolean(present && err == nil && pattern.IsValid(trim(v.text), zone))
	})
}
