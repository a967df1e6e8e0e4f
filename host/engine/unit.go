package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

// unit is the work since the last Settle.
type unit struct {
	// handles, after and counts are where it starts in the session's lists.
	handles, after, counts int
	inputs                 int
	staged                 Totals
	// retry is set if any of its inputs is to be retried.
	retry bool
	// tangled means that its outputs cannot be told apart by input.
	tangled bool
	// released means that some of its inputs came out of a bin.
	released bool
}

var errRetried = errors.New("the FlowFile will be retried")

func (s *session) Settle() {
	if content := s.txn.Content; content.Fault != nil || s.fault != nil || len(content.Damaged) > 0 {
		s.failUnit(disk.ErrDamaged)
		return
	}
	for _, h := range s.handles[s.unit.handles:] {
		if h.Fate == record.Undecided && !h.absent {
			panic("a FlowFile was neither transferred, requeued, held nor removed")
		}
	}
	s.closeUnit()
}

func (s *session) closeUnit() {
	if s.unit.retry {
		s.retry()
	}
	s.staged.Add(s.unit.staged)
	s.txn.Settle()
	s.unit = unit{handles: len(s.handles), after: len(s.after), counts: len(s.counts)}
}

// undoUnit forgets the unit's work, and gives its inputs as they were taken.
func (s *session) undoUnit(cause error) []*handle {
	s.txn.Undo()
	for i := range s.after[s.unit.after:] {
		undone := &s.after[s.unit.after+i].undone
		*undone = cmp.Or(*undone, cause)
	}
	s.counts, s.unit.staged, s.unit.retry = s.counts[:s.unit.counts], Totals{}, false
	return s.revert(func(*handle) bool { return true })
}

// revert discards the chosen new FlowFiles of the unit, and restores and gives
// the chosen inputs.
func (s *session) revert(chosen func(*handle) bool) (inputs []*handle) {
	for _, h := range s.handles[s.unit.handles:] {
		switch {
		case h.Fate == record.Expired || h.absent || !chosen(h):
		case h.lease == nil:
			h.absent = true
		default:
			h.Entry = record.Entry{FlowFile: *h.Before, Before: h.Before}
			h.PenalizedUntil, h.route, h.heritage = 0, nil, nil
			h.draft.Reset()
			inputs = append(inputs, h)
		}
	}
	for _, h := range inputs {
		h.retry = false
	}
	return inputs
}

// retry returns inputs to their queues as they were, with a growing delay.
func (s *session) retry() {
	var inputs []*handle
	marked := func(h *handle) bool { return h.root != nil && h.root.retry }
	if s.unit.tangled || !slices.ContainsFunc(s.handles[s.unit.handles:], func(h *handle) bool { return h.root == h && !h.retry }) {
		inputs = s.undoUnit(errRetried)
	} else {
		inputs = s.revert(marked)
	}
	p := s.run.plan
	for _, h := range inputs {
		if p.Retry.Yield {
			s.yieldFor(backOff(p.Yield, h.Retries, p.Retry.MaxBackoff))
		} else {
			h.penalizeFor(backOff(p.Penalty, h.Retries, p.Retry.MaxBackoff))
		}
		h.Retries++
		h.requeue()
	}
}

func backOff(delay time.Duration, retries uint32, limit time.Duration) time.Duration {
	if retries >= 62 || delay > limit>>retries {
		return limit
	}
	return delay << retries
}

// failUnit undoes the unit, and deals with its inputs as the cause deserves.
func (s *session) failUnit(cause error) {
	content := s.txn.Content
	fault := cmp.Or(s.fault, content.Fault)
	if fault != nil {
		cause = fault
	}
	inputs := s.undoUnit(cause)
	switch r := s.run; {
	case fault == nil && s.setAsideDamaged(inputs, cause):
	case r.ctx.Err() != nil && !errors.Is(cause, sdk.ErrCrashed), r.engine.Store.Err() != nil:
		s.over = true // stopping interrupted it, or a failure that the store reports
	case fault != nil || len(inputs) == 0:
		r.report(cause, true)
		s.failed = true
		s.Yield()
	case len(inputs) == 1:
		s.fail(inputs[0], cause)
	case !r.descriptor.Effects && !s.unit.released:
		r.isolate.Store(int64(len(inputs)))
		s.over, s.progress = true, true
	default:
		r.report(fmt.Errorf("%d FlowFiles stay queued: %w", len(inputs), cause), true)
		for _, h := range inputs {
			h.Penalize()
			h.requeue()
		}
	}
	for _, h := range inputs {
		h.absent = h.Fate == record.Undecided // it returns to the front of its queue
	}
	if s.run.descriptor.Listener {
		s.fault = fault // for Transact to report
	} else {
		s.fault = nil
	}
	content.Fault, content.Damaged = nil, nil
	s.closeUnit()
}

// fail sends a FlowFile to the failure relationship or, lacking one, holds it back.
func (s *session) fail(h *handle, cause error) {
	r, failure, crashed := s.run, s.wiring.failure, errors.Is(cause, sdk.ErrCrashed)
	name := h.Get(sdk.Filename)
	if failure == nil || crashed && len(failure.outputs) == 0 {
		r.report(fmt.Errorf("%s stays queued: %w", name, cause), true)
		h.Penalize()
		h.requeue()
		return
	}
	r.report(fmt.Errorf("%s failed: %w", name, cause), crashed)
	if r.descriptor.Effects {
		h.Penalize()
	}
	const maxReason = 4096
	reason := r.engine.Redact(cause.Error())
	if h.Entry.Attributes.Weight() < MaxAttributeBytes-2*maxReason {
		h.Set(sdk.ErrorAttribute, reason[:min(len(reason), maxReason)])
	}
	s.transfer(h, failure)
}

// setAsideDamaged takes the inputs whose content proved damaged out of the flow,
// and says whether there were any.
func (s *session) setAsideDamaged(inputs []*handle, cause error) (found bool) {
	for _, h := range inputs {
		if slices.ContainsFunc(s.txn.Content.Damaged, h.Content.Overlaps) {
			s.run.report(fmt.Errorf("%s is set aside: %w", h.Get(sdk.Filename), cause), true)
			h.Set(store.SetAsideFrom, fmt.Sprint(h.lease.Queue().Number))
			h.freeze()
			h.Fate, h.Queue, found = record.SetAside, store.SetAside, true
		}
	}
	s.over = s.over || found && len(inputs) > 1
	return found
}
