package sandbox

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/tetratelabs/wazero"

	"github.com/runnelhq/runnel/host/sandbox/meter"
)

// UserCacheDir is the user's own place for compiled code, or "" if there is none.
func UserCacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "runnel", "plugins")
}

// cacheEntry is the directory of a module's compiled code.
func cacheEntry(dir string, binary []byte) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, fmt.Sprintf("%x-%d", sha256.Sum256(binary), meter.Version))
}

// compileCached uses a cache entry, which exists only for a module that was
// found valid. It does without one that is damaged or cannot be written.
func (p *Plugin) compileCached(ctx context.Context, module *meter.Module, entry string) error {
	if _, err := os.Stat(entry); err != nil {
		if err := module.Validate(ctx); err != nil {
			return err
		}
	}
	metered := module.Rewrite()
	if entry != "" {
		if cache, err := wazero.NewCompilationCacheWithDir(entry); err == nil {
			if p.compile(ctx, metered, cache) == nil {
				trimCache(entry)
				return nil
			}
			_ = os.RemoveAll(entry) // so that the next load makes it anew
		}
	}
	return p.compile(ctx, metered, nil)
}

// cachedModules bounds the cache, which gains an entry with each build of a plugin.
const cachedModules = 32

// trimCache marks an entry as used, and removes those unused for longest. A
// failure only leaves the cache larger.
func trimCache(used string) {
	_ = os.Chtimes(used, time.Time{}, time.Now())
	dir := filepath.Dir(used)
	listing, _ := os.ReadDir(dir)
	var entries []fs.FileInfo
	for _, entry := range listing {
		if info, err := entry.Info(); err == nil && entryName.MatchString(entry.Name()) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, stale := range entries[min(len(entries), cachedModules):] {
		_ = os.RemoveAll(filepath.Join(dir, stale.Name()))
	}
}

var entryName = regexp.MustCompile(`^[0-9a-f]{64}-\d+$`)

func (p *Plugin) compile(ctx context.Context, metered []byte, cache wazero.CompilationCache) (err error) {
	config := wazero.NewRuntimeConfig().WithCoreFeatures(meter.Features).WithCompilationCache(cache)
	p.runtime, p.cache = wazero.NewRuntimeWithConfig(ctx, config), cache
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = errors.Join(fmt.Errorf("the module cannot be compiled: %w", err), p.Close())
		}
	}()
	// Not WithCompilationWorkers: a panic in one of those could not be recovered.
	p.compiled, err = p.runtime.CompileModule(ctx, metered)
	return err
}
