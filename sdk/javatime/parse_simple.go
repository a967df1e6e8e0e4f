package javatime

import (
	"strings"
	"time"
)

// parseSimple reads as a lenient SimpleDateFormat does.
func (r *reader) parseSimple(elements []element) (time.Time, error) {
	var order [fieldCount]int // where fields compete, the last one read wins
	twoDigitYear := false
	for i := range elements {
		e, start := &elements[i], r.position
		if !r.readSimple(e, &twoDigitYear) {
			r.position = start
			return time.Time{}, r.mismatch()
		}
		if e.isNumeric() || e.kind == textElement {
			order[e.field] = i + 1
		}
	}
	if r.position == 0 {
		return time.Time{}, r.mismatch()
	}
	if !twoDigitYear {
		return r.resolveSimple(&order), nil
	}
	// Two digits name a year from 80 years ago to 20 years ahead.
	earliest := time.Now().AddDate(-80, 0, 0)
	for century := int64(earliest.Year() / 100 * 100); ; century = 100 {
		r.values[yearOfEra] += century
		r.values[weekYear] += century
		if t := r.resolveSimple(&order); century == 100 || !t.Before(earliest) {
			return t, nil
		}
	}
}

func (r *reader) readSimple(e *element, twoDigitYear *bool) bool {
	if e.kind == literalElement {
		return strings.HasPrefix(r.rest(), e.text) && r.accept(e.text)
	}
	start := r.position
	r.position = len(r.text) - len(strings.TrimLeft(r.rest(), " \t"))
	if e.kind == textElement {
		v, size := r.longestName(e.field, names[e.field][:narrow])
		r.position += size
		r.put(e.field, v)
		return size > 0
	}
	if !e.isNumeric() {
		return r.readSimpleZone(e)
	}
	negative := r.accept("-")
	limit := maxDigits - 1
	if e.fixed {
		if limit = min(start+e.min-r.position, limit); start+e.min > len(r.text) {
			return false
		}
	}
	count := r.countDigits(limit)
	n := int64(int32(r.takeDigits(count)))
	if negative {
		n = -n
	}
	if e.field == yearOfEra || e.field == weekYear {
		*twoDigitYear = e.min <= 2 && count == 2 && !negative
	}
	r.put(e.field, n)
	return count > 0
}

func (r *reader) resolveSimple(order *[fieldCount]int) time.Time {
	v := r.values
	if v[clockHour] == 24 {
		v[clockHour] = 0
	}
	if v[halfDayClockHour] == 12 {
		v[halfDayClockHour] = 0
	}
	later := func(a, b field) field {
		if order[b] > order[a] {
			return b
		}
		return a
	}
	ofDay, ofHalf := later(hour, clockHour), later(halfDayHour, halfDayClockHour)
	hours := v[ofDay]
	if !r.has(ofDay) || r.hasAll(1<<ofHalf|1<<halfDay) && max(order[ofHalf], order[halfDay]) > order[ofDay] {
		hours = v[halfDay]*12 + v[ofHalf]
	}
	wall := r.simpleDate(order)*secondsPerDay + hours*3600 + v[minute]*60 + v[second] + floorDiv(v[milli], 1000)
	r.zone = r.zone.legacyAt(wall)
	return r.at(wall, floorMod(v[milli], 1000)*1e6, true)
}

func (r *reader) simpleDate(order *[fieldCount]int) int64 {
	v := &r.values
	daysFromSunday := floorMod(v[weekday], 7)
	inWeek := func(first, week int64) int64 { return sundayOf(first) + (week-1)*7 + daysFromSunday }
	if order[weekYear] > order[yearOfEra] {
		return inWeek(hybrid.epochDay(v[weekYear], 1, 1), r.valueOr(weekOfYear, 1))
	}
	y, m := r.valueOr(yearOfEra, 1970), r.valueOr(month, 1)
	if r.valueOr(era, 1) == 0 {
		y = 1 - y
	}
	switch r.decidingField(order) {
	case dayOfYear:
		return hybrid.epochDay(y, 1, v[dayOfYear])
	case weekOfYear:
		return inWeek(hybrid.epochDay(y, 1, 1), v[weekOfYear])
	case weekOfMonth:
		return inWeek(hybrid.epochDay(y, m, 1), v[weekOfMonth])
	case weekdayInMonth:
		return nthWeekday(hybrid.epochDay(y, m, 1), r.valueOr(weekdayInMonth, 1), daysFromSunday)
	default:
		return hybrid.epochDay(y, m, r.valueOr(day, 1))
	}
}

// decidingField picks the latest whole way of naming the day, or else the latest
// partial one.
func (r *reader) decidingField(order *[fieldCount]int) field {
	for _, needsWeekday := range []bool{true, false} {
		best, latest := day, order[day]
		for _, f := range []field{weekOfMonth, weekdayInMonth, dayOfYear, weekOfYear} {
			rank := order[f]
			if f != dayOfYear && needsWeekday {
				rank = min(rank, order[weekday], 1) * max(rank, order[weekday])
			}
			if rank > latest {
				best, latest = f, rank
			}
		}
		if latest > 0 {
			return best
		}
	}
	if r.has(weekday) {
		return weekdayInMonth
	}
	return day
}
