package file

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/grant"
)

func TestOnlyAbandonedTemporaryFilesAreSwept(t *testing.T) {
	dir := t.TempDir()
	temporary, users := filepath.Join(dir, ".runnel-01234567-89ab-cdef-0123-456789abcdef"), filepath.Join(dir, ".runnel-notes")
	require.NoError(t, os.WriteFile(users, nil, 0o644))
	require.NoError(t, os.WriteFile(temporary, nil, 0o644))
	require.NoError(t, os.Chtimes(temporary, time.Time{}, time.Unix(1, 0)))
	f, err := openFolder(&grant.Env{}, location{dir, "."}, false, marks{})
	require.NoError(t, err)
	defer f.close()

	f.sweep(time.Now().Add(-abandonedAfter))
	require.FileExists(t, temporary)
	f.sweep(time.Now().Add(time.Minute))
	require.NoFileExists(t, temporary)
	require.FileExists(t, users)
}
