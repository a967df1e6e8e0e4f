package flowcases

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/store"
)

// errorCheck is how often a case that is still draining is looked at for errors.
const errorCheck = 50 * time.Millisecond

var errTimeout = errors.New("timeout")

func (s *suite) run(ctx context.Context, c *testCase, result *Result) (err error) {
	r, err := s.rig(c)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "runnel-test-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	warnings, everything := &logLines{}, store.Retention{Size: 1 << 60}
	log := slog.New(slog.NewTextHandler(warnings, &slog.HandlerOptions{Level: slog.LevelWarn, ReplaceAttr: withoutTime}))
	data, err := store.Open(store.Options{Dir: dir, Log: log, Provenance: everything, Archive: everything})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	env := *s.env
	env.Bind, env.Protected = "127.0.0.1", append(slices.Clone(env.Protected), dir)
	e := engine.New(engine.Options{Store: data, Env: &env, Log: log, Disposable: true})

	limited, cancel := context.WithTimeoutCause(ctx, c.timeout, errTimeout)
	defer cancel()
	err = r.drive(limited, e)
	e.Close()
	switch {
	case err != nil && errors.Is(context.Cause(limited), errTimeout):
		result.Failures = []string{fmt.Sprintf("%s:%d: the flow was still at work after %v; a case may set a longer \"timeout\"", s.path, c.at.Line, c.timeout)}
	case err != nil:
		return err
	default:
		if result.Failures, err = r.judge(e, c); err != nil {
			return err
		}
	}
	if len(result.Failures) > 0 {
		result.Notes = append(r.trail(e), warnings.notes()...)
	}
	return nil
}

func (r *rig) drive(ctx context.Context, e *engine.Engine) error {
	if err := e.Apply(r.plan); err != nil {
		return err
	}
	// All that is fed waits before anything starts, so that a case runs the same way each time.
	if err := e.RunOnce(r.feeders...); err != nil {
		return err
	}
	if err := drain(ctx, e); err != nil {
		return err
	}
	if err := errors.Join(e.Start(r.workers...), e.RunOnce(r.sources...)); err != nil {
		return err
	}
	return drain(ctx, e)
}

// drain also ends at a processor's first error, which fails the case and would only repeat.
func drain(ctx context.Context, e *engine.Engine) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- e.Drain(ctx) }()
	for {
		select {
		case err := <-done:
			return err
		case <-time.After(errorCheck):
			if slices.ContainsFunc(e.Status(), func(s engine.Status) bool { return s.Errors > 0 }) {
				cancel()
				if err := <-done; !errors.Is(err, context.Canceled) {
					return err
				}
				return nil
			}
		}
	}
}
