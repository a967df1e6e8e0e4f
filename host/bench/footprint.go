//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

const backlogTarget = 10_000_000

// startListening starts a flow behind client's listener, and gives the time from
// the exec until a post has been synced and answered.
func (s settings) startListening(ctx context.Context, f flowFile, client poster, dir string) (*process, time.Duration, error) {
	p, err := s.startRunnel(ctx, f, dir)
	if err != nil {
		return nil, 0, err
	}
	if _, err := client.post(p.running, 0); err != nil {
		p.kill()
		return nil, 0, err
	}
	return p, time.Since(p.started), nil
}

// whileListening runs a chain of steps behind a listener, in a new data directory.
func (s settings) whileListening(ctx context.Context, steps int, observe func(p *process, ready time.Duration) error) error {
	dir, remove, err := s.scratch()
	if err != nil {
		return err
	}
	defer remove()
	client, err := newPoster()
	if err != nil {
		return err
	}
	all := []step{client.listener()}
	for i := range steps {
		all = append(all, setAttributes(fmt.Sprint("Set ", i)))
	}
	f := chain(all...)
	p, ready, err := s.startListening(ctx, f, client, dir)
	if err != nil {
		return err
	}
	defer p.kill()
	if err := observe(p, ready); err != nil {
		return err
	}
	if err := p.Process.Signal(os.Interrupt); err != nil {
		return err
	}
	_, err = finishRunnel(p, f, 1)
	return err
}

func (b *bench) ready(ctx context.Context) error {
	var starts []time.Duration
	for range 9 {
		if err := b.whileListening(ctx, 1, func(_ *process, ready time.Duration) error {
			starts = append(starts, ready)
			return nil
		}); err != nil {
			return err
		}
	}
	median := percentile(starts, 50)
	b.target("From start to the first post answered", "200 ms", median.Round(time.Millisecond).String()+" (median of 9)", median <= 200*time.Millisecond)
	return nil
}

func (b *bench) idle(ctx context.Context) error {
	return b.whileListening(ctx, 999, func(p *process, _ time.Duration) error {
		// The one post has to get through first.
		if err := sleep(p.running, time.Second); err != nil {
			return err
		}
		before, err := usageOf(p.Process.Pid)
		if err != nil {
			return err
		}
		watched := b.Duration / 3
		if err := sleep(p.running, watched); err != nil {
			return err
		}
		after, err := usageOf(p.Process.Pid)
		if err != nil {
			return err
		}
		const work = "1,000 idle processors"
		percent := 100 * after.since(before).cpu.Seconds() / watched.Seconds()
		b.target(work, "60 MB", megabytes(after.peak)+" at the peak", after.peak <= 60e6)
		b.target(work, "1% of a core", fmt.Sprintf("%.2f%%", percent), percent <= 1)
		return nil
	})
}

// backlog fills a queue, kills Runnel, and has the next run empty the queue.
func (b *bench) backlog(ctx context.Context) error {
	dir, remove, err := b.scratch()
	if err != nil {
		return err
	}
	defer remove()
	client, err := newPoster()
	if err != nil {
		return err
	}
	generate := step{Name: "Generate", Type: "GenerateFlowFile", Schedule: "0 sec", Properties: map[string]string{"Custom Text": strings.Repeat("x", 100), "Batch Size": "100"}}
	f := chain(generate, setAttributes("Set"))
	f.Connections[0].MaxCount, f.Connections[0].MaxSize = b.Queued, "1 TB"
	f.last().State = "disabled"
	filled, err := b.fillAndKill(ctx, f, dir)
	if err != nil {
		return err
	}

	f.Processors[0].State, f.last().State = "disabled", ""
	probe := chain(client.listener(), setAttributes("Probe"))
	f.Processors, f.Connections = append(probe.Processors, f.Processors...), append(f.Connections, probe.Connections...)
	p, ready, err := b.startListening(ctx, f, client, dir)
	if err != nil {
		return err
	}
	defer p.kill()
	if err := p.Process.Signal(os.Interrupt); err != nil {
		return err
	}
	used, ran, err := readSummary(p)
	if err != nil {
		return err
	}
	if drained := ran.of("Set").In; drained < b.Queued || ran.Queued > 0 {
		return fmt.Errorf("of %d FlowFiles, %d came through the kill, and %d still wait", b.Queued, drained, ran.Queued)
	}
	work, peak := humanize.Comma(b.Queued)+" queued FlowFiles of 100 B", max(filled.peak, used.peak)
	b.target(work, "300 MB", megabytes(peak)+" at the peak", peak <= 300e6)
	b.target(work, "back at work 5 s after a kill", ready.Round(time.Millisecond).String(), ready <= 5*time.Second)
	return nil
}

// fillAndKill takes a second without work to mean that back pressure has stopped the source.
func (s settings) fillAndKill(ctx context.Context, f flowFile, dir string) (usage, error) {
	p, err := s.startRunnel(ctx, f, dir)
	if err != nil {
		return usage{}, err
	}
	var earlier usage
	err = await(p.running, "the queue to fill", time.Second, func() (bool, error) {
		now, err := usageOf(p.Process.Pid)
		resting := earlier.written > 0 && now.written == earlier.written && now.since(earlier).cpu <= 20*time.Millisecond
		earlier = now
		return resting, err
	})
	return p.kill(), err
}
