package transfer

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

const (
	floorKey    = "listing.timestamp"
	entryPrefix = "listed:"
	// slack covers a file that changes in a directory that the walk has left, or
	// whose time is rounded down to the minute.
	slack = 2 * time.Minute
)

// tracker knows what has been listed. The state has a floor, below which all
// files count as listed, and the time and size of each listed file above it. The
// strategies differ only in how far the floor rises.
type tracker struct {
	strategy, precision, settings string
	window, minAge                time.Duration
	startsInWindow                bool
}

// round is one listing.
type round struct {
	*tracker
	state sdk.State
	now   time.Time
	// floor is in Unix milliseconds.
	floor int64
	// tick is the precision that the files' times have shown.
	tick    time.Duration
	changed []Entry
}

func (t *tracker) begin(state sdk.State, now time.Time) *round {
	r := &round{tracker: t, state: state, now: now, floor: math.MinInt64, tick: time.Minute}
	if t.strategy == "none" {
		Clear(state)
		return r
	}
	Adopt(state, t.settings)
	if text, ok := state.Get(floorKey); ok {
		r.floor, _ = strconv.ParseInt(text, 10, 64) // it was written by remember
	} else if t.strategy == "entities" && t.startsInWindow {
		r.floor = now.Add(-t.window).UnixMilli()
		state.Set(floorKey, strconv.FormatInt(r.floor, 10))
	}
	return r
}

func stampOf(e Entry) string {
	modified := e.ModTime()
	stamp := append(strconv.AppendInt(make([]byte, 0, 48), modified.UnixMilli(), 10), ' ')
	stamp = append(strconv.AppendInt(stamp, int64(modified.Nanosecond()%1e6), 10), ' ')
	return string(strconv.AppendInt(stamp, e.Size(), 10))
}

func (r *round) consider(e Entry) {
	modified := e.ModTime()
	if modified.Nanosecond() != 0 {
		r.tick = time.Millisecond
	} else if modified.Unix()%60 != 0 {
		r.tick = min(r.tick, time.Second)
	}
	if modified.UnixMilli() < r.floor {
		return
	}
	if listed, ok := r.state.Get(entryPrefix + e.Path); !ok || listed != stampOf(e) {
		r.changed = append(r.changed, e)
	}
}

// ripe leaves out files that could change again without their time showing it.
func (r *round) ripe() []Entry {
	if r.strategy != "timestamps" {
		return r.changed
	}
	tick := map[string]time.Duration{"auto-detect": r.tick, "seconds": time.Second, "minutes": time.Minute}[r.precision]
	latest := r.now.Add(-max(tick, 100*time.Millisecond))
	return slices.DeleteFunc(r.changed, func(e Entry) bool { return e.ModTime().After(latest) })
}

// remember takes the listed files, oldest first. The floor must not rise over a file that was missed.
func (r *round) remember(listed []Entry, incomplete bool) {
	if len(listed) == 0 || r.strategy == "none" {
		return
	}
	floor := r.now.Add(-r.minAge).Add(-r.window).UnixMilli()
	if r.strategy == "timestamps" {
		floor = min(listed[len(listed)-1].ModTime().UnixMilli(), r.now.Add(-r.minAge).Add(-slack).UnixMilli())
	}
	if floor < r.floor || incomplete {
		floor = r.floor
	}
	r.state.Set(floorKey, strconv.FormatInt(floor, 10))
	for key, stamp := range r.state.All() {
		text, _, _ := strings.Cut(stamp, " ")
		if modified, _ := strconv.ParseInt(text, 10, 64); modified < floor && strings.HasPrefix(key, entryPrefix) {
			r.state.Delete(key)
		}
	}
	for _, e := range listed {
		if e.ModTime().UnixMilli() >= floor {
			r.state.Set(entryPrefix+e.Path, stampOf(e))
		}
	}
}
