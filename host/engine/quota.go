package engine

import (
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/flowfile"
)

func costOf(f *flowfile.FlowFile) int64 {
	return store.Cost(1, f.Content.Size+int64(f.Attributes.Weight()))
}

// overQuota says whether the commit would add too much to the queues. Undoing outside
// effects is impossible, so a batch that has them is let through.
func (s *session) overQuota() bool {
	st := s.run.engine.Store
	if !st.HasQuota() || s.run.descriptor.Effects {
		return false
	}
	growth := s.stagedCost
	for _, h := range s.handles {
		if h.commits() && h.Queue != 0 {
			growth += costOf(&h.FlowFile)
		}
		if h.commits() && h.Before != nil {
			growth -= costOf(h.Before)
		}
	}
	if st.Admits(growth, false) {
		return false
	}
	for _, h := range s.handles {
		if h.commits() && h.Queue != 0 {
			if count, _ := st.Queue(h.Queue).Size(); count > 0 {
				return true
			}
		}
	}
	return !st.Admits(growth, true)
}

// retryWithinQuota tries a refused batch's FlowFiles one by one, or a single one later.
func (s *session) retryWithinQuota() {
	if s.taken > 1 {
		s.run.isolate.Store(int64(s.taken))
	} else {
		s.Yield()
	}
}
