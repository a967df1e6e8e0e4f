package content_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/disk/simdisk"
)

func TestAnySliceOfAnyContentReadsBack(t *testing.T) {
	noise := make([]byte, 150_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise[:100_000]) // the rest compresses
	rapid.Check(t, func(t *rapid.T) {
		folder, _ := simdisk.New(1 << 30).Folder("content")
		s, err := content.Open(content.Options{
			Folder: folder, SegmentSize: 100_000, LargeSize: 32 << 10, Cache: content.NewCache(rapid.Int64Range(0, 100_000).Draw(t, "cache")),
			Wrote: func(int) error { return nil },
		})
		require.NoError(t, err)
		batch := s.NewBatch()
		stored := map[content.Claim][]byte{}
		for range rapid.IntRange(1, 6).Draw(t, "contents") {
			size := rapid.OneOf(rapid.IntRange(0, len(noise)), rapid.SampledFrom([]int{16 << 10, 32 << 10, 32<<10 + 1, 64 << 10})).Draw(t, "size")
			data, w := noise[len(noise)-size:], batch.NewWriter()
			if rapid.Bool().Draw(t, "streamed") {
				_, err = io.Copy(w, iotest.HalfReader(bytes.NewReader(data)))
			} else {
				_, err = w.Write(data)
			}
			require.NoError(t, err)
			claim, err := w.Finish()
			require.NoError(t, err)
			offset := rapid.IntRange(0, size).Draw(t, "offset")
			length := rapid.IntRange(0, size-offset).Draw(t, "length")
			stored[claim], stored[claim.Slice(int64(offset), int64(length))] = data, data[offset:offset+length]
			if rapid.Bool().Draw(t, "commit") {
				require.NoError(t, batch.Finish(rapid.Bool().Draw(t, "wanted")))
				batch.Release()
			}
		}
		for claim, want := range stored {
			whole, err := batch.Bytes(claim)
			require.NoError(t, err)
			require.True(t, bytes.Equal(want, whole))

			r, skip := batch.NewReader(claim), len(want)/3
			_, err = r.Seek(int64(skip-len(want)), io.SeekEnd)
			require.NoError(t, err)
			rest, err := io.ReadAll(r)
			require.NoError(t, err)
			require.True(t, bytes.Equal(want[skip:], rest))
		}
	})
}
