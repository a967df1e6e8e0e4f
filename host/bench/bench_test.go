//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestChecksCatchWrongWork(t *testing.T) {
	s := settings{Runnel: filepath.Join(t.TempDir(), "runnel"), Reference: "../../docs/examples/reference.yaml", Dir: t.TempDir()}
	output, err := exec.Command("go", "build", "-o", s.Runnel, "../cmd/runnel").CombinedOutput()
	require.NoError(t, err, "%s", output)

	for name, c := range map[string]struct {
		distinct bool
		spoil    func(flowFile)
		want     string
	}{
		"right":           {spoil: func(flowFile) {}},
		"right, distinct": {spoil: func(flowFile) {}, distinct: true},
		"content":         {spoil: func(f flowFile) { f.last().Properties["Search Value"] = "id-[0-9]" }, want: "the content came out as"},
		"attribute":       {spoil: func(f flowFile) { f.Processors[1].Properties["bytes"] = "1" }, want: "the attributes came out as order-1,"},
	} {
		t.Run(name, func(t *testing.T) {
			w, err := s.referenceWork(name, 1024, c.distinct)
			require.NoError(t, err)
			c.spoil(w.flow)
			if err := s.checkFlow(t.Context(), s.runnel, w.flow, letRun, w.size, w.want); c.want == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, c.want)
			}
		})
	}

	t.Run("posts", func(t *testing.T) {
		client, err := newPoster()
		require.NoError(t, err)
		r, err := s.runnel(t.Context(), chain(client.listener(), setAttributes("Set")), client.drive, 0)
		require.NoError(t, err)
		require.EqualValues(t, clients, r.items)
	})

	left, err := os.ReadDir(s.Dir)
	require.NoError(t, err)
	require.Empty(t, left)
}

func TestCheckCounts(t *testing.T) {
	require.NoError(t, checkCounts(0, 5, 5))
	require.NoError(t, checkCounts(5, 5, 5))
	require.Error(t, checkCounts(6, 5, 5))
	require.Error(t, checkCounts(0, 5, 4))
	require.Error(t, checkCounts(0, 0, 0))
}

func TestANearMissIsAMiss(t *testing.T) {
	var r report
	r.ratio("Work", result{items: 19_999, elapsed: time.Second}, result{system: "Peer", items: 10_000, elapsed: time.Second}, 2)
	require.Equal(t, "\n| Work | Target | Measured | Met |\n|---|---|---|---|\n| Work | 2× Peer | 1.99× | **no** |\n", r.markdown())
}

func TestGrowthIsAMissAndASpikeIsNot(t *testing.T) {
	var r report
	r.steady("Leak", "memory", []int64{100e6, 106e6, 112e6, 118e6})
	r.steady("Spike", "memory", []int64{50e6, 100e6, 300e6, 101e6})
	require.Equal(t, []string{"100 MB, 106 MB, 112 MB, 118 MB by quarter; 118 MB at most", "**no**"}, r.Targets[0][2:])
	require.Equal(t, "yes", r.Targets[1][3])
}

func TestPercentile(t *testing.T) {
	var samples []time.Duration
	for i := range time.Duration(200) {
		samples = append(samples, 200-i)
	}
	require.EqualValues(t, 198, percentile(samples, 99))
	require.EqualValues(t, 100, percentile(samples, 50))
	require.EqualValues(t, 1, percentile(samples[:1], 99))
}
