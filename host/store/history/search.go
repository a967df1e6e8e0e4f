package history

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io/fs"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/runnelhq/runnel/host/store/record"
)

// Query picks events. An event must satisfy every field that is set.
type Query struct {
	// From and To are inclusive.
	From, To   time.Time
	Components []uint32
	Kinds      record.Kinds
	// FlowFiles and ChildrenOf pick, together, the events of some FlowFiles and
	// those that make children of some.
	FlowFiles, ChildrenOf []uint64
	// Match is asked last, and must not keep the event.
	Match func(*Event) bool
	// Text only spares work. It promises that every event that Match accepts has
	// it, with its ASCII letters in any case, within the value of a stored attribute or within a field
	// of the event, or else is an event of the FlowFile TextImpliedBy.
	Text          string
	TextImpliedBy uint64
	// Limit is the most events to find, and must be positive.
	Limit int
}

// ErrNotFound means that an event never was, or is no longer retained.
var ErrNotFound = errors.New("no such provenance event is retained")

// search is a Query, prepared.
type search struct {
	Query
	from, to       int64
	ids, parents   spans
	byID, anywhere bool
}

// Search gives the newest events that match, newest first. If part of the journal
// is damaged, it gives what it could find along with the error.
func (x *Index) Search(ctx context.Context, q Query) ([]Event, error) {
	segments, err := x.current()
	if err != nil {
		return nil, err
	}
	return x.search(ctx, segments, q)
}

func (x *Index) search(ctx context.Context, segments []*segment, q Query) (found []Event, damage error) {
	s := &search{Query: q, from: math.MinInt64, to: math.MaxInt64, ids: spansOf(q.FlowFiles), parents: spansOf(q.ChildrenOf)}
	s.byID, s.anywhere = q.FlowFiles != nil || q.ChildrenOf != nil, q.Components == nil
	if !q.From.IsZero() {
		s.from = unixNano(q.From)
	}
	if !q.To.IsZero() {
		s.to = unixNano(q.To)
	}
	for _, segment := range slices.Backward(segments) {
		if len(found) >= q.Limit {
			break
		}
		more, err := s.in(x.read(ctx, segment), q.Limit-len(found))
		if found = append(found, more...); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if !errors.Is(err, fs.ErrNotExist) {
			damage = errors.Join(damage, segment.damage, err)
		}
	}
	return found, damage
}

// unixNano saturates, where [time.Time.UnixNano] would wrap.
func unixNano(t time.Time) int64 { return int64(t.Sub(time.Unix(0, 0))) }

// in searches a segment from its end, in stretches that double, since the newest
// few blocks often have all that is wanted.
func (s *search) in(r *reading, limit int) (found []Event, err error) {
	if !slices.ContainsFunc(r.blocks, s.mayBeInBlock) {
		return nil, nil
	}
	hasText, err := s.traceText(r)
	if err != nil {
		return nil, err
	}
	for next, stretch := len(r.blocks)-1, 1; next >= 0 && len(found) < limit; stretch *= 2 {
		var chosen []*stored
		last := next
		for left := stretch; next >= 0 && left > 0; next-- {
			if !s.mayBeInBlock(r.blocks[next]) {
				continue
			}
			records, err := r.load(next)
			if err != nil {
				return found, err
			}
			for _, rec := range slices.Backward(records) {
				if s.mayBeIn(rec) && (hasText == nil || hasText[rec]) {
					chosen = append(chosen, rec)
				}
			}
			left--
		}
		more, err := r.events(chosen, last, limit-len(found), s.matches)
		if found = append(found, more...); err != nil {
			return found, err
		}
	}
	return found, nil
}

// traceText finds the records that may have the Text. Values are written out
// wherever a segment first has them, so it is in those records' bytes or is carried
// on from them. The result is nil if there is no text to look for.
func (s *search) traceText(r *reading) (map[*stored]bool, error) {
	if s.Text == "" || s.byID {
		return nil, nil
	}
	text, carriers, may := lowerASCII(nil, []byte(s.Text)), spansOf([]uint64{s.TextImpliedBy}), map[*stored]bool{}
	var lower []byte
	for number := range r.blocks {
		records, err := r.load(number)
		if err != nil {
			return nil, err
		}
		for _, rec := range records {
			if !carriers.meets(rec.Taken, rec.Made) {
				if lower = lowerASCII(lower, rec.data); !bytes.Contains(lower, text) {
					continue
				}
			}
			may[rec] = true
			carriers.add(rec.Taken)
			carriers.add(rec.Made)
		}
	}
	return may, nil
}

// lowerASCII makes letters of either case equal, and much else, which is harmless
// in a test that may pass too much.
func lowerASCII(into, data []byte) []byte {
	const caseBits = 0x2020202020202020
	into = append(append(into[:0], data...), make([]byte, 8)...)
	for rest := into; len(rest) >= 8; rest = rest[8:] {
		binary.LittleEndian.PutUint64(rest, binary.LittleEndian.Uint64(rest)|caseBits)
	}
	return into[:len(data)]
}

func (s *search) mayBeInBlock(b block) bool {
	return b.newest >= s.from && b.oldest <= s.to && (s.Kinds == 0 || s.Kinds&b.kinds != 0) &&
		(!s.byID || s.ids.meets(b.ids...) || s.parents.meets(b.parents...)) &&
		(s.anywhere || slices.ContainsFunc(s.Components, b.components.has))
}

func (s *search) mayBeIn(rec *stored) bool {
	return rec.Kinds != 0 && rec.Time >= s.from && rec.Time <= s.to && (s.Kinds == 0 || s.Kinds&rec.Kinds != 0) &&
		(!s.byID || s.ids.meets(rec.Taken, rec.Made) || s.parents.meets(rec.Parents)) &&
		(s.anywhere || slices.Contains(s.Components, rec.Component))
}

func (s *search) matches(e *Event) bool {
	return (!s.byID || s.ids.has(e.Entry.ID) || e.Begets() && slices.ContainsFunc(e.Parents, s.parents.has)) &&
		(s.Kinds == 0 || s.Kinds&record.KindOf(e.Type) != 0) && (s.Match == nil || s.Match(e))
}

// Begets says whether it is the event by which its FlowFile came from others.
func (e *Event) Begets() bool {
	return e.Type == record.ForkEvent || e.Type == record.JoinEvent || e.Type == record.CloneEvent || e.Type == record.ReplayEvent
}

// Event gives the event with an ID.
func (x *Index) Event(ctx context.Context, id int64) (*Event, error) {
	segments, err := x.current()
	if err != nil {
		return nil, err
	}
	i, ok := slices.BinarySearchFunc(segments, uint32(id>>offsetBits), byNumber)
	if !ok {
		return nil, ErrNotFound
	}
	r, offset := x.read(ctx, segments[i]), int(id&(1<<offsetBits-1))
	number := sort.Search(len(r.blocks), func(i int) bool { return r.blocks[i].end > offset })
	if number == len(r.blocks) {
		return nil, ErrNotFound
	}
	records, err := r.load(number)
	var found []Event
	if after := sort.Search(len(records), func(i int) bool { return records[i].at.Offset() > offset }); err == nil && after > 0 {
		found, err = r.events(records[after-1:after], number, 1, func(e *Event) bool { return e.ID == id })
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	} else if len(found) == 0 {
		return nil, ErrNotFound
	}
	return &found[0], nil
}
