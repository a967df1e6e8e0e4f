package e2e

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAKillEndsTheProgramThatWasRunning(t *testing.T) {
	s := newShell(t)
	s.write("wait.sh", "echo $$ > new; mv new pid; exec sleep 60")
	s.write("flow.yaml", "processors: [{type: ExecuteProcess, properties: {Command: sh, Command Arguments: wait.sh}, terminate: success}]")
	run := s.start("run", "flow.yaml")
	var pid []byte
	require.Eventually(t, func() bool { pid, _ = os.ReadFile(s.path("pid")); return len(pid) > 0 }, 30*time.Second, time.Millisecond)
	require.NoError(t, run.Process.Kill())
	require.Eventually(t, func() bool {
		command, _ := os.ReadFile("/proc/" + strings.TrimSpace(string(pid)) + "/cmdline")
		return len(command) == 0
	}, 30*time.Second, time.Millisecond)
}
