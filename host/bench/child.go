//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/bench/guests/upper"
	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/flowrun"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/sdk"
)

// childCommand starts the arguments of this program when it runs itself, so that
// a job has its own usage or its own network.
const childCommand = "child"

// child gives the command for a job, which answers in JSON.
func (s settings) child(ctx context.Context, job string) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(s)
	cmd := exec.CommandContext(ctx, self, childCommand, job, string(text))
	// It has processes of its own to end, before their files can be removed.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	return cmd, err
}

func runChild(ctx context.Context, args []string) (err error) {
	if len(args) != 2 {
		return errors.New("a child takes a job and its settings")
	}
	var s settings
	if err := json.Unmarshal([]byte(args[1]), &s); err != nil {
		return err
	}
	var answer any
	switch args[0] {
	case "slow-sync":
		answer, err = s.runOnSlowDisk(ctx)
	case "native-upper":
		answer, err = s.runEngine(ctx, s.Flow, nil, upper.Type())
	case "listen":
		answer, err = s.compareListeners(ctx)
	case "processors":
		answer, err = s.compareProcessors(ctx)
	default:
		err = fmt.Errorf("there is no job %q", args[0])
	}
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(answer)
}

// runEngine runs a flow in this process, as `runnel run` would but for the disk
// and the extra processors.
func (s settings) runEngine(ctx context.Context, f flowFile, wrap func(disk.Disk) disk.Disk, extra ...sdk.ProcessorType) (summary, error) {
	dir, remove, err := s.scratch()
	if err != nil {
		return summary{}, err
	}
	defer remove()
	path, err := f.save(dir)
	if err != nil {
		return summary{}, err
	}
	parsed, err := flowformat.ReadFile(path)
	if err != nil {
		return summary{}, err
	}
	compiler := plan.Compiler{Catalog: &plan.Catalog{}}
	if err := compiler.Catalog.AddProcessors(append(builtin.Processors(), extra...)...); err != nil {
		return summary{}, err
	}
	if compiler.Expressions, err = expr.NewCache(); err != nil {
		return summary{}, err
	}
	defer compiler.Expressions.Close()
	planned := compiler.Compile(parsed)
	if len(planned.Blocking) > 0 {
		return summary{}, fmt.Errorf("the flow cannot run: %v", planned.Blocking)
	}
	options := store.Options{Dir: filepath.Join(dir, "data"), Log: slog.Default()}
	if wrap != nil {
		options.Disk = wrap(disk.Directory(options.Dir))
	}
	ran, err := flowrun.Run(ctx, flowrun.Options{Plan: planned, Store: options, Env: &grant.Env{Bind: "127.0.0.1"}, For: s.Duration})
	if err := errors.Join(err, ctx.Err()); err != nil {
		return summary{}, err
	}
	done := summary{Seconds: ran.Elapsed.Seconds(), Queued: ran.Queued()}
	for _, p := range ran.Processors {
		done.Processors = append(done.Processors, processorCount{p.Name, p.In, p.Out, p.Dropped, p.Errors})
	}
	return done, nil
}
