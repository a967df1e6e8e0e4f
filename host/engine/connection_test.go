package engine_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

// generator adds a source that makes a FlowFile of ten bytes on each trigger.
func (r *rig) generator(name string) *flow.Processor {
	return r.add(name, sdk.Descriptor{Input: sdk.InputForbidden}, sdk.TriggerFunc(func(_ context.Context, s sdk.Session) error {
		ff := s.Create()
		err := ff.SetBytes([]byte("0123456789"))
		s.Transfer(ff, sdk.Success)
		return err
	}))
}

func TestBackPressureStopsTheSourceAtTheThreshold(t *testing.T) {
	r := newRig(t)
	r.generator("by count")
	r.generator("by size")
	r.sink("out")
	r.connect("by count", "out").MaxCount = 37
	r.connect("by size", "out").MaxSize = "200 B"
	r.start("out")
	r.drain()
	require.EqualValues(t, 37, r.queued("by count>out"))
	require.EqualValues(t, 20, r.queued("by size>out"))

	require.NoError(t, r.Start("out"))
	r.eventually(func() bool { return r.status("by count").Out > 100 && r.status("by size").Out > 100 })
}

func TestBackPressureRefusesAListener(t *testing.T) {
	r := newRig(t)
	r.line()[0].MaxCount = 2
	r.start("out")
	r.feed("a", "b")
	require.ErrorIs(t, r.transact(func(sdk.Session) error { return nil }), sdk.ErrBackPressure)
}

func TestAFullLoopStillEmpties(t *testing.T) {
	r := newRig(t)
	r.step("again", func(_ sdk.Session, ff sdk.FlowFile) (string, error) {
		if ff.Set("laps", ff.Get("laps")+"x"); len(ff.Get("laps")) < 20 {
			return sdk.Failure, nil
		}
		return sdk.Success, nil
	})
	r.line("again")
	r.connect("again", "again", sdk.Failure).MaxCount = 2
	r.start()
	r.feed(numbers(50)...)
	r.drain()
	require.ElementsMatch(t, numbers(50), r.contents("out"))
}

func TestPrioritizersOrderQueuesThatHaveSpilled(t *testing.T) {
	ascending := numbers(300)
	descending, shuffled := slices.Clone(ascending), slices.Clone(ascending)
	slices.Reverse(descending)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	for prioritizer, c := range map[string]struct{ fed, want []string }{
		flow.FirstInFirstOut:   {shuffled, shuffled},
		flow.OldestFirst:       {ascending, ascending},
		flow.NewestFirst:       {ascending, descending},
		flow.PriorityAttribute: {shuffled, ascending},
	} {
		for _, setLate := range []bool{false, true} {
			t.Run(fmt.Sprint(prioritizer, " late=", setLate), func(t *testing.T) {
				r := newRig(t)
				connection := r.line()[0]
				if !setLate {
					connection.Prioritizers = []string{prioritizer}
				}
				r.start("out")
				for batch := range slices.Chunk(c.fed, 30) {
					var contents []string
					for _, n := range batch {
						contents = append(contents, n+" priority="+n)
					}
					r.feed(contents...)
				}
				r.restart()
				connection.Prioritizers = []string{prioritizer}
				r.start()
				r.drain()
				require.Equal(t, c.want, r.contents("out"))
			})
		}
	}
}

func TestPriorityPutsNumbersBeforeTextBeforeNothing(t *testing.T) {
	r := newRig(t)
	r.line()[0].Prioritizers = []string{flow.PriorityAttribute}
	r.start("out")
	r.feed("none", "b priority=b", "10 priority=10", "a priority=a", "-1 priority=-1", "9 priority=9")
	r.start()
	r.drain()
	require.Equal(t, []string{"-1", "9", "10", "a", "b", "none"}, r.contents("out"))
}

func TestFlowFilesExpireEvenBeforeAStoppedProcessor(t *testing.T) {
	r := newRig(t)
	r.line()[0].Expiration = "30 ms"
	r.start("out")
	r.feed(numbers(100)...)
	r.eventually(func() bool { return r.queued("in>out") == 0 })
	require.Equal(t, slices.Repeat([]sdk.EventType{record.ExpireEvent}, 100), r.events("out"))
}

func TestAPenaltyHoldsBackOneFlowFileAcrossARestart(t *testing.T) {
	r := newRig(t)
	r.step("judge", func(_ sdk.Session, ff sdk.FlowFile) (string, error) {
		if ff.Get("guilty") != "" {
			ff.Penalize()
		}
		return sdk.Success, nil
	}).PenaltyDuration = "1 hour"
	r.line("judge")
	r.start()
	r.feed(append(slices.Repeat([]string{"x guilty=yes"}, 100), "innocent")...)
	r.drain()
	r.restart()
	r.start()
	r.drain()
	require.Equal(t, []string{"innocent"}, r.contents("out"))
	require.EqualValues(t, 100, r.queued("judge>out"))
}

func TestSchedules(t *testing.T) {
	r := newRig(t)
	r.generator("hourly").Schedule = "1 hour"
	each, never := r.generator("each second"), r.generator("never")
	each.Strategy, each.Schedule = flow.CronDriven, "* * * * * ?"
	never.Strategy, never.Schedule = flow.CronDriven, "0 0 0 31 2 ?"
	var yields atomic.Int32
	r.add("yielding", sdk.Descriptor{Input: sdk.InputForbidden}, sdk.TriggerFunc(func(_ context.Context, s sdk.Session) error {
		yields.Add(1)
		s.Yield()
		return nil
	})).YieldDuration = "1 hour"
	r.step("paced", succeed).Schedule = "1 hour"
	r.line("paced")
	r.start()
	r.feed("a", "b", "c")

	r.eventually(func() bool { return r.status("each second").Out == 2 })
	require.EqualValues(t, 1, r.status("hourly").Out)
	require.Zero(t, r.status("never").Out)
	require.EqualValues(t, 1, yields.Load())
	require.Equal(t, []string{"a"}, r.contents("out"), "a scheduled trigger takes one")

	require.NoError(t, r.Stop("never", "each second"))
	require.NoError(t, r.RunOnce("never"))
	r.drain()
	require.EqualValues(t, 1, r.status("never").Out)
}

func TestRunOnceFinishesAListing(t *testing.T) {
	r := newRig(t)
	left := 3
	r.add("lister", sdk.Descriptor{Input: sdk.InputForbidden}, sdk.TriggerFunc(func(_ context.Context, s sdk.Session) error {
		s.Transfer(s.Create(), sdk.Success)
		if left--; left > 0 {
			s.Unfinished()
		}
		return nil
	}))
	r.start("lister")
	require.NoError(t, r.RunOnce("lister"))
	r.drain()
	require.EqualValues(t, 3, r.status("lister").Out)
}

func TestConcurrentTasksWorkSideBySide(t *testing.T) {
	r := newRig(t)
	var arrived atomic.Int32
	together := make(chan struct{})
	r.add("meet", sdk.Descriptor{}, sdk.Each(func(ctx context.Context, _ sdk.Session, _ sdk.FlowFile) (string, error) {
		if arrived.Add(1) == 4 {
			close(together)
		}
		select {
		case <-together:
		case <-ctx.Done():
		}
		return sdk.Success, ctx.Err()
	})).ConcurrentTasks = 4
	r.line("meet")
	r.start()
	r.feed(numbers(4)...)
	r.drain()
	require.Len(t, r.contents("out"), 4)
}

func TestADrainLeavesAnEndlessLoop(t *testing.T) {
	r := newRig(t)
	r.step("spin", func(_ sdk.Session, ff sdk.FlowFile) (string, error) { ff.Penalize(); return sdk.Failure, nil }).PenaltyDuration = "50 ms"
	r.line("spin")
	r.connect("spin", "spin", sdk.Failure)
	r.start()
	r.feed("a")
	r.drain()
	require.EqualValues(t, 1, r.queued("spin>spin"))
}
