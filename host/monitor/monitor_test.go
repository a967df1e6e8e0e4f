package monitor_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/monitor"
	"github.com/runnelhq/runnel/host/workspace/workspacetest"
)

func TestStatsCoverFiveMinutesAndHistoryADay(t *testing.T) {
	f, err := flowformat.Read(strings.NewReader(`
processors:
  - {name: Make, type: GenerateFlowFile, properties: {Custom Text: hello}}
  - {name: End, type: LogAttribute, terminate: success}
connections: [{from: Make, to: End}]`))
	require.NoError(t, err)
	w := workspacetest.Open(t, builtin.Processors(), f)
	queue := w.View().Below("", flow.KindConnection)[0].ID
	source, now := w.View().Queue(queue).From.ID, time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	m := monitor.New(w, func() time.Time { return now })
	makeOne := func() {
		require.NoError(t, w.Engine.RunOnce(source))
		require.Eventually(t, func() bool { s := w.Engine.StatusOf(source); return !s.Running && !s.Stopping }, time.Minute, time.Millisecond)
	}
	pass := func(d time.Duration) {
		for end := now.Add(d); now.Before(end); now = now.Add(5 * time.Second) {
			require.NoError(t, m.Tick())
		}
	}
	made := func() int64 { return m.Read(w.View()).Of(source).Out.Count }

	makeOne()
	pass(3 * time.Minute)
	makeOne()
	require.EqualValues(t, 2, made())
	pass(3 * time.Minute)
	require.EqualValues(t, 1, made())
	pass(10 * time.Minute)
	require.Zero(t, made())
	require.EqualValues(t, 10, m.Read(w.View()).Of(w.View().Root).Queued.Bytes)

	history, err := m.History(source)
	require.NoError(t, err)
	var counts []int64
	for _, snapshot := range history {
		counts = append(counts, snapshot.Out.Count)
	}
	require.Equal(t, []int64{1, 1, 2, 2, 1, 1, 1, 0, 0}, counts, "a minute each until it is idle, and then the present")
	now = now.Add(24 * time.Hour)
	history, err = m.History(source)
	require.NoError(t, err)
	require.Len(t, history, 1)
}
