package engine

import (
	"cmp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

const (
	// A run takes nothing more while it has parked this many FlowFiles, or attribute bytes.
	maxParked       = 20_000
	maxParkedWeight = 32 << 20
	// FlowFiles that wait for a change are looked at when something in the flow has
	// moved, which is polled, and otherwise now and then, for changes outside it.
	changePoll    = 10 * time.Millisecond
	unchangedWait = time.Second
	// lookShare keeps those looks to that part of the processor's time, unless that means a longer rest than maxRest.
	lookShare = 10
	maxRest   = 2 * time.Second
)

// parking has the FlowFiles that cannot go on yet. They all return together, so that
// their queues decide their order and expiry.
type parking struct {
	bins bins
	// count is read without the lock.
	count atomic.Int64

	mu     sync.Mutex
	weight int
	// until is the earliest time that one was given, in Unix nanoseconds, or zero.
	until int64
	// since is when the first that waits for a change was looked at, and cost the time spent since.
	since *moment
	cost  time.Duration
}

func (s *session) Park(ff sdk.FlowFile, until time.Time) { s.park(s.open(ff), until, until.IsZero()) }

// sparesLap parks a FlowFile that would go round a loop for nothing. A longer loop may
// count its laps, so that is only slowed.
func (s *session) sparesLap(h *handle, route *route) bool {
	if h.freeze(); h.lease == nil || len(route.outputs) != 1 || route.retried || h.differs() {
		return false
	}
	var until time.Time
	if route.outputs[0].queue != h.lease.Queue() {
		if until = time.Unix(0, h.Before.Queued).Add(unchangedWait); !until.After(time.Now()) {
			return false
		}
	}
	s.park(h, until, true)
	return true
}

func (s *session) park(h *handle, until time.Time, awaitsChange bool) {
	p := &s.run.parking
	p.mu.Lock()
	defer p.mu.Unlock()
	s.holdIn(&p.bins, h, "")
	p.count.Add(1)
	p.weight += h.Before.Attributes.Weight()
	if s.awaitsChange = s.awaitsChange || awaitsChange; awaitsChange && p.since == nil {
		p.since = new(s.began)
	}
	if !until.IsZero() {
		p.until = min(cmp.Or(p.until, never), nanosOf(until))
	}
}

func (s *session) WakeAt(at time.Time) { s.run.alarm.Store(nanosOf(at)) }

func nanosOf(t time.Time) int64 {
	now := time.Now()
	return max(after(now, t.Sub(now)), 1)
}

func (p *parking) addCost(d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cost += d
}

// look says when the FlowFiles are due back, as far as the flow itself can tell, and
// when at the latest. If it is full, no others may be taken.
func (p *parking) look(moves int64) (due, latest int64, full bool) {
	if p.count.Load() == 0 {
		return never, never, false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if due = never; p.until != 0 {
		due = p.until
	}
	if latest = due; p.since != nil {
		rested := p.since.time + int64(min(lookShare*p.cost, p.cost+maxRest))
		if latest = min(due, rested+int64(unchangedWait)); moves != p.since.moves {
			due = min(due, rested)
		}
	}
	return due, min(due, latest), p.count.Load() >= maxParked || p.weight >= maxParkedWeight
}

// blocks says whether a FlowFile that is taken now would overtake parked ones, or be too many.
func (p *parking) blocks() bool {
	if p.count.Load() == 0 {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.count.Load() >= maxParked || p.weight >= maxParkedWeight || p.until != 0 && p.until <= time.Now().UnixNano()
}

func (p *parking) empty() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.bins.requeue()
	p.count.Store(0)
	p.weight, p.until, p.since, p.cost = 0, 0, nil, 0
}

// unpark returns the parked FlowFiles if they are due. Under a schedule a trigger takes
// only a few, so those behind them first have their turn.
func (r *run) unpark(scheduled bool) {
	now := time.Now().UnixNano()
	if _, latest, _ := r.parking.look(r.engine.moves.Load()); latest > now {
		return
	}
	if !scheduled || r.parking.blocks() || dueIn(r.node.wiring.Load().inputs) > now {
		r.parking.empty()
	}
}
