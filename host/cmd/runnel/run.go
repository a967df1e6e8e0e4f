package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/flowrun"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/sdk/units"
)

const dataRoot = "runnel-data"

type runFlags struct {
	flowFlags
	data, bind          string
	once, json, forget  bool
	duration            time.Duration
	level               slog.Level
	provenance, archive store.Retention
}

func runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run FLOW",
		Short: "Run a flow",
		Long: `Run starts every component of a flow that is not disabled.

At the end, or on the first Ctrl-C, it stops the sources, drains what can move,
and says where the rest waits. That resumes on the next run. A second Ctrl-C
stops at once, and loses nothing.`,
		Example: "  runnel run hello-world.xml --once --set 'PutFile_demo.Directory=out'",
		Args:    cobra.ExactArgs(1),
		RunE:    work(func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) }),
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.data, "data", "", "keep queues, state and provenance in `DIR` (default: a folder under ./"+dataRoot+")")
	flags.StringVar(&f.bind, "bind", "", "make processors listen on `ADDR` only")
	flags.BoolVar(&f.once, "once", false, "trigger each source once, then drain")
	flags.BoolVar(&f.forget, "forget-state", false, "delete the state of components that the flow no longer has")
	flags.BoolVar(&f.json, "json", false, "print the summary as one line of JSON")
	flags.Func("for", "stop the sources after `DURATION`, such as 30s or '5 mins'", durationFlag(&f.duration))
	retentionFlags(cmd, &f.provenance, &f.archive)
	logLevelFlag(cmd, &f.level)
	cmd.MarkFlagsMutuallyExclusive("once", "for")
	return cmd
}

func retentionFlags(cmd *cobra.Command, provenance, archive *store.Retention) {
	flags := cmd.Flags()
	flags.Func("provenance-size", "keep this `SIZE` of provenance (default: 1 GB, or 5% of a small disk)", sizeFlag(&provenance.Size))
	flags.Func("provenance-age", "keep provenance for `DURATION` (default: 30 days)", durationFlag(&provenance.Age))
	flags.Func("archive-size", "keep this `SIZE` of content that has left the flow (default: 1 GB, or 5% of a small disk)", sizeFlag(&archive.Size))
	flags.Func("archive-age", "keep such content for `DURATION` (default: 7 days)", durationFlag(&archive.Age))
}

// durationFlag takes Go's spelling or NiFi's.
func durationFlag(d *time.Duration) func(string) error {
	return func(text string) (err error) {
		if *d, err = time.ParseDuration(text); err != nil {
			*d, err = units.ParseDuration(text)
		}
		if err == nil && *d <= 0 {
			return errors.New("it must be more than zero")
		}
		return err
	}
}

func sizeFlag(size *int64) func(string) error {
	return func(text string) (err error) {
		*size, err = units.ParseSize(text)
		*size = max(*size, 1) // zero would be the default
		return err
	}
}

func (f *runFlags) run(cmd *cobra.Command, path string) error {
	planner, err := f.planner(cmd)
	if err != nil {
		return err
	}
	defer planner.close()
	p, err := planner.plan(path)
	if err != nil {
		return err
	}
	if err := planner.checkParameters(); err != nil {
		return err
	}
	printWarnings(cmd, path, p.Warnings)
	if len(p.Blocking) > 0 {
		return fmt.Errorf("%s cannot run:\n%s", path, strings.TrimSuffix(listProblems(p.Blocking), "\n"))
	}
	if f.data == "" {
		f.data = defaultDataDir(path)
	}
	planner.env.Bind, planner.env.Protected = f.bind, []string{f.data, dataRoot}

	screen := console.New(os.Stderr)
	log := screen.Logger(f.level)
	ctx, finish, stop := onSignals(cmd.Context(), log)
	defer stop()
	options := flowrun.Options{
		Plan: p, Env: planner.env, Once: f.once, For: f.duration, Finish: finish, ForgetState: f.forget,
		Store: store.Options{Dir: f.data, Log: log, Provenance: f.provenance, Archive: f.archive},
	}
	if isTerminal(os.Stderr) {
		options.Progress = func(s flowrun.Summary) { screen.Status(progressLine(s)) }
	}
	summary, err := flowrun.Run(ctx, options)
	if options.Progress != nil {
		screen.Status("")
	}
	if summary == nil {
		return err
	}
	return f.report(cmd.OutOrStdout(), summary, err)
}

// defaultDataDir has the whole name of the flow's file. A flow in another directory
// also gets a digest of the way there, so that two of one name do not share their queues.
func defaultDataDir(flowPath string) string {
	name := filepath.Base(flowPath)
	here, _ := os.Getwd()
	there, _ := filepath.Abs(filepath.Dir(flowPath))
	if way, _ := filepath.Rel(here, there); way != "." {
		digest := sha256.Sum256([]byte(filepath.ToSlash(way)))
		name = fmt.Sprintf("%s-%x", name, digest[:4])
	}
	return filepath.Join(dataRoot, name)
}

// onSignals closes finish at the first interrupt, and ends ctx at the second. A
// third is the system's again.
func onSignals(parent context.Context, log *slog.Logger) (ctx context.Context, finish chan struct{}, stop func()) {
	ctx, stop = context.WithCancel(parent)
	finish = make(chan struct{})
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer signal.Stop(signals)
		for _, act := range []func(){
			func() { log.Info("draining; interrupt again to stop at once"); close(finish) },
			stop,
		} {
			select {
			case <-signals:
				act()
			case <-ctx.Done():
				return
			}
		}
	}()
	return ctx, finish, stop
}
