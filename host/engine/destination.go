package engine

import (
	"fmt"
	"slices"

	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

func (s *session) Transfer(ff sdk.FlowFile, relationship string) {
	h, route := s.open(ff), s.lastRoute
	if route == nil || route.name != relationship {
		if route = s.wiring.routes[relationship]; route == nil {
			panic(fmt.Sprintf("the processor has no relationship %q", relationship))
		}
		s.lastRoute = route
	}
	s.transfer(h, route)
	if h.lease == nil {
		s.considerStaging(h)
	}
}

// maxUnstagedWeight bounds the attributes that a session's new FlowFiles keep in memory.
const maxUnstagedWeight = 32 << 20

func (s *session) considerStaging(done *handle) {
	s.unstaged, s.unstagedWeight = s.unstaged+1, s.unstagedWeight+done.Entry.Attributes.Weight()
	if s.unstaged >= s.txn.StageAt() || s.unstagedWeight >= maxUnstagedWeight {
		s.stage()
	}
}

func (s *session) transfer(h *handle, route *route) {
	h.freeze()
	if route.retried && h.root != nil && int(h.root.Before.Retries) < s.run.plan.Retry.Count {
		h.root.retry, s.unit.retry = true, true
	}
	h.route, h.Retries = route, 0
	h.Fate, h.Relationship = record.Transferred, route.name
	if len(route.queues) == 0 {
		return
	}
	h.Queue = route.queues[0]
	s.sent, s.sentBytes = s.sent+1, s.sentBytes+h.Content.Size
	for _, number := range route.queues[1:] {
		twin := s.clone(h)
		twin.Fate, twin.Relationship, twin.Queue, twin.PenalizedUntil = h.Fate, h.Relationship, number, h.PenalizedUntil
		s.made--
	}
}

func (s *session) Requeue(ff sdk.FlowFile) { s.open(ff).requeue() }

func (h *handle) requeue() {
	if h.lease == nil {
		panic("a new FlowFile has no queue to return to")
	}
	h.freeze()
	h.Fate, h.Queue = record.Requeued, h.lease.Queue().Number
}

func (s *session) Remove(ff sdk.FlowFile) {
	h := s.open(ff)
	h.freeze()
	// One that was never queued leaves no trace, unless it tells of the outside.
	h.Fate, h.absent = record.Removed, h.lease == nil && len(h.Events) == 0
	if h.absent {
		s.made--
	}
	if h.lease == nil {
		s.considerStaging(h)
	}
}

// stage moves the new FlowFiles that have their destinations out of memory.
// Their handles are not used again, since the processor may still have them.
func (s *session) stage() {
	s.unit.handles = s.stageRange(0, s.unit.handles, true, &s.staged)
	s.stageRange(s.unit.handles, len(s.handles), false, &s.unit.staged)
	s.unstaged, s.unstagedWeight = 0, 0
}

// stageRange stages from a range of the handles, and gives the range's new end.
func (s *session) stageRange(from, to int, settled bool, total *Totals) int {
	var entries []*record.Entry
	var kept []*handle
	var staged Totals
	for _, h := range s.handles[from:to] {
		if h.lease == nil && h.commits() {
			entries = append(entries, &h.Entry)
			staged.add(h)
		} else if h.lease != nil || !h.absent {
			kept = append(kept, h)
		}
	}
	if len(entries) > 0 {
		s.must(s.txn.Stage(s.run.node.number, entries, settled))
		s.unit.tangled = true
	}
	total.Add(staged)
	s.handles = slices.Replace(s.handles, from, to, kept...)
	return from + len(kept)
}
