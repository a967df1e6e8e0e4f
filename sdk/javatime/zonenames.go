package javatime

import (
	_ "embed" // the tables of names
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

var (
	//go:embed zones.txt
	zoneTable string
	//go:embed zonenames.txt
	nameTable string
)

// zoneNames are a zone's standard, daylight and generic names: short, then long.
type zoneNames [6]string

func (n *zoneNames) daylight(style textStyle) string {
	if n == nil {
		return ""
	}
	return n[3*style+1]
}

func rows(table string) (rows [][]string) {
	for line := range strings.Lines(table) {
		if line[0] != '#' {
			rows = append(rows, strings.Split(strings.TrimSpace(line), "|"))
		}
	}
	return rows
}

// regions holds every region id, each with a loader that reads its rules once.
var regions = sync.OnceValue(func() map[string]func() (*Zone, error) {
	loaders := map[string]func() (*Zone, error){}
	for _, row := range rows(zoneTable) {
		for id := range strings.FieldsSeq(row[6]) {
			loaders[id] = sync.OnceValues(func() (*Zone, error) { return loadRegion(id, (*zoneNames)(row)) })
		}
	}
	return loaders
})

func loadRegion(id string, names *zoneNames) (*Zone, error) {
	location, err := time.LoadLocation(id)
	if err != nil {
		return nil, fmt.Errorf("load the rules of time zone %s: %w", id, err)
	}
	zone := &Zone{id: id, location: location, names: names}
	probe := time.Unix(0, 0).In(location)
	if start, end := probe.ZoneBounds(); start.IsZero() && end.IsZero() {
		zone.location, zone.offset = nil, zone.offsetAt(0)
	}
	return zone, nil
}

func (z *Zone) appendName(out []byte, e *element, t time.Time) []byte {
	if z.names == nil {
		return append(out, z.id...)
	}
	index := 3 * int(e.style)
	if e.generic {
		index += 2
	} else if z.isDaylight(t) {
		index++
	}
	if name := z.names[index]; name != "" {
		return append(out, name...)
	}
	return appendOffset(append(out, "GMT"...), z.offsetAt(t.Unix()), 2, 2, true)
}

func (z *Zone) isDaylight(t time.Time) bool {
	if z.id == "Europe/Dublin" || z.id == "Eire" { // whose winter some databases mark as the exception
		return z.offsetAt(t.Unix()) > 0
	}
	return z.location != nil && t.In(z.location).IsDST()
}

// spelling is a way to write a zone: its id, or one of its names.
type spelling struct {
	text      string
	region    string
	isName    bool
	style     textStyle
	offset    int64 // what SimpleDateFormat takes the name for
	hasOffset bool
}

// spellings holds them by lower-case first letter, the longest first.
var spellings = sync.OnceValue(func() map[byte][]spelling {
	var all []spelling
	for _, row := range rows(nameTable) {
		minutes, err := strconv.ParseInt(row[2], 10, 64)
		s := spelling{text: row[0], region: row[1], isName: true, offset: minutes * 60, hasOffset: err == nil}
		if strings.Contains(s.text, " ") {
			s.style = full
		}
		all = append(all, s)
	}
	for id := range regions() {
		all = append(all, spelling{text: id, region: id})
	}
	slices.SortStableFunc(all, func(a, b spelling) int { return len(b.text) - len(a.text) })
	byLetter := map[byte][]spelling{}
	for _, s := range all {
		byLetter[s.text[0]|0x20] = append(byLetter[s.text[0]|0x20], s)
	}
	return byLetter
})
