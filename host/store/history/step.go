// Package history reads provenance from the journal's records.
//
// Nothing is written for it but a summary in each record. An index in memory
// gathers those by stretches of the journal, so that a search decodes only the
// records that may match, and the earlier ones that they are written in terms of.
package history

import (
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/record"
)

// Step is what one commit did with one FlowFile.
type Step struct {
	Time time.Time
	// Component is a number from the store's Register.
	Component uint32
	// Entry has the FlowFile before and after the step, and its parents.
	*record.Entry
}

func stepOf(rec *record.Record, e *record.Entry) Step {
	return Step{time.Unix(0, rec.Time), rec.Component, e}
}

// decoder reads a segment's records in order. It keeps the FlowFiles that they
// leave queued, since later records say only what changes.
type decoder map[uint64]*flowfile.FlowFile

func (queued decoder) read(data []byte) (*record.Record, error) {
	rec, err := record.Read(data, func(id uint64) *flowfile.FlowFile { return queued[id] })
	if err != nil || rec.Partial {
		return rec, err
	}
	for _, e := range rec.Entries {
		if e.Queue == 0 {
			delete(queued, e.ID)
		} else {
			queued[e.ID] = &e.FlowFile
		}
	}
	return rec, nil
}

// Walk reads every step of whole segments, in the order of their commits.
type Walk struct {
	Folder disk.Folder
	Seed   uint32
	// Files are all of the journal's.
	Files []disk.Info
	Visit func(Step) error

	// earlier is the last segment that was opened for a partial record.
	earlier *journal.Segment
}

// Segment visits the steps that one of the Files commits.
func (w *Walk) Segment(info disk.Info) error {
	segment, err := journal.ReadSegment(w.Folder, w.Seed, info)
	if err != nil {
		return err
	}
	queued := decoder{}
	_, err = segment.Scan(0, func(_ journal.Position, data []byte) error {
		rec, err := queued.read(data)
		if err != nil || rec.Partial {
			return err
		}
		for _, part := range rec.Parts {
			if err := w.visitPart(part); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return w.visitRecord(rec)
	})
	return err
}

func (w *Walk) visitPart(at journal.Position) error {
	if w.earlier == nil || w.earlier.Number != at.Segment() {
		index := slices.IndexFunc(w.Files, func(info disk.Info) bool { return info.Number == at.Segment() })
		if index < 0 {
			return fs.ErrNotExist
		}
		segment, err := journal.ReadSegment(w.Folder, w.Seed, w.Files[index])
		if err != nil {
			return err
		}
		w.earlier = segment
	}
	data, ok := w.earlier.Record(at.Offset())
	if !ok {
		return disk.ErrDamaged
	}
	rec, err := decoder{}.read(data)
	if err != nil {
		return err
	}
	return w.visitRecord(rec)
}

func (w *Walk) visitRecord(rec *record.Record) error {
	for _, e := range rec.Entries {
		if err := w.Visit(stepOf(rec, e)); err != nil {
			return err
		}
	}
	return nil
}
