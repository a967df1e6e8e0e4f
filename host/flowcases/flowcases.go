// Package flowcases runs the cases of `runnel test`: it feeds FlowFiles into a real
// flow, on the real engine, and checks where they arrive.
package flowcases

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/flow/yamltree"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
)

// Options are what a run of cases needs from its caller.
type Options struct {
	// Catalog gives a new catalog that includes these plugin files.
	Catalog func(plugins []string) (catalog *plan.Catalog, release func(), err error)
	Env     *grant.Env
	// Only, if set, is text that the names of the cases to run contain.
	Only string
	// Done, if set, hears of each case as it ends.
	Done func(Result)
}

// Result is how a case went.
type Result struct {
	// Name is empty if the whole file could not be run.
	File, Name string
	Line       int
	Elapsed    time.Duration
	// Err is why the case could not run.
	Err error
	// Failures are the expectations that it missed. Notes help to explain them.
	Failures, Notes []string
}

// Passed says whether the case ran and met every expectation.
func (r Result) Passed() bool { return r.Err == nil && len(r.Failures) == 0 }

// Run runs a file's cases in order, each in a data directory of its own. A fault in
// the file gives one Result, with no Name.
func Run(ctx context.Context, path string, options Options) (results []Result) {
	report := func(r Result) {
		r.File, r.Err = path, placed(path, r.Err)
		if results = append(results, r); options.Done != nil {
			options.Done(r)
		}
	}
	s, err := openSuite(path, options)
	if err != nil {
		report(Result{Err: err})
		return results
	}
	defer s.close()
	for _, c := range s.cases {
		if ctx.Err() == nil && strings.Contains(c.name, options.Only) {
			result, started := Result{Name: c.name, Line: int(c.at.Line)}, time.Now()
			result.Err = s.run(ctx, c, &result)
			result.Elapsed = time.Since(started)
			report(result)
		}
	}
	return results
}

// suite is a cases file, ready to run.
type suite struct {
	*casesFile
	model    *flow.Flow
	compiler plan.Compiler
	env      *grant.Env
	scripts  scripts
	release  func()
}

func openSuite(path string, options Options) (s *suite, err error) {
	s = &suite{env: options.Env, scripts: scripts{}}
	if s.casesFile, err = readFile(path); err != nil {
		return nil, err
	}
	if s.model, err = flowformat.ReadFile(s.resolve(s.flow.Text)); err != nil {
		return nil, s.flow.Errorf("%v", err)
	}
	if s.compiler.Expressions, err = expr.NewCache(); err != nil {
		return nil, err
	}
	s.compiler.Getenv = s.env.Getenv
	if s.compiler.Catalog, s.release, err = options.Catalog(s.plugins); err != nil {
		s.compiler.Expressions.Close()
		return nil, err
	}
	if err := s.compiler.Catalog.AddProcessors(s.scripts.processorTypes()...); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *suite) close() {
	s.release()
	s.compiler.Expressions.Close()
}

// resolve finds a path that the cases file gives.
func (f *casesFile) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(f.path), filepath.FromSlash(path))
}

func placed(path string, err error) error {
	if at, ok := errors.AsType[*yamltree.Error](err); ok {
		return fmt.Errorf("%s:%d:%d: %s", path, at.Line, at.Column, at.Message)
	}
	return err
}

func flowFiles(n int) string {
	if n == 1 {
		return "1 FlowFile"
	}
	return fmt.Sprint(n, " FlowFiles")
}
