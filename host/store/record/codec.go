package record

import (
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/wire"
	"github.com/runnelhq/runnel/sdk"
)

// A record is tagged fields.
const (
	headField = iota + 1
	entriesField
	stateField
	partialField
	partsField
	pagesField
	pagedInField
	summaryField
)

// An entry is flags, its ID, the parts that the flags name, and the FlowFile in
// terms of its Before.
const (
	// hasRoute is left out when the route is that of the entry before.
	hasRoute = 1 << iota
	// hasBefore is left out when an earlier record of this segment has the
	// FlowFile. A segment thus needs no other to give every event's attributes.
	hasBefore
	hasParents
	// hasFields is a count, and that many tagged fields.
	hasFields
)

// The fields of an entry.
const eventField = 1

// Append encodes a record for a journal segment.
func (rec *Record) Append(to []byte, segment uint32) []byte {
	w := &wire.Writer{Data: to}
	w.Field(headField, func() {
		w.Uint(uint64(rec.Component))
		w.Int(rec.Time)
	})
	if rec.Partial {
		w.Field(partialField, func() {})
	}
	if rec.PagedIn != 0 {
		w.Field(pagedInField, func() { w.Uint(rec.PagedIn) })
	}
	if len(rec.Parts) > 0 {
		w.Field(partsField, func() {
			for _, part := range rec.Parts {
				w.Uint(uint64(part))
			}
		})
	}
	for _, pages := range rec.Pages {
		w.Field(pagesField, func() {
			w.Uint(uint64(pages.Queue))
			queue.WritePages(w, pages.Pages)
		})
	}
	if len(rec.State) > 0 {
		w.Field(stateField, func() { writeState(w, rec.State) })
	}
	if len(rec.Entries) > 0 {
		w.Field(entriesField, func() { rec.Summary = writeEntries(w, rec.Entries, segment) })
		w.Field(summaryField, func() { rec.write(w) })
	}
	return w.Data
}

// Known gives a FlowFile as earlier records left it, or nil.
type Known func(id uint64) *flowfile.FlowFile

// Read decodes a record.
func Read(data []byte, known Known) (*Record, error) {
	rec := &Record{}
	return rec, wire.NewReader(data).Fields(func(tag uint64, r *wire.Reader) {
		switch tag {
		case pagedInField:
			rec.PagedIn = r.Uint()
		case pagesField:
			rec.Pages = append(rec.Pages, Pages{uint32(r.Uint()), queue.ReadPages(r)})
		case stateField:
			rec.State = readState(r)
		case entriesField:
			rec.Entries = readEntries(r, known)
		default:
			rec.readHead(tag, r)
		}
	})
}

// ReadHead decodes only a record's Component, Time, Summary, Partial and Parts.
func ReadHead(data []byte) (rec Record, err error) {
	err = wire.NewReader(data).Fields(rec.readHead)
	return rec, err
}

func (rec *Record) readHead(tag uint64, r *wire.Reader) {
	switch tag {
	case headField:
		rec.Component, rec.Time = uint32(r.Uint()), r.Int()
	case summaryField:
		rec.read(r)
	case partialField:
		rec.Partial = true
	case partsField:
		for r.More() {
			rec.Parts = append(rec.Parts, journal.Position(r.Uint()))
		}
	}
}

func writeEntries(w *wire.Writer, entries []*Entry, segment uint32) (summary Summary) {
	var files, befores flowfile.Codec
	var route Route
	w.Uint(uint64(len(entries)))
	for _, e := range entries {
		var flags uint64
		if e.Route != route {
			flags |= hasRoute
		}
		if e.Before != nil && e.Before.Described != segment {
			flags |= hasBefore
		}
		if len(e.Parents) > 0 {
			flags |= hasParents
		}
		if len(e.Events) > 0 {
			flags |= hasFields
		}
		w.Uint(flags)
		files.WriteID(w, e.ID)
		if flags&hasRoute != 0 {
			route = e.Route
			w.Uint(uint64(route.Origin))
			w.Uint(uint64(route.Fate))
			w.Uint(uint64(route.From))
			w.Uint(uint64(route.Queue))
			w.Text(route.Relationship)
		}
		if flags&hasBefore != 0 {
			befores.Write(w, e.Before, nil)
		}
		if flags&hasParents != 0 {
			writeParents(w, e)
		}
		if flags&hasFields != 0 {
			writeEvents(w, e.Events)
		}
		files.Write(w, &e.FlowFile, e.Before)
		summary.include(e)
	}
	return summary
}

func readEntries(r *wire.Reader, known Known) []*Entry {
	var files, befores flowfile.Codec
	var route Route
	entries := make([]*Entry, r.Count())
	slots := make([]struct {
		entry  Entry
		before flowfile.FlowFile
	}, len(entries))
	for i := range entries {
		e, before, flags := &slots[i].entry, &slots[i].before, r.Uint()
		entries[i], e.ID = e, files.ReadID(r)
		if flags&hasRoute != 0 {
			route = Route{Origin(r.Uint()), Fate(r.Uint()), uint32(r.Uint()), uint32(r.Uint()), r.Text()}
		}
		if e.Route = route; flags&hasBefore != 0 {
			e.Before, before.ID = before, e.ID
			befores.Read(r, before, nil)
		} else if route.Origin == Taken {
			earlier := known(e.ID)
			if earlier == nil {
				r.Fail("a record changes a FlowFile that no earlier one made")
				return nil
			}
			e.Before, *before = before, *earlier
		}
		if flags&hasParents != 0 {
			e.Parents = readParents(r, e.ID)
		}
		if flags&hasFields != 0 {
			e.Events = readEvents(r)
		}
		files.Read(r, &e.FlowFile, e.Before)
	}
	return entries
}

func writeParents(w *wire.Writer, e *Entry) {
	w.Uint(uint64(len(e.Parents)))
	last := e.ID
	for _, parent := range e.Parents {
		w.Int(int64(parent - last))
		last = parent
	}
}

func readParents(r *wire.Reader, last uint64) []uint64 {
	parents := make([]uint64, r.Count())
	for i := range parents {
		last += uint64(r.Int())
		parents[i] = last
	}
	return parents
}

func writeEvents(w *wire.Writer, events []sdk.Event) {
	w.Uint(uint64(len(events)))
	for _, event := range events {
		w.Field(eventField, func() {
			w.Text(string(event.Type))
			w.Text(event.TransitURI)
			w.Text(event.Details)
		})
	}
}

func readEvents(fields *wire.Reader) (events []sdk.Event) {
	for range fields.Count() {
		fields.Field(func(tag uint64, r *wire.Reader) {
			if tag == eventField {
				events = append(events, sdk.Event{Type: sdk.EventType(r.Text()), TransitURI: r.Text(), Details: r.Text()})
			}
		})
	}
	return events
}

func writeState(w *wire.Writer, changes []StateChange) {
	for _, change := range changes {
		w.Uint(uint64(change.Component))
		w.Text(string(change.Scope))
		w.Text(change.Key)
		if change.Deleted {
			w.Uint(0)
		} else {
			w.Uint(1)
			w.Text(change.Value)
		}
	}
}

func readState(r *wire.Reader) (changes []StateChange) {
	for r.More() {
		change := StateChange{StateKey: StateKey{uint32(r.Uint()), sdk.StateScope(r.Text())}, Key: r.Text()}
		if change.Deleted = r.Uint() == 0; !change.Deleted {
			change.Value = r.Text()
		}
		changes = append(changes, change)
	}
	return changes
}
