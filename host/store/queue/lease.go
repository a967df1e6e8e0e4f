package queue

import (
	"slices"
	"sync/atomic"

	"github.com/runnelhq/runnel/host/store/flowfile"
)

// Lease is FlowFiles that one owner has taken from a queue. The zero Lease is
// unused, and so is one that was closed.
type Lease struct {
	// Files is for the owner to read. A zero ID marks one moved to another lease.
	Files []flowfile.FlowFile

	queue    *Queue
	consumed []bool
	// source is the queue too, for any goroutine, until the lease ends or is revoked.
	source atomic.Pointer[Queue]
}

func (q *Queue) open(lease *Lease) {
	if len(lease.Files) == 0 {
		return
	}
	lease.queue = q
	lease.source.Store(q)
	lease.consumed = append(lease.consumed[:0], make([]bool, len(lease.Files))...)
	q.leases = append(q.leases, lease)
}

// Queue is where the FlowFiles came from.
func (l *Lease) Queue() *Queue { return l.queue }

// Consume marks a FlowFile as gone from the queue when the lease closes.
func (l *Lease) Consume(index int) { l.consumed[index] = true }

// Move hands a FlowFile to another lease, unused or of the same queue, and gives
// its index there.
func (l *Lease) Move(index int, to *Lease) int {
	q := l.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	to.Files = append(to.Files, l.Files[index])
	if l.source.Load() == nil {
		to.Files[len(to.Files)-1].ID = 0 // it was revoked, and is queued again
	}
	l.Files[index] = flowfile.FlowFile{}
	if to.queue == nil {
		q.open(to)
	} else {
		to.consumed = append(to.consumed, false)
	}
	return len(to.Files) - 1
}

// Close ends the lease. If committed, the consumed FlowFiles leave the queue.
// All others go back to its front.
func (l *Lease) Close(committed bool) {
	l.end(committed, l.Files[:0])
	clear(l.Files)
	l.Files, l.queue = l.Files[:0], nil
}

// Revoke returns the FlowFiles to the queue, from any goroutine. The owner can
// still read them, and must not commit.
func (l *Lease) Revoke() { l.end(false, nil) }

func (l *Lease) end(committed bool, unused []flowfile.FlowFile) {
	q := l.source.Load()
	if q == nil {
		return
	}
	q.mu.Lock()
	if !l.source.CompareAndSwap(q, nil) {
		q.mu.Unlock()
		return
	}
	var count, bytes int64
	for i := range l.Files {
		if f := &l.Files[i]; committed && l.consumed[i] {
			count, bytes = count+1, bytes+f.Content.Size
		} else if f.ID != 0 {
			unused = append(unused, *f)
		}
	}
	q.ready.head.pushFront(unused)
	q.add(-count, -bytes)
	q.traffic.Out.Add(count, bytes)
	q.leases = slices.DeleteFunc(q.leases, func(other *Lease) bool { return other == l })
	q.mu.Unlock()

	watcher := q.watcher.Load()
	if len(unused) > 0 {
		watcher.Arrived()
	}
	if count > 0 {
		watcher.Left()
	}
}
