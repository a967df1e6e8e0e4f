package store

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/meta"
	"github.com/runnelhq/runnel/sdk"
)

// Report is what Verify or Repair found.
type Report struct {
	// FlowFiles and Bytes are what is queued and sound.
	FlowFiles, Bytes int64
	// Steps counts the provenance that can be read.
	Steps int64
	// Findings is the damage, in words. It is empty for a sound directory.
	Findings []string
}

// inspection goes through a store that is not running.
type inspection struct {
	*Store
	Report
	// repairing makes it take out of the replay what it finds damaged.
	repairing bool
	batch     *content.Batch
	// damagedSegments are those of the journal.
	damagedSegments []uint32
}

// Verify reads all of a data directory that is not in use, and changes nothing.
func Verify(options Options) (Report, error) {
	return inspect(options, func(in *inspection) error {
		if err := in.checkProvenance(); err != nil {
			return err
		}
		point, err := in.loadCheckpoint()
		if err != nil {
			return in.note(err)
		}
		r, err := in.beginReplay(point)
		if err != nil {
			return err
		}
		if _, err := journal.Replay(in.folders.journal, in.meta.Seed, point.position, r.apply); err != nil {
			return in.note(err)
		}
		return in.checkQueues(r)
	})
}

func inspect(options Options, work func(*inspection) error) (Report, error) {
	if _, err := os.Stat(filepath.Join(options.Dir, meta.FileName)); err != nil {
		return Report{}, fmt.Errorf("%s is not a data directory: %w", options.Dir, err)
	}
	in := &inspection{}
	s, err := open(options, func(s *Store) (err error) {
		if len(s.meta.Runs) == 0 {
			return meta.ErrLost
		}
		if s.IDs, err = flowfile.NewIdentities(s.meta.UUIDKey, s.meta.Runs); err != nil {
			return err
		}
		in.Store = s
		return work(in)
	})
	if err != nil {
		return in.Report, err
	}
	return in.Report, s.release()
}

func (in *inspection) find(format string, args ...any) {
	if finding := fmt.Sprintf(format, args...); len(in.Findings) == 0 || in.Findings[len(in.Findings)-1] != finding {
		in.Findings = append(in.Findings, finding)
	}
}

// note turns damage into a finding, and gives any other error back.
func (in *inspection) note(err error) error {
	if errors.Is(err, disk.ErrDamaged) {
		in.find("%v", err)
		return nil
	}
	return err
}

func (in *inspection) checkProvenance() error {
	walk, err := in.walk(func(history.Step) error {
		in.Report.Steps++
		return nil
	})
	if err != nil {
		return err
	}
	for _, info := range walk.Files {
		if err := walk.Segment(info); err != nil {
			if err := in.note(err); err != nil {
				return err
			}
			in.damagedSegments = append(in.damagedSegments, info.Number)
		}
	}
	return nil
}

// checkQueues reads the content of every queued FlowFile.
func (in *inspection) checkQueues(r *replay) error {
	in.batch = in.content.NewBatch()
	defer in.batch.Release()
	for _, number := range slices.Sorted(maps.Keys(r.queues)) {
		for _, b := range r.queues[number] {
			if err := in.checkBlock(number, b); err != nil {
				return err
			}
		}
	}
	return nil
}

func (in *inspection) checkBlock(number uint32, b *block) (err error) {
	files, label, sound := b.files, in.Name(number).Label, true
	outcome := ""
	if in.repairing {
		outcome = " (removed)"
	}
	if b.page != nil {
		if files, err = in.readPage(b.page); errors.Is(err, disk.ErrDamaged) {
			in.find("%d FlowFiles in %s%s: %v", b.page.Count, label, outcome, err)
			files, sound = nil, false
		} else if err != nil {
			return err
		}
	}
	for i := range files {
		f := &files[i]
		if f.ID == 0 {
			continue
		}
		_, err := io.Copy(io.Discard, in.batch.NewReader(f.Content))
		switch {
		case errors.Is(err, disk.ErrDamaged):
			name, _ := in.IDs.Lookup(f, sdk.Filename)
			in.find("FlowFile %s, named %q, in %s%s: %v", in.IDs.UUID(f.ID), name, label, outcome, err)
			*f, sound = flowfile.FlowFile{}, false
		case err != nil:
			return err
		default:
			in.FlowFiles, in.Bytes = in.FlowFiles+1, in.Bytes+f.Content.Size
		}
	}
	if !sound || number == SetAside {
		*b = block{files: files}
	}
	return nil
}
