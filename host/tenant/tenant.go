package tenant

import (
	"cmp"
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
	"github.com/runnelhq/runnel/host/pluginstore"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/sandbox"
	"github.com/runnelhq/runnel/host/share"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/tracking"
	"github.com/runnelhq/runnel/host/trial"
	"github.com/runnelhq/runnel/host/workspace"
)

const (
	// reopenInterval is how often a store that has failed is tried again.
	reopenInterval = time.Second
	// guestHistory is the most provenance, and archive, that another than the main tenant keeps by default.
	guestHistory = 1 << 30
)

// Live is a tenant's flow while its data directory is open.
type Live struct {
	*workspace.Workspace
	Monitor  *monitor.Monitor
	Versions *tracking.Control
	Plugins  *pluginstore.Library
	Trials   *trial.Bench
}

// Tenant is safe for concurrent use.
type Tenant struct {
	Name string

	hub      *Hub
	log      *slog.Logger
	cpu      *share.Tenant
	sequence atomic.Int64
	record   atomic.Pointer[Record]
	live     atomic.Pointer[Live]

	// managing orders its starts and stops, which may be slow. stop is nil between them.
	managing sync.Mutex
	removed  bool
	stop     context.CancelFunc
	closed   chan error
}

func (h *Hub) newTenant(record Record) *Tenant {
	t := &Tenant{Name: record.Name, hub: h, log: h.Log}
	if t.record.Store(&record); t.Name != Main {
		t.log = h.Log.With("tenant", t.Name)
	}
	t.cpu = h.cpu.Tenant(func() int64 { return t.quotas().CPUShare })
	return t
}

// Record gives its grants and quotas.
func (t *Tenant) Record() Record { return *t.record.Load() }

func (t *Tenant) quotas() Quotas { return t.record.Load().InForce() }

// start gives the reason if the flow cannot open yet. It goes on trying until close.
func (t *Tenant) start() error {
	live, err := t.open()
	t.live.Store(live)
	ctx, stop := context.WithCancel(context.Background())
	t.stop, t.closed = stop, make(chan error, 1)
	go func() { t.closed <- t.supervise(ctx, live, err) }()
	return err
}

func (t *Tenant) close() error {
	if t.stop == nil {
		return nil
	}
	t.stop()
	t.stop = nil
	return <-t.closed
}

// restart opens the flow anew, under the grants that it has by then.
func (t *Tenant) restart() error {
	t.managing.Lock()
	defer t.managing.Unlock()
	if t.removed {
		return nil
	}
	return errors.Join(t.close(), t.start())
}

// retire closes it for good.
func (t *Tenant) retire() error {
	t.managing.Lock()
	defer t.managing.Unlock()
	t.removed = true
	return t.close()
}

// Live gives the tenant's flow, unless its disk has failed.
func (t *Tenant) Live() (*Live, error) {
	if live := t.live.Load(); live != nil {
		return live, nil
	}
	return nil, refusal.Unavailable.Errorf("The tenant's flow is starting, or its data directory cannot be used. The server's log says which.")
}

func (t *Tenant) open() (*Live, error) {
	h, dir := t.hub, t.hub.dirOf(t.Name)
	grants, err := grant.Parse(t.Record().Grants...)
	if err != nil {
		return nil, err
	}
	env := &grant.Env{Bind: h.Bind, Protected: slices.Concat([]string{h.Dir, h.KeyFile}, h.Protected), Assets: workspace.AssetsDir(dir), Grants: grants}
	compiler := h.Compiler
	storage := store.Options{Dir: dir, Log: t.log, Provenance: h.Provenance, Archive: h.Archive, Cache: h.cache, Quota: func() int64 { return t.quotas().QueuedBytes }}
	if compiler.Getenv, compiler.Sequence = env.Getenv, &t.sequence; t.Name == Main {
		env.Grants, storage.Disk = slices.Concat(grants, h.Grants), h.Disk
	} else {
		env.Confined, compiler.Variables = true, nil
		for _, history := range []*store.Retention{&storage.Provenance, &storage.Archive} {
			history.Size = min(cmp.Or(history.Size, guestHistory), max(t.quotas().QueuedBytes/4, 1))
		}
	}
	library := pluginstore.New(pluginstore.Options{Dir: dir, Builtin: compiler.Catalog, Compiling: h.compiling, Log: t.log, Sandbox: sandbox.Options{
		Compiler: h.PluginCompiler, Env: env, Pause: t.cpu.Pause, Blocked: share.Blocked,
		Budget: sandbox.NewBudget(func() int64 { return cmp.Or(t.quotas().PluginMemory, unlimited) }),
	}})
	w, err := workspace.Open(workspace.Options{
		Store: storage, Compiler: compiler, Catalog: library.Catalog, Env: env, Box: h.box, CPU: t.cpu,
		Limits: func() workspace.Limits {
			return workspace.Limits{Items: int(t.quotas().Components), FileBytes: cmp.Or(t.quotas().QueuedBytes, unlimited)}
		},
	})
	if err == nil {
		if err = tracking.AddLocalRegistry(w); err == nil {
			return &Live{w, monitor.New(w, time.Now), tracking.New(w, env.Dial), library, trial.New(dir, compiler, env, t.cpu)}, nil
		}
		err = errors.Join(err, w.Close())
	}
	library.Close()
	return nil, err
}

// supervise runs the flow, and recovers it whenever a write or a sync has failed.
func (t *Tenant) supervise(ctx context.Context, live *Live, failure error) error {
	for {
		if live != nil {
			if failure = t.run(ctx, live); ctx.Err() != nil {
				return failure
			}
		}
		for attempt := 0; ; attempt++ {
			select {
			case <-ctx.Done():
				return nil
			case <-time.After(reopenInterval):
			}
			if attempt == 0 {
				t.log.Error("the flow is stopped; it resumes from its last sync when its data directory works", "error", failure)
			}
			if live, _ = t.open(); live != nil { // the first failure has been told
				break
			}
		}
		t.log.Info("the flow has resumed")
		live.Bulletins.Post(bulletin.Bulletin{Level: "ERROR", Category: "Storage", Message: "The flow resumed from its last sync, after a failure of its data directory."})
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
	live.Trials.Close()
	defer live.Plugins.Close()
	return errors.Join(live.Monitor.SaveHistory(), live.Close())
}
