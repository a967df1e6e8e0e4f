package store

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/record"
)

// Txn is the storage side of a session. It is for one goroutine, and can be used
// again after each Commit or Rollback.
type Txn struct {
	// Content reads and writes FlowFiles' bytes.
	Content *content.Batch

	store *Store
	// holding guards leases and states from Abandon, which sets abandoned.
	holding   sync.Mutex
	abandoned bool
	leases    []*queue.Lease
	spare     []*queue.Lease
	states    []*State
	stateUndo []stateUndo
	parts     []part
	settled   int // of parts
	encoded   []byte
	queues    []uint32
}

// part is entries that were written ahead of the commit.
type part struct {
	at    journal.Position
	pages []record.Pages
}

// NewTxn gives an empty transaction.
func (s *Store) NewTxn() *Txn { return &Txn{store: s, Content: s.content.NewBatch()} }

// Take leases up to limit FlowFiles. If durable is set, it gives only FlowFiles
// whose commits are synced, and waits only when the first is not.
func (t *Txn) Take(q *queue.Queue, limit int, now time.Time, durable bool) (*queue.Lease, error) {
	want := queue.Want{Max: limit, Now: now.UnixMilli()}
	if durable {
		want.Below = t.store.journal.Synced()
	}
	lease := t.newLease()
	if err := q.Take(want, lease); err != nil || !durable {
		return lease, err
	}
	var latest journal.Position
	for i := range lease.Files {
		latest = max(latest, lease.Files[i].Logged)
	}
	return lease, t.store.journal.Wait(latest)
}

// TakeIf is [queue.Queue.TakeIf] for this transaction.
func (t *Txn) TakeIf(q *queue.Queue, match func(*flowfile.FlowFile) bool) (*queue.Lease, error) {
	lease := t.newLease()
	return lease, q.TakeIf(match, lease)
}

func (t *Txn) newLease() *queue.Lease {
	lease := &queue.Lease{}
	if n := len(t.spare); n > 0 {
		lease, t.spare = t.spare[n-1], t.spare[:n-1]
	}
	t.Adopt(lease)
	return lease
}

// Adopt makes a lease end with this transaction.
func (t *Txn) Adopt(lease *queue.Lease) {
	t.holding.Lock()
	defer t.holding.Unlock()
	t.leases = append(t.leases, lease)
}

// Settle keeps the state changes and staged entries so far safe from Undo.
func (t *Txn) Settle() { t.stateUndo, t.settled = t.stateUndo[:0], len(t.parts) }

// Undo forgets the state changes and staged entries since the last Settle.
func (t *Txn) Undo() {
	t.undoState()
	t.parts = t.parts[:t.settled]
}

// StageAt is the number of new FlowFiles at which a session should Stage them.
func (t *Txn) StageAt() int { return t.store.options.Tuning.Stage }

// Stage writes the entries of new FlowFiles to disk, so that the session need not
// keep them. They join their queues at the commit, ahead of its own entries.
// Settled entries are safe from Undo, and must be staged before any that are not.
func (t *Txn) Stage(component uint32, entries []*record.Entry, settled bool) error {
	if err := t.Content.Place(); err != nil {
		return err
	}
	rec := &record.Record{Component: component, Entries: entries, Partial: true}
	stamp(rec)
	t.store.journal.Throttle()
	at, err := t.store.log(rec, &t.encoded)
	if err != nil {
		return err
	}
	staged := part{at: at}
	for _, number := range t.destinations(entries) {
		var files []flowfile.FlowFile
		for _, e := range entries {
			if e.Queue == number {
				files = append(files, e.FlowFile)
			}
		}
		pages, err := t.store.Queue(number).Stage(pager{t.store, t.Content.Put}, files)
		if err != nil {
			return err
		}
		staged.pages = append(staged.pages, record.Pages{Queue: number, Pages: pages})
	}
	if t.parts = append(t.parts, staged); settled {
		t.settled = len(t.parts)
	}
	return nil
}

func stamp(rec *record.Record) {
	rec.Time = time.Now().UnixNano()
	for i, e := range rec.Entries {
		e.Queued = rec.Time + int64(i)
	}
}

func (t *Txn) destinations(entries []*record.Entry) []uint32 {
	t.queues = t.queues[:0]
	for _, e := range entries {
		if e.Queue != 0 && !slices.Contains(t.queues, e.Queue) {
			t.queues = append(t.queues, e.Queue)
		}
	}
	return t.queues
}

// Commit journals the entries and the state changes, and then shows them to
// other sessions. It does not wait for the disk; the position says what to wait
// for, and is zero if there was nothing to write. The caller must have marked
// each entry's Before as consumed in its lease. On an error, nothing is committed.
func (t *Txn) Commit(component uint32, entries []*record.Entry) (journal.Position, error) {
	rec := &record.Record{Component: component, Entries: entries, State: t.stateChanges()}
	for _, part := range t.parts {
		rec.Parts, rec.Pages = append(rec.Parts, part.at), append(rec.Pages, part.pages...)
	}
	if len(rec.Entries)+len(rec.State)+len(rec.Parts) == 0 {
		t.Rollback()
		return 0, nil
	}
	s := t.store
	if err := s.fail(t.Content.Finish(len(t.destinations(entries)) > 0)); err != nil {
		t.Rollback()
		return 0, err
	}
	s.journal.Throttle()
	stamp(rec)

	s.gate.RLock()
	defer s.gate.RUnlock()
	if t.abandoned {
		t.end(false)
		return 0, ErrAbandoned
	}
	at, err := s.log(rec, &t.encoded)
	if err == nil {
		s.applyState(rec.State)
		// The record stands whatever becomes of a spill, so only the store fails.
		_ = s.fail(t.enqueue(rec, at))
	}
	t.end(err == nil)
	return at, err
}

func (t *Txn) enqueue(rec *record.Record, at journal.Position) (err error) {
	for _, staged := range rec.Pages {
		for _, page := range staged.Pages {
			page.Logged = at
		}
		err = errors.Join(err, t.store.queues[staged.Queue].Attach(staged.Pages))
	}
	for _, number := range t.destinations(rec.Entries) {
		err = errors.Join(err, t.store.queues[number].Put(func(yield func(*flowfile.FlowFile) bool) {
			for _, e := range rec.Entries {
				if e.Queue == number {
					e.Logged, e.Described = at, at.Segment()
					yield(&e.FlowFile)
				}
			}
		}))
	}
	return err
}

// Rollback returns all that was taken, and forgets all that was done.
func (t *Txn) Rollback() { t.end(false) }

// ErrAbandoned is why a Txn does not commit after Abandon.
var ErrAbandoned = errors.New("the session was terminated")

// Abandon frees, from any goroutine, the FlowFiles and state that a stuck
// transaction holds. It must still be ended, and can never commit again.
func (t *Txn) Abandon() {
	t.store.gate.Lock()
	defer t.store.gate.Unlock()
	t.holding.Lock()
	defer t.holding.Unlock()
	t.abandoned = true
	for _, lease := range slices.Backward(t.leases) {
		lease.Revoke()
	}
	for _, state := range t.states {
		state.revoke()
	}
}

func (t *Txn) end(committed bool) {
	t.holding.Lock()
	defer t.holding.Unlock()
	// Last first, so that what is returned keeps its order.
	for _, lease := range slices.Backward(t.leases) {
		lease.Close(committed)
	}
	for _, state := range t.states {
		if !state.revoked {
			<-state.shared.turn
		}
	}
	t.Content.Release()
	const keptLeases = 4
	t.spare = append(t.spare, t.leases[:min(len(t.leases), max(keptLeases-len(t.spare), 0))]...)
	t.leases, t.states, t.stateUndo, t.parts, t.settled = t.leases[:0], nil, t.stateUndo[:0], nil, 0
}
