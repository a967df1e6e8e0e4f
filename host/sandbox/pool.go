package sandbox

import (
	"context"
	"slices"
	"time"
)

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

// takeIdle gives the one used last, so that those which are not needed grow old.
func (p *processor) takeIdle() (in *instance) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		in = p.idle[last]
		p.idle = slices.Delete(p.idle, last, last+1)
	}
	return in
}

func (p *processor) takeAll() (all []*instance) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.sweeper != nil {
		p.sweeper.Stop()
	}
	all, p.idle = p.idle, nil
	return all
}

func (p *processor) release(in *instance) {
	closed := in.closed
	if in.turn.Unlock(); !closed {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle, in.idleSince = append(p.idle, in), time.Now()
		p.planSweep()
	}
}

// planSweep needs p.mu.
func (p *processor) planSweep() {
	if p.sweeper != nil || len(p.idle) == 0 {
		return
	}
	idle := p.plugin.limits.Idle
	p.sweeper = time.AfterFunc(idle/2, func() {
		for retired := true; retired; {
			retired = p.retireOne(idle)
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.sweeper = nil
		p.planSweep()
	})
}

// retireOne stops an instance that has been idle for some time, and has no
// callbacks waiting. It says whether there was one.
func (p *processor) retireOne(idleFor time.Duration) bool {
	in := p.takeUnneeded(idleFor)
	if in == nil {
		return false
	}
	defer p.retiring.Done()
	defer in.turn.Unlock()
	if err := in.stop(p.running); err != nil {
		p.log.error("an idle instance of the plugin did not stop cleanly", "error", err)
	}
	return true
}

func (p *processor) takeUnneeded(idleFor time.Duration) *instance {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, in := range p.idle {
		if time.Since(in.idleSince) < idleFor || !in.turn.TryLock() {
			continue
		}
		if in.callbacks == 0 || in.closed {
			p.idle = slices.Delete(p.idle, i, i+1)
			p.retiring.Add(1)
			return in
		}
		in.turn.Unlock()
	}
	return nil
}

func (in *instance) stop(ctx context.Context) error {
	if in.closed {
		return nil
	}
	defer in.close()
	return in.call(ctx, in.module.ExportedFunction(exportStop))
}
