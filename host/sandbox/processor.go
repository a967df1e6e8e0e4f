package sandbox

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/runnelhq/runnel/sdk"
)

// processor is one component's use of a plugin. From Start to Stop it owns an
// instance for each Trigger that has run at the same time as the others.
type processor struct {
	plugin *Plugin
	index  int
	config sdk.Config
	log    guestLog
	// running ends when the component is stopped.
	running    context.Context
	stateSizes [2]stateSize

	mu       sync.Mutex
	idle     []*instance
	counters map[string]bool
}

func (p *Plugin) newProcessor(index int, config sdk.Config) (sdk.Processor, error) {
	pr := &processor{plugin: p, index: index, config: config, counters: map[string]bool{}}
	if config.Host != nil {
		pr.log.to = config.Host.Log()
		return pr, nil // Start has the guest check the settings again
	}
	in, err := pr.configure(context.Background())
	if err != nil {
		return nil, err
	}
	in.close()
	return pr, nil
}

// configure gives an instance that has accepted the settings.
func (p *processor) configure(ctx context.Context) (*instance, error) {
	in, err := p.instantiate(ctx)
	if err != nil {
		return nil, err
	}
	if err := in.call(ctx, in.module.ExportedFunction(exportNew), uint64(p.index)); err != nil {
		in.close()
		return nil, err
	}
	return in, nil
}

// acquire gives a started instance that no other Trigger has.
func (p *processor) acquire(ctx context.Context) (*instance, error) {
	for in := p.takeIdle(); in != nil; in = p.takeIdle() {
		if in.turn.Lock(); !in.closed {
			return in, nil
		}
		in.turn.Unlock() // it crashed in a callback
	}
	in, err := p.configure(ctx)
	if err != nil {
		return nil, err
	}
	if err := in.call(ctx, in.module.ExportedFunction(exportStart)); err != nil {
		in.close()
		return nil, err
	}
	in.turn.Lock()
	return in, nil
}

func (p *processor) takeIdle() (in *instance) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		in = p.idle[last]
		p.idle = slices.Delete(p.idle, last, last+1)
	}
	return in
}

func (p *processor) release(in *instance) {
	closed := in.closed
	if in.turn.Unlock(); !closed {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = append(p.idle, in)
	}
}

func (p *processor) Start(ctx context.Context) error {
	p.running = ctx
	in, err := p.acquire(ctx)
	if err == nil {
		p.release(in)
	}
	return err
}

func (p *processor) Trigger(ctx context.Context, s sdk.Session) error {
	in, err := p.acquire(ctx)
	if err != nil {
		return err
	}
	defer p.release(in)
	in.work.begin(s, &in.plugin.limits)
	defer in.work.end()
	in.callbackTime = in.plugin.limits.Time
	return in.call(ctx, in.trigger)
}

func (p *processor) Stop(ctx context.Context) error {
	var problems []error
	for in := p.takeIdle(); in != nil; in = p.takeIdle() {
		if !in.closed {
			problems = append(problems, in.call(ctx, in.module.ExportedFunction(exportStop)))
			in.close()
		}
	}
	p.log.flush()
	return errors.Join(problems...)
}
