package engine

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// stopPatience is how long a component's Stop is given to finish its work.
	stopPatience = 10 * time.Second
	// stuckAfter is how long a change to the flow waits for a component to stop.
	stuckAfter = 3 * stopPatience
)

// ErrStopping is wrapped by the error for a component that has been told to stop,
// and has not yet done so.
var ErrStopping = errors.New("is still stopping; wait for it, or terminate it")

// ending is a run's way from being told to stop to being gone.
type ending struct {
	stopping, retiring sync.Once
	ended              chan struct{}
	terminated         atomic.Bool

	sessionsMu sync.Mutex
	sessions   map[*session]bool
}

// Stop stops components, and waits for their sessions to end.
func (e *Engine) Stop(ids ...string) error { return e.StopWithin(stuckAfter, ids...) }

// StopWithin is Stop with a shorter wait. A component that takes longer goes on stopping.
func (e *Engine) StopWithin(patience time.Duration, ids ...string) error {
	var runs []*run
	err := e.each(ids, func(n *node) error {
		runs = append(runs, signalStop([]*node{n})...)
		return nil
	})
	return errors.Join(err, awaitEnd(runs, patience))
}

// Terminate gives up on a component that does not stop. Its sessions are undone
// and can no longer commit, so it may be changed or started again.
func (e *Engine) Terminate(id string) error {
	return e.find([]string{id}, func(n *node) error {
		if r := n.run.Load(); r != nil && r.active() {
			return fmt.Errorf("%s must be stopped before it is terminated", r.plan.Label)
		} else if r != nil {
			r.terminate()
		}
		return nil
	})
}

func (r *run) active() bool { return r.ctx.Err() == nil && !r.finished.Load() }

func signalStop(nodes []*node) (runs []*run) {
	for _, n := range nodes {
		if r := n.run.Load(); r != nil {
			r.stop()
			runs = append(runs, r)
		}
	}
	return runs
}

func awaitEnd(runs []*run, patience time.Duration) error {
	if len(runs) == 0 {
		return nil
	}
	late := time.After(patience)
	for _, r := range runs {
		select {
		case <-r.ended:
		case <-late:
			return fmt.Errorf("%s %w", r.plan.Label, ErrStopping)
		}
	}
	return nil
}

func (r *run) stop() {
	r.stopping.Do(func() {
		r.busy.Add(1)
		r.cancel()
		go r.close()
	})
}

func (r *run) close() {
	r.exited.Wait()
	r.callbacks.wait()
	stopInstance(r.processor, r.log)
	r.transacting.Lock()
	r.closed = true
	r.transacting.Unlock()
	r.retire()
}

// retire runs twice if a terminated run comes to its end after all.
func (r *run) retire() {
	r.parking.empty()
	r.bins.requeue()
	r.retiring.Do(func() {
		r.engine.leaveServices(r.services)
		r.node.run.CompareAndSwap(r, nil)
		r.busy.Add(-1)
		close(r.ended)
	})
}

func (r *run) terminate() {
	r.stop()
	r.sessionsMu.Lock()
	r.terminated.Store(true)
	for s := range r.sessions {
		s.txn.Abandon()
	}
	clear(r.sessions)
	r.sessionsMu.Unlock()
	r.retire()
}

func (r *run) remember(s *session) {
	r.sessionsMu.Lock()
	defer r.sessionsMu.Unlock()
	if r.terminated.Load() {
		s.txn.Abandon()
	} else {
		r.sessions[s] = true
	}
}

// forget says whether the session may be used again.
func (r *run) forget(s *session) bool {
	r.sessionsMu.Lock()
	defer r.sessionsMu.Unlock()
	delete(r.sessions, s)
	return !r.terminated.Load()
}

func (r *run) sessionCount() int {
	r.sessionsMu.Lock()
	defer r.sessionsMu.Unlock()
	return len(r.sessions)
}
