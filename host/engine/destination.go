package engine

import (
	"fmt"
	"slices"

	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

func (s *session) Transfer(ff sdk.FlowFile, relationship string) {
	h, route := s.open(ff), s.route(relationship)
	if route.waits && s.sparesLap(h, route) {
		return
	}
	s.transfer(h, route)
	if h.lease == nil {
		s.considerStaging(h)
	}
}

func (s *session) route(relationship string) *route {
	if s.lastRoute == nil || s.lastRoute.name != relationship {
		if s.lastRoute = s.wiring.routes[relationship]; s.lastRoute == nil {
			panic(fmt.Sprintf("the processor has no relationship %q", relationship))
		}
	}
	return s.lastRoute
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
	if h.route, h.Retries = route, 0; h.lease != nil {
		s.turns++
		h.turn = s.turns
	}
	h.Fate, h.Relationship = record.Transferred, route.name
	if len(route.outputs) == 0 {
		return
	}
	h.Queue = route.outputs[0].queue.Number
	s.sent, s.sentBytes = s.sent+1, s.sentBytes+h.Content.Size
	if s.sentBy != nil {
		sent := s.sentBy[route]
		sent.Add(1, h.Content.Size)
		s.sentBy[route] = sent
	}
	for _, output := range route.outputs[1:] {
		twin := s.clone(h)
		twin.Fate, twin.Relationship, twin.Queue, twin.PenalizedUntil = h.Fate, h.Relationship, output.queue.Number, h.PenalizedUntil
		s.made--
	}
}

// keepTransferOrder lets taken FlowFiles join their queues in the order of their transfers.
func (s *session) keepTransferOrder() {
	last := 0
	if !slices.ContainsFunc(s.handles, func(h *handle) bool {
		last = max(last, h.turn)
		return h.turn != 0 && h.turn < last
	}) {
		return
	}
	sorted := slices.DeleteFunc(slices.Clone(s.handles), func(h *handle) bool { return h.turn == 0 })
	slices.SortFunc(sorted, func(a, b *handle) int { return a.turn - b.turn })
	for i, h := range s.handles {
		if h.turn != 0 {
			s.handles[i], sorted = sorted[0], sorted[1:]
		}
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
			if staged.add(h); h.Queue != 0 {
				s.stagedCost += costOf(&h.FlowFile)
			}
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
