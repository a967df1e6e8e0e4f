//go:build linux

package main

import (
	"context"
	"fmt"
	"log"
	"os/exec"
	"time"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/bench/peers"
	"github.com/runnelhq/runnel/sdk"
)

// nifi warms NiFi up, searches for its best tuning, and measures that.
func (s settings) nifi(ctx context.Context, f flowFile, drive driver, d time.Duration) (result, error) {
	dir, remove, err := s.scratch()
	if err != nil {
		return result{}, err
	}
	defer remove()
	nifi, err := peers.StartNiFi(ctx, dir)
	if err != nil {
		return result{}, err
	}
	defer nifi.Close()
	if err := s.load(ctx, nifi, f, dir); err != nil {
		return result{}, err
	}

	run := nifiRun{nifi, f, drive}
	if d == 0 {
		return run.measure(ctx, peers.Tuning{Tasks: 1}, 0)
	}
	tunings := nifiTunings()
	if _, err := run.measure(ctx, tunings[3], max(d/3, 10*time.Second)); err != nil {
		return result{}, err
	}
	best, _, err := search(tunings, func(tuning peers.Tuning) (result, error) { return run.measure(ctx, tuning, searchTime(d)) })
	if err != nil {
		return result{}, err
	}
	return run.measure(ctx, best, d)
}

// nifiTunings begin with those of one task.
func nifiTunings() []peers.Tuning {
	// Zero commits too often, and in a longer batch NiFi's commit, quadratic in ROUTE events, takes over.
	const short, long = 3 * time.Millisecond, 25 * time.Millisecond
	return []peers.Tuning{{Tasks: 1, RunDuration: short}, {Tasks: 1, RunDuration: long}, {Tasks: 2, RunDuration: long}, {Tasks: 2, RunDuration: short}}
}

// load gives NiFi the flow as `runnel convert` writes it.
func (s settings) load(ctx context.Context, nifi *peers.NiFi, f flowFile, dir string) error {
	path, err := f.save(dir)
	if err != nil {
		return err
	}
	definition, err := exec.CommandContext(ctx, s.Runnel, "convert", path, "--to", "json").Output()
	if err != nil {
		return fmt.Errorf("runnel convert: %w", err)
	}
	var types []sdk.Descriptor
	for _, p := range builtin.Processors() {
		types = append(types, p.Descriptor)
	}
	return nifi.Load(definition, types...)
}

func searchTime(d time.Duration) time.Duration { return max(d/20, 2*time.Second) }

// search gives the fastest of the candidates, and its rate.
func search[T any](candidates []T, measure func(T) (result, error)) (best T, rate float64, err error) {
	for _, candidate := range candidates {
		r, err := measure(candidate)
		if err != nil {
			return best, 0, err
		}
		log.Printf("  %s with %s: %.0f a second", r.system, r.tuning, r.rate())
		if r.rate() > rate {
			best, rate = candidate, r.rate()
		}
	}
	return best, rate, nil
}

type nifiRun struct {
	*peers.NiFi
	flow  flowFile
	drive driver
}

type nifiSample struct {
	usage
	at                time.Time
	entered, finished int64
}

func (n nifiRun) sample() (nifiSample, error) {
	counts, err := n.Counts()
	if err != nil {
		return nifiSample{}, err
	}
	used, err := usageOf(n.PID())
	return nifiSample{used, time.Now(), counts[n.flow.Processors[0].Name].Out, counts[n.flow.last().Name].In}, err
}

// measure leaves starting and stopping, which are slow in NiFi, out of the time.
func (n nifiRun) measure(ctx context.Context, tuning peers.Tuning, d time.Duration) (result, error) {
	idle, err := n.sample()
	if err != nil {
		return result{}, err
	}
	if err := n.Start(tuning); err != nil {
		return result{}, err
	}
	var settling int64
	if d > 0 {
		// Its queues fill before the last step reaches its pace.
		if settling, err = n.drive(ctx, time.Second); err != nil {
			return result{}, err
		}
	}
	first, err := n.sample()
	if err != nil {
		return result{}, err
	}
	sent, err := n.drive(ctx, d)
	if err != nil {
		return result{}, err
	}
	last, err := n.sample()
	if err != nil {
		return result{}, err
	}
	if err := n.Drain(); err != nil {
		return result{}, err
	}
	drained, err := n.sample()
	if err != nil {
		return result{}, err
	}
	return result{
		usage: last.since(first.usage), system: "NiFi", tuning: tuning.String(),
		items: max(sent, last.finished-first.finished), elapsed: last.at.Sub(first.at),
	}, checkCounts(settling+sent, drained.entered-idle.entered, drained.finished-idle.finished)
}
