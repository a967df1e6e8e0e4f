// Package pluginstore keeps the WebAssembly plugins that a tenant has uploaded.
package pluginstore

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/sandbox"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

// Options configure a Library.
type Options struct {
	// Dir is the tenant's data directory.
	Dir string
	// Builtin has the types that every tenant has.
	Builtin *plan.Catalog
	// Sandbox has the tenant's own Env, of which a plugin gets what it is allowed.
	Sandbox sandbox.Options
	// Compiling holds a token for each upload that is being compiled, on the whole server.
	Compiling chan struct{}
	Log       *slog.Logger
}

// Library has the modules behind a workspace's plugin items. It is safe for concurrent use.
type Library struct {
	Options
	// changing orders the changes, so that none is tidied away while under way.
	changing sync.Mutex

	mu     sync.Mutex
	loaded map[loadKey]*loaded
}

// loadKey has the grants, since a module is loaded anew for others.
type loadKey struct{ id, grants string }

func keyOf(item *workspace.Item) loadKey {
	return loadKey{item.ID, fmt.Sprintf("%q", item.Value.(*workspace.Plugin).Grants)}
}

type loaded struct {
	plugin *sandbox.Plugin
	types  []*sdk.ProcessorType
	err    error
}

// New gives a library that has loaded nothing yet.
func New(options Options) *Library {
	options.Sandbox.CacheDir = filepath.Join(options.Dir, "compiled")
	return &Library{Options: options, loaded: map[loadKey]*loaded{}}
}

func (l *Library) modules() string { return filepath.Join(l.Dir, "plugins") }

// Path is where a version's module is.
func (l *Library) Path(p *workspace.Plugin) string {
	return filepath.Join(l.modules(), p.Digest+".wasm")
}

func digestOf(module []byte) string {
	digest := sha256.Sum256(module)
	return hex.EncodeToString(digest[:])
}

func (l *Library) load(p *workspace.Plugin) (*sandbox.Plugin, error) {
	module, err := os.ReadFile(l.Path(p))
	if err != nil || digestOf(module) != p.Digest {
		return nil, errors.New("its module is missing or damaged; upload it again")
	}
	options := l.Sandbox
	grants, err := grant.Parse(p.Grants...)
	if err != nil {
		return nil, err
	}
	options.Env = options.Env.Narrow(grants)
	return sandbox.Load(context.Background(), module, options)
}

// Catalog is [workspace.Options.Catalog]. A version that cannot be loaded is left out,
// which makes its processors invalid.
func (l *Library) Catalog(items []*workspace.Item) (*plan.Catalog, error) {
	var versions []plan.Version
	for _, item := range items {
		p, entry := item.Value.(*workspace.Plugin), l.find(item)
		if entry == nil || entry.err != nil {
			entry = &loaded{}
			if entry.plugin, entry.err = l.load(p); entry.err != nil {
				l.Log.Error("cannot load a plugin", "plugin", p.Name, "version", p.Version, "error", entry.err)
			} else {
				for _, t := range entry.plugin.Processors() {
					entry.types = append(entry.types, &t)
				}
			}
			l.mu.Lock()
			l.loaded[keyOf(item)] = entry
			l.mu.Unlock()
		}
		versions = append(versions, plan.Version{Bundle: p.Bundle(), Types: entry.types})
	}
	return l.Builtin.With(versions)
}

func (l *Library) find(item *workspace.Item) *loaded {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.loaded[keyOf(item)]
}

// Loaded gives a version's module, or why there is none.
func (l *Library) Loaded(item *workspace.Item) (*sandbox.Plugin, error) {
	if entry := l.find(item); entry != nil {
		return entry.plugin, entry.err
	}
	return nil, errors.New("it has just been changed")
}

// unload frees the modules of all but some items.
func (l *Library) unload(kept []*workspace.Item) {
	l.mu.Lock()
	going := maps.Clone(l.loaded)
	for _, item := range kept {
		delete(going, keyOf(item))
	}
	maps.DeleteFunc(l.loaded, func(key loadKey, _ *loaded) bool { return going[key] != nil })
	l.mu.Unlock()
	for _, entry := range going {
		if entry.plugin != nil {
			_ = entry.plugin.Close() // it only frees memory
		}
	}
}

// Close frees every module. Close the workspace first.
func (l *Library) Close() { l.unload(nil) }

// change makes an edit, and then lets go of what the workspace has no item for.
func (l *Library) change(w *workspace.Workspace, author workspace.Author, edit func(*workspace.Draft) error) error {
	l.changing.Lock()
	defer l.changing.Unlock()
	_, err := w.Edit(author, edit)
	return errors.Join(err, l.tidy(w))
}

func (l *Library) tidy(w *workspace.Workspace) error {
	kept := w.View().In("", workspace.KindPlugin)
	l.unload(kept)
	isKept := func(digest string) bool {
		return slices.ContainsFunc(kept, func(item *workspace.Item) bool { return item.Value.(*workspace.Plugin).Digest == digest })
	}
	err := sandbox.PruneCache(l.Sandbox.CacheDir, isKept)
	files, _ := os.ReadDir(l.modules()) // there may be none yet
	for _, file := range files {
		if !isKept(strings.TrimSuffix(file.Name(), ".wasm")) {
			err = errors.Join(err, os.Remove(filepath.Join(l.modules(), file.Name())))
		}
	}
	return err
}
