package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/sandbox"
)

// pluginFlags is the --plugin flag.
type pluginFlags struct{ files []string }

func (p *pluginFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&p.files, "plugin", nil, "add the processors of a WebAssembly `FILE` (repeatable)")
}

// catalog gives the built-in types and the plugins'. Call release when they are
// no longer in use.
func (p *pluginFlags) catalog(ctx context.Context) (catalog *plan.Catalog, release func(), err error) {
	catalog = &plan.Catalog{}
	if err := errors.Join(catalog.AddProcessors(builtin.Processors()...), catalog.AddServices(builtin.Services()...)); err != nil {
		return nil, nil, err
	}
	var plugins []*sandbox.Plugin
	release = func() {
		for _, plugin := range plugins {
			_ = plugin.Close() // it only frees memory
		}
	}
	for _, file := range p.files {
		plugin, err := sandbox.LoadFile(ctx, file, sandbox.Options{CacheDir: sandbox.UserCacheDir()})
		if err != nil {
			release()
			return nil, nil, fmt.Errorf("cannot load the plugin: %w", err)
		}
		plugins = append(plugins, plugin)
		if err := catalog.AddProcessors(plugin.Processors()...); err != nil {
			release()
			return nil, nil, fmt.Errorf("cannot load the plugin: %s: %w", file, err)
		}
	}
	return catalog, release, nil
}
