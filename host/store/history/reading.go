package history

import (
	"context"
	"slices"

	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

// Event is one provenance event.
type Event struct {
	// ID rises with the event's place in the journal, and is not sequential.
	ID int64
	sdk.Event
	Step
}

// An event's ID is its record's place, plus its own place among the record's
// events. A record has fewer events than bytes, so IDs never collide.
const offsetBits = 30

func firstID(at journal.Position) int64 { return int64(at.Segment())<<offsetBits + int64(at.Offset()) }

// stored is a record whose entries have not been decoded.
type stored struct {
	record.Record
	at   journal.Position
	data []byte
}

// reading is one search's way through one segment.
type reading struct {
	*segment
	ctx   context.Context
	index *Index
	// loaded has the records of the blocks that were read.
	loaded map[int][]*stored
}

func (x *Index) read(ctx context.Context, s *segment) *reading {
	return &reading{s, ctx, x, map[int][]*stored{}}
}

func (r *reading) load(number int) ([]*stored, error) {
	if records, ok := r.loaded[number]; ok {
		return records, nil
	}
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	b := &r.blocks[number]
	stretch, err := journal.ReadStretch(r.index.folder, r.index.seed, journal.At(r.number, b.start), b.end-b.start)
	if err != nil {
		return nil, err
	}
	var records []*stored
	_, err = stretch.Scan(func(at journal.Position, data []byte) error {
		head, err := record.ReadHead(data)
		if !head.Partial || r.index.counts(at) {
			records = append(records, &stored{head, at, data})
		}
		return err
	})
	r.loaded[number] = records
	return records, err
}

func (x *Index) counts(partial journal.Position) bool {
	_, committed := x.committed.Load(partial)
	return committed
}

// withBases adds to some records, the last of which is in a given block, all
// that they may be written in terms of. Both lists are newest first.
func (r *reading) withBases(chosen []*stored, lastBlock int) (needed []*stored, err error) {
	var wanted spans
	for number := lastBlock; number >= 0; number-- {
		b := &r.blocks[number]
		if (len(chosen) == 0 || chosen[0].at.Offset() < b.start) && !wanted.meets(b.ids...) {
			continue
		}
		records, err := r.load(number)
		if err != nil {
			return nil, err
		}
		for _, rec := range slices.Backward(records) {
			if len(chosen) > 0 && chosen[0] == rec {
				chosen = chosen[1:]
			} else if rec.Partial || !wanted.meets(rec.Taken, rec.Made) {
				continue
			}
			needed = append(needed, rec)
			wanted.add(rec.Taken)
		}
	}
	return needed, nil
}

// events gives, newest first, the last limit events of some records that match.
func (r *reading) events(chosen []*stored, lastBlock, limit int, match func(*Event) bool) (found []Event, err error) {
	needed, err := r.withBases(chosen, lastBlock)
	if err != nil {
		return nil, err
	}
	queued := decoder{}
	for _, encoded := range slices.Backward(needed) {
		if err := r.ctx.Err(); err != nil {
			return nil, err
		}
		rec, err := queued.read(encoded.data)
		if err != nil {
			return nil, err
		}
		if last := len(chosen) - 1; chosen[last] == encoded {
			chosen, found = chosen[:last], appendMatches(found, rec, encoded.at, match)
			if len(found) > 2*limit {
				found = slices.Delete(found, 0, len(found)-limit)
			}
		}
	}
	slices.Reverse(found)
	return found[:min(len(found), limit)], nil
}

func appendMatches(found []Event, rec *record.Record, at journal.Position, match func(*Event) bool) []Event {
	event := Event{ID: firstID(at), Step: stepOf(rec, nil)}
	var told []sdk.Event
	for _, event.Entry = range rec.Entries {
		told = event.AppendEvents(told[:0])
		for _, event.Event = range told {
			if match(&event) {
				kept := event
				kept.Entry = event.detach()
				found = append(found, kept)
			}
			event.ID++
		}
	}
	return found
}

// detach copies the entry, which would otherwise keep its whole record in memory.
func (step Step) detach() *record.Entry {
	entry := *step.Entry
	if entry.Before != nil {
		entry.Before = new(*entry.Before)
	}
	return &entry
}
