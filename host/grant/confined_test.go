package grant_test

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/sdk"
)

func confined(t *testing.T, specs ...string) *grant.Env {
	return &grant.Env{Bind: "127.0.0.1", Confined: true, Grants: parse(t, specs...)}
}

func TestDirectoriesNeedAGrant(t *testing.T) {
	top := t.TempDir()
	at := func(name string) string { return filepath.Join(top, name) }
	for _, name := range []string{"in/sub", "out", "outside", "data/assets"} {
		require.NoError(t, os.MkdirAll(at(name), 0o700))
		require.NoError(t, os.WriteFile(at(name+"/file"), nil, 0o600))
	}
	require.NoError(t, os.Symlink(at("outside"), at("out/link")))
	env := confined(t, "read:"+at("in"), "write:"+at("out"), "write:"+at("data"))
	env.Protected, env.Assets = []string{at("data")}, at("data/assets")

	for _, name := range []string{".", "outside", "out/link", "out/link/new", "out/../outside", "data"} {
		_, err := env.OpenDir(top+"/"+name, true)
		require.ErrorIs(t, err, sdk.ErrDenied, name)
	}
	for _, name := range []string{"in/sub", "data/assets"} {
		dir, err := env.OpenDir(at(name), true)
		require.NoError(t, err)
		file, err := dir.OpenFile("file", os.O_RDONLY, 0)
		require.NoError(t, err)
		require.NoError(t, file.Close())
		sub, err := dir.OpenDir(".")
		require.NoError(t, err)
		_, err = sub.OpenFile("file", os.O_RDONLY|os.O_TRUNC, 0)
		for _, err := range []error{err, dir.Remove("file"), dir.Mkdir("new", 0o700), dir.Rename("file", "other")} {
			require.ErrorIs(t, err, sdk.ErrDenied, name)
		}
	}
	dir, err := env.OpenDir(at("out/a/b"), true)
	require.NoError(t, err)
	require.NoError(t, dir.Mkdir("c", 0o700))
	require.DirExists(t, at("out/a/b/c"))
	require.NoDirExists(t, at("outside/new"))
}

func TestConnectionsAreCheckedByTheirAddress(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	reaches := func(env *grant.Env, host string) bool {
		conn, err := env.Dial(t.Context(), "tcp4", net.JoinHostPort(host, port))
		if err != nil {
			require.ErrorIs(t, err, sdk.ErrDenied)
			return false
		}
		return conn.Close() == nil
	}
	for spec, allowed := range map[string]bool{
		"connect:127.0.0.1": true, "connect:127.0.0.1:" + port: true, "connect:127.0.0.0/8:1-65535": true,
		"connect:127.0.0.1:1": false, "connect:127.0.0.2": false, "connect:localhost": false, "connect:*": false, "listen:" + port: false,
	} {
		for _, host := range []string{"127.0.0.1", "localhost", "::ffff:127.0.0.1"} {
			require.Equal(t, allowed, reaches(confined(t, spec), host), "%s to %s", spec, host)
		}
	}

	granted := parse(t, "connect:127.0.0.1")
	require.True(t, reaches(new(grant.Env).Narrow(granted), "127.0.0.1"))
	require.False(t, reaches(new(grant.Env).Narrow(nil), "127.0.0.1"))
	require.False(t, reaches(confined(t).Narrow(granted), "127.0.0.1"), "a plugin has no more than its tenant")
}

func TestPortsNeedAGrant(t *testing.T) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	port := free.Addr().(*net.TCPAddr).Port
	require.NoError(t, free.Close())
	env := confined(t, "listen:"+strconv.Itoa(port))
	listener, err := env.Listen(t.Context(), "", port)
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	_, err = env.Listen(t.Context(), "", 0)
	require.ErrorIs(t, err, sdk.ErrDenied)
	_, err = env.ListenPacket(t.Context(), "", 0)
	require.ErrorIs(t, err, sdk.ErrDenied)
}

func TestCommandsNeedAGrantAndSeeNoSecrets(t *testing.T) {
	t.Setenv("SECRET", "hidden")
	t.Setenv("APP_REGION", "north")
	program, err := exec.LookPath("env")
	require.NoError(t, err)
	_, err = confined(t).Command(t.Context(), "env")
	require.ErrorIs(t, err, sdk.ErrDenied)

	cmd, err := confined(t, "command:"+program, "env:APP_*").Command(t.Context(), "env")
	require.NoError(t, err)
	output, err := cmd.Output()
	require.NoError(t, err)
	require.Contains(t, string(output), "APP_REGION=north")
	require.NotContains(t, string(output), "hidden")
}
