//go:build unix

package file_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"maps"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/file"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

func getter(t *testing.T, dir string, more settings) *flowtest.Test {
	properties := settings{"Input Directory": dir}
	maps.Copy(properties, more)
	return flowtest.New(t, flowtest.Setup{Type: file.GetFile(), Properties: properties})
}

func contents(results []flowtest.Result) (all []string) {
	for _, r := range results {
		all = append(all, r.Content)
	}
	return all
}

func TestGetDescribesAndDeletesFiles(t *testing.T) {
	dir, modified := t.TempDir(), time.Date(2020, 1, 2, 3, 4, 5, 0, time.Local)
	write(t, dir, settings{"a.txt": "top", "x/y/b.txt": "deep"})
	require.NoError(t, errors.Join(os.Chtimes(dir+"/a.txt", modified, modified), os.Chmod(dir+"/a.txt", 0o640)))
	results := getter(t, dir, nil).Process()
	require.Equal(t, []string{"top", "deep"}, contents(results))
	require.Subset(t, results[0].Attributes, settings{
		"filename": "a.txt", "path": "/", "absolute.path": dir + "/", "file.permissions": "rw-r-----",
		"file.lastModifiedTime": "2020-01-02T03:04:05" + modified.Format("-0700"),
	})
	require.NotEmpty(t, results[0].Attributes["file.owner"])
	require.Subset(t, results[1].Attributes, settings{"path": "x/y/", "absolute.path": dir + "/x/y/"})
	require.Contains(t, results[0].Events, sdk.Event{Type: sdk.Receive, TransitURI: "file:" + dir + "/a.txt"})
	require.Empty(t, tree(t, dir))
}

func TestFilters(t *testing.T) {
	dir, old := t.TempDir(), time.Now().Add(-2*time.Hour)
	write(t, dir, settings{"a.csv": "a", "old.txt": "older", ".hidden": "hidden", "sub/b.csv": "sub"})
	require.NoError(t, os.Chtimes(dir+"/old.txt", old, old))
	for want, properties := range map[string]settings{
		"a older sub":        {},
		"a sub":              {"File Filter": `.*\.csv`},
		"sub":                {"Path Filter": ".*"},
		"a older":            {"Recurse Subdirectories": "false", "Path Filter": "unused"},
		"hidden a older sub": {"Ignore Hidden Files": "false", "File Filter": ".*"},
		"older":              {"Minimum File Age": "1 hour"},
		"a":                  {"Maximum File Age": "1 hour", "Maximum File Size": "1 B"},
		"older sub":          {"Minimum File Size": "2 B"},
	} {
		properties["Keep Source File"] = "true"
		require.Equal(t, want, strings.Join(contents(getter(t, dir, properties).Process()), " "))
	}
}

func TestOneRunTakesAWholeListing(t *testing.T) {
	dir := t.TempDir()
	for i := range 95 {
		write(t, dir, settings{strconv.Itoa(i): ""})
	}
	test := getter(t, dir, settings{"Keep Source File": "true"})
	require.Len(t, test.Process(), 95)
	require.Len(t, test.Process(), 95)
}

func TestWhatCannotBeReadIsSkippedWithOneWarning(t *testing.T) {
	base := t.TempDir()
	write(t, base, settings{"secret": "outside", "in/z": "plain"})
	require.NoError(t, errors.Join(syscall.Mkfifo(base+"/in/fifo", 0o644), os.Symlink("../secret", base+"/in/out"), os.Symlink(".", base+"/in/loop")))
	var log bytes.Buffer
	test := flowtest.New(t, flowtest.Setup{
		Type: file.GetFile(), Log: slog.New(slog.NewTextHandler(&log, nil)),
		Properties: settings{"Input Directory": base + "/in", "Keep Source File": "true", "Polling Interval": "0 sec"},
	})
	require.NoError(t, test.Start())
	require.Eventually(t, func() bool { return test.Status().Out >= 3 }, 10*time.Second, time.Millisecond)
	require.NoError(t, test.Stop())
	require.Subset(t, []string{"plain"}, contents(test.Results()))
	require.Equal(t, 1, strings.Count(log.String(), "cannot read a file"), log.String())
}

// intercepted is GetFile with a step between the sync and what follows it. It
// also notes the size of the state at each trigger.
type intercepted struct {
	sdk.Processor
	afterSync func(next func())
	stateSize int
}

type interceptedSession struct {
	sdk.Session
	afterSync func(next func())
}

func (p *intercepted) Start(ctx context.Context) error { return p.Processor.(sdk.Starter).Start(ctx) }

func (p *intercepted) Trigger(ctx context.Context, s sdk.Session) error {
	p.stateSize = len(maps.Collect(s.State(sdk.NodeState).All()))
	return p.Processor.Trigger(ctx, interceptedSession{s, p.afterSync})
}

func (s interceptedSession) After(fn func(error)) {
	s.Session.After(func(err error) { s.afterSync(func() { fn(err) }) })
}

func intercept(t *testing.T, dir string) (*flowtest.Test, *intercepted) {
	p, get := &intercepted{}, file.GetFile()
	get.New = func(c sdk.Config) (_ sdk.Processor, err error) {
		p.Processor, err = file.GetFile().New(c)
		return p, err
	}
	return flowtest.New(t, flowtest.Setup{Type: get, Properties: settings{"Input Directory": dir}}), p
}

func TestAKillBeforeTheDeleteDoesNotTakeAFileTwice(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, settings{"f": "once"})
	require.NoError(t, os.Link(dir+"/f", dir+"/same inode"))
	test, p := intercept(t, dir)
	p.afterSync = func(func()) {}
	require.Len(t, test.Process(), 2)
	require.Len(t, tree(t, dir), 2)

	require.NoError(t, test.Restart())
	p.afterSync = func(next func()) { next() }
	require.Empty(t, test.Process())
	require.Equal(t, 2, p.stateSize)
	require.Empty(t, tree(t, dir))

	require.Empty(t, test.Process())
	require.Zero(t, p.stateSize)
}

func TestAFileThatChangesBeforeTheDeleteIsTakenAgain(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, settings{"f": "first"})
	test, p := intercept(t, dir)
	p.afterSync = func(next func()) {
		write(t, dir, settings{"f": "first, second"})
		next()
	}
	require.Equal(t, []string{"first"}, contents(test.Process()))
	p.afterSync = func(next func()) { next() }
	require.Equal(t, []string{"first, second"}, contents(test.Process()))
	require.Empty(t, tree(t, dir))
}

func TestLinksInsideTheDirectoryAreTakenAndRemoved(t *testing.T) {
	for _, batchSize := range []string{"1", "10"} {
		dir := t.TempDir()
		write(t, dir, settings{"a": "taken", ".hidden": "left"})
		require.NoError(t, errors.Join(os.Symlink("a", dir+"/relative"), os.Symlink(dir+"/a", dir+"/absolute"),
			os.Symlink("absolute", dir+"/through"), os.Symlink(dir+"/.hidden", dir+"/visible")))
		var taken []string
		for _, r := range getter(t, dir, settings{"Batch Size": batchSize}).Process() {
			taken = append(taken, r.Attributes["filename"]+" "+r.Content)
		}
		require.Equal(t, []string{"absolute taken", "relative taken", "through taken", "visible left", "a taken"}, taken)
		left, err := os.ReadDir(dir)
		require.NoError(t, err)
		require.Len(t, left, 1)
		require.FileExists(t, dir+"/.hidden")
	}
}
