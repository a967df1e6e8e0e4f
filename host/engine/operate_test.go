package engine_test

import (
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

func TestTerminateFreesWhatAStuckProcessorHolds(t *testing.T) {
	r := newRig(t)
	var calls atomic.Int64
	stuck, release := make(chan struct{}), make(chan struct{})
	r.step("count", func(s sdk.Session, _ sdk.FlowFile) (string, error) {
		state := s.State(sdk.NodeState)
		if calls.Add(1) == 1 {
			close(stuck)
			<-release
			defer close(release)
		}
		seen, _ := state.Get("seen")
		state.Set("seen", seen+"x")
		return sdk.Success, nil
	})
	r.line("count")
	r.start()
	r.feed("a")
	<-stuck
	require.ErrorContains(t, r.Terminate("count"), "must be stopped")
	require.ErrorIs(t, r.StopWithin(time.Millisecond, "count"), engine.ErrStopping)
	require.True(t, r.status("count").Stopping)
	require.Equal(t, 1, r.status("count").Sessions)

	require.NoError(t, r.Terminate("count"))
	require.NoError(t, r.Start("count"))
	r.drain()
	release <- struct{}{}
	<-release
	r.feed("b")
	r.drain()
	require.Equal(t, []string{"a", "b"}, r.contents("out"))
	require.Equal(t, map[string]string{"seen": "xx"}, r.State("count", sdk.NodeState))
}

func TestPeekShowsTheOrderOfTakingAndEmptyDropsAll(t *testing.T) {
	for name, prioritizers := range map[string][]string{"by arrival": nil, "by priority": {flow.PriorityAttribute}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.line()[0].Prioritizers = prioritizers
			r.start("out")
			var want []string
			for i := range 200 {
				want = append(want, strconv.Itoa(100+i*77%200))
				r.feed("xy priority=" + want[i])
			}
			if prioritizers != nil {
				slices.Sort(want)
			}
			for _, limit := range []int{1, 50, 200} {
				files, err := r.Peek("in>out", limit)
				require.NoError(t, err)
				var got []string
				for _, f := range files {
					priority, _ := f.Attributes.Lookup("priority")
					got = append(got, priority)
				}
				require.Equal(t, want[:limit], got)
			}

			gone, err := r.Empty(t.Context(), "in>out", "a test")
			require.NoError(t, err)
			require.EqualValues(t, []int64{200, 400}, []int64{gone.Count, gone.Bytes})
			r.restart()
			require.Zero(t, r.queued("in>out"))
			require.Equal(t, slices.Repeat([]sdk.EventType{record.DropEvent}, 200), r.events("in → out (success)"))
		})
	}
}

func TestADrainWaitsForAProcessorThatRequeuesAsItWorks(t *testing.T) {
	r := newRig(t)
	r.step("grow", func(s sdk.Session, ff sdk.FlowFile) (string, error) {
		if ff.Set("laps", ff.Get("laps")+"x"); len(ff.Get("laps")) == 20 {
			return sdk.Success, nil
		}
		s.Requeue(ff)
		return sdk.Handled, nil
	})
	r.line("grow")
	r.start()
	r.feed("a")
	r.drain()
	require.Equal(t, []string{"a"}, r.contents("out"))
}

func TestADrainLeavesAnEndlessRequeue(t *testing.T) {
	r := newRig(t)
	r.step("spin", func(s sdk.Session, ff sdk.FlowFile) (string, error) {
		ff.Set("at", time.Now().String())
		s.Requeue(ff)
		return sdk.Handled, nil
	}).Schedule = "50 ms"
	r.line("spin")
	r.start()
	r.feed("a")
	r.drain()
	require.EqualValues(t, 1, r.queued("in>spin"))
}

func TestARenameThatWouldLoseStateIsNoticed(t *testing.T) {
	r := newRig(t)
	p := r.step("count", func(s sdk.Session, _ sdk.FlowFile) (string, error) {
		s.State(sdk.ClusterState).Set("seen", "yes")
		return sdk.Success, nil
	})
	connections := r.line("count")
	r.start()
	r.feed("a")
	r.drain()
	require.NoError(t, r.CheckRenames(r.compile()))

	p.ID, p.Name, connections[0].To, connections[1].From = "tally", "tally", "tally", "tally"
	err := r.CheckRenames(r.compile())
	require.ErrorIs(t, err, engine.ErrRenamed)
	require.ErrorContains(t, err, "count is gone, and tally is new; if they are the same, give it `meta: {id: count}`")
	require.NoError(t, r.ForgetStrandedState(r.compile()))
	require.NoError(t, r.CheckRenames(r.compile()))
}
