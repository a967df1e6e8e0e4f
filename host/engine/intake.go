package engine

import (
	"time"

	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

// intake is a batch's progress through its incoming connections.
type intake struct {
	inputs       []*connection
	limit, taken int
	// exhausted is set once Next has had nothing to give.
	exhausted bool

	lease *queue.Lease
	next  int
	// expiredBefore is the entry date, in Unix milliseconds, that is too old for
	// the lease's connection.
	expiredBefore int64
}

func (s *session) Next() sdk.FlowFile {
	for s.taken < s.limit && !s.over && (s.taken == 0 || !s.spent()) && !s.run.parking.blocks() {
		if (s.lease == nil || s.next == len(s.lease.Files)) && !s.refill() {
			break
		}
		index := s.next
		s.next++
		if s.lease.Files[index].Entered < s.expiredBefore {
			s.expire(s.lease, index)
			continue
		}
		s.taken++
		return s.take(s.lease, index)
	}
	s.exhausted = true
	return nil
}

func (s *session) refill() bool {
	const maxLease = 16 * maxBatch
	if len(s.handles) > maxLease && s.taken == 0 {
		return false // only expired ones so far, and enough of those for one commit
	}
	want := min(s.limit-s.taken, maxLease)
	if !s.untimed {
		want = int(max(min(int64(want), s.roomCount-s.sent), 1))
	}
	first := int(s.run.nextInput.Load())
	for i := range s.inputs {
		index := (first + i) % len(s.inputs)
		c := s.inputs[index]
		before := time.Now()
		if c.queue.Due() > before.UnixMilli() {
			continue
		}
		lease, err := s.txn.Take(c.queue, want, before, s.run.descriptor.Effects)
		s.must(err)
		// A wait for the disk is not the processor's time.
		s.now = time.Now()
		s.started = s.started.Add(s.now.Sub(before))
		if len(lease.Files) > 0 {
			s.run.nextInput.Store(int64(index + 1))
			s.lease, s.next, s.expiredBefore = lease, 0, c.expiredBefore(s.now)
			return true
		}
	}
	return false
}

func (s *session) take(lease *queue.Lease, index int) *handle {
	h := s.newHandle()
	h.lease, h.index, h.root = lease, index, h
	h.Before = &lease.Files[index]
	h.FlowFile = *h.Before
	h.PenalizedUntil = 0
	s.unit.inputs++
	return h
}

// expire drops a FlowFile whatever becomes of the unit.
func (s *session) expire(lease *queue.Lease, index int) {
	h := s.take(lease, index)
	h.Fate, h.root = record.Expired, nil
	s.unit.inputs--
}
