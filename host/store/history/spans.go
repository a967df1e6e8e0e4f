package history

import (
	"slices"
	"sort"

	"github.com/runnelhq/runnel/host/store/record"
)

// spans is a set of IDs, as ranges that are in order and apart.
type spans []record.Span

func spansOf(ids []uint64) (set spans) {
	for _, id := range slices.Sorted(slices.Values(ids)) {
		set.add(record.Span{First: id, Last: id})
	}
	return set
}

// from gives the index of the first range that reaches an ID.
func (set spans) from(id uint64) int {
	return sort.Search(len(set), func(i int) bool { return set[i].Last >= id })
}

func (set *spans) add(span record.Span) {
	if span.Empty() {
		return
	}
	start := set.from(span.First - 1)
	end := start
	for ; end < len(*set) && (*set)[end].First-1 <= span.Last; end++ {
		span = record.Span{First: min(span.First, (*set)[end].First), Last: max(span.Last, (*set)[end].Last)}
	}
	*set = slices.Replace(*set, start, end, span)
}

func (set spans) meets(others ...record.Span) bool {
	return slices.ContainsFunc(others, func(span record.Span) bool {
		i := set.from(span.First)
		return !span.Empty() && i < len(set) && set[i].First <= span.Last
	})
}

func (set spans) has(id uint64) bool { return set.meets(record.Span{First: id, Last: id}) }

// addWithin is add for a set that may grow wider, but not longer than limit.
func (set *spans) addWithin(limit int, span record.Span) {
	if set.add(span); len(*set) <= limit {
		return
	}
	all, closest := *set, 1
	for i := 2; i < len(all); i++ {
		if all[i].First-all[i-1].Last < all[closest].First-all[closest-1].Last {
			closest = i
		}
	}
	set.add(record.Span{First: all[closest-1].Last, Last: all[closest].First})
}
