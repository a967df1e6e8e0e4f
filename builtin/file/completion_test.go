package file

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/grant"
)

func TestAFileThatGrewSinceItWasFetchedStays(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(dir+"/a", []byte("a"), 0o644))
	info, err := os.Stat(dir + "/a")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(dir+"/a", []byte("ab"), 0o644))
	c := &completion{env: new(grant.Env), file: source{dir, "a", versionOf(info)}}
	require.ErrorContains(t, c.run(), "changed")
	require.FileExists(t, dir+"/a")
}
