package disk_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/store/disk"
)

func TestAFileHoldsWhatWasAppendedWhereverItWasFlushed(t *testing.T) {
	folder, err := disk.Directory(t.TempDir()).Folder("files")
	require.NoError(t, err)
	random, noise := rand.New(rand.NewPCG(1, 2)), rand.NewChaCha8([32]byte{})
	for number := range uint32(10) {
		file, err := folder.Create(number)
		require.NoError(t, err)
		var want []byte
		check := func() {
			files, err := folder.List()
			require.NoError(t, err)
			got, err := disk.ReadAll(folder, files[number])
			require.NoError(t, err)
			require.True(t, bytes.Equal(want, got), "file %d at %d bytes", number, len(want))
		}
		for range 20 {
			data := make([]byte, random.IntN(3)<<random.IntN(21)+random.IntN(2)*random.IntN(5000))
			_, _ = noise.Read(data)
			_, err := file.Write(data)
			require.NoError(t, err)
			if want = append(want, data...); random.IntN(3) == 0 {
				require.NoError(t, file.Flush())
				check()
			}
		}
		require.NoError(t, file.Close())
		check()
	}
}
