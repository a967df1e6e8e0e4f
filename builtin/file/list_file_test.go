package file_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/file"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/sdk"
)

func writeAt(t require.TestingT, path, content string, changed time.Time) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	require.NoError(t, os.Chtimes(path, changed, changed))
}

func listedBy(test *flowtest.Test) (names []string) {
	for _, result := range test.Process() {
		names = append(names, filepath.Join(result.Attributes[sdk.Path], result.Attributes[sdk.Filename]))
	}
	return names
}

func TestEveryChangeIsListedOnce(t *testing.T) {
	for _, strategy := range []string{"timestamps", "entities"} {
		dir, clock := t.TempDir(), time.Now().Add(-time.Hour)
		test := flowtest.New(t, flowtest.Setup{Type: file.ListFile(), Properties: map[string]string{"Input Directory": dir, "Listing Strategy": strategy}})
		random, sizes := rand.New(rand.NewPCG(1, 2)), map[string]int{}
		for round := range 40 {
			changed := map[string]bool{}
			for range random.IntN(4) {
				name := filepath.Join(fmt.Sprint(random.IntN(2)), fmt.Sprint(random.IntN(9)))
				clock = clock.Add(time.Duration(random.IntN(3)/2) * time.Second) // mostly the same time
				sizes[name]++
				writeAt(t, filepath.Join(dir, name), strings.Repeat("x", sizes[name]), clock)
				changed[name] = true
			}
			if round%10 == 5 {
				require.NoError(t, test.Restart())
			}
			require.ElementsMatch(t, slices.Collect(maps.Keys(changed)), listedBy(test), "%s, round %d", strategy, round)
		}
	}
}

func TestAFileThatAListingOvertookIsNotMissed(t *testing.T) {
	dir := t.TempDir()
	test := flowtest.New(t, flowtest.Setup{Type: file.ListFile(), Properties: map[string]string{"Input Directory": dir}})
	writeAt(t, dir+"/newer", "", time.Now().Add(-2*time.Second))
	require.Equal(t, []string{"newer"}, listedBy(test))
	writeAt(t, dir+"/older", "", time.Now().Add(-3*time.Second))
	writeAt(t, dir+"/long before", "", time.Now().Add(-time.Hour))
	require.Equal(t, []string{"older"}, listedBy(test))
}

// failingHost cannot open files of a name while that is set.
type failingHost struct {
	sdk.Host
	name *string
}

type failingDir struct {
	sdk.Dir
	name *string
}

func (h failingHost) OpenDir(path string, create bool) (sdk.Dir, error) {
	dir, err := h.Host.OpenDir(path, create)
	return failingDir{dir, h.name}, err
}

func (d failingDir) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	if name == *d.name {
		return nil, syscall.EMFILE
	}
	return d.Dir.OpenFile(name, flag, perm)
}

func TestAPassingErrorMakesNoListingMissAFile(t *testing.T) {
	for _, failing := range []string{"s", filepath.Join("s", "older")} {
		dir, lister := t.TempDir(), file.ListFile()
		lister.New = func(c sdk.Config) (sdk.Processor, error) {
			c.Host = failingHost{c.Host, &failing}
			return file.ListFile().New(c)
		}
		writeAt(t, dir+"/s/older", "", time.Now().Add(-2*time.Hour))
		writeAt(t, dir+"/newer", "", time.Now().Add(-time.Hour))
		test := flowtest.New(t, flowtest.Setup{Type: lister, Properties: map[string]string{"Input Directory": dir}})
		require.Equal(t, []string{"newer"}, listedBy(test))
		failing = ""
		require.Equal(t, []string{filepath.Join("s", "older")}, listedBy(test))
	}
}

func TestAFileWaitsOutThePrecision(t *testing.T) {
	dir := t.TempDir()
	test := flowtest.New(t, flowtest.Setup{Type: file.ListFile(), Properties: map[string]string{"Input Directory": dir, "Target System Timestamp Precision": "minutes"}})
	writeAt(t, dir+"/fresh", "", time.Now().Add(-time.Second))
	writeAt(t, dir+"/ripe", "", time.Now().Add(-61*time.Second))
	require.Equal(t, []string{"ripe"}, listedBy(test))
}

func TestListingStartsAfreshUnderOtherFilters(t *testing.T) {
	dir := t.TempDir()
	writeAt(t, dir+"/a", "", time.Now().Add(-2*time.Hour))
	writeAt(t, dir+"/b", "", time.Now().Add(-time.Hour))
	setup := flowtest.Setup{Type: file.ListFile(), Properties: map[string]string{"Input Directory": dir, "File Filter": "b"}}
	test := flowtest.New(t, setup)
	require.Equal(t, []string{"b"}, listedBy(test))
	setup.Properties["File Filter"] = "a|b"
	require.NoError(t, test.Replace(setup))
	require.Equal(t, []string{"a", "b"}, listedBy(test))
}

func TestListingFetchingAndTailingNeedAGrant(t *testing.T) {
	dir, env := t.TempDir(), &grant.Env{Confined: true}
	writeAt(t, dir+"/a", "a\n", time.Now().Add(-time.Hour))
	require.Empty(t, flowtest.New(t, flowtest.Setup{Type: file.ListFile(), Env: env, Properties: map[string]string{"Input Directory": dir}}).Process())
	require.Empty(t, flowtest.New(t, flowtest.Setup{Type: file.TailFile(), Env: env, Properties: map[string]string{"Files to Tail": dir + "/a"}}).Process())
	results := flowtest.New(t, flowtest.Setup{Type: file.FetchFile(), Env: env}).Enqueue("", "absolute.path", dir, "filename", "a").Process()
	require.Equal(t, sdk.Failure, results[0].Relationship)
	require.Contains(t, results[0].Attributes[sdk.ErrorAttribute], "not granted")
}

func BenchmarkListFile(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		dir := b.TempDir()
		for i := range count {
			writeAt(b, fmt.Sprintf("%s/%d/%d.txt", dir, i/1000, i), "", time.Now().Add(-time.Hour))
		}
		for _, strategy := range []string{"none", "timestamps"} {
			b.Run(fmt.Sprint(count, "/", strategy), func(b *testing.B) {
				test := flowtest.New(b, flowtest.Setup{Type: file.ListFile(), Properties: map[string]string{"Input Directory": dir, "Listing Strategy": strategy}})
				require.NoError(b, test.Run(b.Context()))
				for b.Loop() {
					require.NoError(b, test.Run(b.Context()))
				}
				b.ReportMetric(float64(count*b.N)/b.Elapsed().Seconds(), "files/s")
			})
		}
	}
}
