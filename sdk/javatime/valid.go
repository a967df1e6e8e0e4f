package javatime

// IsValid answers as NiFi's isValidDate does, for a DateTimeFormatter pattern: the
// text fits, and its day is in its month. Only when zone is given, and is more
// than an offset, must the time of day exist too.
func (p *Pattern) IsValid(text string, zone *Zone) bool {
	r := reader{text: text, lenient: p.flavor != Strict}
	if !r.readAll(p.elements) || r.rest() != "" {
		return false
	}
	if !r.hasAll(1<<month | 1<<day) {
		return true
	}
	const leapYear = 2000
	y, m, d := r.valueOr(year, r.valueOr(yearOfEra, leapYear)), r.values[month], r.values[day]
	if !r.inRange(month, day) || !r.has(year) && !r.inRange(yearOfEra) || !r.inRange(year) || d > daysIn(y, m) {
		return false
	}
	if zone == nil || zone.id == "Z" || !isLetter(zone.id[0]) || !r.has(hour) && !r.has(halfDayHour) && !r.has(halfDayClockHour) {
		return true
	}
	h := r.valueOr(hour, r.values[halfDay]*12+r.valueOr(halfDayHour, r.values[halfDayClockHour]%12))
	if h == 24 || !r.inRange(hour, halfDayHour, halfDayClockHour, minute, second) || r.valueOr(halfDayClockHour, 1) == 0 {
		return false
	}
	_, exists := zone.offsetFor(gregorian.epochDay(y, m, d)*secondsPerDay+h*3600+r.values[minute]*60+r.values[second], false)
	return exists
}

func (r *reader) inRange(checked ...field) bool {
	for _, f := range checked {
		if v := r.values[f]; r.has(f) && (v < fields[f].min || v > fields[f].max) {
			return false
		}
	}
	return true
}
