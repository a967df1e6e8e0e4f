//go:build linux

package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

// latency times each FlowFile from when it was due, so that a stalled source
// counts, until a processor with outside effects gets it, which is after its sync.
func (b *bench) latency(ctx context.Context) error {
	w, err := b.referenceWork("1 KiB", 1024, false)
	if err != nil {
		return err
	}
	steps := []step{{Name: "Pace", Type: "Pace"}}
	for i := range 5 {
		replace := *w.flow.last()
		replace.Name, replace.Terminate = fmt.Sprint("Replace ", i), "failure"
		// Each step finds ids to replace, and the last leaves them as the reference flow does.
		replace.Properties = map[string]string{"Search Value": "id-[0-9]+", "Replacement Value": fmt.Sprint("id-", i), "Evaluation Mode": "Entire text"}
		if i == 4 {
			replace.Properties["Replacement Value"] = "id-XXXX"
		}
		steps = append(steps, setAttributes(fmt.Sprint("Set ", i)), replace)
	}
	f := chain(append(steps, step{Name: "Clock", Type: "Clock"})...)

	var delays []time.Duration
	epoch := time.Now()
	clock := sdk.Each(func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		due, err := strconv.ParseInt(ff.Get("due"), 10, 64)
		if err != nil {
			return "", err
		}
		delays = append(delays, time.Since(epoch)-time.Duration(due))
		content, err := ff.Bytes(int64(w.size))
		if err == nil && string(content) != w.want {
			err = fmt.Errorf("the content came out as %q", content)
		}
		return sdk.Success, err
	})
	success := []sdk.Relationship{{Name: sdk.Success}}
	ran, err := b.runEngine(ctx, f, nil,
		sdk.ProcessorType{
			Descriptor: sdk.Descriptor{Type: "bench.Pace", Input: sdk.InputForbidden, Listener: true, Relationships: success},
			New: func(c sdk.Config) (sdk.Processor, error) {
				return &pacer{host: c.Host, epoch: epoch, content: []byte(w.flow.Processors[0].Properties["Custom Text"])}, nil
			},
		},
		sdk.ProcessorType{
			Descriptor: sdk.Descriptor{Type: "bench.Clock", Effects: true, Serial: true, Relationships: success},
			New:        func(sdk.Config) (sdk.Processor, error) { return clock, nil },
		})
	if err != nil {
		return err
	}
	finished, err := ran.finished(f, 0)
	if err != nil {
		return err
	}
	if due := int64(b.Duration / pace); finished < due*95/100 {
		return fmt.Errorf("only %d of %d FlowFiles got in", finished, due)
	}
	const precision = 10 * time.Microsecond
	p99 := percentile(delays, 99)
	b.target("Ten steps, 1,000 FlowFiles of 1 KiB a second", "p99 under 10 ms, sync included",
		fmt.Sprintf("%s (median %s)", p99.Round(precision), percentile(delays, 50).Round(precision)), p99 < 10*time.Millisecond)
	return nil
}

const pace = time.Millisecond

// pacer is a listener whose FlowFiles arrive at a steady pace, marked with when they were due.
type pacer struct {
	host    sdk.Host
	epoch   time.Time
	content []byte
	stop    chan struct{}
	stopped chan error
}

var _ sdk.Starter = (*pacer)(nil)

func (p *pacer) Start(ctx context.Context) error {
	p.stop, p.stopped = make(chan struct{}), make(chan error, 1)
	go func() { p.stopped <- p.feed(context.WithoutCancel(ctx)) }()
	return nil
}

func (p *pacer) feed(ctx context.Context) error {
	for due := time.Since(p.epoch); ; {
		select {
		case <-p.stop:
			return nil
		case <-time.After(due - time.Since(p.epoch)):
		}
		if err := p.host.Transact(ctx, func(s sdk.Session) error {
			for now := time.Since(p.epoch); due <= now; due += pace {
				ff := s.Create()
				ff.Set("due", strconv.FormatInt(int64(due), 10))
				if err := ff.SetBytes(p.content); err != nil {
					return err
				}
				s.Transfer(ff, sdk.Success)
			}
			return nil
		}); err != nil {
			return err
		}
	}
}

func (p *pacer) Trigger(context.Context, sdk.Session) error { return nil }

func (p *pacer) Stop(context.Context) error {
	close(p.stop)
	return <-p.stopped
}
