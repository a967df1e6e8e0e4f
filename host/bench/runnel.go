//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// driver keeps a flow busy for a time. It gives how many items the flow
// acknowledged, or zero if the flow makes its own.
type driver func(ctx context.Context, d time.Duration) (int64, error)

func letRun(ctx context.Context, d time.Duration) (int64, error) { return 0, sleep(ctx, d) }

// system runs a flow for a time. With no time, it runs the driver once, untuned.
type system func(ctx context.Context, f flowFile, drive driver, d time.Duration) (result, error)

// summary is what `runnel run --json` ends with.
type summary struct {
	Seconds    float64
	Queued     int64
	Processors []processorCount
}

type processorCount struct {
	Name                     string
	In, Out, Dropped, Errors int64
}

// startRunnel keeps the flow and its data in dir.
func (s settings) startRunnel(ctx context.Context, f flowFile, dir string, flags ...string) (*process, error) {
	path, err := f.save(dir)
	if err != nil {
		return nil, err
	}
	args := []string{"run", path, "--json", "--bind", "127.0.0.1", "--data", filepath.Join(dir, "data")}
	if s.Plugin != "" {
		args = append(args, "--plugin", s.Plugin)
	}
	return startProcess(exec.CommandContext(ctx, s.Runnel, append(args, flags...)...))
}

func (s settings) runnel(ctx context.Context, f flowFile, drive driver, d time.Duration) (result, error) {
	dir, remove, err := s.scratch()
	if err != nil {
		return result{}, err
	}
	defer remove()
	p, err := s.startRunnel(ctx, f, dir)
	if err != nil {
		return result{}, err
	}
	defer p.kill()
	sent, err := drive(p.running, d)
	if err != nil {
		return result{}, err
	}
	if err := p.Process.Signal(os.Interrupt); err != nil {
		return result{}, err
	}
	return finishRunnel(p, f, sent)
}

func readSummary(p *process) (used usage, s summary, err error) {
	if used, err = p.wait(); err == nil {
		err = json.Unmarshal(p.output.Bytes(), &s)
	}
	return used, s, err
}

// finishRunnel waits for the flow to drain, and checks that all reached its end.
func finishRunnel(p *process, f flowFile, sent int64) (result, error) {
	used, s, err := readSummary(p)
	if err != nil {
		return result{}, err
	}
	items, err := s.finished(f, sent)
	return result{used, "Runnel", "defaults", items, time.Duration(s.Seconds * float64(time.Second))}, err
}

func (s summary) of(name string) processorCount {
	for _, p := range s.Processors {
		if p.Name == name {
			return p
		}
	}
	return processorCount{}
}

func (s summary) finished(f flowFile, sent int64) (int64, error) {
	for _, p := range s.Processors {
		if p.Dropped+p.Errors > 0 {
			return 0, fmt.Errorf("%s dropped %d FlowFiles and had %d errors", p.Name, p.Dropped, p.Errors)
		}
	}
	finished := s.of(f.last().Name).In
	return finished, checkCounts(sent, s.of(f.Processors[0].Name).Out, finished)
}

func checkCounts(sent, entered, finished int64) error {
	if sent != 0 && sent != entered {
		return fmt.Errorf("%d items were acknowledged, but %d entered the flow", sent, entered)
	}
	if finished == 0 || finished != entered {
		return fmt.Errorf("%d items entered the flow, and %d reached its end", entered, finished)
	}
	return nil
}

// checkFlow runs a flow briefly, and reads what it makes of inputs of a size.
func (s settings) checkFlow(ctx context.Context, run system, f flowFile, feed driver, size int, want string) error {
	dir, remove, err := s.scratch()
	if err != nil {
		return err
	}
	defer remove()
	if _, err := run(ctx, f.writingTo(dir), func(ctx context.Context, _ time.Duration) (int64, error) {
		sent, err := feed(ctx, 0)
		if err != nil {
			return 0, err
		}
		return sent, await(ctx, "the first output", 10*time.Millisecond, func() (bool, error) {
			files, err := outputs(dir)
			return len(files) > 0, err
		})
	}, 0); err != nil {
		return err
	}
	return checkOutputs(dir, size, want)
}
