package store

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/sdk/units"
)

const (
	maxReserve = 512 << 20
	// spaceRetry is how often a full disk is looked at again.
	spaceRetry = 250 * time.Millisecond
	// The disk is looked at this many times while the reserve's worth is written.
	checksPerReserve = 32
)

// ErrNoSpace refuses large content that would use up the last of the disk.
var ErrNoSpace = errors.New("the data directory's disk is nearly full")

// space keeps a reserve of the disk, in which queues can drain and checkpoints
// be written. History goes at twice the reserve, sources pause at the reserve,
// and large content is refused at half of it.
type space struct {
	reserve   int64
	unchecked atomic.Int64
	// short, low and critical are set below those three marks.
	short, low, critical atomic.Bool
	warnedIn             atomic.Int64
	onReturn             atomic.Pointer[func()]
}

// LowOnSpace says whether sources must pause.
func (s *Store) LowOnSpace() bool { return s.space.low.Load() }

// OnSpace sets the function to call when sources may go on. It must not block.
func (s *Store) OnSpace(fn func()) { s.space.onReturn.Store(&fn) }

func (s *Store) shortfall() (int64, error) {
	free, _, err := s.options.Disk.Space()
	return 2*s.space.reserve - free, err
}

func (s *Store) wroteContent(bytes int) error {
	s.addWork(int64(bytes / contentPerWork))
	return s.wrote(bytes)
}

func (s *Store) wrote(bytes int) error {
	if s.space.unchecked.Add(int64(bytes)) > s.checkEvery() {
		if err := s.checkSpace(); err != nil {
			return err
		}
		if s.space.short.Load() {
			s.hurryHousekeeping()
		}
	}
	if s.space.critical.Load() {
		return ErrNoSpace
	}
	return nil
}

func (s *Store) checkSpace() error {
	s.space.unchecked.Store(0)
	free, _, err := s.options.Disk.Space()
	if err != nil {
		return err
	}
	s.space.short.Store(free < 2*s.space.reserve)
	s.space.critical.Store(free < s.space.reserve/2)
	overQuota := s.overQuota()
	switch low := free < s.space.reserve || overQuota; {
	case s.space.low.Swap(low) == low:
	case low:
		s.hurryHousekeeping() // which then looks again more often
		// A fast flow on a small disk pauses and resumes many times a second.
		if minute := time.Now().Unix() / 60; s.space.warnedIn.Swap(minute) == minute {
			break
		} else if overQuota {
			s.options.Log.Warn("the queues are at the tenant's quota, so sources pause", "quota", units.FormatSize(s.quotaLimit()))
		} else {
			s.options.Log.Warn("the data directory's disk is nearly full, so sources pause until there is room", "free", units.FormatSize(free))
		}
	default:
		if fn := s.space.onReturn.Load(); fn != nil {
			(*fn)()
		}
	}
	return nil
}
