package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/api/dto"
)

func example(name string) string { return filepath.Join(repository, "docs", "examples", name) }

func TestTheProcessorReferenceIsCurrent(t *testing.T) {
	committed, err := os.ReadFile(filepath.Join(repository, "docs", "processors.md"))
	require.NoError(t, err)
	require.Equal(t, newShell(t).ok("processors", "--markdown"), string(committed), "run `make docs`")
}

func TestArithmeticExample(t *testing.T) {
	s := newShell(t)
	waiting := map[string]int64{}
	for range 30 {
		for _, queue := range s.summary("run", example("arithmetic.yaml"), "--once").Queues {
			waiting[queue.Connection] = queue.Count
		}
	}
	positive, negative := waiting["Route by sign → Positive (positive)"], waiting["Route by sign → Negative (negative)"]
	require.Greater(t, positive, int64(30), "every sum, and some differences")
	require.Positive(t, negative)
	require.EqualValues(t, 60, positive+negative+waiting["Route by sign → Zero (unmatched)"])
}

func TestReferenceExample(t *testing.T) {
	got := newShell(t).summary("run", example("reference.yaml"), "--for", "200ms")
	require.Positive(t, got.Processors[0].Out)
	require.Equal(t, got.Processors[0].Out, got.Processors[3].In)
	require.Zero(t, got.Queued)
}

func TestPluginExample(t *testing.T) {
	s := newShell(t)
	require.NoError(t, build([]string{"GOOS=wasip1", "GOARCH=wasm"}, "-buildmode=c-shared", "-o", s.path("redact.wasm"), "./plugins/redact"))
	s.env = []string{"XDG_CACHE_HOME=" + s.path("cache")}
	s.ok("run", example("redact.yaml"), "--plugin", "redact.wasm", "--once", "--param", "inbox="+example("inbox"))

	urgent, routine := s.files("out/urgent"), s.files("out/routine")
	require.Len(t, routine, 2)
	require.Contains(t, urgent["ticket-1.txt"], "was charged twice for order 20481")
	for _, text := range []string{urgent["ticket-1.txt"], routine["ticket-2.txt"]} {
		require.False(t, strings.Contains(text, "@example") || strings.Contains(text, "4111"), text)
	}
	stdout, _ := s.start("check", example("redact.yaml")).exits(1)
	require.Contains(t, stdout, "no type Redact")
}

func TestTheSeedFlowRunsAndLeavesLaterEditsAlone(t *testing.T) {
	seed := []string{"--seed", example("orders.yaml")}
	s := newServer(t, seed...)
	require.Eventually(t, func() bool {
		return !slices.ContainsFunc(s.status().Components, func(c dto.ComponentStatus) bool { return c.State != "running" || c.In+c.Out == 0 })
	}, time.Minute, 200*time.Millisecond)
	s.ok("flow", "stop")
	s.shutDown()
	s.serve(seed...)
	require.Equal(t, "stopped", states(s.status())["Sort by size"])
}
