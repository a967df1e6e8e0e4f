package store

import (
	"errors"

	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/meta"
)

// recover rebuilds the queues and state from the checkpoint and the journal.
func (s *Store) recover() error {
	point, err := s.startingPoint()
	if err != nil {
		return err
	}
	r, err := s.beginReplay(point)
	if err != nil {
		return err
	}
	segment, err := journal.Replay(s.folders.journal, s.meta.Seed, point.position, r.apply)
	if err != nil {
		return err
	}
	return s.resume(r, segment)
}

// resume checkpoints what was replayed before the journal takes a record. All
// later writes go to new files, so a torn tail stays a tail.
func (s *Store) resume(r *replay, segment uint32) (err error) {
	if err := s.meta.BeginRun(r.nextID); err != nil {
		return err
	}
	if s.IDs, err = flowfile.NewIdentities(s.meta.UUIDKey, s.meta.Runs); err != nil {
		return err
	}
	options := journal.Options{
		Folder: s.folders.journal, Seed: s.meta.Seed, Segment: segment,
		SegmentSize: s.options.Tuning.SegmentSize, BeforeWrite: s.content.Sync,
	}
	s.journal = journal.Open(options)
	s.History = history.NewIndex(s.journal, options)
	s.Queue(SetAside)
	if err := r.fillQueues(); err != nil {
		return err
	}
	return s.save(s.snapshot(journal.At(segment, 0)))
}

// startingPoint gives the checkpoint to recover from. A new directory gets an
// empty one before its first run, so a directory that has run and has none is
// known to be damaged.
func (s *Store) startingPoint() (*checkpoint, error) {
	point, err := s.loadCheckpoint()
	if len(s.meta.Runs) > 0 || err != nil && !errors.Is(err, disk.ErrDamaged) {
		return point, err
	}
	segments, err := s.folders.journal.List()
	if err != nil {
		return nil, err
	}
	empty := &checkpoint{position: journal.At(1, 0), nextID: 1}
	if len(segments) > 0 || point != nil && point.position != empty.position {
		return nil, meta.ErrLost
	}
	s.lastCheckpoint++
	return empty, writeOnly(s.folders.checkpoints, s.lastCheckpoint, empty.encode())
}
