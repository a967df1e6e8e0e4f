package store

import (
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

// The events that the host records itself, under NiFi's names.
const (
	CreateEvent             sdk.EventType = "CREATE"
	ForkEvent               sdk.EventType = "FORK"
	JoinEvent               sdk.EventType = "JOIN"
	CloneEvent              sdk.EventType = "CLONE"
	ContentModifiedEvent    sdk.EventType = "CONTENT_MODIFIED"
	AttributesModifiedEvent sdk.EventType = "ATTRIBUTES_MODIFIED"
	RouteEvent              sdk.EventType = "ROUTE"
	DropEvent               sdk.EventType = "DROP"
	ExpireEvent             sdk.EventType = "EXPIRE"
)

// Step is what one commit did with one FlowFile.
type Step struct {
	Time time.Time
	// Component is a number from Register.
	Component uint32
	// Entry has the FlowFile before and after the step, and its parents.
	*record.Entry
}

// Steps visits all retained provenance, oldest first, up to the last commit.
func (s *Store) Steps(visit func(Step) error) error {
	at, err := s.log(&record.Record{}, new([]byte))
	if err != nil {
		return err
	}
	if err := s.journal.Wait(at); err != nil {
		return err
	}
	files, err := s.folders.journal.List()
	if err != nil {
		return err
	}
	h := history{store: s, files: files, visit: visit}
	for _, info := range files {
		if err := h.scan(info); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// history reads steps from the journal's segments.
type history struct {
	store *Store
	files []disk.Info
	visit func(Step) error
	// earlier is the last segment that was opened for a partial record.
	earlier *journal.Segment
}

func (h *history) scan(info disk.Info) error {
	segment, err := journal.ReadSegment(h.store.folders.journal, h.store.meta.Seed, info)
	if err != nil {
		return err
	}
	queued := map[uint64]*flowfile.FlowFile{}
	_, err = segment.Scan(0, func(_ journal.Position, data []byte) error {
		rec, err := record.Read(data, func(id uint64) *flowfile.FlowFile { return queued[id] })
		if err != nil || rec.Partial {
			return err
		}
		for _, e := range rec.Entries {
			if e.Queue == 0 {
				delete(queued, e.ID)
			} else {
				queued[e.ID] = &e.FlowFile
			}
		}
		for _, part := range rec.Parts {
			if err := h.visitPart(part); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return h.visitRecord(rec)
	})
	return err
}

func (h *history) visitPart(at journal.Position) error {
	if h.earlier == nil || h.earlier.Number != at.Segment() {
		index := slices.IndexFunc(h.files, func(info disk.Info) bool { return info.Number == at.Segment() })
		if index < 0 {
			return fs.ErrNotExist
		}
		segment, err := journal.ReadSegment(h.store.folders.journal, h.store.meta.Seed, h.files[index])
		if err != nil {
			return err
		}
		h.earlier = segment
	}
	data, ok := h.earlier.Record(at.Offset())
	if !ok {
		return disk.ErrDamaged
	}
	rec, err := record.Read(data, func(uint64) *flowfile.FlowFile { return nil })
	if err != nil {
		return err
	}
	return h.visitRecord(rec)
}

func (h *history) visitRecord(rec *record.Record) error {
	for _, e := range rec.Entries {
		if err := h.visit(Step{time.Unix(0, rec.Time), rec.Component, e}); err != nil {
			return err
		}
	}
	return nil
}

// ProvenanceEvents tells the step as NiFi's events. Every step that moves a
// FlowFile has one. A fork, join or clone is an event of the new FlowFile.
func (step Step) ProvenanceEvents() (events []sdk.Event) {
	e := step.Entry
	add := func(kind sdk.EventType, details string) {
		events = append(events, sdk.Event{Type: kind, Details: details})
	}
	reported := func(kind sdk.EventType) bool {
		return slices.ContainsFunc(e.Events, func(event sdk.Event) bool { return event.Type == kind })
	}
	switch {
	case e.Origin == record.Created && !reported(sdk.Receive):
		add(CreateEvent, "")
	case e.Origin == record.Forked:
		add(ForkEvent, "")
	case e.Origin == record.Joined:
		add(JoinEvent, "")
	case e.Origin == record.Cloned:
		add(CloneEvent, "")
	case e.Before == nil || reported(sdk.Fetch):
	case e.Content != e.Before.Content:
		add(ContentModifiedEvent, "")
	case e.Attributes != e.Before.Attributes && len(e.Events) == 0:
		add(AttributesModifiedEvent, "")
	}
	events = append(events, e.Events...)

	switch {
	case e.Fate == record.Transferred && e.Queue == 0:
		add(DropEvent, "Auto-terminated by "+e.Relationship)
	case e.Fate == record.Removed:
		add(DropEvent, "Removed")
	case e.Fate == record.Expired:
		add(ExpireEvent, "")
	case e.Fate == record.SetAside:
		add(RouteEvent, "Set aside: its content is damaged")
	case e.Fate == record.Transferred && len(events) == 0:
		add(RouteEvent, "")
	}
	return events
}
