package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

const heldFlow = `
processors: [{type: GenerateFlowFile, properties: {Custom Text: precious}}]
funnels: end
connections: [{from: GenerateFlowFile, to: end}]
`

// holding gives a shell whose directory "data" holds one FlowFile.
func holding(t *testing.T) *shell {
	s := newShell(t)
	s.write("flow.yaml", heldFlow)
	s.ok("run", "flow.yaml", "--once", "--data", "data")
	return s
}

func TestOnlyASoundDirectoryIsCalledSound(t *testing.T) {
	s := holding(t)
	require.Contains(t, s.ok("store", "verify", "data"), "Sound: 1 FlowFile")
	paths, err := filepath.Glob(s.path("data/*/*"))
	require.NoError(t, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, bytes.ReplaceAll(data, []byte("precious"), []byte("previous")), 0o600))
	}
	stdout, _ := s.start("store", "verify", "data").exits(1)
	require.Contains(t, stdout, "Damaged. What could be read: 0 FlowFiles")
	require.Contains(t, s.ok("store", "repair", "data"), "Repaired. What is left: 0 FlowFiles")
}

func TestLostMetadataPointsToABackup(t *testing.T) {
	s := holding(t)
	require.NoError(t, os.Remove(s.path("data/metadata.db")))
	stderr := s.fails(1, "run", "flow.yaml", "--once", "--data", "data")
	require.Contains(t, stderr, "only a backup")
	require.NotContains(t, stderr, "repair")
}

func TestABackupThatIsCutShortIsRefused(t *testing.T) {
	s := holding(t)
	s.ok("store", "backup", "data", "whole.tar")
	whole, err := os.ReadFile(s.path("whole.tar"))
	require.NoError(t, err)
	for _, size := range []int{0, 100, 512, len(whole) / 2, len(whole) - 1024, len(whole) - 512} {
		s.write("cut.tar", string(whole[:size]))
		require.Equal(t, "runnel: cannot restore cut.tar: it is cut short, or is not a backup\n", s.fails(1, "store", "restore", "cut.tar", "new"))
		require.NoDirExists(t, s.path("new"))
	}
}
