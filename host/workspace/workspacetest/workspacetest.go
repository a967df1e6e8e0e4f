// Package workspacetest opens real workspaces for tests.
package workspacetest

import (
	"log/slog"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/secret"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

// Open gives a workspace with a flow in its root group, which is closed when the test ends.
func Open(t testing.TB, types []sdk.ProcessorType, f *flow.Flow) *workspace.Workspace {
	key, catalog := filepath.Join(t.TempDir(), "key"), &plan.Catalog{}
	require.NoError(t, secret.CreateKey(key))
	require.NoError(t, catalog.AddProcessors(types...))
	box, err := secret.Open(key)
	require.NoError(t, err)
	cache, err := expr.NewCache()
	require.NoError(t, err)
	t.Cleanup(cache.Close)
	w, err := workspace.Open(workspace.Options{
		Store: store.Options{Dir: t.TempDir(), Log: slog.New(slog.DiscardHandler)}, Compiler: plan.Compiler{Expressions: cache}, Box: box,
		Catalog: func([]*workspace.Item) (*plan.Catalog, error) { return catalog, nil },
		Limits:  func() workspace.Limits { return workspace.Limits{Items: workspace.MaxItems} },
	})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, w.Close()) })
	_, err = w.Edit(workspace.Author{}, func(d *workspace.Draft) error {
		d.Sync(d.Root, f, workspace.Import{})
		return nil
	})
	require.NoError(t, err)
	return w
}
