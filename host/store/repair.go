package store

import (
	"errors"
	"io/fs"
	"slices"
	"strconv"

	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/record"
)

// Repair makes a damaged data directory open again, keeping all that can be
// trusted. The report says what could not be.
func Repair(options Options) (Report, error) {
	return inspect(options, func(in *inspection) error {
		in.repairing = true
		if err := in.checkProvenance(); err != nil {
			return err
		}
		point, err := in.loadCheckpoint()
		if errors.Is(err, disk.ErrDamaged) {
			in.find("%v; the queues and state are rebuilt from the journal, and lack what has not changed since its oldest segment", err)
			// The gap keeps new FlowFiles from taking the IDs of any that are not in the journal.
			point = &checkpoint{nextID: in.meta.Runs[len(in.meta.Runs)-1].FirstID + 1<<44}
		} else if err != nil {
			return err
		}
		r, err := in.beginReplay(point)
		if err != nil {
			return err
		}
		segment, err := (&salvage{inspection: in, replay: r}).run(point.position)
		if err != nil {
			return err
		}
		if err := in.checkQueues(r); err != nil {
			return err
		}
		in.returnSetAside(r)
		if err := in.resume(r, segment); err != nil {
			return err
		}
		return in.removeDamagedSegments()
	})
}

// salvage replays a journal that may have gaps.
//
// A record behind a gap may build on one that is lost. So from the first gap on,
// only the records that brought in new data count, and every FlowFile takes up
// its way from the last step that is certain.
type salvage struct {
	*inspection
	replay *replay
	gap    bool
}

func (s *salvage) lose(format string, args ...any) {
	s.gap = true
	s.find(format+"; data that came in during that stretch is lost, and later steps will be done again", args...)
}

// run gives the number for the next new segment.
func (s *salvage) run(from journal.Position) (next uint32, err error) {
	files, err := s.folders.journal.List()
	if err != nil {
		return 0, err
	}
	files = slices.DeleteFunc(files, func(info disk.Info) bool { return info.Number < from.Segment() })
	if next = max(from.Segment(), 1); len(files) == 0 && from.Offset() > 0 {
		s.lose("journal segment %d is missing", next)
		return next + 1, nil
	}
	for i, info := range files {
		if info.Number != next && (i > 0 || from != 0) {
			s.lose("journal segment %d is missing", next)
		}
		offset := 0
		if info.Number == from.Segment() {
			offset = from.Offset()
		}
		segment, err := journal.ReadSegment(s.folders.journal, s.meta.Seed, info)
		if err != nil {
			return 0, err
		}
		closed, err := segment.Salvage(offset, s.apply, func(from, to int) {
			s.lose("bytes %d to %d of journal segment %d are unreadable", from, to, info.Number)
		})
		if err != nil {
			return 0, err
		}
		// Without a checkpoint the segments are of many runs, each of which ends open.
		if !closed && i < len(files)-1 && from != 0 || int64(offset) >= info.Size && offset > 0 {
			s.lose("journal segment %d is cut short", info.Number)
		}
		next = info.Number + 1
	}
	return next, nil
}

func (s *salvage) apply(at journal.Position, data []byte) error {
	rec, err := record.Read(data, s.replay.known)
	switch {
	case err != nil && !s.gap:
		s.lose("the record at byte %d of journal segment %d makes no sense", at.Offset(), at.Segment())
	case err == nil && (!s.gap || bringsNewData(rec)):
		return s.replay.applyRecord(rec)
	}
	// IDs are never used twice, not even those of lost records.
	s.replay.nextID += uint64(len(data))
	return nil
}

func bringsNewData(rec *record.Record) bool {
	return len(rec.Entries)+len(rec.Pages) > 0 && !slices.ContainsFunc(rec.Entries, func(e *record.Entry) bool { return e.Before != nil })
}

// returnSetAside sends back the FlowFiles whose content has proved sound after all.
func (in *inspection) returnSetAside(r *replay) {
	for _, b := range r.queues[SetAside] {
		for _, f := range b.files {
			text, _ := f.Attributes.Lookup(SetAsideFrom)
			if number, err := strconv.ParseUint(text, 10, 32); err == nil {
				var draft flowfile.Draft
				draft.Put(flowfile.Change{Name: SetAsideFrom, Deleted: true})
				f.Attributes = draft.Apply(f.Attributes, nil)
				r.add(uint32(number), &f)
				in.find("FlowFile %s can be read again, and is back in %s", in.IDs.UUID(f.ID), in.Name(uint32(number)).Label)
			}
		}
	}
	delete(r.queues, SetAside)
}

func (in *inspection) removeDamagedSegments() error {
	for _, number := range in.damagedSegments {
		in.find("journal segment %d is removed, with its provenance", number)
		if err := in.folders.journal.Remove(number); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
