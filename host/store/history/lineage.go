package history

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
)

// Lineage gives, oldest first, the events of some FlowFiles, of all that they came
// from, and of all that came from them. Past limit events it leaves out the most
// distant relatives, and is not complete.
func (x *Index) Lineage(ctx context.Context, ids []uint64, limit int) (events []Event, complete bool, err error) {
	segments, err := x.current()
	if err != nil {
		return nil, false, err
	}
	events, complete, err = x.walk(ctx, segments, ids, ids, limit)
	if complete || ctx.Err() != nil {
		return events, complete, err
	}
	// A search gives the newest first, so many children crowd out the FlowFiles' own past.
	past, _, damage := x.walk(ctx, segments, ids, nil, limit)
	inPast := map[int64]bool{}
	for _, e := range past {
		inPast[e.ID] = true
	}
	events = slices.Concat(past, slices.DeleteFunc(events, func(e Event) bool { return inPast[e.ID] }))
	return slices.SortedFunc(slices.Values(events[:min(len(events), limit)]), oldestFirst), false, cmp.Or(err, damage)
}

func oldestFirst(a, b Event) int { return cmp.Compare(a.ID, b.ID) }

// walk follows some FlowFiles up to their ancestors, and some of them down too, a generation at a time.
func (x *Index) walk(ctx context.Context, segments []*segment, ids, downFrom []uint64, limit int) (events []Event, complete bool, err error) {
	found, seen := map[int64]Event{}, map[uint64]bool{}
	unseen := func(into []uint64, ids ...uint64) []uint64 {
		for _, id := range ids {
			if !seen[id] {
				seen[id], into = true, append(into, id)
			}
		}
		return into
	}
	older := unseen(nil, ids...)
	younger := slices.Clone(downFrom)
	for complete = true; complete && len(older)+len(younger) > 0; {
		// Each of the younger may be found again by the event that made it.
		room := limit - len(found) + len(younger) + 1
		generation, damage := x.search(ctx, segments, Query{FlowFiles: slices.Concat(older, younger), ChildrenOf: younger, Limit: room})
		if err = errors.Join(err, damage); ctx.Err() != nil {
			return nil, false, ctx.Err()
		}
		up, down := spansOf(older), spansOf(younger)
		older, younger, complete = nil, nil, len(generation) < room
		for _, e := range slices.Backward(generation) {
			if _, known := found[e.ID]; !known && len(found) == limit {
				complete = false
				break
			}
			if found[e.ID] = e; e.Begets() && up.has(e.Entry.ID) {
				older = unseen(older, e.Parents...)
			}
			if e.Begets() && slices.ContainsFunc(e.Parents, down.has) {
				younger = unseen(younger, e.Entry.ID)
			}
		}
	}
	return slices.SortedFunc(maps.Values(found), oldestFirst), complete, err
}
