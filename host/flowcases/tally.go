package flowcases

import (
	"fmt"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// maxStrays is how many FlowFiles that fit nothing are explained at one place.
const maxStrays = 3

type arrival struct {
	number     int
	attributes map[string]string
	// content is nil unless some want checks it.
	content []byte
}

// tally pairs the FlowFiles that arrive at a place with its wants, in any order.
type tally struct {
	expectation
	place       place
	connections []string

	arrived int
	// seated has, for each want, the wants that each of its FlowFiles fits.
	seated [][][]int
	strays []*arrival
}

func newTally(e expectation, p place) *tally {
	return &tally{expectation: e, place: p, seated: make([][][]int, len(e.wants))}
}

// needs says what must be known of the next FlowFile.
func (t *tally) needs() (attributes, content bool) {
	if len(t.strays) >= maxStrays {
		return false, false
	}
	content = slices.ContainsFunc(t.wants, func(w want) bool { return w.content != nil })
	return content || slices.ContainsFunc(t.wants, func(w want) bool { return len(w.attributes) > 0 }), content
}

// add takes nil for a FlowFile that only needs counting.
func (t *tally) add(a *arrival) {
	if t.arrived++; a == nil {
		return
	}
	a.number = t.arrived
	var fits []int
	for i := range t.wants {
		if len(t.wants[i].mismatches(a)) == 0 {
			fits = append(fits, i)
		}
	}
	if !t.seat(fits, make([]bool, len(t.wants))) {
		t.strays = append(t.strays, a)
	}
}

// seat gives a FlowFile a want that it fits, moving others to theirs if it must.
func (t *tally) seat(fits []int, tried []bool) bool {
	for _, i := range fits {
		if t.hasRoom(i) {
			t.seated[i] = append(t.seated[i], fits)
			return true
		}
	}
	for _, i := range fits {
		if tried[i] {
			continue
		}
		tried[i] = true
		for j, other := range t.seated[i] {
			if t.seat(other, tried) {
				t.seated[i][j] = fits
				return true
			}
		}
	}
	return false
}

func (t *tally) hasRoom(want int) bool { return len(t.seated[want]) < t.wants[want].count }

func (t *tally) expected() (count int) {
	for _, w := range t.wants {
		count += w.count
	}
	return count
}

func (t *tally) failures(path string) (all []string) {
	fail := func(at *node, format string, args ...any) {
		all = append(all, fmt.Sprintf("%s:%d: %s: ", path, at.Line, t.at.Key)+fmt.Sprintf(format, args...))
	}
	if expected := t.expected(); t.arrived != expected {
		fail(t.at, "expected %s, got %d", flowFiles(expected), t.arrived)
	}
	explained := map[int]bool{}
	for _, a := range t.strays {
		i, mismatches := t.nearest(a, explained)
		if i < 0 {
			fail(t.at, "%s is one too many", a.title())
			continue
		}
		explained[i] = true
		var lines []string
		for _, m := range mismatches {
			lines = append(lines, "  "+m.subject)
			for _, line := range m.explain() {
				lines = append(lines, "    "+line)
			}
		}
		fail(t.wants[i].at, "%s differs (- expected, + got)\n%s", a.title(), strings.Join(lines, "\n"))
	}
	// Once enough is wrong, later FlowFiles are only counted.
	if stillPairing, _ := t.needs(); stillPairing && len(t.wants) > 1 && t.arrived > 0 {
		for i, w := range t.wants {
			if t.hasRoom(i) && !explained[i] && len(all) < maxListed {
				fail(w.at, "expected %s like this, got %d", flowFiles(w.count), len(t.seated[i]))
			}
		}
	}
	return all
}

// nearest finds the unmet want that a FlowFile misses by least, or gives -1. One
// that has explained another FlowFile is the second choice.
func (t *tally) nearest(a *arrival, explained map[int]bool) (nearest int, least []mismatch) {
	nearest = -1
	for i := range t.wants {
		if !t.hasRoom(i) {
			continue
		}
		found := t.wants[i].mismatches(a)
		if nearest < 0 || len(found) < len(least) || len(found) == len(least) && explained[nearest] && !explained[i] {
			nearest, least = i, found
		}
	}
	return nearest, least
}

func (a *arrival) title() string {
	if name := a.attributes[sdk.Filename]; name != a.attributes[sdk.UUID] {
		return fmt.Sprintf("FlowFile %d (%.80s)", a.number, name)
	}
	return fmt.Sprint("FlowFile ", a.number)
}
