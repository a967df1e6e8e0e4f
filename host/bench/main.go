//go:build linux

// Bench measures Runnel beside NiFi and Bento, checks what each puts out, and
// prints the tables of docs/performance.md. Run it from the repository's root.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/runnelhq/runnel/host/flowrun"
)

// settings are the flags, which a child process gets too.
type settings struct {
	Runnel, Reference, Dir string
	Workloads              string
	Duration               time.Duration
	Queued                 int64
	// Plugin is a module for Runnel to load, and Flow is one for a child to run.
	Plugin string
	Flow   flowFile
}

// bench runs scenarios, and collects what they find.
type bench struct {
	settings
	report
	// referenceRate is Runnel's on the 1 KiB reference flow, once measured.
	referenceRate float64
}

type scenario struct {
	name string
	run  func(*bench, context.Context) error
}

func scenarios() []scenario {
	return []scenario{
		{"reference-100b", (*bench).smallReference},
		{"reference-1kib", (*bench).largeReference},
		{"slow-sync", (*bench).slowSync},
		{"distinct", (*bench).distinctReference},
		{"files", (*bench).files},
		{"listen", (*bench).listen},
		{"processors", (*bench).processors},
		{"expressions", (*bench).expressions},
		{"latency", (*bench).latency},
		{"ready", (*bench).ready},
		{"idle", (*bench).idle},
		{"backlog", (*bench).backlog},
		{"api", (*bench).api},
		{"plugins", (*bench).plugins},
		{"fairness", (*bench).fairness},
		{"tenants", (*bench).tenants},
		{"soak", (*bench).soak},
	}
}

func main() {
	log.SetFlags(log.Ltime)
	flowrun.AddDiskThread() // for the flows that run in this process
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	if len(os.Args) > 1 && os.Args[1] == childCommand {
		err = runChild(ctx, os.Args[2:])
	} else {
		err = run(ctx)
	}
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) (err error) {
	var names []string
	for _, s := range scenarios() {
		names = append(names, s.name)
	}
	b := &bench{}
	flag.StringVar(&b.Runnel, "runnel", "bin/runnel", "the `program` to measure")
	flag.StringVar(&b.Reference, "reference", "docs/examples/reference.yaml", "the reference `flow`")
	flag.StringVar(&b.Dir, "dir", "bin", "a `directory` on the disk to measure, with 20 GB free")
	flag.Int64Var(&b.Queued, "queued", backlogTarget, "how many FlowFiles the backlog scenario queues")
	flag.StringVar(&b.Workloads, "workloads", "", "a `regex` for the names of those that the processors scenario runs")
	seconds := flag.Int("seconds", 60, "how long each system is measured")
	usual := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "soak" })
	only := flag.String("only", strings.Join(usual, ","), "the `scenarios` to run; there is also soak, which lasts 20 times as long")
	flag.Parse()
	if b.Duration = time.Duration(*seconds) * time.Second; b.Duration <= 0 || b.Queued <= 0 {
		return errors.New("-seconds and -queued must be at least 1")
	}
	chosen := strings.Split(*only, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no scenario %q; choose from %s", name, strings.Join(names, ", "))
		}
	}
	if _, err := os.Stat(b.Runnel); err != nil {
		return fmt.Errorf("%w; run `make build` first", err)
	}
	if b.Dir, err = filepath.Abs(b.Dir); err != nil {
		return err
	}
	if b.Dir, err = os.MkdirTemp(b.Dir, "bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.Dir)
	return b.runScenarios(ctx, chosen)
}

// runScenarios goes on after one fails, so that a long run still gives its tables.
func (b *bench) runScenarios(ctx context.Context, chosen []string) error {
	machine, err := b.describeMachine()
	if err != nil {
		return err
	}
	var failures []error
	for _, s := range scenarios() {
		if !slices.Contains(chosen, s.name) || ctx.Err() != nil {
			continue
		}
		log.Print(s.name)
		if err := s.run(b, ctx); err != nil {
			b.target(s.name, "runs, with the right output", "failed", false)
			failures = append(failures, fmt.Errorf("%s: %w", s.name, err))
		}
	}
	fmt.Print(machine, b.markdown())
	return errors.Join(append(failures, ctx.Err())...)
}

// scratch gives an empty directory. Removing it also flushes the disk, so that one
// system's unwritten pages do not slow the next.
func (s settings) scratch() (dir string, remove func(), err error) {
	dir, err = os.MkdirTemp(s.Dir, "")
	return dir, func() {
		_ = os.RemoveAll(dir) // the whole of Dir goes at the end
		syscall.Sync()
	}, err
}
