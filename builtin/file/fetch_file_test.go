package file_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/file"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

func TestAFetchedFileStaysUnlessItsCommitIsKept(t *testing.T) {
	dir := t.TempDir()
	writeAt(t, dir+"/a b", "a", time.Now())
	test := flowtest.New(t, flowtest.Setup{Type: file.FetchFile(), Disposable: true, Properties: map[string]string{"Completion Strategy": "Delete File"}})
	results := test.Enqueue("", "absolute.path", dir, "filename", "a b").Process()
	require.Equal(t, "a", results[0].Content)
	require.Equal(t, sdk.Fetch, results[0].Events[0].Type)
	require.Equal(t, "file:"+dir+"/a%20b", results[0].Events[0].TransitURI)
	require.FileExists(t, dir+"/a b")
}

func TestMovesInOneBatchConflictWithEachOther(t *testing.T) {
	dir := t.TempDir()
	test := flowtest.New(t, flowtest.Setup{Type: file.FetchFile(), Properties: map[string]string{
		"Completion Strategy": "Move File", "Move Destination Directory": dir + "/done", "Move Conflict Strategy": "Fail",
	}})
	for _, path := range []string{"/0/first", "/1/a", "/2/a"} {
		writeAt(t, dir+path, path, time.Now())
		test.Enqueue("", "absolute.path", dir, "filename", path)
	}
	results := test.Process()
	require.Equal(t, []string{sdk.Success, sdk.Failure}, []string{results[1].Relationship, results[2].Relationship})
	require.NoFileExists(t, dir+"/1/a")
	require.FileExists(t, dir+"/2/a")
}

func TestAFileIsMovedToAnotherFileSystem(t *testing.T) {
	elsewhere, err := os.MkdirTemp("/dev/shm", "runnel-")
	if err != nil {
		t.Skip("there is no second file system")
	}
	defer os.RemoveAll(elsewhere)
	dir, changed := t.TempDir(), time.Now().Add(-time.Hour).Truncate(time.Second)
	writeAt(t, dir+"/a.txt", "new", changed)
	writeAt(t, elsewhere+"/a.txt", "old", changed)
	flowtest.New(t, flowtest.Setup{Type: file.FetchFile(), Properties: map[string]string{
		"File to Fetch": dir + "/a.txt", "Completion Strategy": "Move File", "Move Destination Directory": elsewhere,
	}}).Enqueue("").Process()

	entries, err := os.ReadDir(elsewhere)
	require.NoError(t, err)
	require.Len(t, entries, 2)
	require.Regexp(t, `^a-[0-9a-f-]{36}\.txt$`, entries[0].Name())
	info, err := entries[0].Info()
	require.NoError(t, err)
	require.True(t, changed.Equal(info.ModTime()))
	content, err := os.ReadFile(elsewhere + "/" + entries[0].Name())
	require.NoError(t, err)
	require.Equal(t, "new", string(content))
	require.NoFileExists(t, dir+"/a.txt")
}

func TestAnUnreadableFileIsDeniedAndNotListed(t *testing.T) {
	dir := t.TempDir()
	writeAt(t, dir+"/a", "a", time.Now().Add(-time.Hour))
	require.NoError(t, os.Chmod(dir+"/a", 0))
	if _, err := os.ReadFile(dir + "/a"); err == nil {
		t.Skip("this user may read anything")
	}
	results := flowtest.New(t, flowtest.Setup{Type: file.FetchFile()}).Enqueue("", "absolute.path", dir, "filename", "a").Process()
	require.Equal(t, "permission.denied", results[0].Relationship)
	require.True(t, results[0].Penalized)

	lister := flowtest.New(t, flowtest.Setup{Type: file.ListFile(), Properties: map[string]string{"Input Directory": dir}})
	require.Empty(t, listedBy(lister))
	require.NoError(t, os.Chmod(dir+"/a", 0o600))
	require.Equal(t, []string{"a"}, listedBy(lister))
}
