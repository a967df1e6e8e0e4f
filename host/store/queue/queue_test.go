package queue_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/queue"
)

// shelf is a Pager in memory.
type shelf map[*queue.Page][]flowfile.FlowFile

func (s shelf) PageOut(page *queue.Page, files []flowfile.FlowFile) error {
	s[page] = slices.Clone(files)
	return nil
}

func (s shelf) PageIn(page *queue.Page) ([]flowfile.FlowFile, error) { return s[page], nil }

// priorities are in NiFi's order, and "none" stands for no attribute.
var priorities = []string{"-9223372036854775808", "-2", "0", " 7", "07", "7", "10", "9223372036854775807", "+1", "1.5", "a", "none"}

func TestAQueueGivesWhatASortedListWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 6)
		q := queue.New(1, shelf{}, queue.Limits{Head: size.Draw(t, "head"), Run: size.Draw(t, "run"), Page: size.Draw(t, "page"), Weight: 1 << 20})
		order := rapid.SampledFrom([]queue.Order{"", queue.ByPriority}).Draw(t, "order")
		require.NoError(t, q.SetOrder(order))
		var want []uint64
		place := map[uint64]int{}
		t.Repeat(map[string]func(*rapid.T){
			"put": func(t *rapid.T) {
				require.NoError(t, q.Put(func(yield func(*flowfile.FlowFile) bool) {
					for range 3 * size.Draw(t, "count") {
						id, index := uint64(len(place)+1), rapid.IntRange(0, len(priorities)-1).Draw(t, "priority")
						var draft flowfile.Draft
						draft.Put(flowfile.Change{Name: "priority", Value: priorities[index], Deleted: priorities[index] == "none"})
						place[id], want = index*len(order), append(want, id)
						yield(&flowfile.FlowFile{ID: id, Queued: int64(id), Attributes: draft.Apply(nil, nil)})
					}
				}))
				slices.SortStableFunc(want, func(a, b uint64) int { return cmp.Compare(place[a], place[b]) })
			},
			"take": func(t *rapid.T) {
				var lease queue.Lease
				limit, commit := size.Draw(t, "max"), rapid.Bool().Draw(t, "commit")
				require.NoError(t, q.Take(queue.Want{Max: limit}, &lease))
				require.Len(t, lease.Files, min(limit, len(want)))
				var kept []uint64
				for i, f := range lease.Files {
					require.Equal(t, want[i], f.ID)
					consume := rapid.Bool().Draw(t, "consume")
					if consume {
						lease.Consume(i)
					}
					if !consume || !commit {
						kept = append(kept, f.ID)
					}
				}
				want = append(kept, want[len(lease.Files):]...)
				lease.Close(commit)
			},
			"": func(t *rapid.T) {
				count, _ := q.Size()
				require.EqualValues(t, len(want), count)
			},
		})
	})
}
