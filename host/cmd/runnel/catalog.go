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
type pluginFlags struct {
	files []string
	// cmd has the --grant flag, if plugins run under it.
	cmd *cobra.Command
}

func (p *pluginFlags) register(cmd *cobra.Command) {
	p.cmd = cmd
	cmd.Flags().StringArrayVar(&p.files, "plugin", nil, "add the processors of a WebAssembly `FILE` (repeatable)")
}

func (p *pluginFlags) options() (options sandbox.Options, err error) {
	options.CacheDir = sandbox.UserCacheDir()
	if p.cmd != nil && p.cmd.Flags().Changed("grant") {
		var given grantFlags
		if given.grants, err = p.cmd.Flags().GetStringArray("grant"); err == nil {
			options.Env, err = given.env()
		}
	}
	return options, err
}

// catalog gives the built-in types and the plugins'. Call release when they are
// no longer in use.
func (p *pluginFlags) catalog(ctx context.Context) (catalog *plan.Catalog, release func(), err error) {
	catalog = &plan.Catalog{}
	if err := errors.Join(catalog.AddProcessors(builtin.Processors()...), catalog.AddServices(builtin.Services()...)); err != nil {
		return nil, nil, err
	}
	options, err := p.options()
	if err != nil {
		return nil, nil, err
	}
	var plugins []*sandbox.Plugin
	release = func() {
		for _, plugin := range plugins {
			_ = plugin.Close() // it only frees memory
		}
	}
	for _, file := range p.files {
		plugin, err := sandbox.LoadFile(ctx, file, options)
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
