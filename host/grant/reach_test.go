//go:build unix

package grant_test

import (
	"io/fs"
	"net"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/sdk"
)

func TestAListenerMayNarrowItsAddressButNotLeaveTheBind(t *testing.T) {
	loopback, err := net.InterfaceByIndex(1)
	require.NoError(t, err)
	for _, c := range [][2]string{{"", "127.0.0.1"}, {"", loopback.Name}, {"127.0.0.1", "0.0.0.0"}, {"127.0.0.1", "localhost"}} {
		socket, err := (&grant.Env{Bind: c[0]}).Listen(t.Context(), c[1], 0)
		require.NoError(t, err)
		require.Equal(t, "127.0.0.1", socket.Addr().(*net.TCPAddr).IP.String())
		require.NoError(t, socket.Close())
	}
	_, err = (&grant.Env{Bind: "127.0.0.1"}).ListenPacket(t.Context(), "127.0.0.2", 0)
	require.ErrorIs(t, err, sdk.ErrDenied)
}

func TestOpeningAndMovingKeepToTheGrants(t *testing.T) {
	readable, writable, closed := t.TempDir(), t.TempDir(), t.TempDir()
	for _, dir := range []string{readable, writable, closed} {
		require.NoError(t, os.WriteFile(dir+"/a", nil, 0o600))
	}
	require.NoError(t, os.Symlink(writable+"/a", readable+"/granted"))
	require.NoError(t, os.Symlink(closed+"/a", readable+"/closed"))
	grants, err := grant.Parse("read:"+readable, "write:"+writable)
	require.NoError(t, err)
	env := &grant.Env{Confined: true, Grants: grants}

	file, err := env.Open(readable + "/granted")
	require.NoError(t, err)
	require.NoError(t, file.Close())
	_, err = env.Open(readable + "/closed")
	require.ErrorIs(t, err, sdk.ErrDenied)

	open := func(path string) sdk.Dir {
		dir, err := env.OpenDir(path, true)
		require.NoError(t, err)
		t.Cleanup(func() { dir.Close() })
		return dir
	}
	r, w, sub := open(readable), open(writable), open(writable+"/sub")
	require.ErrorIs(t, r.MoveTo("a", w, "b", true), sdk.ErrDenied)
	require.ErrorIs(t, w.MoveTo("a", r, "b", true), sdk.ErrDenied)
	require.ErrorIs(t, w.MoveTo("a", w, "../b", true), sdk.ErrDenied)
	require.ErrorIs(t, w.MoveTo("a", w, "sub", false), fs.ErrExist)
	require.NoError(t, w.MoveTo("a", sub, "b", false))
	require.FileExists(t, writable+"/sub/b")
	require.NoFileExists(t, writable+"/a")
}
