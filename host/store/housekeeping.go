package store

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
)

const (
	// bytesPerWork is the journal that costs recovery as much as one entry.
	bytesPerWork = 32
	// contentPerWork makes content count too, since only a checkpoint frees any.
	contentPerWork = 128

	defaultHistorySize   = 1 << 30
	defaultProvenanceAge = 30 * 24 * time.Hour
	defaultArchiveAge    = 7 * 24 * time.Hour
)

func (s *Store) addWork(amount int64) {
	if s.work.Add(amount) > s.due.Load() {
		s.hurryHousekeeping()
	}
}

func (s *Store) hurryHousekeeping() {
	select {
	case s.hurry <- struct{}{}:
	default:
	}
}

// sizeForDisk sets the limits that were left out, to suit the disk.
func (s *Store) sizeForDisk() error {
	o := &s.options
	_, total, err := o.Disk.Space()
	size := min(defaultHistorySize, total/20)
	o.Provenance = Retention{cmp.Or(o.Provenance.Size, size), cmp.Or(o.Provenance.Age, defaultProvenanceAge)}
	o.Archive = Retention{cmp.Or(o.Archive.Size, size), cmp.Or(o.Archive.Age, defaultArchiveAge)}
	s.space.reserve = min(maxReserve, total/10)
	s.due.Store(o.Tuning.CheckpointWork)
	return err
}

func (s *Store) keepHouse() {
	defer close(s.stopped)
	for {
		wait := s.options.Tuning.Interval
		if s.LowOnSpace() {
			wait = min(wait, spaceRetry)
		}
		hurried := false
		select {
		case <-s.stop:
			return
		case <-s.Failed():
			return
		case <-s.hurry:
			hurried = true
		case <-time.After(wait):
		}
		if err := s.tidy(hurried); err != nil && s.Err() == nil {
			s.options.Log.Error("housekeeping failed", "error", err)
		}
	}
}

func (s *Store) tidy(hurried bool) error {
	if hurried && s.work.Load() <= s.due.Load() && !s.space.short.Load() {
		return nil // the checkpoint that was asked for has been made
	}
	var err error
	if !s.LowOnSpace() {
		err = s.compact()
	}
	if s.work.Load() > 0 {
		return errors.Join(err, s.Checkpoint())
	}
	s.content.DropCache()
	s.checkpointing.Lock()
	defer s.checkpointing.Unlock()
	return errors.Join(err, s.prune())
}

// prune deletes the history that is past its limits, and then as much more as
// the disk needs: the archive first, then provenance.
func (s *Store) prune() error {
	segments, err := s.folders.journal.List()
	if err != nil {
		return err
	}
	segments = slices.DeleteFunc(segments, func(info disk.Info) bool { return info.Number >= s.replayFrom.Segment() })
	shortfall, err := s.shortfall()
	if err != nil {
		return err
	}
	if shortfall, err = trim(s.content.Archive(), s.options.Archive, shortfall, s.content.Remove); err != nil {
		return err
	}
	if _, err = trim(segments, s.options.Provenance, shortfall, s.folders.journal.Remove); err != nil {
		return err
	}
	return s.checkSpace()
}

// trim removes files, oldest first, and gives what is left of the shortfall.
func trim(files []disk.Info, keep Retention, shortfall int64, remove func(uint32) error) (int64, error) {
	var size int64
	for _, info := range files {
		size += info.Size
	}
	for _, info := range files {
		if size <= keep.Size && shortfall <= 0 && time.Since(info.Modified) <= keep.Age {
			break
		}
		if err := remove(info.Number); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return 0, err
		}
		size, shortfall = size-info.Size, shortfall-info.Size
	}
	return shortfall, nil
}
