package javatime

import "time"

const (
	secondsPerDay     = 86400
	julianDayOfEpoch  = 40587
	gregorianReform   = -141427 // 15 October 1582, in days from 1970
	julianMarchOfZero = -719470 // 1 March of year 0, Julian
)

type calendar bool

const (
	gregorian calendar = false
	// hybrid is java.util's: Julian until the Gregorian reform.
	hybrid calendar = true
)

func (f Flavor) calendar() calendar { return f == Simple }

// epochDay counts days from 1970. A month or day out of range rolls over.
func (c calendar) epochDay(y, m, d int64) int64 {
	y, m = y+floorDiv(m-3, 12), floorMod(m-3, 12) // from March, so that leap days come last
	julian := julianMarchOfZero + y*1461>>2 + (153*m+2)/5 + d - 1
	centuries := floorDiv(y, 100)
	if days := julian + 2 - centuries + centuries>>2; c == gregorian || days >= gregorianReform {
		return days
	}
	return julian
}

func (c calendar) date(epochDay int64) (y, m, d int64) {
	if c == gregorian || epochDay >= gregorianReform {
		y, m, d := time.Unix(epochDay*secondsPerDay, 0).UTC().Date()
		return int64(y), int64(m), int64(d)
	}
	days := epochDay - julianMarchOfZero
	y = floorDiv(4*days+3, 1461)
	days -= floorDiv(y*1461, 4)
	m = (5*days + 2) / 153
	return y + m/10, (m+2)%12 + 1, days - (153*m+2)/5 + 1
}

func daysIn(y, m int64) int64 {
	if m == 2 && y%4 == 0 && (y%100 != 0 || y%400 == 0) {
		return 29
	}
	return [12]int64{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}[m-1]
}

// sundayOf gives the first day of a day's week.
func sundayOf(epochDay int64) int64 { return epochDay - floorMod(epochDay+4, 7) }

func floorDiv(a, b int64) int64 { return (a - floorMod(a, b)) / b }

func floorMod(a, b int64) int64 {
	if a %= b; a < 0 {
		return a + b
	}
	return a
}

// AddCalendar moves the date on a zone's wall clock, as ZonedDateTime does: a day
// past the end of the month becomes its last, and the offset stays if it can.
func AddCalendar(t time.Time, zone *Zone, months, days int64) time.Time {
	offset := zone.offsetAt(t.Unix())
	now := gregorian.moment(t.Unix() + offset)
	months += now.year*12 + now.month - 1
	y, m := floorDiv(months, 12), floorMod(months, 12)+1
	wall := (gregorian.epochDay(y, m, min(now.day, daysIn(y, m)))+days)*secondsPerDay + now.secondOfDay
	if zone.offsetAt(wall-offset) != offset {
		offset, _ = zone.offsetFor(wall, false)
	}
	return time.Unix(wall-offset, int64(t.Nanosecond()))
}

// InRange tells whether t is within the years that Java's dates can hold.
func InRange(t time.Time) bool { return -maxYear <= t.UTC().Year() && t.UTC().Year() <= maxYear }
