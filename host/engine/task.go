package engine

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/host/share"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/sdk"
)

const (
	// A batch ends after this many FlowFiles, this much new content, or this long.
	maxBatch     = 1024
	maxBatchSize = 512 << 10
	maxBatchTime = 10 * time.Millisecond
	// A processor that takes its batch first may work on it this long, if it has
	// a slow sync or round trip to share among the FlowFiles.
	maxEffectsTime = 250 * time.Millisecond

	// A trigger that gets nowhere is followed by a pause, which doubles.
	minIdle = time.Millisecond
	maxIdle = 500 * time.Millisecond

	// never is a time, in Unix nanoseconds, that does not come.
	never = int64(1<<63 - 1)
)

// task is one of a run's concurrent tasks.
type task struct {
	run  *run
	seat *share.Task
	// ctx is the run's, and leads to the seat.
	ctx   context.Context
	timer *time.Timer
	// limit follows the processor's speed, so that a slow one leaves work for its
	// other tasks.
	limit int
	// turn is when the schedule next allows a trigger, in Unix nanoseconds.
	turn atomic.Int64
	// idle is the pause after a trigger that got nowhere, or zero.
	idle time.Duration
	// stalled is when that trigger began, or nil.
	stalled atomic.Pointer[moment]
}

// moment is a time, in Unix nanoseconds, and the engine's count of moves by then.
type moment struct{ time, moves int64 }

func newTasks(r *run, earlier *run) []*task {
	tasks := make([]*task, r.plan.Tasks)
	if r.once {
		tasks = tasks[:1]
	}
	for i := range tasks {
		t := &task{run: r, limit: 1}
		t.seat, t.ctx = r.engine.CPU.Task(r.ctx, r.descriptor.Effects)
		switch {
		case r.once:
		case r.plan.Cron != nil:
			t.schedule(time.Now())
		case earlier != nil && i < len(earlier.tasks) && earlier.plan.Cron == nil && earlier.plan.Period == r.plan.Period:
			t.turn.Store(earlier.tasks[i].turn.Load())
		}
		tasks[i] = t
	}
	return tasks
}

func (t *task) loop() {
	r := t.run
	for t.awaitWork() {
		r.busy.Add(1)
		if len(r.tasks) > 1 {
			r.wake() // there may be work for the others too
		}
		result := t.runBatch()
		if r.once && (!result.unfinished || result.failed) {
			r.finished.Store(true)
		}
		if !r.once {
			t.schedule(time.Now())
		}
		pause := t.backOff(result)
		r.batches.Add(1)
		r.busy.Add(-1)

		if r.finished.Load() {
			r.stop()
			return
		}
		// FlowFiles that it put back would wake it at once, for the same result.
		if pause > 0 && !t.sleep(after(time.Now(), pause), !result.took) {
			return
		}
	}
}

// schedule sets the next turn.
func (t *task) schedule(now time.Time) {
	p := t.run.plan
	if p.Cron == nil {
		t.turn.Store(after(now, p.Period))
	} else if next := p.Cron.Next(now); next.IsZero() || next.Sub(now) > 100*365*24*time.Hour {
		t.turn.Store(never)
	} else {
		t.turn.Store(next.UnixNano())
	}
}

// after adds without overflow, since flows write huge durations to mean never.
func after(now time.Time, d time.Duration) int64 {
	return now.UnixNano() + min(int64(d), never-now.UnixNano())
}

func (t *task) backOff(result batchResult) time.Duration {
	if result.progress || result.unfinished {
		t.idle = 0
		t.stalled.Store(nil)
	} else {
		t.idle = min(max(2*t.idle, minIdle), maxIdle)
		t.stalled.Store(new(result.began))
	}
	return t.idle
}

// awaitWork returns false when the run stops.
func (t *task) awaitWork() bool {
	r := t.run
	for r.ctx.Err() == nil && r.engine.Store.Err() == nil {
		now := time.Now()
		if turn := t.allowedAt(); turn > now.UnixNano() {
			t.sleep(turn, false)
			continue
		}
		due, latest := r.workBetween()
		if due = min(due, latest); latest < never && due > now.UnixNano() && r.plan.Cron == nil {
			t.sleep(min(due, after(now, changePoll)), true)
			continue
		}
		switch {
		case due <= now.UnixNano():
			return true
		case r.plan.Cron != nil && !r.once:
			t.schedule(now)
		default:
			t.sleep(due, true)
		}
	}
	return false
}

func (t *task) allowedAt() int64 {
	if t.run.once && t.run.node.wiring.Load().source {
		return 0
	}
	return max(t.turn.Load(), t.run.yieldedUntil.Load())
}

// workAt is when a trigger would have something to do and room for the result,
// as far as can be told now.
func (r *run) workAt() int64 {
	due, _ := r.workBetween()
	return due
}

// workBetween also says when FlowFiles that wait for a change are looked at in any case.
func (r *run) workBetween() (due, latest int64) {
	w := r.node.wiring.Load()
	count, bytes, loopFull := w.room()
	if min(count, bytes) <= 0 || w.source && r.engine.Store.LowOnSpace() {
		return never, never
	}
	if w.source && !loopFull || r.descriptor.WhenEmpty {
		return 0, never
	}
	due, latest, full := r.parking.look(r.engine.moves.Load())
	if latest == due {
		latest = never
	}
	if !full {
		due = min(due, dueIn(w.takesFrom(loopFull)))
	}
	return min(due, r.alarmAt()), latest
}

func (r *run) alarmAt() int64 { return cmp.Or(r.alarm.Load(), never) }

// dueIn is when one of the connections has a FlowFile to give.
func dueIn(connections []*connection) int64 {
	due := queue.Never
	for _, c := range connections {
		due = min(due, c.queue.Due())
	}
	if due >= never/int64(time.Millisecond) {
		return never
	}
	return due * int64(time.Millisecond)
}

// sleep waits until a time or, if wakeable, until something changes. It returns
// false when the run stops.
func (t *task) sleep(until int64, wakeable bool) bool {
	var wakeup chan struct{}
	if wakeable {
		wakeup = t.run.wakeup
	}
	var alarm <-chan time.Time
	if until != never {
		wait := time.Until(time.Unix(0, until))
		if t.timer == nil {
			t.timer = time.NewTimer(wait)
		} else {
			t.timer.Reset(wait)
		}
		defer t.timer.Stop()
		alarm = t.timer.C
	}
	select {
	case <-wakeup:
	case <-alarm:
	case <-t.run.ctx.Done():
		return false
	}
	return true
}

// batchResult is what the scheduler needs to know of a session.
type batchResult struct {
	progress, took, unfinished, failed bool
	began                              moment
}

func (t *task) runBatch() batchResult {
	r := t.run
	// Under a schedule, a batch is one trigger, which takes what NiFi's would.
	scheduled := r.once || r.plan.Cron != nil || r.plan.Period > 0
	limit := t.limit
	if scheduled {
		if limit = max(r.descriptor.Takes, 1); r.descriptor.Takes == sdk.AnyNumber {
			limit = int(unlimited >> 32)
		}
	}
	if r.isolate.Load() > 0 {
		r.isolate.Add(-1)
		limit = 1
	}

	t.seat.Begin(r.ctx)
	r.alarm.Store(0)
	r.unpark(scheduled)
	s := r.begin(limit)
	s.untimed, s.ctx = scheduled, t.ctx
	for again := true; again; {
		before := s.taken + s.made
		s.trigger()
		again = !scheduled && !s.exhausted && s.taken+s.made > before && max(s.taken, s.made) < limit && !s.spent()
	}
	if done := max(s.taken, min(s.made, limit)); done > 0 && !scheduled {
		budget := maxBatchTime
		if r.descriptor.Effects {
			budget = maxEffectsTime
		}
		affordable := int64(done) * int64(budget) / int64(max(time.Since(s.started), 1))
		t.limit = int(max(min(affordable, 4*int64(t.limit), maxBatch), 1))
	}

	result := batchResult{took: s.taken > 0, unfinished: s.unfinished, failed: s.failed, began: s.began}
	o := s.end(nil)
	t.seat.End()
	if result.progress = o.progress; o.err != nil && r.engine.Store.Err() == nil {
		r.report(o.err, true)
	}
	if len(o.after) > 0 {
		r.finishLater(o)
	} else if r.descriptor.Effects {
		// Until this is synced, a crash would repeat the effects.
		r.engine.Store.OnSync(o.at, func(error) {})
	}
	return result
}

func queuedIn(connections []*connection) (total int64) {
	for _, c := range connections {
		count, _ := c.queue.Size()
		total += count
	}
	return total
}
