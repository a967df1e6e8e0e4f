package javatime

import (
	"errors"
	"fmt"
	"math/bits"
	"time"
)

// resolve turns the fields into a time, by DateTimeFormatter's "smart" rules.
func (r *reader) resolve(complete bool) (time.Time, error) {
	for rest := r.present; rest != 0; rest &= rest - 1 {
		f := bits.TrailingZeros32(rest)
		if v, limits := r.values[f], &fields[f]; v < limits.min || v > limits.max {
			return time.Time{}, fmt.Errorf("the %s cannot be %d", limits.name, v)
		}
	}
	epochDay, hasDate, err := r.resolveDate()
	if err != nil {
		return time.Time{}, err
	}
	hasTime, err := r.resolveClock()
	if err != nil {
		return time.Time{}, err
	}
	if complete && (!hasDate || !hasTime) {
		return time.Time{}, errors.New("an instant needs a whole date and a time of day")
	}
	hours, nanos := r.values[hour], r.values[nano]
	if !hasDate {
		hours %= 24
	}
	if !hasTime && !r.has(second) {
		nanos = 0
	}
	return r.at(epochDay*secondsPerDay+hours*3600+r.values[minute]*60+r.values[second], nanos, complete && r.standardTime), nil
}

func (r *reader) at(wall, nanos int64, laterIfRepeated bool) time.Time {
	offset := r.values[offsetSeconds]
	if !r.has(offsetSeconds) {
		offset, _ = r.zone.offsetFor(wall, laterIfRepeated)
	}
	return time.Unix(wall-offset, nanos)
}

// hasAll takes a bit for each field.
func (r *reader) hasAll(wanted uint32) bool { return r.present&wanted == wanted }

func conflict(f field) error {
	return fmt.Errorf("the %s does not agree with the rest", fields[f].name)
}

// resolveDate reports whole as false when it had to fill in a default.
func (r *reader) resolveDate() (epochDay int64, whole bool, err error) {
	v := &r.values
	if r.has(yearOfEra) {
		y := v[yearOfEra]
		if r.valueOr(era, r.valueOr(year, 1)) <= 0 {
			y = 1 - y
		}
		if !r.set(year, y) {
			return 0, false, conflict(year)
		}
	}
	if r.has(localWeekday) && !r.set(weekday, (v[localWeekday]+5)%7+1) {
		return 0, false, conflict(weekday)
	}
	if epochDay, whole = r.wholeDate(); whole {
		return epochDay, true, r.checkDate(epochDay)
	}
	y, m, d := r.valueOr(year, 1970), r.valueOr(month, 1), r.valueOr(day, 1)
	if d > daysIn(y, m) {
		return 0, false, conflict(day)
	}
	return gregorian.epochDay(y, m, d), false, nil
}

func (r *reader) wholeDate() (epochDay int64, ok bool) {
	v := &r.values
	switch {
	case r.has(julianDay):
		return v[julianDay] - julianDayOfEpoch, true
	case r.hasAll(1<<weekYear | 1<<weekOfYear | 1<<weekday):
		first, next := sundayOf(gregorian.epochDay(v[weekYear], 1, 1)), sundayOf(gregorian.epochDay(v[weekYear]+1, 1, 1))
		v[weekOfYear] = min(v[weekOfYear], (next-first)/7)
		return first + (v[weekOfYear]-1)*7 + v[weekday]%7, true
	case r.hasAll(1<<year | 1<<month | 1<<weekOfMonth | 1<<weekday):
		return sundayOf(gregorian.epochDay(v[year], v[month], 1)) + (v[weekOfMonth]-1)*7 + v[weekday]%7, true
	case r.hasAll(1<<year | 1<<month | 1<<day):
		v[day] = min(v[day], daysIn(v[year], v[month])) // 30 February is its last day
		return gregorian.epochDay(v[year], v[month], v[day]), true
	case r.hasAll(1<<year | 1<<month | 1<<weekdayInMonth | 1<<weekday):
		r.present &^= 1<<yearOfEra | 1<<year | 1<<month | 1<<weekdayInMonth // a fifth Friday may fall in the next month
		return nthWeekday(gregorian.epochDay(v[year], v[month], 1), v[weekdayInMonth], v[weekday]), true
	case r.hasAll(1<<year | 1<<dayOfYear):
		return gregorian.epochDay(v[year], 1, v[dayOfYear]), true
	}
	return 0, false
}

func nthWeekday(firstOfMonth, n, weekday int64) int64 {
	return firstOfMonth + floorMod(sundayOf(firstOfMonth)+weekday-firstOfMonth, 7) + (n-1)*7
}

// checkDate holds every field of the text against the date.
func (r *reader) checkDate(epochDay int64) error {
	const plain = 1<<yearOfEra | 1<<year | 1<<month | 1<<day
	dateFields := r.present & (1<<dayPeriod - 1)
	if dateFields&^plain == 0 {
		return nil
	}
	m := gregorian.moment(epochDay * secondsPerDay)
	for ; dateFields != 0; dateFields &= dateFields - 1 {
		if f := field(bits.TrailingZeros32(dateFields)); m.get(f) != r.values[f] {
			return conflict(f)
		}
	}
	return nil
}

// resolveClock reduces the time's fields to hour, minute, second and nano.
func (r *reader) resolveClock() (whole bool, err error) {
	v := &r.values
	if !r.mergeHours() || !r.mergeTimeOfDay(milliOfDay, 1e6) || !r.mergeTimeOfDay(nanoOfDay, 1) {
		return false, conflict(hour)
	}
	// An hour with a second but no minute is no time of day.
	whole = r.has(hour) && (r.has(minute) || !r.has(second)) && (r.has(second) || !r.has(nano))
	if v[hour] == 24 && (!whole || v[minute]+v[second]+v[nano] != 0) {
		return false, errors.New("the hour can be 24 only at midnight")
	}
	if whole && r.has(halfDay) && v[halfDay] != v[hour]%24/12 {
		return false, conflict(halfDay)
	}
	return whole, nil
}

func (r *reader) mergeHours() bool {
	v := &r.values
	if r.has(clockHour) && !r.set(hour, v[clockHour]%24) || r.has(halfDayClockHour) && !r.set(halfDayHour, v[halfDayClockHour]%12) {
		return false
	}
	switch {
	case r.hasAll(1<<halfDay | 1<<halfDayHour):
		return r.set(hour, v[halfDay]*12+v[halfDayHour])
	case r.hasAll(1<<dayPeriod | 1<<halfDayHour):
		evening := moment{secondOfDay: (v[halfDayHour]+12)*3600 + v[minute]*60}
		morning := moment{secondOfDay: evening.secondOfDay - 12*3600}
		if evening.clock(dayPeriod) == v[dayPeriod] {
			return r.set(hour, v[halfDayHour]+12)
		}
		return morning.clock(dayPeriod) == v[dayPeriod] && r.set(hour, v[halfDayHour])
	case r.hasAll(1<<hour | 1<<halfDayHour):
		return v[hour]%12 == v[halfDayHour]
	case r.has(halfDay) && r.present&(1<<hour|1<<minute|1<<second|1<<nano|1<<milliOfDay|1<<nanoOfDay) == 0:
		r.put(hour, v[halfDay]*12+6) // "AM" alone is the middle of the morning
	}
	return true
}

func (r *reader) mergeTimeOfDay(f field, unit int64) bool {
	if !r.has(f) {
		return true
	}
	nanos := r.values[f] * unit
	seconds := nanos / 1e9
	return r.set(hour, seconds/3600) && r.set(minute, seconds/60%60) && r.set(second, seconds%60) && r.set(nano, nanos%1e9)
}
