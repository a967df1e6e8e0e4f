//go:build integration && linux

package e2e

import (
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestIntegrationTwoHundredKills(t *testing.T) { killUnderLoad(t, 200) }

func TestIntegrationAHugeFileCrossesInLittleMemory(t *testing.T) {
	const size = 5 << 30
	s := &shell{t: t, dir: t.TempDir()}
	s.write("copy.yaml", copyFlow)
	s.write("in/huge", "")
	file, err := os.OpenFile(s.path("in/huge"), os.O_RDWR, 0)
	require.NoError(t, err)
	// Mostly holes, so that the test needs room for two copies and not three.
	noise, random := make([]byte, 1<<20), rand.NewChaCha8([32]byte{})
	for offset := int64(size - len(noise)); offset > 0; offset -= 99_999_999 {
		_, _ = random.Read(noise)
		_, err = file.WriteAt(noise, offset)
		require.NoError(t, err)
	}
	require.NoError(t, file.Close())
	want := checksum(t, s.path("in/huge"))

	run := s.start("run", "copy.yaml", "--once")
	run.exits(0)
	require.Equal(t, want, checksum(t, s.path("out/huge")))
	peak := run.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
	require.Less(t, peak, int64(100e6))
	t.Logf("peak memory: %d MB", peak/1e6)
}

func checksum(t *testing.T, path string) uint32 {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, file)
	require.NoError(t, err)
	return sum.Sum32()
}
