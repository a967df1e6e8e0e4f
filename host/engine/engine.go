// Package engine runs a planned flow: it schedules the components, gives them
// sessions, and moves their FlowFiles through the store's queues.
//
// Each running component has a goroutine for each of its concurrent tasks. A task
// sleeps until a queue, a timer or the disk wakes it, and then runs one batch.
package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/share"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/sdk"
)

// Options configure an Engine.
type Options struct {
	// Store stays the caller's, to close after the engine.
	Store *store.Store
	Env   sdk.Env
	Log   *slog.Logger
	// LogFor, if set, gives a component's logger.
	LogFor func(*plan.Component) *slog.Logger
	// Redact, if set, masks secrets in processors' provenance and reasons for failure.
	Redact func(string) string
	// CPU, if set, is the tenant's share of it.
	CPU *share.Tenant
	// Disposable says that the store will be thrown away, so that no processor is
	// told that its work is safe: each gets ErrDisposable instead.
	Disposable bool
}

// Engine is safe for concurrent use.
type Engine struct {
	Options
	// current can be read at any time; it is replaced under mu.
	current atomic.Pointer[topology]
	// moves counts the commits that took FlowFiles somewhere.
	moves atomic.Int64
	// sessions are pooled, so that only the components at work hold any memory.
	sessions sync.Pool

	// mu orders the changes to the flow and to what runs.
	mu     sync.Mutex
	closed bool

	servicesMu sync.Mutex
	services   map[string]*service

	stopExpiry context.CancelFunc
	expiring   sync.WaitGroup
}

// New gives an engine with an empty flow.
func New(options Options) *Engine {
	e := &Engine{Options: options, services: map[string]*service{}, stopExpiry: func() {}}
	if e.LogFor == nil {
		e.LogFor = func(c *plan.Component) *slog.Logger { return e.Log.With("component", c.Label) }
	}
	if e.Redact == nil {
		e.Redact = func(text string) string { return text }
	}
	e.current.Store(&topology{})
	e.Store.OnSpace(func() {
		for _, n := range e.current.Load().nodes {
			n.wake()
		}
	})
	return e
}

// Start starts components. Those that cannot start stay stopped, and the error
// says why for each.
func (e *Engine) Start(ids ...string) error {
	return e.each(ids, func(n *node) error { return e.start(n, false) })
}

// RunOnce starts components for one trigger, whatever their schedules. A source
// is triggered until it has finished its listing.
func (e *Engine) RunOnce(ids ...string) error {
	return e.each(ids, func(n *node) error { return e.start(n, true) })
}

func (e *Engine) each(ids []string, do func(*node) error) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return errClosed
	}
	return e.find(ids, do)
}

var errClosed = errors.New("the engine is closed")

func (e *Engine) find(ids []string, do func(*node) error) (err error) {
	for _, id := range ids {
		if n := e.current.Load().byID[id]; n == nil {
			err = errors.Join(err, fmt.Errorf("the flow has no component %s", id))
		} else {
			err = errors.Join(err, do(n))
		}
	}
	return err
}

// Close stops every component, and terminates those that are stuck.
func (e *Engine) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.closed = true
	e.stopExpiry()
	e.expiring.Wait()
	runs := signalStop(e.current.Load().nodes)
	_ = awaitEnd(runs, stuckAfter) // such a run is dealt with next
	for _, r := range runs {
		r.terminate()
	}
}
