package javatime

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

const maxOffset = 18 * 3600

// Zone is a time zone under its Java id.
type Zone struct {
	id       string
	location *time.Location // nil when the offset never changes
	offset   int64
	names    *zoneNames // nil when the id is all the name it has
}

// UTC is the zone of that name.
func UTC() *Zone { return utc() }

// LocalZone is the machine's zone, which is Java's default.
func LocalZone() *Zone { return localZone() }

var utc = sync.OnceValue(func() *Zone {
	const long = "Coordinated Universal Time"
	return &Zone{id: "UTC", names: &zoneNames{"UTC", "UTC", "UTC", long, long, long}}
})

var localZone = sync.OnceValue(func() *Zone {
	id := time.Local.String()
	if id == "Local" {
		link, _ := os.Readlink("/etc/localtime")
		_, id, _ = strings.Cut(link, "zoneinfo/")
	}
	if zone, err := LoadZone(id); err == nil {
		return zone
	}
	return &Zone{id: "Local", location: time.Local, names: new(zoneNames)}
})

var (
	offsetID       = regexp.MustCompile(`^(UTC|GMT|UT|)([+-])(?:(\d\d?)|(\d\d)(\d\d)(\d\d)?|(\d\d):(\d\d)(?::(\d\d))?)$`)
	legacyOffsetID = regexp.MustCompile(`^(GMT)([+-])(?:(\d\d?)|(\d\d?)(\d\d)()|(\d\d?):(\d\d)(?::(\d\d))?)$`)
)

// LoadZone is ZoneId.of: it takes a region, Z, or an offset that may follow UTC,
// GMT or UT.
func LoadZone(id string) (*Zone, error) {
	switch id {
	case "UTC":
		return UTC(), nil
	case "Z", "UT":
		return &Zone{id: id}, nil
	}
	if prefix, offset, ok := splitOffsetID(offsetID, id); ok && max(offset, -offset) <= maxOffset {
		return fixedZone(prefix, offset), nil
	}
	if load, ok := regions()[id]; ok {
		return load()
	}
	return nil, fmt.Errorf("unknown time zone %.80q; use a region such as Europe/Paris, or an offset such as +01:00", id)
}

// LegacyZone is TimeZone.getTimeZone: it also takes ids such as PST, and gives
// GMT for an id that it does not know.
func LegacyZone(id string) *Zone {
	if _, offset, ok := splitOffsetID(legacyOffsetID, id); ok && max(offset, -offset) < secondsPerDay {
		return &Zone{id: "GMT" + string(appendOffset(nil, offset, 2, 3, true)), offset: offset}
	}
	if region, ok := legacyIDs[id]; ok {
		id = region
	}
	if load, ok := regions()[id]; ok {
		if zone, err := load(); err == nil {
			return zone
		}
	}
	if hours, ok := map[string]int64{"EST": -5, "MST": -7, "HST": -10}[id]; ok {
		return &Zone{id: id, offset: hours * 3600}
	}
	return fixedZone("GMT", 0)
}

var legacyIDs = map[string]string{
	"ACT": "Australia/Darwin", "AET": "Australia/Sydney", "AGT": "America/Argentina/Buenos_Aires", "ART": "Africa/Cairo",
	"AST": "America/Anchorage", "BET": "America/Sao_Paulo", "BST": "Asia/Dhaka", "CAT": "Africa/Harare",
	"CNT": "America/St_Johns", "CST": "America/Chicago", "CTT": "Asia/Shanghai", "EAT": "Africa/Addis_Ababa",
	"ECT": "Europe/Paris", "IET": "America/Indiana/Indianapolis", "IST": "Asia/Kolkata", "JST": "Asia/Tokyo",
	"MIT": "Pacific/Apia", "NET": "Asia/Yerevan", "NST": "Pacific/Auckland", "PLT": "Asia/Karachi",
	"PNT": "America/Phoenix", "PRT": "America/Puerto_Rico", "PST": "America/Los_Angeles",
	"SST": "Pacific/Guadalcanal", "VST": "Asia/Ho_Chi_Minh",
}

func splitOffsetID(form *regexp.Regexp, id string) (prefix string, offset int64, ok bool) {
	m := form.FindStringSubmatch(id)
	if m == nil {
		return "", 0, false
	}
	hours, _ := strconv.Atoi(m[3] + m[4] + m[7])
	minutes, _ := strconv.Atoi(m[5] + m[8])
	seconds, _ := strconv.Atoi(m[6] + m[9])
	if offset = int64(hours*3600 + minutes*60 + seconds); m[2] == "-" {
		offset = -offset
	}
	return m[1], offset, minutes < 60 && seconds < 60
}

func fixedZone(prefix string, offset int64) *Zone {
	switch {
	case offset != 0:
		return &Zone{id: prefix + string(appendOffset(nil, offset, 2, 3, true)), offset: offset}
	case prefix == "UTC":
		return UTC()
	case prefix == "GMT":
		const long = "Greenwich Mean Time"
		return &Zone{id: prefix, names: &zoneNames{prefix, prefix, prefix, long, long, long}}
	case prefix == "":
		return &Zone{id: "Z"}
	}
	return &Zone{id: prefix}
}

// String gives the zone's id.
func (z *Zone) String() string { return z.id }

// legacyAt gives the zone as java.util sees it, which is without history before
// 1900: today's standard time applies.
func (z *Zone) legacyAt(unixSeconds int64) *Zone {
	const year1900 = -2208988800
	if unixSeconds >= year1900 || z.location == nil {
		return z
	}
	standard, _ := z.presentOffsets()
	return &Zone{id: z.id, offset: standard, names: z.names}
}

func (z *Zone) presentOffsets() (standard, daylight int64) {
	january := gregorian.epochDay(int64(time.Now().Year()), 1, 15) * secondsPerDay
	a, b := z.offsetAt(january), z.offsetAt(january+182*secondsPerDay)
	return min(a, b), max(a, b)
}

func (z *Zone) offsetAt(unixSeconds int64) int64 {
	if z.location == nil {
		return z.offset
	}
	_, offset := time.Unix(unixSeconds, 0).In(z.location).Zone()
	return int64(offset)
}

// offsetFor gives the offset at a wall-clock time. For a time that was skipped it
// is the one before; for one that came twice, the first unless later is set.
func (z *Zone) offsetFor(wall int64, later bool) (offset int64, exists bool) {
	before, after := z.offsetAt(wall-secondsPerDay), z.offsetAt(wall+secondsPerDay)
	if before == after {
		return before, true
	}
	fitsBefore, fitsAfter := z.offsetAt(wall-before) == before, z.offsetAt(wall-after) == after
	if fitsAfter && (later || !fitsBefore) {
		return after, true
	}
	return before, fitsBefore
}
