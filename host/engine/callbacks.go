package engine

import (
	"errors"
	"sync"

	"github.com/runnelhq/runnel/host/store/journal"
)

// ErrDisposable takes the place of a sync's success under [Options.Disposable].
var ErrDisposable = errors.New("this is a trial, and its data is not kept")

// outcome is what is left to do once a session has ended.
type outcome struct {
	// at is the commit, unless err says why there was none.
	at    journal.Position
	err   error
	after []callback
	// progress says whether it got anywhere.
	progress bool
}

// callback is a function given to Session.After.
type callback struct {
	fn func(error)
	// undone is why its part of the session was undone, if it was.
	undone error
}

// finish waits for the sync, and then runs the callbacks.
func (r *run) finish(o outcome) error {
	if o.err == nil {
		o.err = r.engine.Store.WaitForSync(o.at)
	}
	if o.err == nil && r.engine.Disposable {
		o.err = ErrDisposable
	}
	for _, c := range o.after {
		cause := o.err
		if c.undone != nil {
			cause = c.undone
		}
		if err := guard(func() error { c.fn(cause); return nil }); err != nil {
			r.report(err, true)
		}
	}
	return o.err
}

// maxOutcomes is how far a processor may run ahead of its acknowledgements.
const maxOutcomes = 64

// callbacks finishes a run's outcomes in order, beside its tasks.
type callbacks struct {
	start   sync.Once
	pending chan outcome
	done    sync.WaitGroup
}

func (r *run) finishLater(o outcome) {
	c := &r.callbacks
	c.start.Do(func() {
		c.pending = make(chan outcome, maxOutcomes)
		c.done.Go(func() {
			for o := range c.pending {
				_ = r.finish(o) // the callbacks have been told
				r.busy.Add(-1)
			}
		})
	})
	r.busy.Add(1)
	c.pending <- o
}

// wait may be called only after the last task has ended.
func (c *callbacks) wait() {
	if c.pending != nil {
		close(c.pending)
		c.done.Wait()
	}
}
