// Package flowtest runs one processor on the real engine and a real data
// directory, for processors' tests and for `runnel try`.
package flowtest

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/share"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/sdk"
)

// Setup is a processor and its settings. Only Type is needed.
type Setup struct {
	Type sdk.ProcessorType
	// Properties may name a service by its type, from Services. "Property.Name"
	// then sets that service's property Name.
	Properties map[string]string
	Services   []sdk.ServiceType
	Annotation string
	Dialect    sdk.Dialect
	Variables  map[string]string
	Parameters map[string]string
	// Place, if set, takes the place of all the settings above but Services.
	Place *Place
	// Fed gives a processor that may or may not have input an incoming connection.
	Fed bool
	// Disposable keeps the processor from acknowledging anything to the outside,
	// such as by deleting a source file.
	Disposable bool
	// Env defaults to one that binds listeners to loopback.
	Env *grant.Env
	Log *slog.Logger
	// TempDir holds the data directory, in place of the system's.
	TempDir string
	// Quota and CPU are those of [store.Options] and [engine.Options].
	Quota func() int64
	CPU   *share.Tenant
}

// InvalidError lists what is wrong with a Setup.
type InvalidError struct{ Problems []flow.Problem }

func (e *InvalidError) Error() string {
	var messages []string
	for _, problem := range e.Problems {
		messages = append(messages, problem.Message)
	}
	return strings.Join(messages, "; ")
}

// Runner is a processor with a queue before it, and one behind it that takes
// all its relationships.
type Runner struct {
	setup       Setup
	dir         string
	expressions *expr.Cache
	plan        *plan.Plan
	store       *store.Store
	engine      *engine.Engine
	feeder      sdk.Host
}

// Open checks the setup, and gives a runner whose processor is stopped. Settings
// that are wrong give an *InvalidError.
func Open(setup Setup) (r *Runner, err error) {
	setup.Log = cmp.Or(setup.Log, slog.New(slog.DiscardHandler))
	env := *cmp.Or(setup.Env, &grant.Env{Bind: "127.0.0.1"})
	setup.Env = &env
	r = &Runner{setup: setup}
	if r.expressions, err = expr.NewCache(); err != nil {
		return nil, err
	}
	if r.plan, err = r.compile(); err == nil {
		r.dir, err = os.MkdirTemp(setup.TempDir, "runnel-try-")
	}
	if err == nil {
		env.Protected = append(slices.Clone(env.Protected), r.dir)
		err = r.open()
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Runner) open() (err error) {
	everything := store.Retention{Size: 1 << 60}
	r.store, err = store.Open(store.Options{Dir: r.dir, Log: r.setup.Log, Provenance: everything, Archive: everything, Quota: r.setup.Quota})
	if err != nil {
		return err
	}
	r.engine = engine.New(engine.Options{Store: r.store, Env: r.setup.Env, Log: r.setup.Log, CPU: r.setup.CPU, Disposable: r.setup.Disposable})
	if err := r.engine.Apply(r.plan); err != nil || !r.fed() {
		return err
	}
	return r.engine.Start(feederID)
}

func (r *Runner) shut() error {
	if r.engine != nil {
		r.engine.Close()
	}
	s := r.store
	if r.engine, r.store = nil, nil; s == nil {
		return nil
	}
	return s.Close()
}

// Restart closes the data directory and opens it again, with the processor stopped.
func (r *Runner) Restart() error {
	if err := r.shut(); err != nil {
		return err
	}
	return r.open()
}

// Replace puts another processor in this one's place, with the queues and state as they are.
func (r *Runner) Replace(setup Setup) (err error) {
	if err := r.shut(); err != nil {
		return err
	}
	setup.Env, setup.Log = r.setup.Env, r.setup.Log
	r.setup = setup
	if r.plan, err = r.compile(); err != nil {
		return err
	}
	return r.open()
}

// Close stops everything and deletes the data directory.
func (r *Runner) Close() error {
	err := r.shut()
	r.expressions.Close()
	return errors.Join(err, os.RemoveAll(r.dir))
}

// Feed queues a FlowFile for the processor.
func (r *Runner) Feed(content io.Reader, attributes map[string]string) error {
	return r.FeedCopies(content, attributes, 1)
}

// FeedCopies queues several that are alike.
func (r *Runner) FeedCopies(content io.Reader, attributes map[string]string, count int) error {
	if !r.fed() {
		return errors.New("the processor takes no input")
	}
	err := r.feeder.Transact(context.Background(), func(s sdk.Session) error {
		ff := s.Create()
		for name, value := range attributes {
			ff.Set(name, value)
		}
		if err := sdk.Import(ff, content); err != nil {
			return err
		}
		for range count - 1 {
			s.Transfer(s.Clone(ff), sdk.Success)
		}
		s.Transfer(ff, sdk.Success)
		return nil
	})
	if errors.Is(err, engine.ErrDisposable) {
		return nil
	}
	return err
}

// Start starts the processor and leaves it running, as a listener needs.
func (r *Runner) Start() error { return r.engine.Start(subjectID) }

// Stop stops the processor.
func (r *Runner) Stop() error { return r.engine.Stop(subjectID) }

// Run triggers a source once, or runs any other processor until it can do no
// more, and then stops it.
func (r *Runner) Run(ctx context.Context) error {
	start := r.engine.RunOnce
	if r.fed() {
		start = r.engine.Start
	}
	if err := start(subjectID); err != nil {
		return err
	}
	return errors.Join(r.engine.Drain(ctx), r.Stop())
}

// Subject is the processor's plan.
func (r *Runner) Subject() *plan.Node { return r.plan.Nodes[0] }

// Status tells what the processor has done since the runner opened or restarted.
func (r *Runner) Status() engine.Status { return r.engine.Status()[0] }

// Relationships gives those that the processor has under its settings.
func (r *Runner) Relationships() []string { return slices.Clone(r.plan.Nodes[0].Relationships) }

// Queued counts the FlowFiles that still wait for the processor.
func (r *Runner) Queued() (count int64) {
	for _, backlog := range r.store.Backlogs() {
		if strings.HasSuffix(backlog.ID, inputID) {
			count += backlog.Count
		}
	}
	return count
}
