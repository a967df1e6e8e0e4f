// Package queue holds a connection's FlowFiles: a bounded head in memory, and
// the rest in pages on disk.
//
// A FlowFile that a session takes stays its queue's, in a Lease, until the
// session commits. A snapshot of every queue is therefore all FlowFiles there are.
package queue

import (
	"errors"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/journal"
)

// Limits say how much of a queue stays in memory.
type Limits struct {
	// Head is the FlowFiles kept ready, Run those written out at a time, and
	// Page those read back at a time.
	Head, Run, Page int
	// Weight bounds the attribute bytes of a head, and of a run.
	Weight int
}

// Queue is safe for concurrent use.
type Queue struct {
	// Number stands for the queue in the journal.
	Number uint32

	pager        Pager
	limits       Limits
	count, bytes atomic.Int64
	attributes   atomic.Int64
	watcher      atomic.Pointer[Watcher]

	mu        sync.Mutex
	ready     lane
	penalized lane
	leases    []*Lease
	damaged   []*Page
	traffic   Traffic
}

// Watcher hears of changes. Its functions must not block.
type Watcher struct {
	// Arrived is called when there may be more to take, and Left when the queue shrank.
	Arrived, Left func()
}

// New gives an empty queue.
func New(number uint32, pager Pager, limits Limits) *Queue {
	q := &Queue{Number: number, pager: pager, limits: limits}
	q.ready.queue, q.penalized.queue = q, q
	q.penalized.head.order = byPenalty
	q.Watch(Watcher{func() {}, func() {}})
	return q
}

// Watch replaces the queue's watcher.
func (q *Queue) Watch(w Watcher) { q.watcher.Store(&w) }

// Size counts the FlowFiles and their content, leased ones included.
func (q *Queue) Size() (count, bytes int64) { return q.count.Load(), q.bytes.Load() }

// AttributeBytes estimates the attributes of the FlowFiles that wait. It never blocks, so
// the answer may be an earlier one.
func (q *Queue) AttributeBytes() int64 {
	if q.count.Load() == 0 {
		return 0
	}
	if q.mu.TryLock() {
		defer q.mu.Unlock()
		var total int64
		for _, b := range q.buffers() {
			total += int64(b.weight)
		}
		for _, pages := range [][]*Page{q.ready.pages, q.penalized.pages} {
			for _, page := range pages {
				total += page.Stored.Size
			}
		}
		q.attributes.Store(total)
	}
	return q.attributes.Load()
}

func (q *Queue) add(count, bytes int64) {
	q.count.Add(count)
	q.bytes.Add(bytes)
}

// SetOrder changes the order in which FlowFiles are taken.
func (q *Queue) SetOrder(order Order) error {
	if order.arrivalOnly() {
		order = ""
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.ready.setOrder(order)
}

// Put adds FlowFiles. They are queued even if spilling fails.
func (q *Queue) Put(files iter.Seq[*flowfile.FlowFile]) error {
	defer q.watcher.Load().Arrived()
	q.mu.Lock()
	defer q.mu.Unlock()
	var count, bytes int64
	for f := range files {
		count, bytes = count+1, bytes+f.Content.Size
		if f.PenalizedUntil == 0 {
			q.ready.put(f)
		} else {
			q.penalized.put(f)
		}
	}
	q.add(count, bytes)
	q.traffic.In.Add(count, bytes)
	return errors.Join(q.ready.spill(), q.penalized.spill())
}

// Stage writes FlowFiles as pages that suit the queue, to be attached later.
func (q *Queue) Stage(pager Pager, files []flowfile.FlowFile) ([]*Page, error) {
	q.mu.Lock()
	order := q.ready.order()
	q.mu.Unlock()
	lanes := map[Order][]flowfile.FlowFile{}
	for _, f := range files {
		if f.PenalizedUntil == 0 {
			lanes[order] = append(lanes[order], f)
		} else {
			lanes[byPenalty] = append(lanes[byPenalty], f)
		}
	}
	var all []*Page
	for _, order := range []Order{order, byPenalty} {
		sortFiles(order, lanes[order])
		pages, err := pageOut(pager, q.limits, order, lanes[order])
		if err != nil {
			return nil, err
		}
		all = append(all, pages...)
	}
	return all, nil
}

// Attach adds FlowFiles that are already on disk.
func (q *Queue) Attach(pages []*Page) error {
	defer q.watcher.Load().Arrived()
	q.mu.Lock()
	defer q.mu.Unlock()
	var ready, penalized []*Page
	for _, page := range pages {
		q.add(page.Count, page.Bytes)
		q.traffic.In.Add(page.Count, page.Bytes)
		if page.Order == byPenalty {
			penalized = append(penalized, page)
		} else {
			ready = append(ready, page)
		}
	}
	return errors.Join(q.ready.attach(ready), q.penalized.attach(penalized))
}

// Never is the due time of a queue that has nothing to give.
const Never = int64(1<<63 - 1)

// Due gives the time, in Unix milliseconds, from which there is a FlowFile to
// take: zero if there is one now, and Never if there is none.
func (q *Queue) Due() int64 {
	if q.count.Load() == 0 {
		return Never
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.ready.empty() {
		return 0
	}
	due := Never
	if q.penalized.head.Len() > 0 {
		due = q.penalized.head.first().PenalizedUntil
	}
	if len(q.penalized.pages) > 0 {
		due = min(due, q.penalized.pages[0].First.PenalizedUntil)
	}
	return due
}

// Want says what to take.
type Want struct {
	Max int
	// Now, in Unix milliseconds, ends penalties.
	Now int64
	// Below, if set, prefers FlowFiles logged below it: when the first is, the
	// lease ends before one that is not.
	Below journal.Position
}

// Take leases the next FlowFiles into an unused lease, which must be closed
// unless it is left empty.
func (q *Queue) Take(want Want, lease *Lease) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	defer q.open(lease)
	if err := q.endPenalties(want); err != nil {
		return err
	}
	for weight := 0; len(lease.Files) < want.Max && weight < q.limits.Weight; {
		f, err := q.ready.first()
		if f == nil {
			return err
		}
		if f.Logged >= want.Below && len(lease.Files) > 0 && lease.Files[0].Logged < want.Below {
			break
		}
		weight += f.Attributes.Weight()
		lease.Files = q.ready.head.moveFirst(lease.Files)
	}
	return nil
}

func (q *Queue) endPenalties(want Want) (err error) {
	var due []flowfile.FlowFile
	for len(due) < want.Max {
		var f *flowfile.FlowFile
		if f, err = q.penalized.first(); f == nil || f.PenalizedUntil > want.Now {
			break
		}
		due = q.penalized.head.moveFirst(due)
		due[len(due)-1].PenalizedUntil = 0
	}
	if len(due) == 0 {
		return err
	}
	q.ready.head.pushFront(due)
	return errors.Join(err, q.ready.spill())
}

// TakeIf leases the matching FlowFiles among those in memory, having first read
// a page for any head that is empty.
func (q *Queue) TakeIf(match func(*flowfile.FlowFile) bool, lease *Lease) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	defer q.open(lease)
	for _, lane := range []*lane{&q.ready, &q.penalized} {
		if _, err := lane.first(); err != nil {
			return err
		}
	}
	for _, b := range q.buffers() {
		all := b.all()
		kept := all[:0]
		for i := range all {
			if match(&all[i]) {
				lease.Files = append(lease.Files, all[i])
			} else {
				kept = append(kept, all[i])
			}
		}
		clear(all[len(kept):])
		b.reset(kept)
	}
	return nil
}

func (q *Queue) buffers() [3]*buffer {
	return [3]*buffer{&q.ready.head, &q.penalized.head, &q.ready.tail}
}
