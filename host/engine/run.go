package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/sdk"
)

// run is a node from one start to the next stop.
type run struct {
	engine     *Engine
	node       *node
	plan       *plan.Node
	descriptor *sdk.Descriptor
	processor  sdk.Processor
	log        *slog.Logger
	services   []*service

	ctx    context.Context
	cancel context.CancelFunc
	wakeup chan struct{}
	tasks  []*task
	exited sync.WaitGroup
	ending

	// once ends the run after one trigger, which sets finished.
	once     bool
	finished atomic.Bool
	// yieldedUntil is in Unix nanoseconds.
	yieldedUntil atomic.Int64
	// busy counts the sessions and callbacks under way.
	busy atomic.Int32
	// batches counts those that have ended.
	batches atomic.Int64
	// isolate is how many more batches must be of one FlowFile, to find a bad one.
	isolate atomic.Int64
	// nextInput spreads the takes over the incoming connections.
	nextInput atomic.Int64

	// alarm is when the processor asked to be triggered, in Unix nanoseconds, or zero.
	alarm atomic.Int64

	bins      bins
	parking   parking
	callbacks callbacks
	reports   reports
	// transacting is shared by listeners' sessions; closed is set when it is held alone.
	transacting sync.RWMutex
	closed      bool
}

func (r *run) wake() {
	select {
	case r.wakeup <- struct{}{}:
	default:
	}
}

// CannotStart says why a node cannot start, or gives nil.
func CannotStart(n *plan.Node) error {
	if n.State == flow.Disabled {
		return errors.New("it is disabled")
	}
	if len(n.Problems) == 0 {
		return nil
	}
	var messages []string
	for _, problem := range n.Problems {
		messages = append(messages, problem.Message)
	}
	return errors.New(strings.Join(messages, "; "))
}

func (e *Engine) start(n *node, once bool) error { return e.launch(n, once, nil) }

// resume starts a node again after a change, keeping to its schedule.
func (e *Engine) resume(earlier *run) error {
	if earlier.node.plan().State == flow.Disabled {
		return nil
	}
	return e.launch(earlier.node, earlier.once, earlier)
}

func (e *Engine) launch(n *node, once bool, earlier *run) error {
	if running := n.run.Load(); running != nil {
		if running.ctx.Err() == nil && !running.finished.Load() {
			return nil
		}
		if err := awaitEnd(signalStop([]*node{n}), time.Second); err != nil {
			return err
		}
	}
	// Without its connections, it does not keep an earlier version of the whole flow in memory.
	p := new(*n.plan())
	p.Inputs, p.Outputs = nil, nil
	r := &run{engine: e, node: n, plan: p, once: once, wakeup: make(chan struct{}, 1), log: e.LogFor(&p.Component)}
	r.ended, r.sessions = make(chan struct{}), map[*session]bool{}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	if err := r.build(); err != nil {
		r.cancel()
		e.leaveServices(r.services)
		return fmt.Errorf("%s cannot start: %w", p.Label, err)
	}
	if !r.descriptor.Listener {
		r.tasks = newTasks(r, earlier)
	}
	n.run.Store(r)
	for _, t := range r.tasks {
		r.exited.Go(t.loop)
	}
	return nil
}

func (r *run) build() (err error) {
	if err := CannotStart(r.plan); err != nil {
		return err
	}
	if r.plan.Kind != plan.Processor {
		r.descriptor, r.processor = &sdk.Descriptor{Takes: sdk.AnyNumber}, port{}
		return nil
	}
	if r.descriptor = &r.plan.Type.Descriptor; r.once && r.descriptor.Listener {
		return errors.New("a listener cannot be run once")
	}
	if !r.descriptor.Effects && r.plan.UsesEffects() {
		r.descriptor = new(*r.descriptor)
		r.descriptor.Effects = true
	}
	instances, err := r.engine.useServices(&r.plan.Component, &r.services)
	if err != nil {
		return err
	}
	lent := &host{Env: r.engine.Env, log: r.log, number: r.node.number, run: r}
	if r.processor, err = plan.Build(&r.plan.Component, r.plan.Type.New, lent, instances); err != nil {
		return err
	}
	return startInstance(r.ctx, r.processor)
}

func startInstance(ctx context.Context, instance any) error {
	if starter, ok := instance.(sdk.Starter); ok {
		return guard(func() error { return starter.Start(ctx) })
	}
	return nil
}

func stopInstance(instance any, log *slog.Logger) {
	stopper, ok := instance.(sdk.Stopper)
	if !ok {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), stopPatience)
	defer cancel()
	if err := guard(func() error { return stopper.Stop(ctx) }); err != nil {
		log.Error("did not stop cleanly", "error", err)
	}
}

// panicError is a panic in a component's code.
type panicError struct {
	cause any
	stack []byte
}

func (e *panicError) Error() string { return fmt.Sprintf("%v: %v", sdk.ErrCrashed, e.cause) }
func (e *panicError) Unwrap() error { return sdk.ErrCrashed }

// guard runs a component's code, and turns a panic into an error.
func guard(fn func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &panicError{cause, debug.Stack()}
		}
	}()
	return fn()
}
