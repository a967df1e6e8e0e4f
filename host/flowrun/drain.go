package flowrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/sdk"
)

const (
	// scheduleBudget is the longest that a run which is ending waits for a Run
	// Schedule to let a backlog through.
	scheduleBudget = time.Minute
	drainCheck     = time.Second
	// checksPerNotice spaces the log lines that say that a drain goes on.
	checksPerNotice = 15
)

// Waiting is what is left in one connection.
type Waiting struct {
	store.Backlog
	// Reason is why it cannot move, if that lies with the flow.
	Reason string
}

func (r *run) drain(ctx context.Context, e *engine.Engine) error {
	done := make(chan error, 1)
	go func() { done <- e.Drain(ctx) }()
	for checks := 1; ; checks++ {
		// With Once, the point of the run is to see the data through.
		if r.sources.Err() != nil {
			_ = e.Stop(r.ids(func(n *plan.Node) bool { return scheduledTime(e, n) > scheduleBudget })...) // one that is stuck holds up the drain
		}
		select {
		case err := <-done:
			return err
		case <-time.After(drainCheck):
		}
		if waiting := r.waiting(e); checks%checksPerNotice == 0 && r.Progress == nil && len(waiting) > 0 {
			most := slices.MaxFunc(waiting, func(a, b Waiting) int { return int(a.Count - b.Count) })
			r.Store.Log.Info("still draining", "queued", Summary{Waiting: waiting}.Queued(), "most in", most.Label, "because", cmp.Or(most.Reason, "it is at work"))
		}
	}
}

// scheduledTime is how long a node's Run Schedule makes its backlog take.
func scheduledTime(e *engine.Engine, n *plan.Node) time.Duration {
	if n.Type == nil || n.Type.Takes == sdk.AnyNumber || n.Period == 0 {
		return 0
	}
	var queued int64
	for _, c := range n.Inputs {
		queued += e.QueueStatus(c.ID).Queued.Count
	}
	return time.Duration(queued/int64(max(n.Type.Takes, 1)*n.Tasks)) * min(n.Period, 2*scheduleBudget)
}

func (r *run) waiting(e *engine.Engine) (all []Waiting) {
	for _, backlog := range e.Store.Backlogs() {
		w := Waiting{Backlog: backlog}
		if i := slices.IndexFunc(r.Plan.Connections, func(c *plan.Connection) bool { return c.ID == engine.IDOf(backlog.ID) }); i >= 0 {
			w.Reason = whyIdle(e.StatusOf(r.Plan.Connections[i].To.ID))
		}
		all = append(all, w)
	}
	return all
}

func whyIdle(s engine.Status) string {
	switch {
	case s.State == flow.Disabled:
		return s.Label + " is disabled"
	case s.Kind != plan.Processor && len(s.Outputs) == 0:
		return s.Label + " leads nowhere"
	case s.Blocked:
		return s.Label + " is held by back pressure"
	case s.Holding:
		return s.Label + " holds them until a bin is complete; if this connection is full, raise its back pressure limit"
	case s.Cron != nil || s.Period > 0:
		return s.Label + " keeps to its Run Schedule"
	}
	return ""
}

// unfinished says which sources, run once, could not finish.
func unfinished(e *engine.Engine) (err error) {
	for _, s := range e.Status() {
		switch {
		case !s.Running || !s.IsSource():
		case e.Store.LowOnSpace():
			return store.ErrNoSpace
		case s.Blocked:
			err = errors.Join(err, fmt.Errorf("%s could not finish, because a connection ahead of it is full and nothing empties it", s.Label))
		}
	}
	return err
}
