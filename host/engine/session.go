package engine

import (
	"context"
	"time"

	"github.com/runnelhq/runnel/host/share"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

// session implements sdk.Session over a store transaction. It is used again for
// batch after batch, of any component, so that a FlowFile's passage allocates nothing.
//
// A batch is a series of units, each ending at a Settle. The last one can be
// undone without harm to those before it.
type session struct {
	run *run
	txn *store.Txn
	batch

	handles []*handle
	free    []*handle
	entries []*record.Entry
	counts  []count
}

// batch is the part of a session that starts afresh each time.
type batch struct {
	ctx     context.Context
	wiring  *wiring
	began   moment
	started time.Time
	now     time.Time
	intake
	unit unit
	// staged counts the outputs that are no longer in handles.
	staged     Totals
	stagedCost int64
	// unstaged and unstagedWeight measure the new FlowFiles that could be staged.
	unstaged, unstagedWeight int
	after                    []callback
	// recent is the last attributes made, which the next FlowFile may share.
	recent    *flowfile.Attributes
	lastRoute *route
	lastState record.StateKey

	// made counts the new FlowFiles, turns the taken ones that were transferred, and sent and sentBytes all that was transferred.
	made, turns     int
	sent, sentBytes int64
	// sentBy is kept for a processor that chooses its relationships by their room.
	sentBy map[*route]queue.Amount
	// read is the size of the content that was opened.
	read int64
	// lastDrop tells of the last FlowFile that an auto-terminated failure ended.
	lastDrop string
	// roomCount and roomBytes are what the outputs could take when it began.
	roomCount, roomBytes int64

	// over ends the batch early, and untimed lets it last as long as it takes.
	over, untimed                bool
	progress, unfinished, failed bool
	// awaitsChange means that it parked a FlowFile with no time.
	awaitsChange bool
	// changed means that a FlowFile went back to its queue other than it came.
	changed bool
	// fault is a problem of the host's, for which no FlowFile is to blame.
	fault error
}

type count struct {
	name  string
	delta int64
}

// begin starts a batch that may take up to limit FlowFiles. The session is the
// run's until its end.
func (r *run) begin(limit int) *session {
	s, _ := r.engine.sessions.Get().(*session)
	if s == nil {
		s = &session{txn: r.engine.Store.NewTxn()}
	}
	now := time.Now()
	s.run = r
	r.remember(s)
	s.batch = batch{ctx: r.ctx, wiring: s.run.node.wiring.Load(), started: now, now: now}
	if s.began = (moment{now.UnixNano(), r.engine.moves.Load()}); s.wiring.chooses {
		s.sentBy = map[*route]queue.Amount{}
	}
	var loopFull bool
	s.roomCount, s.roomBytes, loopFull = s.wiring.room()
	s.limit, s.inputs = limit, s.wiring.takesFrom(loopFull)
	return s
}

func (s *session) hasRoom() bool { return s.sent < s.roomCount && s.sentBytes < s.roomBytes }

// spent says whether the batch should end.
func (s *session) spent() bool {
	if s.over || s.untimed {
		return s.over
	}
	// The clock costs more than a cheap step, so a fast batch seldom reads it.
	if done := s.taken + s.made; done < 8 || done%8 == 0 || s.made > 0 {
		elapsed := time.Since(s.started)
		s.now = s.started.Add(elapsed)
		s.over = elapsed > maxBatchTime || s.run.ctx.Err() != nil
	}
	return s.over || !s.hasRoom() || s.txn.Content.Written >= maxBatchSize
}

// trigger runs the processor once, and settles or undoes what it leaves.
func (s *session) trigger() {
	err := guard(func() error {
		if err := s.run.processor.Trigger(s.ctx, s); err != nil {
			return err
		}
		s.Settle()
		return nil
	})
	if err != nil {
		s.failUnit(err)
	}
}

// end commits the batch, or rolls all of it back if there is a cause.
func (s *session) end(cause error) outcome {
	if cause == nil && s.overQuota() {
		cause = store.ErrOverQuota
		s.retryWithinQuota()
	}
	o := outcome{err: cause, after: s.after}
	total := s.staged
	total.Read, total.Written = s.read, s.txn.Content.Written
	if cause == nil {
		s.keepTransferOrder()
		for _, h := range s.handles {
			if h.commits() {
				s.include(h)
				total.add(h)
			}
		}
		s.progress = s.progress || total.moved() || s.changed || s.txn.ChangesState()
		o.at, o.err = s.txn.Commit(s.run.node.number, s.entries)
	} else {
		s.txn.Rollback()
	}
	if o.progress = s.progress && o.err == nil; o.err != nil {
		total, s.changed, s.counts = Totals{}, false, s.counts[:0]
	}
	total.Tasks, total.Busy = 1, time.Since(s.started)
	if s.account(total); s.awaitsChange {
		s.run.parking.addCost(total.Busy)
	}
	s.recycle(s.handles)
	clear(s.entries)
	s.handles, s.entries, s.counts = s.handles[:0], s.entries[:0], s.counts[:0]
	if r := s.run; r.forget(s) {
		r.engine.sessions.Put(s)
	}
	return o
}

func (s *session) include(h *handle) {
	s.entries = append(s.entries, &h.Entry)
	if h.lease != nil {
		h.From = h.lease.Queue().Number
		h.lease.Consume(h.index)
	}
	s.changed = s.changed || h.Fate == record.Requeued && h.differs()
}

// differs says whether a taken FlowFile, once frozen, is other than it came.
func (h *handle) differs() bool {
	before := h.Before
	return h.PenalizedUntil != 0 || h.Retries != before.Retries || h.Entry.Attributes != before.Attributes || h.Content != before.Content
}

func (s *session) State(scope sdk.StateScope) sdk.State { return s.stateOf(s.run.node.number, scope) }

func (s *session) stateOf(component uint32, scope sdk.StateScope) sdk.State {
	key := record.StateKey{Component: component, Scope: scope}
	if key != s.lastState {
		// The session whose turn it is may be waiting for this one's seat.
		defer share.Blocked(s.ctx)()
		s.lastState = key
	}
	state, err := s.txn.State(key)
	s.must(err)
	return state
}

// must abandons the unit on a fault of the host's.
func (s *session) must(err error) {
	if err != nil {
		s.fault = err
		panic(err)
	}
}

func (s *session) Report(ff sdk.FlowFile, event sdk.Event) {
	h := s.open(ff)
	event.TransitURI, event.Details = s.run.engine.Redact(event.TransitURI), s.run.engine.Redact(event.Details)
	h.Events = append(h.Events, event)
}

func (s *session) Count(name string, delta int64) { s.counts = append(s.counts, count{name, delta}) }

func (s *session) After(fn func(error)) { s.after = append(s.after, callback{fn: fn}) }

func (s *session) Yield() { s.yieldFor(s.run.plan.Yield) }

func (s *session) yieldFor(d time.Duration) {
	s.run.yieldedUntil.Store(after(time.Now(), d))
	s.over = true
}

func (s *session) Unfinished() { s.unfinished = true }
