package store

import (
	"errors"
	"sync/atomic"

	"github.com/runnelhq/runnel/host/store/queue"
)

// flowFileCost is what each FlowFile counts toward a quota, beside its content.
const flowFileCost = 256

// ErrOverQuota refuses more data when there is twice the quota.
var ErrOverQuota = errors.New("the queues hold twice the tenant's quota")

// quota pauses sources when the queues hold so much, and refuses growth at twice that.
type quota struct {
	// queues can be read within a commit.
	queues  atomic.Pointer[[]*queue.Queue]
	farOver atomic.Bool
}

// Cost is what FlowFiles count toward a quota.
func Cost(count, bytes int64) int64 { return count*flowFileCost + bytes }

// Queued is the Cost of all that waits, and of large content that is being written.
func (s *Store) Queued() int64 {
	total := s.content.Unsettled()
	if queues := s.quota.queues.Load(); queues != nil {
		for _, q := range *queues {
			total += Cost(q.Size())
		}
	}
	return total
}

// FarOverQuota says whether a commit may not add to the queues.
func (s *Store) FarOverQuota() bool { return s.quota.farOver.Load() }

func (s *Store) quotaLimit() int64 {
	if s.options.Quota == nil {
		return 0
	}
	return s.options.Quota()
}

// overQuota also notes whether it is far over.
func (s *Store) overQuota() bool {
	limit := s.quotaLimit()
	if limit <= 0 || s.content == nil {
		s.quota.farOver.Store(false)
		return false
	}
	queued := s.Queued()
	s.quota.farOver.Store(queued/2 >= limit)
	return queued >= limit
}

// checkEvery is how much may be written between two looks at the disk and the quota.
func (s *Store) checkEvery() int64 {
	if limit := s.quotaLimit(); limit > 0 {
		// A record stands for FlowFiles that cost far more than its bytes.
		return min(s.space.reserve/checksPerReserve, limit/flowFileCost)
	}
	return s.space.reserve / checksPerReserve
}
