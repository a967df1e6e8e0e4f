package engine_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

// tangle splits, tags, clones, reorders, loops and merges, over many segments.
func tangle(r *rig) {
	r.step("split", func(s sdk.Session, ff sdk.FlowFile) (string, error) {
		for piece := range strings.SplitSeq(contentOf(ff), ",") {
			child := s.Create(ff)
			child.Set("priority", piece)
			s.Transfer(child, sdk.Success)
		}
		s.Remove(ff)
		return sdk.Handled, nil
	})
	r.step("tag", func(s sdk.Session, ff sdk.FlowFile) (string, error) {
		if ff.Get("lap") == "" && ff.Info().ID%3 == 0 {
			ff.Set("lap", "Second")
			return sdk.Failure, nil
		}
		if ff.Set("tag", "Tag-"+ff.Get("priority")); ff.Info().ID%50 == 0 {
			s.Report(ff, sdk.Event{Type: sdk.Send, TransitURI: "test://" + ff.Get("tag")})
		}
		return sdk.Success, nil
	})
	r.add("merge", sdk.Descriptor{Takes: 3}, sdk.TriggerFunc(func(_ context.Context, s sdk.Session) error {
		var parts []sdk.FlowFile
		for len(parts) < 3 {
			if ff := s.Next(); ff != nil {
				parts = append(parts, ff)
			} else if len(parts) == 0 {
				return nil
			} else {
				break
			}
		}
		s.Transfer(s.Create(parts...), sdk.Success)
		for _, ff := range parts {
			s.Remove(ff)
		}
		return nil
	}))
	r.line("split", "tag", "merge")[1].Prioritizers = []string{flow.PriorityAttribute}
	r.connect("tag", "tag", sdk.Failure)
	r.sink("copy")
	r.connect("tag", "copy")
}

func (r *rig) tell(e *history.Event) string {
	told := fmt.Sprint(e.Time.UnixNano(), e.Component, e.Event, e.Entry.ID, e.Parents, e.Route, r.Store.IDs.List(&e.FlowFile))
	if e.Before != nil {
		told += fmt.Sprint(r.Store.IDs.List(e.Before))
	}
	return told
}

func (r *rig) tellAll(events []history.Event, keep func(*history.Event) bool) (told []string) {
	for i := range events {
		if keep == nil || keep(&events[i]) {
			told = append(told, r.tell(&events[i]))
		}
	}
	slices.Sort(told)
	return told
}

func TestSearchesFindWhatReadingEverythingDoes(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
	tangle(r)
	r.start()
	for batch := range 40 {
		pieces := make([]string, 1+random.IntN(40))
		for i := range pieces {
			pieces[i] = fmt.Sprint(random.IntN(300))
		}
		if r.feed(fmt.Sprintf("%s batch=B%dx", strings.Join(pieces, ","), batch)); batch == 20 {
			require.NoError(t, r.Store.History.Refresh())
			r.restart()
			r.start()
		}
	}
	r.drain()
	var all []history.Event
	require.NoError(t, r.Store.Steps(func(step history.Step) error {
		for _, event := range step.AppendEvents(nil) {
			all = append(all, history.Event{Event: event, Step: step})
		}
		return nil
	}))
	check := func(q history.Query, keep func(*history.Event) bool) {
		t.Helper()
		q.Limit = len(all)
		found, err := r.Store.History.Search(t.Context(), q)
		require.NoError(t, err)
		require.NotEmpty(t, found)
		require.Equal(t, r.tellAll(all, keep), r.tellAll(found, nil))

		q.Limit = 1 + random.IntN(5)
		newest, err := r.Store.History.Search(t.Context(), q)
		require.NoError(t, err)
		require.Equal(t, r.tellAll(found[:min(len(found), q.Limit)], nil), r.tellAll(newest, nil))

		one := &found[random.IntN(len(found))]
		again, err := r.Store.History.Event(t.Context(), one.ID)
		require.NoError(t, err)
		require.Equal(t, r.tell(one), r.tell(again))
	}

	check(history.Query{}, nil)
	for range 40 {
		sample, other := all[random.IntN(len(all))], all[random.IntN(len(all))]
		id, found := r.Store.IDs.Find(r.Store.IDs.UUID(sample.Entry.ID))
		require.True(t, found)
		check(history.Query{FlowFiles: []uint64{id}}, func(e *history.Event) bool { return e.Entry.ID == sample.Entry.ID })
		check(history.Query{Components: []uint32{sample.Component}, Kinds: record.KindOf(sample.Type), To: sample.Time},
			func(e *history.Event) bool {
				return e.Component == sample.Component && e.Type == sample.Type && !e.Time.After(sample.Time)
			})
		check(history.Query{From: other.Time, To: other.Time.Add(time.Millisecond)},
			func(e *history.Event) bool {
				return !e.Time.Before(other.Time) && e.Time.Sub(other.Time) <= time.Millisecond
			})
		for _, attribute := range sample.Attributes.List() {
			has := func(e *history.Event) bool {
				value, _ := r.Store.IDs.Lookup(&e.FlowFile, attribute.Name)
				return value == attribute.Value
			}
			implied, _ := r.Store.IDs.Find(attribute.Value)
			check(history.Query{Match: has, Text: strings.ToUpper(attribute.Value), TextImpliedBy: implied}, has)
		}
	}
	_, err := r.Store.History.Event(t.Context(), 3)
	require.ErrorIs(t, err, history.ErrNotFound)
	_, found := r.Store.IDs.Find("8c1b8d0e-5d0a-4c57-9d55-0d3f3b1c2a10")
	require.False(t, found)
}

func TestLineageCrossesForksClonesAndJoins(t *testing.T) {
	r := newRig(t)
	tangle(r)
	r.start("merge")
	r.feed("1,2", "3")
	r.drain()
	r.feed("unrelated")
	r.drain()
	require.NoError(t, r.RunOnce("merge"))
	r.drain()
	lineage := func(id uint64, limit int) (map[sdk.EventType]int, bool) {
		events, complete, err := r.Store.History.Lineage(t.Context(), []uint64{id}, limit)
		require.NoError(t, err)
		counts := map[sdk.EventType]int{}
		for _, e := range events {
			counts[e.Type]++
		}
		return counts, complete
	}

	merged := r.items("out")[0].info.ID
	up, complete := lineage(merged, 100)
	require.True(t, complete)
	require.Equal(t, []int{2, 3, 1}, []int{up[record.CreateEvent], up[record.ForkEvent], up[record.JoinEvent]})
	down, _ := lineage(1, 100)
	require.Equal(t, []int{1, 2, 2, 1}, []int{down[record.CreateEvent], down[record.ForkEvent], down[record.CloneEvent], down[record.JoinEvent]})
	_, complete = lineage(merged, 4)
	require.False(t, complete)
}

func TestReplayQueuesWhatAStepWasGiven(t *testing.T) {
	r := newRig(t)
	r.step("shout", func(_ sdk.Session, ff sdk.FlowFile) (string, error) {
		ff.Set("n", ff.Get("n")+"+")
		return sdk.Success, ff.SetBytes([]byte(contentOf(ff) + "!"))
	})
	r.line("shout")
	r.start()
	r.feed("hi n=1")
	r.drain()
	r.restart()
	r.start()
	for _, kind := range []sdk.EventType{record.ContentModifiedEvent, record.CreateEvent} {
		events, err := r.Store.History.Search(t.Context(), history.Query{FlowFiles: []uint64{1}, Kinds: record.KindOf(kind), Limit: 1})
		require.NoError(t, err)
		_, err = r.Replay(events[0].Step, "again")
		require.NoError(t, err)
	}
	r.drain()
	require.Equal(t, []string{"hi!", "hi!", "hi!"}, r.contents("out"))
	first, replayed := r.items("out")[0].attributes, r.items("out")[1].attributes
	require.Equal(t, []string{"1+", "true", first["filename"]}, []string{replayed["n"], replayed["flowfile.replay"], replayed["filename"]})
	require.NotEqual(t, first["uuid"], replayed["uuid"])
	require.Contains(t, r.events("shout"), record.ReplayEvent)
}
