package tenant

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/host/bulletin"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/monitor"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/tracking"
	"github.com/runnelhq/runnel/host/workspace"
)

// reopenInterval is how often a store that has failed is tried again.
const reopenInterval = time.Second

// Record is what the server stores of a tenant.
type Record struct {
	Name string
}

// Live is a tenant's flow while its data directory is open.
type Live struct {
	*workspace.Workspace
	Monitor  *monitor.Monitor
	Versions *tracking.Control
}

// Tenant is safe for concurrent use.
type Tenant struct {
	Name string

	hub  *Hub
	env  *grant.Env
	log  *slog.Logger
	live atomic.Pointer[Live]

	stop   context.CancelFunc
	closed chan error
}

func (h *Hub) start(record Record, mustOpen bool) error {
	t := &Tenant{Name: record.Name, hub: h, log: h.Log, closed: make(chan error, 1)}
	t.env = &grant.Env{
		Bind: h.Bind, Protected: slices.Concat([]string{h.Dir, h.KeyFile}, h.Protected),
		Assets: workspace.AssetsDir(h.dirOf(t.Name)), Confined: t.Name != Main,
	}
	if t.Name != Main {
		t.log = h.Log.With("tenant", t.Name)
	} else {
		t.env.Grants = h.Grants
	}
	live, err := t.open()
	if err != nil && mustOpen {
		return err
	}
	t.live.Store(live)
	var ctx context.Context
	ctx, t.stop = context.WithCancel(context.Background())
	go func() { t.closed <- t.supervise(ctx, live, err) }()
	h.mu.Lock()
	defer h.mu.Unlock()
	h.tenants[t.Name] = t
	return nil
}

func (t *Tenant) close() error {
	t.stop()
	return <-t.closed
}

// Live gives the tenant's flow, unless its disk has failed.
func (t *Tenant) Live() (*Live, error) {
	if live := t.live.Load(); live != nil {
		return live, nil
	}
	return nil, refusal.Unavailable.Errorf("The data directory cannot be used just now. The server's log says why.")
}

func (t *Tenant) open() (*Live, error) {
	compiler := t.hub.Compiler
	if compiler.Getenv = t.env.Getenv; t.Name != Main {
		compiler.Variables = nil
	}
	w, err := workspace.Open(workspace.Options{
		Store:    store.Options{Dir: t.hub.dirOf(t.Name), Log: t.log, Provenance: t.hub.Provenance, Archive: t.hub.Archive},
		Compiler: &compiler, Env: t.env, Box: t.hub.box,
	})
	if err != nil {
		return nil, err
	}
	if err := tracking.AddLocalRegistry(w); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return &Live{w, monitor.New(w, time.Now), tracking.New(w, t.env.Dial)}, nil
}

// supervise runs the flow, and recovers it whenever a write or a sync has failed.
func (t *Tenant) supervise(ctx context.Context, live *Live, failure error) error {
	for {
		if live != nil {
			if failure = t.run(ctx, live); ctx.Err() != nil {
				return failure
			}
		}
		t.log.Error("the flow is stopped; it resumes from its last sync when its data directory works", "error", failure)
		for live = nil; live == nil; live, _ = t.open() { // the first failure has been told
			select {
			case <-ctx.Done():
				return failure
			case <-time.After(reopenInterval):
			}
		}
		t.log.Info("the flow has resumed")
		live.Bulletins.Post(bulletin.Bulletin{Level: "ERROR", Category: "Storage", Message: "The flow resumed from its last sync, after: " + failure.Error()})
		t.live.Store(live)
	}
}

func (t *Tenant) run(ctx context.Context, live *Live) error {
	ctx, cancel := context.WithCancel(ctx)
	var watching sync.WaitGroup
	watching.Go(func() { live.Monitor.Run(ctx.Done(), t.log) })
	watching.Go(func() { live.Versions.Run(ctx) })
	select {
	case <-ctx.Done():
	case <-live.Store.Failed():
	}
	t.live.Store(nil)
	cancel()
	watching.Wait()
	return errors.Join(live.Monitor.SaveHistory(), live.Close())
}
