package engine

import (
	"context"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/plan"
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
// be stopped first. It stops loops in which FlowFiles only circle.
func (e *Engine) Drain(ctx context.Context) error {
	t := e.current.Load()
	looped, upstream := t.loops()
	var watch struct {
		moves, upstreamMoves, loopMoves, fewest int64
		moved, advanced                         time.Time
	}
	watch.moved, watch.advanced, watch.fewest = time.Now(), time.Now(), unlimited

	for poll := 100 * time.Microsecond; ; poll = min(2*poll, maxDrainPoll) {
		now, moves := time.Now(), e.moves.Load()
		if moves != watch.moves {
			watch.moves, watch.moved = moves, now
		}
		horizon := now.Add(drainHorizon)
		if now.Sub(watch.moved) > drainPatience {
			horizon = now
		}
		if t.atRest(horizon) && e.moves.Load() == moves {
			return nil
		}

		if queued := queuedIn(t.connections); queued < watch.fewest || commitsOf(upstream) != watch.upstreamMoves {
			watch.fewest, watch.upstreamMoves, watch.loopMoves, watch.advanced = queued, commitsOf(upstream), commitsOf(looped), now
		} else if now.Sub(watch.advanced) > drainPatience && commitsOf(looped) != watch.loopMoves {
			e.Log.Warn("FlowFiles keep going round a loop, and are left in it")
			e.mu.Lock()
			e.stop(looped)
			e.mu.Unlock()
			watch.loopMoves = commitsOf(looped)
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

func commitsOf(nodes []*node) (total int64) {
	for _, n := range nodes {
		total += n.commits.Load()
	}
	return total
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
	if !r.finished.Load() && r.workAt() <= horizon {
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
	due := dueIn(t.run.node.wiring.Load().inputs)
	return due <= stalled.time || due > horizon
}

// loops gives the nodes that lie on a cycle, and those that no cycle feeds.
func (t *topology) loops() (looped, upstream []*node) {
	inputs := func(n *plan.Node) []*plan.Connection { return n.Inputs }
	outputs := func(n *plan.Node) []*plan.Connection { return n.Outputs }
	notFed := t.peel(inputs, outputs, func(c *plan.Connection) *plan.Node { return c.To })
	notFeeding := t.peel(outputs, inputs, func(c *plan.Connection) *plan.Node { return c.From })
	for _, n := range t.nodes {
		if id := n.plan().ID; notFed[id] {
			upstream = append(upstream, n)
		} else if !notFeeding[id] {
			looped = append(looped, n)
		}
	}
	return looped, upstream
}

// peel removes, again and again, the nodes that have no connection left on one
// side, and gives their IDs. What remains is a cycle or lies behind one.
func (t *topology) peel(side, other func(*plan.Node) []*plan.Connection, farEnd func(*plan.Connection) *plan.Node) map[string]bool {
	peeled, removed := map[string]bool{}, map[string]int{}
	var next []*plan.Node
	for _, n := range t.nodes {
		if len(side(n.plan())) == 0 {
			next = append(next, n.plan())
		}
	}
	for ; len(next) > 0; next = next[1:] {
		peeled[next[0].ID] = true
		for _, c := range other(next[0]) {
			if far := farEnd(c); far != nil {
				if removed[far.ID]++; removed[far.ID] == len(side(far)) {
					next = append(next, far)
				}
			}
		}
	}
	return peeled
}
