// Package tenant runs a server's tenants. Each has a data directory, an engine and a
// flow of its own, so that nothing of one can be named from another.
package tenant

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/secret"
	"github.com/runnelhq/runnel/host/share"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/meta"
	"github.com/runnelhq/runnel/sdk"
)

// Main is the tenant whose admins manage the server. Its data is the data directory's own.
const Main = "main"

const (
	collection = "tenants"
	serverDir  = "server"
	tenantsDir = "tenants"
	maxTenants = 10_000
	// cacheSize is the recent content that all tenants together keep in memory.
	cacheSize = 64 << 20
)

// Options configure a Hub.
type Options struct {
	Dir string
	// Disk is [store.Options.Disk] for the main tenant.
	Disk disk.Disk
	// KeyFile seals the secrets. It is made at the first start, by default in Dir.
	KeyFile string
	Log     *slog.Logger
	// Compiler has the types and variables that all tenants share.
	Compiler plan.Compiler
	// PluginCompiler is [sandbox.Options.Compiler].
	PluginCompiler []string
	// Bind is the address on which processors listen.
	Bind string
	// Grants are the main tenant's.
	Grants grant.Set
	// Protected are further files that no flow may reach.
	Protected           []string
	Provenance, Archive store.Retention
}

// Hub is safe for concurrent use.
type Hub struct {
	Options
	Users *auth.Directory

	db    *meta.DB
	box   *secret.Box
	cpu   *share.Scheduler
	cache *content.Cache
	// compiling lets one upload compile at a time.
	compiling chan struct{}

	// managing orders the changes to the tenants' records.
	managing sync.Mutex
	mu       sync.RWMutex
	tenants  map[string]*Tenant
}

func openRecords(dir string) (users *auth.Directory, db *meta.DB, err error) {
	if err := disk.Directory(filepath.Join(dir, serverDir)).Make(); err != nil {
		return nil, nil, err
	}
	if db, err = meta.Open(filepath.Join(dir, serverDir)); err != nil {
		return nil, nil, fmt.Errorf("data directory %s: %w", dir, err)
	}
	if users, err = auth.Open(db.Documents()); err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	return users, db, nil
}

// Dirs lists the tenants' own data directories within a server's.
func Dirs(dir string) []string {
	dirs := []string{dir}
	entries, _ := os.ReadDir(filepath.Join(dir, tenantsDir)) // most have none
	for _, entry := range entries {
		if namePattern.MatchString(entry.Name()) {
			dirs = append(dirs, filepath.Join(dir, tenantsDir, entry.Name()))
		}
	}
	return dirs
}

// Open opens a server's data directory, and starts every tenant's flow. A tenant that
// cannot start holds up no other, unless it is the main one.
func Open(options Options) (h *Hub, err error) {
	if options.KeyFile == "" {
		options.KeyFile = filepath.Join(options.Dir, serverDir, "secret.key")
	}
	h = &Hub{Options: options, tenants: map[string]*Tenant{}, compiling: make(chan struct{}, 1), cache: content.NewCache(cacheSize)}
	h.cpu = share.New(min(runtime.NumCPU(), runtime.GOMAXPROCS(0)))
	if h.Users, h.db, err = openRecords(h.Dir); err != nil {
		return nil, err
	}
	records := map[string]Record{Main: {Name: Main}}
	if err = h.openKey(); err == nil {
		err = meta.Each(h.db.Documents(), collection, func(name string, r *Record) { records[name] = *r })
	}
	if err == nil {
		err = h.enter(records[Main]).restart()
	}
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	delete(records, Main)
	h.startAll(records)
	return h, nil
}

// startAll waits only briefly, so that a tenant with a long recovery delays no other.
func (h *Hub) startAll(records map[string]Record) {
	const atOnce, patience = 8, 2 * time.Second
	var starting sync.WaitGroup
	turns, started := make(chan struct{}, atOnce), make(chan struct{})
	for _, record := range records {
		t := h.enter(record)
		starting.Go(func() {
			turns <- struct{}{}
			_ = t.restart() // it is logged, and tried again
			<-turns
		})
	}
	go func() {
		starting.Wait()
		close(started)
	}()
	select {
	case <-started:
	case <-time.After(patience):
	}
}

func (h *Hub) enter(record Record) *Tenant {
	t := h.newTenant(record)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.tenants[t.Name] = t
	return t
}

func (h *Hub) openKey() (err error) {
	const place = "key check"
	var check []byte
	inUse, err := h.db.Documents().Load(serverDir, place, &check)
	if _, missing := os.Stat(h.KeyFile); err == nil && !inUse && errors.Is(missing, fs.ErrNotExist) {
		err = secret.CreateKey(h.KeyFile)
	}
	if err == nil {
		h.box, err = secret.Open(h.KeyFile)
	}
	switch {
	case err != nil:
	case inUse:
		_, err = h.box.Unseal(check, place)
	default:
		err = h.db.Documents().Save(meta.Write{Collection: serverDir, Key: place, Value: h.box.Seal("", place)})
	}
	if err != nil {
		return fmt.Errorf("cannot use %s as the key to the secrets in %s: %w", h.KeyFile, h.Dir, err)
	}
	return nil
}

// Close stops every tenant.
func (h *Hub) Close() error {
	h.managing.Lock()
	defer h.managing.Unlock()
	tenants := h.Tenants()
	failures := make([]error, len(tenants))
	var closing sync.WaitGroup
	for i, t := range tenants {
		closing.Go(func() { failures[i] = t.retire() })
	}
	closing.Wait()
	return errors.Join(append(failures, h.db.Close())...)
}

// Tenants lists them by name.
func (h *Hub) Tenants() []*Tenant {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return slices.SortedFunc(maps.Values(h.tenants), func(a, b *Tenant) int { return strings.Compare(a.Name, b.Name) })
}

// Tenant finds one.
func (h *Hub) Tenant(name string) (*Tenant, error) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	if t := h.tenants[name]; t != nil {
		return t, nil
	}
	return nil, refusal.NotFound.Errorf("There is no tenant %q.", name)
}

var namePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,62}$`)

// Add makes a tenant with an empty flow.
func (h *Hub) Add(record Record) (*Tenant, error) {
	if !namePattern.MatchString(record.Name) {
		return nil, refusal.Invalid.Errorf("A tenant's name has up to 63 small letters, digits, hyphens and underscores.")
	}
	if err := record.check(); err != nil {
		return nil, err
	}
	h.managing.Lock()
	defer h.managing.Unlock()
	if _, err := h.Tenant(record.Name); err == nil {
		return nil, refusal.Conflict.Errorf("The tenant %q already exists.", record.Name)
	} else if len(h.Tenants()) >= maxTenants {
		return nil, refusal.Conflict.Errorf("A server may have %d tenants at most.", maxTenants)
	}
	if err := h.checkPorts(record); err != nil {
		return nil, err
	}
	// A crash may have left some of an earlier tenant of this name.
	if err := errors.Join(h.Users.RemoveTenant(record.Name), os.RemoveAll(h.dirOf(record.Name))); err != nil {
		return nil, err
	}
	if err := h.save(record.Name, &record); err != nil {
		return nil, err
	}
	t := h.enter(record)
	return t, t.restart()
}

// Update changes a tenant's quotas or grants. New grants restart its flow, so that
// nothing stays open under the old ones.
func (h *Hub) Update(name string, change func(*Record)) (*Tenant, error) {
	t, regranted, err := h.rewrite(name, change)
	if err != nil || !regranted {
		return t, err
	}
	return t, t.restart()
}

func (h *Hub) rewrite(name string, change func(*Record)) (t *Tenant, regranted bool, err error) {
	h.managing.Lock()
	defer h.managing.Unlock()
	if t, err = h.Tenant(name); err != nil {
		return nil, false, err
	}
	before, after := t.Record(), t.Record()
	change(&after)
	if err := cmp.Or(after.check(), h.checkPorts(after)); err != nil {
		return nil, false, err
	}
	if err := h.save(name, &after); err != nil {
		return nil, false, err
	}
	t.record.Store(&after)
	return t, !slices.Equal(before.Grants, after.Grants), nil
}

// checkPorts keeps one tenant from taking the data that is sent to another.
func (h *Hub) checkPorts(record Record) error {
	own, _ := grant.Parse(record.Grants...) // check refuses bad ones
	if len(own.Only(sdk.ListenPorts)) == 0 {
		return nil
	}
	for _, other := range h.Tenants() {
		theirs, _ := grant.Parse(other.Record().Grants...)
		if port, shared := own.SharedPort(theirs); shared && other.Name != record.Name {
			return refusal.Conflict.Errorf("Port %d is granted to the tenant %q.", port, other.Name)
		}
	}
	return nil
}

func (h *Hub) save(name string, record any) error {
	return h.db.Documents().Save(meta.Write{Collection: collection, Key: name, Value: record})
}

// Remove deletes a tenant with all that it has. Unless forced, it refuses one that holds FlowFiles.
func (h *Hub) Remove(name string, force bool) error {
	h.managing.Lock()
	defer h.managing.Unlock()
	t, err := h.Tenant(name)
	if err != nil {
		return err
	} else if name == Main {
		return refusal.Conflict.Errorf("The main tenant cannot be removed.")
	}
	if live, err := t.Live(); !force && (err != nil || len(live.Store.Backlogs()) > 0) {
		return refusal.Conflict.Errorf("The tenant %q may have queued FlowFiles. Empty its queues, or force the removal.", name)
	}
	if err := h.save(name, nil); err != nil {
		return err
	}
	h.mu.Lock()
	delete(h.tenants, name)
	h.mu.Unlock()
	return errors.Join(h.Users.RemoveTenant(name), t.retire(), os.RemoveAll(h.dirOf(name)))
}

func (h *Hub) dirOf(name string) string {
	if name == Main {
		return h.Dir
	}
	return filepath.Join(h.Dir, tenantsDir, name)
}
