//go:build parity

package peers_test

import (
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/bench/peers"
	"github.com/runnelhq/runnel/sdk"
)

func TestNiFiRunsAConvertedFlow(t *testing.T) {
	definition, err := exec.Command("go", "run", "../../cmd/runnel", "convert", "../../../docs/examples/reference.yaml", "--to", "json").Output()
	require.NoError(t, err)
	var descriptors []sdk.Descriptor
	for _, p := range builtin.Processors() {
		descriptors = append(descriptors, p.Descriptor)
	}
	dir := t.TempDir()
	nifi, err := peers.StartNiFi(t.Context(), dir)
	require.NoError(t, err)
	require.NoError(t, nifi.Load(definition, descriptors...))
	require.NoError(t, nifi.Start(peers.Tuning{Tasks: 1, RunDuration: 25 * time.Millisecond}))
	time.Sleep(time.Second)
	require.NoError(t, nifi.Drain())
	counts, err := nifi.Counts()
	require.NoError(t, err)
	require.Positive(t, counts["Generate"].Out)
	require.Equal(t, counts["Generate"].Out, counts["Replace"].In)

	require.NoError(t, nifi.Close())
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Empty(t, left)
}

func TestTimeExpressions(t *testing.T) {
	timings, err := peers.TimeExpressions(t.Context(), []string{"${a:toUpper()}"}, map[string]string{"a": "x"}, time.Millisecond)
	require.NoError(t, err)
	require.Equal(t, "X", timings[0].Value)
	require.Positive(t, timings[0].Nanoseconds)
}
