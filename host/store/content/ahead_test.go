package content_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/disk"
)

// storeLarge uses the real disk, since only there are reads direct.
func storeLarge(t *testing.T) (_ *content.Store, _ content.Claim, data []byte, path string) {
	dir := t.TempDir()
	folder, err := disk.Directory(dir).Folder("content")
	require.NoError(t, err)
	s, err := content.Open(content.Options{Folder: folder, SegmentSize: 1 << 20, LargeSize: 256 << 10, Cache: content.NewCache(0), Wrote: func(int) error { return nil }})
	require.NoError(t, err)
	t.Cleanup(s.Close)
	data = make([]byte, 2<<20+70_001)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	claim, err := s.NewBatch().Put(data)
	require.NoError(t, err)
	return s, claim, data, filepath.Join(dir, "content", "0000000001")
}

func TestReadingAheadFollowsAnySeeks(t *testing.T) {
	s, claim, data, _ := storeLarge(t)
	rapid.Check(t, func(t *rapid.T) {
		batch, start := s.NewBatch(), rapid.OneOf(rapid.Int64Range(0, 100_000), rapid.SampledFrom([]int64{0, 16 << 10})).Draw(t, "start")
		defer batch.Release()
		r, want := batch.NewReader(claim.Slice(start, claim.Size-start)), data[start:]
		for range 3 {
			offset := rapid.OneOf(rapid.IntRange(0, len(want)), rapid.Just(0)).Draw(t, "offset")
			_, err := r.Seek(int64(offset), io.SeekStart)
			require.NoError(t, err)
			got := make([]byte, len(want)-offset-rapid.IntRange(0, len(want)-offset).Draw(t, "left"))
			_, err = io.ReadFull(r, got)
			require.NoError(t, err)
			require.True(t, bytes.HasPrefix(want[offset:], got))
		}
	})
}

func TestNoDamagedByteIsDeliveredFromReadingAhead(t *testing.T) {
	for _, at := range []int{0, 500_000, 2<<20 + 70_000} {
		s, claim, data, path := storeLarge(t)
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		require.NoError(t, err)
		_, err = file.WriteAt([]byte{^data[at]}, int64(disk.HeaderSize+at))
		require.NoError(t, err)
		require.NoError(t, file.Close())

		var got bytes.Buffer
		batch := s.NewBatch()
		_, err = io.Copy(&got, batch.NewReader(claim))
		require.ErrorIs(t, err, disk.ErrDamaged)
		require.True(t, bytes.HasPrefix(data[:at], got.Bytes()))
		require.Len(t, batch.Damaged, 1)

		n, err := io.ReadFull(batch.NewReader(claim), make([]byte, len(data)))
		require.ErrorIs(t, err, disk.ErrDamaged)
		require.LessOrEqual(t, n, at)
		batch.Release()
	}
}
