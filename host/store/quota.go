package store

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/queue"
)

// flowFileCost is what each FlowFile counts toward a quota, beside its content and attributes.
const flowFileCost = 256

// ErrOverQuota refuses more data when there is twice the quota.
var ErrOverQuota = errors.New("the queues hold twice the tenant's quota")

// quota pauses sources when the queues hold so much, and refuses growth at twice that.
type quota struct {
	// queues can be read within a commit.
	queues atomic.Pointer[[]*queue.Queue]
	// waiting is their Cost at the last look.
	waiting atomic.Int64
}

// Cost is what FlowFiles count toward a quota, given the bytes of their content and attributes.
func Cost(count, bytes int64) int64 { return count*flowFileCost + bytes }

// Queued is the Cost of all that waits, and of large content that is being written.
func (s *Store) Queued() int64 {
	var waiting int64
	if queues := s.quota.queues.Load(); queues != nil {
		for _, q := range *queues {
			waiting += Cost(q.Size()) + q.AttributeBytes()
		}
	}
	s.quota.waiting.Store(waiting)
	return waiting + s.content.Unsettled()
}

// HasQuota says whether Admits can refuse anything.
func (s *Store) HasQuota() bool { return s.quotaLimit() > 0 }

// Admits says whether a commit may add so much to the queues. One that fills only
// empty queues may go further, or a full flow could never drain through it.
func (s *Store) Admits(growth int64, intoEmpty bool) bool {
	limit := s.quotaLimit()
	if intoEmpty {
		limit *= 2
	}
	return growth <= 0 || (s.quota.waiting.Load()+growth)/2 <= limit
}

// admitContent bounds large content while it is written. A step may always rewrite what is queued.
func (s *Store) admitContent(own int64) error {
	switch limit, waiting := s.quotaLimit(), s.quota.waiting.Load(); {
	case limit <= 0:
	case (own-waiting)/2 > limit:
		return fmt.Errorf("%w: it is over twice the tenant's quota", content.ErrTooLarge)
	case (s.content.Unsettled()-waiting)/4 > limit:
		return ErrOverQuota
	}
	return nil
}

func (s *Store) quotaLimit() int64 {
	if s.options.Quota == nil {
		return 0
	}
	return s.options.Quota()
}

func (s *Store) overQuota() bool {
	limit := s.quotaLimit()
	return limit > 0 && s.content != nil && s.Queued() >= limit
}

// checkEvery is how much may be written between two looks at the disk and the quota.
func (s *Store) checkEvery() int64 {
	if limit := s.quotaLimit(); limit > 0 {
		// A record stands for FlowFiles that cost far more than its bytes.
		return min(s.space.reserve/checksPerReserve, limit/flowFileCost)
	}
	return s.space.reserve / checksPerReserve
}
