package store

import (
	"errors"
	"io/fs"

	"github.com/runnelhq/runnel/host/store/history"
)

// Steps visits all retained provenance, oldest first, up to the last commit.
func (s *Store) Steps(visit func(history.Step) error) error {
	if err := s.Sync(); err != nil {
		return err
	}
	walk, err := s.walk(visit)
	if err != nil {
		return err
	}
	for _, info := range walk.Files {
		if err := walk.Segment(info); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (s *Store) walk(visit func(history.Step) error) (*history.Walk, error) {
	files, err := s.folders.journal.List()
	return &history.Walk{Folder: s.folders.journal, Seed: s.meta.Seed, Files: files, Visit: visit}, err
}
