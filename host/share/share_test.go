package share_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/share"
)

// load is a tenant's tasks. Sleeping in the test's own time stands for using a core.
type load struct {
	weight int64
	tasks  int
	piece  time.Duration
	// spins never ends its piece of work, and only pauses.
	spins, waits, taskless bool
	after                  time.Duration

	used, running, most atomic.Int64
}

func run(loads ...*load) {
	scheduler := share.New(2)
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	var tasks sync.WaitGroup
	for _, l := range loads {
		tenant := scheduler.Tenant(func() int64 { return l.weight })
		for range l.tasks {
			tasks.Go(func() { l.work(ctx, tenant) })
		}
	}
	tasks.Wait()
}

func (l *load) work(ctx context.Context, tenant *share.Tenant) {
	var task *share.Task
	if !l.taskless {
		task, ctx = tenant.Task(ctx, l.waits)
	}
	time.Sleep(l.after)
	defer task.End()
	for task.Begin(ctx); ctx.Err() == nil; {
		if l.spins {
			tenant.Pause(ctx)
		}
		if running := l.running.Add(1); ctx.Err() == nil {
			l.most.Store(max(l.most.Load(), running))
		}
		time.Sleep(l.piece)
		l.running.Add(-1)
		if l.used.Add(int64(l.piece)); !l.spins {
			task.End()
			task.Begin(ctx)
		}
	}
}

func (l *load) seconds() float64 { return time.Duration(l.used.Load()).Seconds() }

func TestTenantsShareByWeightAndNotByTasks(t *testing.T) {
	for _, taskless := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			greedy := &load{weight: 1, tasks: 100, piece: time.Millisecond, spins: true, taskless: taskless}
			modest := &load{weight: 3, tasks: 3, piece: 7 * time.Millisecond}
			run(greedy, modest)
			require.InDelta(t, 10, greedy.seconds(), 1)
			require.InDelta(t, 30, modest.seconds(), 1)
		})
	}
}

func TestASpinnerAloneGetsEveryCoreAndNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		greedy := &load{weight: 1, tasks: 100, piece: time.Millisecond, spins: true}
		run(greedy)
		require.InDelta(t, 40, greedy.seconds(), 1)
		require.EqualValues(t, 2, greedy.most.Load())
	})
}

func TestIdlenessIsNotSavedUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		early := &load{weight: 1, tasks: 4, piece: time.Millisecond, spins: true}
		late := &load{weight: 1, tasks: 4, piece: time.Millisecond, spins: true, after: 10 * time.Second}
		run(early, late)
		require.InDelta(t, 10, late.seconds(), 1)
	})
}

func TestLongWorkNeitherBlocksOthersNorPilesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		other := &load{weight: 1, tasks: 2, piece: time.Millisecond}
		long := &load{weight: 1, tasks: 100, piece: 500 * time.Millisecond, after: time.Second}
		run(other, long)
		require.Greater(t, other.seconds(), 20.0)
		require.LessOrEqual(t, long.most.Load(), int64(2))
	})
}

func TestWaitingForTheOutsideIsNotHeldToTheCores(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		calls := &load{weight: 1, tasks: 20, piece: time.Second, waits: true, after: time.Second}
		run(&load{weight: 1, tasks: 2, piece: time.Millisecond}, calls)
		require.Greater(t, calls.seconds(), 0.9*20*19)
	})
}
