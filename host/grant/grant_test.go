package grant_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/sdk"
)

func parse(t *testing.T, specs ...string) grant.Set {
	set, err := grant.Parse(specs...)
	require.NoError(t, err)
	return set
}

func TestMisspeltGrantsAreRefused(t *testing.T) {
	for _, spec := range []string{"everything", "env:", "env:[", "read:data", "listen:0", "listen:9-8", "listen:70000", "connect:", "connect:a:b", "connect:http://a", "command:sh"} {
		_, err := grant.Parse(spec)
		require.ErrorContains(t, err, "is not a grant", spec)
	}
}

func TestOnlyGrantedVariablesAreSeen(t *testing.T) {
	t.Setenv("APP_REGION", "north")
	t.Setenv("SECRET", "hidden")
	env := grant.Env{Grants: parse(t, "env:APP_*")}

	value, ok := env.Getenv("APP_REGION")
	require.Equal(t, "north", value)
	require.True(t, ok)
	_, ok = env.Getenv("SECRET")
	require.False(t, ok)
}

func TestNoPathReachesTheDataDirectory(t *testing.T) {
	top := t.TempDir()
	data := filepath.Join(top, "data")
	require.NoError(t, os.MkdirAll(filepath.Join(data, "journal"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(data, "key"), nil, 0o600))
	require.NoError(t, os.Symlink("data/journal", filepath.Join(top, "link")))
	env := grant.Env{Protected: []string{data}}

	for _, path := range []string{"data", "data/new", "link", "link/new/deeper"} {
		_, err := env.OpenDir(filepath.Join(top, path), true)
		require.ErrorIs(t, err, sdk.ErrDenied, path)
	}
	dir, err := env.OpenDir(top, false)
	require.NoError(t, err)
	defer dir.Close()
	for _, name := range []string{"data", "data/key", "link/new", "link/../key"} {
		_, err := dir.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o600)
		require.ErrorIs(t, err, sdk.ErrDenied, name)
		require.ErrorIs(t, dir.Remove(name), sdk.ErrDenied, name)
	}
	require.NoError(t, dir.Mkdir("data2", 0o700))
	require.ErrorIs(t, dir.Rename("data2", "data/in"), sdk.ErrDenied)

	env.Protected = []string{filepath.Join(data, "journal")}
	above, err := env.OpenDir(top, false)
	require.NoError(t, err)
	defer above.Close()
	require.ErrorIs(t, above.Rename("data", "moved"), sdk.ErrDenied)
}
