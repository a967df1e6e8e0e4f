package javatime

import "strings"

func (r *reader) readOffset(e *element) bool {
	if r.accept(e.text) {
		return r.set(offsetSeconds, 0)
	}
	least, most := e.min, e.max
	if r.lenient {
		least, most = 1, 3
	}
	offset, ok := r.takeOffset(least, most, e.colons)
	return ok && r.set(offsetSeconds, offset)
}

// takeOffset reads a sign, and at least and at most so many two-digit parts.
func (r *reader) takeOffset(least, most int, colons bool) (offset int64, ok bool) {
	sign := r.acceptSign()
	parts := 0
	for ; sign != 0 && parts < most; parts++ {
		start := r.position
		if parts > 0 && colons && !r.accept(":") || r.countDigits(2) < 2 || r.rest()[0] > '5' {
			r.position = start
			break
		}
		offset += r.takeDigits(2) * [3]int64{3600, 60, 1}[parts]
	}
	ok = parts >= least && offset < secondsPerDay
	if sign == '-' {
		offset = -offset
	}
	return offset, ok
}

func (r *reader) readGMT(style textStyle) bool {
	if !r.accept("GMT") {
		return false
	}
	start := r.position
	sign := r.acceptSign()
	if sign == 0 {
		return r.set(offsetSeconds, 0)
	}
	if style == full || r.countDigits(2) != 1 {
		r.position = start
		offset, ok := r.takeOffset(1+int(style), 3, true)
		return ok && r.set(offsetSeconds, offset)
	}
	offset := r.takeDigits(1) * 3600
	for unit := int64(60); unit > 0 && r.accept(":"); unit /= 60 {
		if r.countDigits(2) < 2 {
			r.position--
			break
		}
		offset += r.takeDigits(2) * unit
	}
	if sign == '-' {
		offset = -offset
	}
	return r.set(offsetSeconds, offset)
}

// readZone reads an offset or an id, and for a zoneNameElement also a name.
func (r *reader) readZone(e *element) bool {
	for _, prefix := range [...]string{"UTC", "GMT", "UT"} {
		if r.startsWith(prefix) && !r.startsWith("GMT0") {
			r.position += len(prefix)
			return r.readOffsetZone(prefix)
		}
	}
	if r.startsWith("+") || r.startsWith("-") {
		return r.readOffsetZone("")
	}
	found, ok := r.acceptSpelling(func(s *spelling) bool { return !s.isName || e.kind == zoneNameElement && s.style == e.style })
	if !ok {
		return r.startsWith("Z") && r.readOffsetZone("")
	}
	zone, err := LoadZone(found.region)
	if err == nil {
		r.zone, r.standardTime = zone, found.isName && found.text != zone.names.daylight(found.style)
	}
	return err == nil
}

func (r *reader) readOffsetZone(prefix string) bool {
	start := r.position
	var offset int64
	if prefix != "" || !r.accept("Z") {
		least := 2
		if r.lenient {
			least = 1
		}
		var ok bool
		if offset, ok = r.takeOffset(least, 3, true); !ok {
			if r.position, offset = start, 0; prefix == "" {
				return false
			}
		}
	}
	r.zone = fixedZone(prefix, offset)
	return max(offset, -offset) <= maxOffset
}

func (r *reader) acceptSpelling(allowed func(*spelling) bool) (*spelling, bool) {
	if r.rest() == "" {
		return nil, false
	}
	candidates := spellings()[r.rest()[0]|0x20]
	for i := range candidates {
		if s := &candidates[i]; allowed(s) && r.accept(s.text) {
			return s, true
		}
	}
	return nil, false
}

// readSimpleZone reads what SimpleDateFormat's z, Z and X do.
func (r *reader) readSimpleZone(e *element) bool {
	var offset int64
	var ok bool
	switch rest := r.rest(); {
	case e.text == "Z" && strings.HasPrefix(rest, "Z"):
		ok = r.accept("Z")
	case e.text == "Z":
		offset, ok = r.takeOffset(e.min, e.max, e.colons)
	case r.startsWith("+") || r.startsWith("-"):
		offset, ok = r.takeOffset(2, 2, false)
	case r.accept("GMT"):
		offset, ok = r.takeSimpleGMTOffset()
	default:
		var found *spelling
		if found, ok = r.acceptSpelling(func(s *spelling) bool { return s.hasOffset }); ok {
			offset = r.offsetNamed(found)
		}
	}
	r.put(offsetSeconds, offset)
	return ok
}

func (r *reader) takeSimpleGMTOffset() (offset int64, ok bool) {
	sign := r.acceptSign()
	if sign == 0 {
		return 0, true
	}
	digits := r.countDigits(2)
	hours := r.takeDigits(digits)
	if digits == 0 || hours > 23 || !r.accept(":") || r.countDigits(2) < 2 {
		return 0, false
	}
	minutes := r.takeDigits(2)
	if offset = hours*3600 + minutes*60; sign == '-' {
		offset = -offset
	}
	return offset, minutes < 60
}

// offsetNamed prefers the parser's own zone, since zones share names such as IST.
func (r *reader) offsetNamed(s *spelling) int64 {
	if r.zone.names == nil {
		return s.offset
	}
	standard, daylight := r.zone.presentOffsets()
	switch own := r.zone.names[3*s.style:]; s.text {
	case own[0]:
		return standard
	case own[1]:
		return daylight
	}
	return s.offset
}
