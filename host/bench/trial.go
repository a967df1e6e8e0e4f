//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/runnelhq/runnel/host/bench/peers"
	"github.com/runnelhq/runnel/host/bench/workloads"
)

// trial is a workload on one input. A processor is timed as it clears a backlog of
// copies, and a source as it is driven for a time.
type trial struct {
	settings
	workloads.Workload
	input  []byte
	copies int
}

func newTrial(s settings, w workloads.Workload, size int) *trial {
	return &trial{s, w, w.Content(size), max(w.Batch, 1)}
}

// stage is where one run of a trial happens.
type stage struct {
	workloads.Place
	// home holds the flow and its data, and file the input.
	home, file string
	flow       flowFile
}

func (t *trial) on(ctx context.Context, run func(stage) (result, error)) (result, error) {
	ctx, end := context.WithCancel(ctx)
	defer end()
	home, remove, err := t.scratch()
	if err != nil {
		return result{}, err
	}
	defer remove()
	s := stage{home: home, file: filepath.Join(home, "in", "input")}
	work := filepath.Join(home, "work")
	if err := errors.Join(os.Mkdir(work, 0o755), os.Mkdir(filepath.Dir(s.file), 0o755), os.WriteFile(s.file, t.input, 0o644)); err != nil {
		return result{}, err
	}
	if s.Place, err = t.Prepare(ctx, work); err != nil {
		return result{}, err
	}
	if t.Send == "append" {
		if err := t.writeLog(filepath.Join(work, "log")); err != nil {
			return result{}, err
		}
	}
	if s.flow, err = t.flowOn(s); err != nil {
		return result{}, err
	}
	return run(s)
}

func (t *trial) writeLog(path string) error {
	file, err := os.Create(path)
	for i := 0; err == nil && i < t.copies; i++ {
		_, err = file.Write(t.input)
	}
	return errors.Join(err, file.Sync(), file.Close())
}

func (t *trial) hasBacklog() bool { return t.Send == "" || t.Send == "append" }

func (t *trial) inRunnel(ctx context.Context) (result, error) {
	return t.on(ctx, func(s stage) (result, error) {
		if !t.hasBacklog() {
			return t.runnel(ctx, s.flow, t.driver(s), t.Duration)
		}
		if t.Send == "" {
			if _, _, err := t.runOnce(ctx, s, s.flow.without(t.steps())); err != nil {
				return result{}, err
			}
		}
		used, done, err := t.runOnce(ctx, s, s.flow.without(feeders()))
		if err != nil {
			return result{}, err
		}
		r := result{used, "Runnel", "defaults", int64(t.copies), time.Duration(done.Seconds * float64(time.Second))}
		return r, t.check(r, done.of(t.Processor).In, done.Queued)
	})
}

func (t *trial) runOnce(ctx context.Context, s stage, f flowFile) (usage, summary, error) {
	p, err := t.startRunnel(ctx, f, s.home, "--once")
	if err != nil {
		return usage{}, summary{}, err
	}
	return readSummary(p)
}

func (t *trial) inNiFi(ctx context.Context, nifi *peers.NiFi, tuning peers.Tuning) (result, error) {
	return t.on(ctx, func(s stage) (r result, err error) {
		if err := t.load(ctx, nifi, s.flow, s.home); err != nil {
			return r, err
		}
		if !t.hasBacklog() {
			return nifiRun{nifi, s.flow, t.driver(s)}.measure(ctx, tuning, t.Duration)
		}
		before, err := usageOf(nifi.PID())
		if err != nil {
			return r, err
		}
		elapsed, err := nifi.Clear(peers.Backlog{Tuning: tuning, Processors: t.steps(), File: s.file, Attributes: t.Attributes, Copies: t.copies})
		if err != nil {
			return r, err
		}
		after, err := usageOf(nifi.PID())
		if err != nil {
			return r, err
		}
		counts, err := nifi.Counts()
		r = result{after.since(before), "NiFi", tuning.String(), int64(t.copies), elapsed}
		return r, errors.Join(err, t.check(r, counts[t.Processor].In, counts[failed].In))
	})
}

func (t *trial) check(r result, taken, left int64) error {
	switch all := int64(t.copies); {
	case t.Send == "append" && r.written < all*int64(len(t.input)):
		return fmt.Errorf("%s stored only %d bytes of the log", r.system, r.written)
	case t.Send == "" && taken != all || left > 0:
		return fmt.Errorf("%s took %d of %d FlowFiles, and %d failed or were left", r.system, taken, all, left)
	}
	return nil
}
