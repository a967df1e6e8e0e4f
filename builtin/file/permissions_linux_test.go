package file_test

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk"
)

// ranUnprivileged runs the test again as an ordinary user if this is root, whom no
// permission stops.
func ranUnprivileged(t *testing.T) bool {
	if os.Getuid() != 0 {
		return false
	}
	const nobody = 65534
	cmd := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Dir, cmd.Env = "/", []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, string(output))
	require.Contains(t, string(output), "--- PASS: "+t.Name())
	return true
}

func TestWriteOnlyDropBoxes(t *testing.T) {
	if ranUnprivileged(t) {
		return
	}
	for _, c := range []struct {
		directory, sub, want string
		more                 settings
	}{
		{"/box", "", "box/f", settings{}},
		{"/box", "", "box/f", settings{"Conflict Resolution Strategy": "replace", "Last Modified Time": "2020-01-02T03:04:05+0100"}},
		{"/box/new", "", "box/new/f", settings{}},
		{"/box/new", "", "box/new/f", settings{"Permissions": "700"}},
		{"/box/${sub}", "a/b", "box/a/b/f", settings{}},
		{"/${sub}", "box", "box/f", settings{}},
		{"/${sub}", "box/a", "box/a/f", settings{}},
		{"/box/${sub}", "away", "symbolic link", settings{}},
		{"/box", "", "can be listed", settings{"Maximum File Count": "5"}},
	} {
		top := t.TempDir()
		require.NoError(t, errors.Join(os.Mkdir(top+"/box", 0o333), os.Symlink("..", top+"/box/away")))
		c.more["Directory"] = top + c.directory
		result := putter(t, c.more).Enqueue("x", "filename", "f", "sub", c.sub).Process()[0]
		require.NoError(t, os.Chmod(top+"/box", 0o755))
		if result.Relationship == sdk.Failure {
			require.Contains(t, result.Attributes[sdk.ErrorAttribute], " "+c.want)
			require.Empty(t, tree(t, top))
			continue
		}
		require.Equal(t, settings{c.want: "x"}, tree(t, top))
		if c.more["Last Modified Time"] != "" {
			info, err := os.Stat(top + "/" + c.want)
			require.NoError(t, err)
			require.Equal(t, 2020, info.ModTime().Year())
		}
	}
}

func TestAReadOnlyFileInADropBoxIsRecognisedAfterACrash(t *testing.T) {
	if ranUnprivileged(t) {
		return
	}
	dir := t.TempDir()
	require.NoError(t, os.Chmod(dir, 0o333))
	test := crashAfterDelivery(t, settings{"Directory": dir, "Permissions": "444"}, "f")
	require.Equal(t, []string{sdk.Success}, relationships(test.Process()))
	require.NoError(t, os.Chmod(dir, 0o755))
}

func TestPermissionsThatForbidReadingOrDeleting(t *testing.T) {
	if ranUnprivileged(t) {
		return
	}
	dir := t.TempDir()
	write(t, dir, settings{"a": "unreadable", "b": "undeletable"})
	require.NoError(t, errors.Join(os.Chmod(dir+"/a", 0), os.Chmod(dir, 0o555)))
	test := getter(t, dir, nil)
	require.Equal(t, []string{"undeletable"}, contents(test.Process()))
	require.Empty(t, test.Process())
	require.NoError(t, os.Chmod(dir, 0o755))
	require.Empty(t, test.Process())
	require.NoFileExists(t, dir+"/b")
}
