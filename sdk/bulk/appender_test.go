package bulk_test

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk/bulk"
)

func TestAFlushCoversAllEarlierWritesWhoeverElseWrites(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	file, err := os.Create(path)
	require.NoError(t, err)
	appender := bulk.NewAppender(file, &bulk.Buffers{})
	const rounds = 10
	sizes := []int{1, 5000, 70_000, 600_000}
	var writers sync.WaitGroup
	for i, size := range sizes {
		writers.Go(func() {
			mark := []byte{byte(i + 1)}
			for round := 1; round <= rounds; round++ {
				_, err := appender.Write(bytes.Repeat(mark, size))
				assert.NoError(t, err)
				assert.NoError(t, appender.Flush())
				written, err := os.ReadFile(path)
				assert.NoError(t, err)
				assert.Equal(t, round*size, bytes.Count(written, mark))
			}
		})
	}
	writers.Wait()
	require.NoError(t, appender.Close())
}

func TestFinishReportsAFailureInTheBackground(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	readOnly, err := os.Open(path)
	require.NoError(t, err)
	defer readOnly.Close()
	appender := bulk.NewAppender(readOnly, &bulk.Buffers{})
	_, _ = appender.Write(make([]byte, 1<<20))
	require.Error(t, appender.Finish())
}
