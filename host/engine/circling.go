package engine

import (
	"time"

	"github.com/runnelhq/runnel/host/plan"
)

// circling watches a drain for work that never ends: FlowFiles that go round a
// cycle, or that one processor puts back again and again.
type circling struct {
	*topology
	looped   map[*node]bool
	upstream []*node

	// advanced is when the queues last shrank to fewest, or the upstream nodes last
	// made their commits. laps is what each node had done by then.
	advanced        time.Time
	fewest, commits int64
	laps            []int64
}

func newCircling(t *topology) *circling {
	c := &circling{topology: t, fewest: unlimited}
	c.looped, c.upstream = t.loops()
	return c
}

// check gives the nodes that have been busy for too long without the drain advancing.
func (c *circling) check(now time.Time) (stuck []*node) {
	queued, commits := queuedIn(c.connections), int64(0)
	for _, n := range c.upstream {
		commits += n.commits.Load()
	}
	advancing := queued < c.fewest || commits != c.commits
	if !advancing && now.Sub(c.advanced) <= drainPatience {
		return nil
	}
	laps := make([]int64, len(c.nodes))
	for i, n := range c.nodes {
		if laps[i] = n.requeues.Load(); c.looped[n] {
			laps[i] += n.commits.Load()
		}
		if !advancing && laps[i] != c.laps[i] {
			stuck = append(stuck, n)
		}
	}
	c.advanced, c.fewest, c.commits, c.laps = now, queued, commits, laps
	return stuck
}

// loops gives the nodes that lie on a cycle, and those that no cycle feeds.
func (t *topology) loops() (looped map[*node]bool, upstream []*node) {
	looped = map[*node]bool{}
	inputs := func(n *plan.Node) []*plan.Connection { return n.Inputs }
	outputs := func(n *plan.Node) []*plan.Connection { return n.Outputs }
	notFed := t.peel(inputs, outputs, func(c *plan.Connection) *plan.Node { return c.To })
	notFeeding := t.peel(outputs, inputs, func(c *plan.Connection) *plan.Node { return c.From })
	for _, n := range t.nodes {
		if id := n.plan().ID; notFed[id] {
			upstream = append(upstream, n)
		} else if !notFeeding[id] {
			looped[n] = true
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
