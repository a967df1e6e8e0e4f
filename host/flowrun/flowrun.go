// Package flowrun runs one flow from start to finish, as `runnel run` does.
package flowrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"

	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/meta"
	"github.com/runnelhq/runnel/sdk"
)

// Options say what to run, and for how long.
type Options struct {
	Plan *plan.Plan
	// Store must have a Log, which the engine shares.
	Store store.Options
	Env   sdk.Env
	// Once triggers each source once. Otherwise they run For a time, if that is
	// set, and until Finish is closed.
	Once   bool
	For    time.Duration
	Finish <-chan struct{}
	// ForgetState deletes the state of components that the flow no longer has.
	ForgetState bool
	// Progress, if set, is called every second.
	Progress func(Summary)
}

// Summary is what a run has done.
type Summary struct {
	Elapsed    time.Duration
	Processors []engine.Status
	Waiting    []Waiting
}

// Queued counts the FlowFiles that wait.
func (s Summary) Queued() (count int64) {
	for _, backlog := range s.Waiting {
		count += backlog.Count
	}
	return count
}

func (s Summary) keepReasons(earlier []Waiting) {
	for i, w := range s.Waiting {
		if at := slices.IndexFunc(earlier, func(e Waiting) bool { return e.ID == w.ID }); at >= 0 {
			s.Waiting[i].Reason = cmp.Or(w.Reason, earlier[at].Reason)
		}
	}
}

// reopenInterval is how often a store that ran out of space is tried again.
const reopenInterval = time.Second

type run struct {
	Options
	started time.Time
	// sources ends when the sources should stop.
	sources context.Context
	// earlier is what was done before the store last had to be opened again.
	earlier []engine.Status
}

// Run starts all that is not disabled. At the end it stops the sources and drains
// what can move; when ctx ends it stops at once. There is no summary if the flow
// never started.
func Run(ctx context.Context, options Options) (*Summary, error) {
	if options.Once {
		for _, n := range options.Plan.Nodes {
			if n.State != flow.Disabled && n.Type != nil && n.Type.Listener {
				return nil, fmt.Errorf("%s is a listener, which cannot be run once; run the flow for a time instead", n.Label)
			}
		}
	}
	sources, stopSources := context.WithCancel(ctx)
	defer stopSources()
	go func() {
		select {
		case <-options.Finish:
			stopSources()
		case <-sources.Done():
		}
	}()

	r := &run{Options: options, sources: sources}
	var last *Summary
	for {
		summary, err := r.attempt(ctx, stopSources)
		if summary != nil {
			last, r.earlier = summary, summary.Processors
		}
		if !errors.Is(err, syscall.ENOSPC) || last == nil || r.Once {
			return last, err
		}
		if summary != nil {
			r.Store.Log.Error("the disk is full; the flow resumes from its last sync when there is room", "error", err)
		}
		select {
		case <-sources.Done():
			return last, err
		case <-time.After(reopenInterval):
		}
	}
}

func (r *run) attempt(ctx context.Context, stopSources func()) (summary *Summary, err error) {
	s, err := store.Open(r.Store)
	if errors.Is(err, disk.ErrDamaged) && !errors.Is(err, meta.ErrLost) {
		return nil, fmt.Errorf("%w; see `runnel store repair`", err)
	} else if err != nil {
		return nil, err
	}
	e := engine.New(engine.Options{Store: s, Env: r.Env, Log: r.Store.Log})
	defer func() {
		held := r.waiting(e) // closing empties the bins
		e.Close()
		if summary != nil {
			*summary = r.summarize(e)
			summary.keepReasons(held)
		}
		told := s.Err() != nil && errors.Is(err, s.Err())
		if closeErr := s.Close(); !told {
			err = errors.Join(err, closeErr)
		}
	}()
	if err := r.apply(e); err != nil {
		return nil, err
	}
	if r.started.IsZero() {
		r.started = time.Now()
		if r.For > 0 {
			time.AfterFunc(r.For, stopSources)
		}
	}
	if err := r.start(e); err != nil {
		return nil, err
	}
	defer r.showProgress(e)()
	if err = r.runToEnd(ctx, e); ctx.Err() != nil {
		err = nil // being told to stop is no failure
	}
	return &Summary{}, err
}

func (r *run) apply(e *engine.Engine) error {
	if err := e.CheckRenames(r.Plan); err != nil && !r.ForgetState {
		return fmt.Errorf("%w\nTo start afresh instead, add --forget-state", err)
	}
	if err := e.Apply(r.Plan); err != nil || !r.ForgetState {
		return err
	}
	return e.ForgetStrandedState(r.Plan)
}

func (r *run) ids(match func(*plan.Node) bool) (ids []string) {
	for _, n := range r.Plan.Nodes {
		if n.State != flow.Disabled && match(n) {
			ids = append(ids, n.ID)
		}
	}
	return ids
}

// start leaves the sources until last, so that they take nothing in unless the
// rest of the flow can run.
func (r *run) start(e *engine.Engine) error {
	if err := e.Start(r.ids(func(n *plan.Node) bool { return !n.IsSource() })...); err != nil {
		return err
	}
	if r.Once {
		return e.RunOnce(r.ids((*plan.Node).IsSource)...)
	}
	return e.Start(r.ids((*plan.Node).IsSource)...)
}

func (r *run) runToEnd(ctx context.Context, e *engine.Engine) error {
	if r.Once {
		if err := r.drain(r.sources, e); r.sources.Err() == nil {
			return cmp.Or(err, unfinished(e))
		}
	}
	select {
	case <-r.sources.Done():
	case <-e.Store.Failed():
		return e.Store.Err()
	}
	if err := e.Stop(r.ids((*plan.Node).IsSource)...); err != nil {
		return err
	}
	return r.drain(ctx, e)
}

func (r *run) showProgress(e *engine.Engine) (stop func()) {
	if r.Progress == nil {
		return func() {}
	}
	ticker, done := time.NewTicker(time.Second), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				r.Progress(r.summarize(e))
			case <-done:
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		done <- struct{}{}
	}
}

func (r *run) summarize(e *engine.Engine) Summary {
	processors := slices.DeleteFunc(e.Status(), func(s engine.Status) bool { return s.Kind != plan.Processor })
	for i, earlier := range r.earlier {
		processors[i].Add(earlier.Totals)
	}
	return Summary{time.Since(r.started), processors, r.waiting(e)}
}
