package javatime

type field uint8

const (
	era field = iota
	yearOfEra
	year
	quarter
	month
	day
	dayOfYear
	julianDay // modified
	weekYear
	weekOfYear
	weekOfMonth
	weekdayInMonth
	weekday      // Monday is 1
	localWeekday // Sunday is 1

	dayPeriod
	halfDay
	hour
	clockHour
	halfDayHour
	halfDayClockHour
	minute
	second
	milli
	nano
	milliOfDay
	nanoOfDay

	offsetSeconds
	fieldCount
)

const maxYear = 999_999_999

// fields gives each field's name for messages, and the values that
// DateTimeFormatter accepts for it.
var fields = [fieldCount]struct {
	name     string
	min, max int64
}{
	era: {"era", 0, 1}, yearOfEra: {"year", 1, maxYear}, year: {"year", -maxYear, maxYear},
	quarter: {"quarter", 1, 4}, month: {"month", 1, 12}, day: {"day", 1, 31}, dayOfYear: {"day of the year", 1, 366},
	julianDay: {"Julian day", -365 * maxYear, 365 * maxYear}, weekYear: {"week-based year", -maxYear, maxYear},
	weekOfYear: {"week", 1, 53}, weekOfMonth: {"week of the month", 0, 6}, weekdayInMonth: {"week of the month", 1, 5},
	weekday: {"weekday", 1, 7}, localWeekday: {"weekday", 1, 7},
	dayPeriod: {"period of the day", 0, 5}, halfDay: {"AM or PM", 0, 1},
	hour: {"hour", 0, 24}, clockHour: {"hour", 0, 24}, halfDayHour: {"hour", 0, 11}, halfDayClockHour: {"hour", 0, 12},
	minute: {"minute", 0, 59}, second: {"second", 0, 59}, milli: {"millisecond", 0, 999}, nano: {"fraction of a second", 0, 1e9 - 1},
	milliOfDay: {"millisecond of the day", 0, secondsPerDay*1e3 - 1}, nanoOfDay: {"nanosecond of the day", 0, secondsPerDay*1e9 - 1},
	offsetSeconds: {"offset", -maxOffset, maxOffset},
}

var dayPeriods = []string{"midnight", "noon", "in the morning", "in the afternoon", "in the evening", "at night"}

// names holds the names of a field's values by style, from its least value up.
var names = [fieldCount][3][]string{
	era:     {{"BC", "AD"}, {"Before Christ", "Anno Domini"}, {"B", "A"}},
	quarter: {{"Q1", "Q2", "Q3", "Q4"}, {"1st quarter", "2nd quarter", "3rd quarter", "4th quarter"}, {"1", "2", "3", "4"}},
	month: {
		{"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"},
		{"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"},
		{"J", "F", "M", "A", "M", "J", "J", "A", "S", "O", "N", "D"},
	},
	weekday: {
		{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"},
		{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"},
		{"M", "T", "W", "T", "F", "S", "S"},
	},
	halfDay:   {{"AM", "PM"}, {"AM", "PM"}, {"a", "p"}},
	dayPeriod: {dayPeriods, dayPeriods, append([]string{"mi", "n"}, dayPeriods[2:]...)},
}

// moment is a wall-clock time, ready to be read by field.
type moment struct {
	calendar         calendar
	epochDay         int64
	year, month, day int64
	secondOfDay      int64
	nano             int64
}

func (c calendar) moment(wallSeconds int64) (m moment) {
	m.set(c, wallSeconds, 0)
	return m
}

func (m *moment) set(c calendar, wallSeconds, nanos int64) {
	m.calendar, m.epochDay, m.nano = c, floorDiv(wallSeconds, secondsPerDay), nanos
	m.secondOfDay = wallSeconds - m.epochDay*secondsPerDay
	m.year, m.month, m.day = c.date(m.epochDay)
}

func (m *moment) get(f field) int64 {
	switch f {
	case era:
		return min(max(m.year, 0), 1)
	case yearOfEra:
		return max(m.year, 1-m.year)
	case year:
		return m.year
	case quarter:
		return (m.month + 2) / 3
	case month:
		return m.month
	case day:
		return m.day
	case dayOfYear:
		return m.epochDay - m.calendar.epochDay(m.year, 1, 1) + 1
	case julianDay:
		return m.epochDay + julianDayOfEpoch
	case weekYear, weekOfYear:
		// US weeks start on Sunday, and belong to the year in which they end.
		saturday := m.calendar.moment((sundayOf(m.epochDay) + 6) * secondsPerDay)
		if f == weekYear {
			return saturday.year
		}
		return (saturday.get(dayOfYear) + 6) / 7
	case weekOfMonth:
		return (m.epochDay-sundayOf(m.epochDay-m.day+1))/7 + 1
	case weekdayInMonth:
		return (m.day + 6) / 7
	case weekday:
		return floorMod(m.epochDay+3, 7) + 1
	case localWeekday:
		return m.epochDay - sundayOf(m.epochDay) + 1
	default:
		return m.clock(f)
	}
}

func (m *moment) clock(f field) int64 {
	switch h := m.secondOfDay / 3600; f {
	case dayPeriod:
		if minutes := m.secondOfDay / 60; minutes%720 == 0 {
			return minutes / 720
		}
		return [8]int64{5, 5, 2, 2, 3, 3, 4, 5}[h/3]
	case halfDay:
		return h / 12
	case hour:
		return h
	case clockHour:
		return (h+23)%24 + 1
	case halfDayHour:
		return h % 12
	case halfDayClockHour:
		return (h+11)%12 + 1
	case minute:
		return m.secondOfDay / 60 % 60
	case second:
		return m.secondOfDay % 60
	case milli:
		return m.nano / 1e6
	case milliOfDay:
		return m.secondOfDay*1e3 + m.nano/1e6
	case nanoOfDay:
		return m.secondOfDay*1e9 + m.nano
	default:
		return m.nano
	}
}
