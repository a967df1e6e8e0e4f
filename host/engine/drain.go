package engine

import (
	"context"
	"slices"
	"time"
)

const (
	// drainHorizon is the longest penalty, yield or schedule that a drain waits for.
	drainHorizon = 5 * time.Second
	// drainPatience is how long FlowFiles may circle, or be put back again and
	// again, before a drain leaves them.
	drainPatience = 10 * time.Second
	maxDrainPoll  = 20 * time.Millisecond
)

// Drain returns when nothing more can move. Sources that are not run once must
// be stopped first. It stops components among which FlowFiles only circle.
func (e *Engine) Drain(ctx context.Context) error {
	t := e.current.Load()
	watch, lastMoves, moved := newCircling(t), int64(0), time.Now()
	for poll := 100 * time.Microsecond; ; poll = min(2*poll, maxDrainPoll) {
		now, moves := time.Now(), e.moves.Load()
		if moves != lastMoves {
			lastMoves, moved = moves, now
		}
		horizon := now.Add(drainHorizon)
		if now.Sub(moved) > drainPatience {
			horizon = now
		}
		if t.atRest(horizon) && e.moves.Load() == moves {
			return nil
		}
		if stuck := watch.check(now); len(stuck) > 0 {
			e.Log.Warn("FlowFiles keep going round a loop, and are left in it", "at", stuck[0].plan().Label)
			if err := awaitEnd(signalStop(stuck), stuckAfter); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-e.Store.Failed():
			return e.Store.Err()
		case <-time.After(poll):
		}
	}
}

func (t *topology) atRest(horizon time.Time) bool {
	return !slices.ContainsFunc(t.nodes, func(n *node) bool {
		r := n.run.Load()
		return r != nil && !r.atRest(horizon.UnixNano())
	})
}

// atRest says whether the run is idle, and would get nowhere before the horizon.
func (r *run) atRest(horizon int64) bool {
	batches := r.batches.Load()
	if r.active() && r.workAt() <= horizon {
		for _, t := range r.tasks {
			if t.allowedAt() <= horizon && !slices.ContainsFunc(r.tasks, func(t *task) bool { return t.staysStalled(horizon) }) {
				return false
			}
		}
	}
	// A batch that overlapped this look may have hidden FlowFiles from it.
	return r.busy.Load() == 0 && r.batches.Load() == batches
}

// staysStalled says whether the last trigger got nowhere, and nothing has moved
// since or will come due before the horizon.
func (t *task) staysStalled(horizon int64) bool {
	stalled := t.stalled.Load()
	if stalled == nil || stalled.moves != t.run.engine.moves.Load() {
		return false
	}
	parked, _, _ := t.run.parking.look(stalled.moves)
	due := dueIn(t.run.node.wiring.Load().inputs)
	return (due <= stalled.time || due > horizon) && min(parked, t.run.alarmAt()) > horizon
}
