package record

import (
	"github.com/runnelhq/runnel/host/store/wire"
)

// Span is a range of FlowFile IDs. The zero Span is empty.
type Span struct{ First, Last uint64 }

// Empty says whether it has no ID.
func (s Span) Empty() bool { return s.Last == 0 }

func (s *Span) include(id uint64) {
	if s.First == 0 || id < s.First {
		s.First = id
	}
	s.Last = max(s.Last, id)
}

// Summary tells a search whether a record's entries are worth reading.
type Summary struct {
	// Taken covers the FlowFiles that were queued before, Made the new ones, and
	// Parents those that they came from.
	Taken, Made, Parents Span
	Kinds                Kinds
}

func (s *Summary) include(e *Entry) {
	if e.Before == nil {
		s.Made.include(e.ID)
	} else {
		s.Taken.include(e.ID)
	}
	for _, parent := range e.Parents {
		s.Parents.include(parent)
	}
	first, reported, last := e.kinds()
	s.Kinds |= first | reported | last
}

func (s *Summary) write(w *wire.Writer) {
	w.Uint(uint64(s.Kinds))
	for _, span := range [...]Span{s.Taken, s.Made, s.Parents} {
		if w.Uint(span.First); !span.Empty() {
			w.Uint(span.Last - span.First)
		}
	}
}

func (s *Summary) read(r *wire.Reader) {
	s.Kinds = Kinds(r.Uint())
	for _, span := range [...]*Span{&s.Taken, &s.Made, &s.Parents} {
		if span.First = r.Uint(); span.First != 0 {
			span.Last = span.First + r.Uint()
		}
	}
}
