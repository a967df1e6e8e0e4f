package sandbox

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/sdk"
)

// processor is one component's use of a plugin. From Start to Stop it owns an
// instance for each Trigger that has run at the same time as the others.
type processor struct {
	plugin *Plugin
	index  int
	config sdk.Config
	log    guestLog
	// env is all the outside that it has, and transport reaches only that.
	env       *grant.Env
	transport *http.Transport
	// running ends when the component is stopped.
	running    context.Context
	stateSizes [2]stateSize

	mu       sync.Mutex
	idle     []*instance
	sweeper  *time.Timer
	counters map[string]bool
	// retiring counts the idle instances that are being stopped.
	retiring sync.WaitGroup
}

// blank gives a processor that has no settings, and nothing granted.
func (p *Plugin) blank() *processor {
	pr := &processor{plugin: p, env: &grant.Env{Confined: true}, counters: map[string]bool{}}
	pr.transport = newTransport(func() sdk.Env { return pr.env })
	return pr
}

func (p *Plugin) newProcessor(index int, config sdk.Config) (sdk.Processor, error) {
	pr := p.blank()
	if pr.index, pr.config = index, config; config.Host != nil {
		if env := p.options.Env; env != nil {
			pr.env = env.Narrow(env.Grants.Only(p.manifest.Processors[index].Needs...))
		}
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

func (p *processor) Start(ctx context.Context) error {
	p.running = ctx
	in, err := p.acquire(ctx)
	if err == nil {
		p.release(in)
		p.plugin.options.Budget.join(p)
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
	p.plugin.options.Budget.leave(p)
	var problems []error
	for _, in := range p.takeAll() {
		in.turn.Lock()
		problems = append(problems, in.stop(ctx))
		in.turn.Unlock()
	}
	p.retiring.Wait()
	p.transport.CloseIdleConnections()
	p.log.flush()
	return errors.Join(problems...)
}
