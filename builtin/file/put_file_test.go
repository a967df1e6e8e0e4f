//go:build unix

package file_test

import (
	"context"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/file"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

func putter(t *testing.T, properties settings) *flowtest.Test {
	return flowtest.New(t, flowtest.Setup{Type: file.PutFile(), Properties: properties})
}

// tree gives the content of every regular file, by relative path.
func tree(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(content)
		return err
	}))
	return files
}

func write(t testing.TB, dir string, files map[string]string) {
	for name, content := range files {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
}

func relationships(results []flowtest.Result) (names []string) {
	for _, r := range results {
		names = append(names, r.Relationship)
	}
	return names
}

func TestPutWritesFilesAndMakesDirectories(t *testing.T) {
	dir, longest := t.TempDir(), strings.Repeat("n", 255)
	results := putter(t, settings{"Directory": dir + "/out/${path}"}).
		Enqueue("one", "filename", "a b.txt", "path", "/x/y/").Enqueue("", "filename", longest).Process()
	require.Equal(t, settings{"out/x/y/a b.txt": "one", "out/" + longest: ""}, tree(t, dir))
	require.Contains(t, results[0].Events, sdk.Event{Type: sdk.Send, TransitURI: "file:" + dir + "/out/x/y/a%20b.txt"})
}

func TestConflictsEvenWithinABatch(t *testing.T) {
	const count = 40
	for strategy, want := range map[string]struct {
		content   string
		successes int
	}{"fail": {"0", count / 2}, "ignore": {"0", count}, "replace": {"1", count}} {
		dir, files := t.TempDir(), settings{}
		test := putter(t, settings{"Directory": dir, "Conflict Resolution Strategy": strategy})
		for i := range count {
			test.Enqueue(strconv.Itoa(i%2), "filename", strconv.Itoa(i/2))
			files[strconv.Itoa(i/2)] = want.content
		}
		require.Equal(t, want.successes, strings.Count(strings.Join(relationships(test.Process()), " "), sdk.Success), strategy)
		require.Equal(t, files, tree(t, dir), strategy)
	}
}

func TestAttributesCannotLeadOutOfTheDirectory(t *testing.T) {
	for _, c := range []struct{ directory, sub, filename string }{
		{"BASE/out", "", "../escaped"}, {"BASE/out", "", "BASE/escaped"}, {"BASE/out", "", ".."}, {"BASE/out", "", ""},
		{"BASE/out/${sub}", "..", "f"}, {"BASE/out/${sub}", "a/../../other", "f"}, {"BASE/out/${sub}", "link", "f"},
		{"BASE/out/${sub}", "link/new", "f"}, {"BASE/out${sub}", "/../other", "f"}, {"BASE/out-${sub}", "x/../other", "f"},
		{"BASE/out/.${sub}", ".", "f"}, {"${base}/out/${sub}", "..", "f"}, {"${sub}", "", "f"},
	} {
		base := t.TempDir()
		require.NoError(t, os.Mkdir(base+"/out", 0o755))
		require.NoError(t, os.Symlink(base, base+"/out/link"))
		result := putter(t, settings{"Directory": strings.Replace(c.directory, "BASE", base, 1)}).
			Enqueue("x", "base", base, "sub", c.sub, "filename", strings.Replace(c.filename, "BASE", base, 1)).Process()[0]
		require.Equal(t, sdk.Failure, result.Relationship, c)
		require.True(t, result.Penalized)
		require.NotEmpty(t, result.Attributes[sdk.ErrorAttribute])
		require.Empty(t, tree(t, base), c)
	}
}

func TestReplacingALinkLeavesItsTarget(t *testing.T) {
	base := t.TempDir()
	write(t, base, settings{"target": "kept", "out/other": ""})
	require.NoError(t, os.Symlink("../target", base+"/out/f"))
	putter(t, settings{"Directory": "${dir}", "Conflict Resolution Strategy": "replace"}).Enqueue("new", "filename", "f", "dir", base+"/out").Process()
	require.Equal(t, settings{"target": "kept", "out/other": "", "out/f": "new"}, tree(t, base))
}

func TestARetryClearsWhatACrashLeft(t *testing.T) {
	dir, crashing := t.TempDir(), file.PutFile()
	build := crashing.New
	crashing.New = func(c sdk.Config) (sdk.Processor, error) {
		put, err := build(c)
		return sdk.TriggerFunc(func(ctx context.Context, s sdk.Session) error { return put.Trigger(ctx, littering{s, dir}) }), err
	}
	flowtest.New(t, flowtest.Setup{Type: crashing, Properties: settings{"Directory": dir}}).
		Enqueue("whole", "filename", "f").Enqueue("taken", "filename", "f").Process()
	require.Equal(t, settings{"f": "whole"}, tree(t, dir))
}

// littering leaves each FlowFile's temporary file as a crash would.
type littering struct {
	sdk.Session
	dir string
}

func (s littering) Next() sdk.FlowFile {
	ff := s.Session.Next()
	if ff != nil {
		if err := os.WriteFile(s.dir+"/.runnel-"+ff.Get(sdk.UUID), []byte("half written"), 0o644); err != nil {
			panic(err)
		}
	}
	return ff
}

func TestMaximumFileCountLeavesOutTheFileItself(t *testing.T) {
	dir := t.TempDir()
	test := putter(t, settings{"Directory": dir, "Maximum File Count": "2", "Conflict Resolution Strategy": "replace"})
	for i, name := range []string{"a", "b", "c", "a"} {
		test.Enqueue(strconv.Itoa(i), "filename", name)
	}
	require.ElementsMatch(t, []string{"success", "success", "failure", "success"}, relationships(test.Process()))
	require.Equal(t, settings{"a": "3", "b": "1"}, tree(t, dir))
}

func TestAMissingDirectoryFailsWhenNoneMayBeMade(t *testing.T) {
	result := putter(t, settings{"Directory": t.TempDir() + "/no", "Create Missing Directories": "false"}).Enqueue("").Process()[0]
	require.Contains(t, result.Attributes[sdk.ErrorAttribute], "Create Missing Directories is false")
}

func TestADirectoryThatCannotBeMadeIsNamedInFull(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"taken": ""})
	for _, directory := range []string{dir + "/taken/a/b", dir + "/${literal('taken')}/a/b", dir + "/taken/${missing}a/b"} {
		result := putter(t, settings{"Directory": directory}).Enqueue("").Process()[0]
		require.Contains(t, result.Attributes[sdk.ErrorAttribute], "cannot use the directory "+dir+"/taken/a/b: ")
	}
}

func TestPermissionsAndTime(t *testing.T) {
	dir := t.TempDir()
	putter(t, settings{
		"Directory": dir + "/a/b", "Permissions": "rw-r-----", "Last Modified Time": "${when}", "Owner": strconv.Itoa(os.Getuid()),
	}).Enqueue("", "filename", "f", "when", "2020-01-02T03:04:05+0100").Process()
	info, err := os.Stat(dir + "/a/b/f")
	require.NoError(t, err)
	require.Equal(t, "-rw-r-----", info.Mode().String())
	require.Equal(t, time.Date(2020, 1, 2, 2, 4, 5, 0, time.UTC), info.ModTime().UTC())
	info, err = os.Stat(dir + "/a")
	require.NoError(t, err)
	require.Regexp(t, `^drwx.-.---$`, info.Mode().String()) // the umask may take the group's
}

func TestLargeFilesAreWholeAndKeepTheirTime(t *testing.T) {
	dir, noise := t.TempDir(), make([]byte, 6<<20+4097)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	test := putter(t, settings{"Directory": dir, "Last Modified Time": "2020-06-02T03:04:05+0100"})
	sizes := []int{1 << 20, 1<<20 + 1, 2 << 20, len(noise)}
	for _, size := range sizes {
		test.Enqueue(string(noise[:size]), "filename", strconv.Itoa(size))
	}
	test.Process()
	files := tree(t, dir)
	for _, size := range sizes {
		require.True(t, files[strconv.Itoa(size)] == string(noise[:size]), size)
		info, err := os.Stat(filepath.Join(dir, strconv.Itoa(size)))
		require.NoError(t, err)
		require.Equal(t, 2020, info.ModTime().Year())
	}
}
