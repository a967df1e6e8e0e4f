// Package workspace keeps one tenant's flow: it stores it, runs it, and changes it
// while it runs, by edits that happen whole or not at all.
//
// The flow is a flat set of items that never change. An edit copies only those that
// it touches, and only those are planned and stored again.
package workspace

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/host/audit"
	"github.com/runnelhq/runnel/host/bulletin"
	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/secret"
	"github.com/runnelhq/runnel/host/share"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/sdk"
)

// rootName is the one that scripts look for.
const rootName = "NiFi Flow"

// Options configure a Workspace.
type Options struct {
	// Store must have a Log, which all of the workspace shares.
	Store    store.Options
	Compiler plan.Compiler
	// Catalog gives the types that there are with some plugins, in place of the Compiler's.
	Catalog func(plugins []*Item) (*plan.Catalog, error)
	CPU     *share.Tenant
	Env     sdk.Env
	Box     *secret.Box
	Limits  func() Limits
}

// Workspace is safe for concurrent use.
type Workspace struct {
	Store     *store.Store
	Engine    *engine.Engine
	Bulletins *bulletin.Board
	Audit     *audit.Log

	options Options
	log     *slog.Logger
	view    atomic.Pointer[View]

	// trying lets one trial run at a time, since plugins validate outside the tenant's quota.
	trying sync.Mutex
	// mu orders the edits.
	mu     sync.Mutex
	closed bool
	retry  *time.Timer
}

// Open opens a data directory, and starts what was running.
func Open(options Options) (*Workspace, error) {
	s, err := store.Open(options.Store)
	if err != nil {
		return nil, err
	}
	w := &Workspace{Store: s, options: options, log: options.Store.Log}
	w.Engine = engine.New(engine.Options{Store: s, Env: options.Env, Log: w.log, LogFor: w.logFor, Redact: w.redact, CPU: options.CPU})
	w.retry = time.AfterFunc(time.Hour, w.retryStarts)
	w.retry.Stop()
	if err := w.resume(); err != nil {
		w.Engine.Close()
		return nil, errors.Join(err, s.Close())
	}
	return w, nil
}

func (w *Workspace) resume() (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.Bulletins, err = bulletin.Open(w.Store.Documents()); err != nil {
		return err
	}
	if w.Audit, err = audit.Open(w.Store.Documents()); err != nil {
		return err
	}
	items, err := w.load()
	if err != nil {
		return err
	}
	catalog, err := w.options.Catalog(items.In("", KindPlugin))
	if err != nil {
		return err
	}
	save := func() error { return nil }
	if items.Root == "" {
		root := flow.NewGroup(newID(), rootName)
		items.Root, items.byID[root.ID] = root.ID, &Item{ID: root.ID, Kind: flow.KindGroup, Value: root}
		items.children = nil
		save = func() error { return w.Store.Documents().Save(w.writeOf(root.ID, items.byID[root.ID], catalog)) }
	}
	v := w.newView(items, catalog, &plan.Plan{})
	v.stamps = map[string]int64{}
	w.view.Store(v)
	if err := w.Engine.ApplyAfter(v.Plan, save); err != nil {
		return fmt.Errorf("data directory %s: %w", w.Dir(), err)
	}
	w.startWanted(v)
	return nil
}

// Dir is the data directory.
func (w *Workspace) Dir() string { return w.options.Store.Dir }

// View gives the workspace as it is now.
func (w *Workspace) View() *View { return w.view.Load() }

// Close stops the flow, and leaves its run state for the next Open.
func (w *Workspace) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
	w.retry.Stop()
	w.Engine.Close()
	return errors.Join(w.Bulletins.Save(), w.Store.Close())
}

// Edit durably makes all of the changes to a draft, or none. Of what runs, only that
// restarts which they affect.
func (w *Workspace) Edit(author Author, change func(*Draft) error) (*View, error) {
	return w.edit(author, change, func(*View) error { return nil })
}

// Try gives the view that an edit would lead to, and makes no change.
func (w *Workspace) Try(change func(*Draft) error) (*View, error) {
	w.trying.Lock()
	defer w.trying.Unlock()
	d := w.newDraft(w.View(), Author{})
	if err := change(d); err != nil {
		return nil, err
	}
	if err := d.checkShape(); err != nil {
		return nil, err
	}
	return d.Preview(), nil
}

// Rehearse is Try that also refuses what Edit would.
func (w *Workspace) Rehearse(change func(*Draft) error) (*View, error) {
	w.trying.Lock()
	defer w.trying.Unlock()
	d := w.newDraft(w.View(), Author{})
	if err := change(d); err != nil {
		return nil, err
	}
	after, err := d.finish()
	if err != nil {
		return nil, err
	}
	return after, d.refuseOrphans(w.Engine.CheckOrphans(after.Plan))
}

func (w *Workspace) edit(author Author, change func(*Draft) error, then func(*View) error) (*View, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return nil, refusal.Unavailable.Errorf("The flow is shutting down.")
	}
	d := w.newDraft(w.View(), author)
	if err := change(d); err != nil {
		return nil, err
	}
	after, err := d.finish()
	if err == nil {
		err = w.commit(d, after)
	}
	if err != nil {
		return nil, err
	}
	return after, then(after)
}

func (d *Draft) finish() (*View, error) {
	if err := d.checkShape(); err != nil {
		return nil, err
	}
	if err := d.followPlugins(); err != nil {
		return nil, err
	}
	for id := range d.changed {
		d.markSecrets(d.byID[id])
	}
	after := d.workspace.newView(d.Items, d.catalog, d.Before.Plan)
	after.Edit, after.stamps = d.Before.Edit+1, maps.Clone(d.Before.stamps)
	for id := range d.changed {
		for _, side := range []*View{d.Before, after} {
			for item := range side.Upward(id) {
				if item.Kind == flow.KindGroup {
					after.stamps[item.ID] = after.Edit
				}
			}
		}
	}
	return after, d.checkResult(after)
}

func (w *Workspace) commit(d *Draft, after *View) error {
	writes, err := w.writesOf(d)
	if err != nil {
		return err
	}
	saved := false
	err = w.Engine.ApplyAfter(after.Plan, func() error {
		err := w.Audit.Record(d.actions(after), writes...)
		saved = err == nil
		return err
	})
	switch {
	case saved:
		// Any error is of a restart, which is tried again and reported below.
	case errors.Is(err, engine.ErrOrphans):
		return d.refuseOrphans(err)
	case errors.Is(err, engine.ErrStopping):
		return refusal.Conflict.Errorf("Nothing was changed: %w.", err)
	default:
		return err
	}
	w.view.Store(after)
	w.stopUnwanted(after, d.changed)
	w.startWanted(after)
	w.cleanUp(d)
	return nil
}

// cleanUp deletes what removed items leave behind.
func (w *Workspace) cleanUp(d *Draft) {
	var err error
	stranded := false
	for id := range d.changed {
		if gone := d.Before.byID[id]; gone != nil && d.byID[id] == nil {
			if stranded = stranded || gone.Extension() != nil; gone.Kind == KindAsset {
				err = errors.Join(err, w.removeAsset(gone))
			}
		}
	}
	if stranded {
		err = errors.Join(err, w.Engine.ForgetStrandedState(w.View().Plan))
	}
	if err != nil {
		w.log.Warn("could not clean up after an edit", "error", err)
	}
}
