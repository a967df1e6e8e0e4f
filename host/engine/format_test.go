package engine_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/sdk"
)

var keepFormat = flag.Bool("keep-format", false, "write the data directory of the current format version to testdata")

// formatFlow leaves FlowFiles before both sinks, in memory and in pages, by
// arrival and by priority. Its step also splits, counts in state and reports.
func formatFlow(r *rig) {
	r.step("split", func(s sdk.Session, ff sdk.FlowFile) (string, error) {
		tally, _ := s.State(sdk.NodeState).Get("tally")
		s.State(sdk.NodeState).Set("tally", tally+"|")
		ff.Set("tally", tally)
		ff.Delete("doomed")
		s.Report(ff, sdk.Event{Type: sdk.Send, TransitURI: "file:/somewhere"})
		splitLines(s, ff)
		s.Remove(ff)
		return sdk.Handled, nil
	})
	r.line("split")
	r.sink("sorted")
	r.connect("split", "sorted").Prioritizers = []string{flow.NewestFirst}
}

// finishFormatFlow tells all that the directory gives: its provenance, and then
// every FlowFile.
func finishFormatFlow(r *rig) (told []string) {
	require.NoError(r.t, r.Store.Steps(func(step history.Step) error {
		told = append(told, fmt.Sprint(r.Store.Name(step.Component).Label, step.Time.UnixNano(), step.AppendEvents(nil), step.Parents, r.Store.IDs.List(&step.FlowFile)))
		return nil
	}))
	told = []string{fmt.Sprint(len(told), " steps: ", crc32.ChecksumIEEE([]byte(strings.Join(told, "\n"))))}
	r.start()
	r.drain()
	for _, sink := range []string{"out", "sorted"} {
		for _, got := range r.items(sink) {
			told = append(told, fmt.Sprintf("%s %.10s %x %s %s", sink, got.content, crc32.ChecksumIEEE([]byte(got.content)), got.attributes["uuid"], got.attributes["tally"]))
		}
	}
	r.feed("new")
	r.drain()
	return append(told, "state "+r.items("out")[len(r.items("out"))-1].attributes["tally"])
}

// Each folder under testdata is a data directory as a kill left it. None may be
// written again once its version is released: every later release must open it.
func TestEveryFormatVersionOpensWhole(t *testing.T) {
	require.DirExists(t, fmt.Sprint("testdata/format-", disk.Version), "run with -keep-format")
	kept, err := filepath.Glob("testdata/format-*")
	require.NoError(t, err)
	for _, dir := range kept {
		t.Run(dir, func(t *testing.T) {
			r := newRig(t)
			formatFlow(r)
			r.reopenOn(filepath.Join(dir, "data"))
			var want []string
			data, err := os.ReadFile(filepath.Join(dir, "want.json"))
			require.NoError(t, err)
			require.NoError(t, json.Unmarshal(data, &want))
			require.Equal(t, want, finishFormatFlow(r))
		})
	}
}

// reopenOn moves the rig to a copy of a data directory, and keeps its history
// however old that is.
func (r *rig) reopenOn(dir string) {
	r.close()
	r.options.Dir, r.options.Provenance.Age = filepath.Join(r.t.TempDir(), "data"), 1<<62
	require.NoError(r.t, os.CopyFS(r.options.Dir, os.DirFS(dir)))
	r.open()
}

func TestKeepTheCurrentFormat(t *testing.T) {
	if !*keepFormat {
		t.Skip("run with -keep-format when the format version rises")
	}
	r, dir := newRig(t), fmt.Sprint("testdata/format-", disk.Version)
	r.options.Tuning.CheckpointWork, r.options.Tuning.Interval = 1<<40, time.Hour
	r.restart()
	formatFlow(r)
	r.start("out", "sorted")
	for _, content := range []string{strings.Join(numbers(40), ","), "żółć," + strings.Repeat("large", 4000)} {
		require.NoError(t, r.Store.Checkpoint())
		r.feed(content+" doomed=yes", "a,b,c,d,e,f,g,h,i,j,k,l")
		r.drain()
	}
	require.NoError(t, r.Store.Sync())
	require.NoError(t, os.CopyFS(filepath.Join(dir, "data"), os.DirFS(r.options.Dir)))

	r.reopenOn(filepath.Join(dir, "data"))
	want, err := json.MarshalIndent(finishFormatFlow(r), "", "")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "want.json"), want, 0o644))
}
