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

// machine is a compiled module, and the runtime that its instances run in.
type machine struct {
	runtime  wazero.Runtime
	cache    wazero.CompilationCache
	compiled wazero.CompiledModule
}

func newMachine(ctx context.Context, module *meter.Module, binary []byte, options Options) (*machine, error) {
	m := &machine{}
	if err := m.compileCached(ctx, module, binary, options); err != nil {
		return nil, err
	}
	if err := errors.Join(m.checkExports(), m.link(ctx)); err != nil {
		return nil, errors.Join(err, m.close())
	}
	return m, nil
}

func (m *machine) close() error {
	err := m.runtime.Close(context.Background())
	if m.cache != nil {
		err = errors.Join(err, m.cache.Close(context.Background()))
	}
	return err
}

// compileCached replaces a cache entry that is damaged, and does without one
// that cannot be written.
func (m *machine) compileCached(ctx context.Context, module *meter.Module, binary []byte, options Options) error {
	entry := cacheEntry(options.CacheDir, binary)
	if _, err := os.Stat(entry); err == nil {
		if m.compile(ctx, module, entry) == nil {
			_ = os.Chtimes(entry, time.Time{}, time.Now()) // it only orders the trimming
			return nil
		}
		_ = os.RemoveAll(entry)
	}
	if entry == "" && options.Compiler == nil {
		return m.compileNew(ctx, module, "")
	}

	draft, err := newDraft(options.CacheDir)
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if options.Compiler == nil {
		err = m.compileNew(ctx, module, draft)
	} else if err = compileInChild(ctx, binary, draft, options); err == nil {
		err = m.compile(ctx, module, draft)
	}
	if err == nil && entry != "" && os.Rename(draft, entry) == nil {
		trimCache(options.CacheDir, options.Limits.Cache)
	}
	return err
}

func (m *machine) compileNew(ctx context.Context, module *meter.Module, dir string) error {
	if err := module.Validate(ctx); err != nil {
		return err
	}
	return m.compile(ctx, module, dir)
}

// compile takes a valid module. It reads the code from dir, or else leaves it there.
func (m *machine) compile(ctx context.Context, module *meter.Module, dir string) (err error) {
	if m.cache = nil; dir != "" {
		if m.cache, err = wazero.NewCompilationCacheWithDir(dir); err != nil {
			return err
		}
	}
	config := wazero.NewRuntimeConfig().WithCoreFeatures(meter.Features).WithCompilationCache(m.cache)
	m.runtime = wazero.NewRuntimeWithConfig(ctx, config)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = errors.Join(fmt.Errorf("the module cannot be compiled: %w", err), m.close())
		}
	}()
	// Not WithCompilationWorkers: a panic in one of those could not be recovered.
	m.compiled, err = m.runtime.CompileModule(ctx, module.Rewrite())
	return err
}
