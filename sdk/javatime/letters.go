package javatime

// How many times in a row a letter may stand.
const (
	anyCount  = "any"
	once      = " 1 "
	upToTwo   = " 1 2 "
	upToThree = " 1 2 3 "
	upToFour  = " 1 2 3 4 "
	upToFive  = " 1 2 3 4 5 "
	oneOrFour = " 1 4 "
	upToNine  = " 1 2 3 4 5 6 7 8 9 "
	upToMax   = upToNine + "10 11 12 13 14 15 16 17 18 19 "
)

const maxDigits = 19

// letterFields holds the letters that mean the same in both of Java's classes.
var letterFields = map[byte]field{
	'G': era, 'y': yearOfEra, 'Y': weekYear, 'M': month, 'L': month, 'w': weekOfYear, 'W': weekOfMonth,
	'D': dayOfYear, 'd': day, 'F': weekdayInMonth, 'E': weekday, 'a': halfDay,
	'H': hour, 'k': clockHour, 'K': halfDayHour, 'h': halfDayClockHour, 'm': minute, 's': second,
}

var formatterFields = map[byte]field{
	'u': year, 'Q': quarter, 'q': quarter, 'e': localWeekday, 'c': localWeekday, 'g': julianDay,
	'B': dayPeriod, 'S': nano, 'n': nano, 'A': milliOfDay, 'N': nanoOfDay,
}

func number(f field, least, most int, sign signStyle) element {
	return element{kind: numberElement, field: f, min: least, max: most, sign: sign}
}

func name(f field, count int) element {
	e := element{kind: textElement, field: f}
	if count >= 4 {
		e.style = textStyle(min(count, 5) - 3)
	}
	return e
}

func oneOrTwoDigits(f field, count int) element {
	if count == 1 {
		return number(f, 1, maxDigits, signedIfNegative)
	}
	return number(f, 2, 2, neverSigned)
}

// formatterElement defines DateTimeFormatter's letters. Counts is "" for an
// unknown one.
func formatterElement(letter byte, count int) (e element, counts string) {
	f, ok := letterFields[letter]
	if !ok {
		f = formatterFields[letter]
	}
	switch letter {
	case 'y', 'u', 'Y':
		if count == 2 {
			return element{kind: twoDigitYearElement, field: f, min: 2, max: 2}, upToMax
		} else if count < 4 {
			return number(f, count, maxDigits, signedIfNegative), upToMax
		}
		return number(f, count, maxDigits, signedIfWide), upToMax
	case 'M', 'L', 'Q', 'q':
		if count <= 2 {
			return oneOrTwoDigits(f, count), upToFive
		}
		return name(f, count), upToFive
	case 'e', 'c':
		if count <= 2 {
			return number(f, count, count, neverSigned), map[byte]string{'e': upToTwo, 'c': once}[letter]
		}
		return name(weekday, count), upToFive
	case 'G', 'E':
		return name(f, count), upToFive
	case 'a':
		return name(f, count), once
	case 'B':
		return name(f, count), " 1 4 5 "
	case 'd', 'H', 'k', 'K', 'h', 'm', 's':
		return oneOrTwoDigits(f, count), upToTwo
	case 'F':
		return oneOrTwoDigits(f, count), once
	case 'D':
		if count == 1 {
			return oneOrTwoDigits(f, count), once
		}
		return number(f, count, 3, neverSigned), upToThree
	case 'W':
		return number(f, 1, 1, neverSigned), once
	case 'w':
		return number(f, count, 2, neverSigned), upToTwo
	case 'g':
		return number(f, count, maxDigits, signedIfNegative), upToMax
	case 'A', 'n', 'N':
		return number(f, count, maxDigits, neverSigned), upToMax
	case 'S':
		return element{kind: fractionElement, field: f, min: count, max: count}, upToNine
	}
	return formatterZoneElement(letter, count)
}

func formatterZoneElement(letter byte, count int) (e element, counts string) {
	style := name(0, count).style
	switch {
	case letter == 'V':
		return element{kind: zoneIDElement}, " 2 "
	case letter == 'z':
		return element{kind: zoneNameElement, style: style}, upToFour
	case letter == 'v':
		return element{kind: zoneNameElement, style: style, generic: true}, oneOrFour
	case letter == 'O', letter == 'Z' && count == 4:
		return element{kind: gmtOffsetElement, style: style}, oneOrFour
	case letter == 'Z' && count < 4:
		return isoOffset(2, "+0000"), upToThree
	case letter == 'Z', letter == 'X':
		return isoOffset(count, "Z"), upToFive
	case letter == 'x' && count == 1:
		return isoOffset(count, "+00"), once
	case letter == 'x':
		return isoOffset(count, [2]string{"+0000", "+00:00"}[count%2]), upToFive
	}
	return element{}, ""
}

// isoOffset is the form that count Xs stand for.
func isoOffset(count int, zero string) element {
	return element{kind: offsetElement, min: min(count, 2), max: 2 + min(count/4, 1), colons: count == 3 || count == 5, text: zero}
}

// simpleElement defines SimpleDateFormat's letters.
func simpleElement(letter byte, count int) (e element, counts string) {
	f, shared := letterFields[letter]
	switch {
	case letter == 'z':
		return element{kind: zoneNameElement, style: name(0, min(count, 4)).style}, anyCount
	case letter == 'Z':
		return isoOffset(2, "+0000"), anyCount
	case letter == 'X':
		e = isoOffset(count, "Z")
		e.max = e.min
		return e, upToThree
	case letter == 'S':
		f = milli
	case letter == 'u':
		f = weekday
	case !shared:
		return element{}, ""
	case letter == 'G', letter == 'a':
		return name(f, 1), anyCount
	case letter == 'E', f == month && count >= 3:
		return name(f, min(count, 4)), anyCount
	case (f == yearOfEra || f == weekYear) && count == 2:
		return element{kind: twoDigitYearElement, field: f, min: 2, max: 2}, anyCount
	}
	return number(f, count, MaxPatternLength, signedIfNegative), anyCount
}
