package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/tetratelabs/wazero"

	"github.com/runnelhq/runnel/host/sandbox/meter"
)

// compileCached replaces a cache entry that is damaged, and does without one
// that cannot be written.
func (p *Plugin) compileCached(ctx context.Context, module *meter.Module, binary []byte) error {
	entry := cacheEntry(p.options.CacheDir, binary)
	if _, err := os.Stat(entry); err == nil {
		if p.compile(ctx, module, entry) == nil {
			_ = os.Chtimes(entry, time.Time{}, time.Now()) // it only orders the trimming
			return nil
		}
		_ = os.RemoveAll(entry)
	}
	if entry == "" && p.options.Compiler == nil {
		return p.compileNew(ctx, module, "")
	}

	draft, err := newDraft(p.options.CacheDir)
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if p.options.Compiler == nil {
		err = p.compileNew(ctx, module, draft)
	} else if err = p.compileInChild(ctx, binary, draft); err == nil {
		err = p.compile(ctx, module, draft)
	}
	if err == nil && entry != "" && os.Rename(draft, entry) == nil {
		trimCache(p.options.CacheDir, p.limits.Cache)
	}
	return err
}

func (p *Plugin) compileNew(ctx context.Context, module *meter.Module, dir string) error {
	if err := module.Validate(ctx); err != nil {
		return err
	}
	return p.compile(ctx, module, dir)
}

// compile takes a valid module. It reads the code from dir, or else leaves it there.
func (p *Plugin) compile(ctx context.Context, module *meter.Module, dir string) (err error) {
	if p.cache = nil; dir != "" {
		if p.cache, err = wazero.NewCompilationCacheWithDir(dir); err != nil {
			return err
		}
	}
	config := wazero.NewRuntimeConfig().WithCoreFeatures(meter.Features).WithCompilationCache(p.cache)
	p.runtime = wazero.NewRuntimeWithConfig(ctx, config)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = errors.Join(fmt.Errorf("the module cannot be compiled: %w", err), p.Close())
		}
	}()
	// Not WithCompilationWorkers: a panic in one of those could not be recovered.
	p.compiled, err = p.runtime.CompileModule(ctx, module.Rewrite())
	return err
}
