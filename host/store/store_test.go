package store_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/disk/simdisk"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/meta"
)

func TestADirectoryHasOneUser(t *testing.T) {
	h := newHarness(t)
	_, err := store.Open(h.options)
	require.ErrorIs(t, err, meta.ErrInUse)
}

func TestQueuesKeepTheirOrderThroughSpillsCheckpointsAndKills(t *testing.T) {
	h := newHarness(t)
	first, second := texts("a", 50, 100), append(texts("b", 50, 100), texts("large", 1, 50_000)...)
	h.put("in", first...)
	require.NoError(t, h.Checkpoint())
	h.move("in", "out")
	h.put("out", second...)
	require.Equal(t, slices.Concat(first, second), openHarness(t, h.crashCopy()).move("out", ""))
}

func TestUUIDsLastAndAreNotRepeatedByACopy(t *testing.T) {
	h := newHarness(t)
	id := h.IDs.New()
	h.put("in", "a")
	one, other := openHarness(t, h.crashCopy()), openHarness(t, h.crashCopy())
	require.Equal(t, h.IDs.UUID(id), one.IDs.UUID(id))
	require.Equal(t, one.IDs.Next(), other.IDs.Next())
	require.NotEqual(t, one.IDs.UUID(one.IDs.New()), other.IDs.UUID(other.IDs.New()))
}

func TestRetentionBoundsHistoryAndSparesLiveContent(t *testing.T) {
	h := newHarness(t, func(o *store.Options) {
		o.Archive.Size, o.Provenance.Size, o.Tuning.SegmentSize = 100_000, 10_000, 4096
	})
	h.put("kept", "precious")
	for range 100 {
		h.put("in", texts("a", 20, 500)...)
		h.move("in", "out")
		h.move("out", "")
	}
	require.NoError(t, h.Checkpoint())
	require.InDelta(t, 100_000, sizeOf(t, h.options.Dir, "content"), 25_000)
	require.InDelta(t, 10_000, sizeOf(t, h.options.Dir, "journal"), 5000)

	steps := 0
	require.NoError(t, h.Steps(func(step history.Step) error {
		_, named := step.Attributes.Lookup("filename")
		require.True(t, named, "an event must not need a segment that is gone")
		steps++
		return nil
	}))
	require.Greater(t, steps, 100)
	require.Equal(t, []string{"precious"}, h.move("kept", ""))
}

func TestHistoryGoesByAge(t *testing.T) {
	h := newHarness(t, func(o *store.Options) { o.Archive.Age, o.Tuning.Interval = time.Millisecond, time.Millisecond })
	h.put("in", texts("a", 3, 100_000)...)
	h.move("in", "")
	require.Eventually(t, func() bool { return sizeOf(t, h.options.Dir, "content") == 0 }, time.Minute, time.Millisecond)
}

func TestCompactionFreesSegmentsThatFewFlowFilesPin(t *testing.T) {
	h := newHarness(t, func(o *store.Options) {
		o.Archive.Size, o.Tuning.Interval, o.Tuning.CompactAfter = 1, time.Millisecond, 1
	})
	kept := texts("kept", 40, 10)
	for _, text := range kept {
		h.put("kept", text)
		h.put("in", texts("a", 5, 14_000)...)
		h.move("in", "")
	}
	require.Eventually(t, func() bool { return sizeOf(t, h.options.Dir, "content") < 150_000 }, time.Minute, time.Millisecond)
	h.close()
	require.Equal(t, kept, openHarness(t, h.options).move("kept", ""))
}

func TestAFullDiskGivesUpTheArchiveAndThenPausesSources(t *testing.T) {
	sim := simdisk.New(10 << 20)
	h := newHarness(t, func(o *store.Options) { o.Disk, o.Archive.Size, o.Tuning.Interval = sim, 1<<30, time.Millisecond })
	for range 100 {
		h.put("in", texts("a", 10, 10_000)...)
		h.move("in", "")
		require.NoError(t, h.Checkpoint())
		require.False(t, h.LowOnSpace(), "the archive must go first")
	}

	var once sync.Once
	resumed := make(chan struct{})
	h.OnSpace(func() { once.Do(func() { close(resumed) }) })
	batches := 0
	for ; !h.LowOnSpace(); batches++ {
		h.put("in", texts("a", 10, 10_000)...)
		require.NoError(t, h.Checkpoint())
	}
	require.Greater(t, batches, 80)
	require.ErrorIs(t, h.tryPut("in", texts("large", 1, 2<<20)...), store.ErrNoSpace)
	require.Len(t, h.move("in", ""), 10*batches, "draining works in the reserve")
	<-resumed
	require.NoError(t, h.Err())
}

func TestAFailedSyncIsNeverFollowedByASuccess(t *testing.T) {
	for _, folder := range []string{"journal", "content"} {
		t.Run(folder, func(t *testing.T) {
			sim := simdisk.New(1 << 30)
			h := newHarness(t, func(o *store.Options) { o.Disk = sim })
			h.put("in", "safe")
			sim.SetHook(func(op simdisk.Op, in string) error {
				if op == simdisk.Sync && in == folder {
					return syscall.EIO
				}
				return nil
			})
			require.ErrorIs(t, h.tryPut("in", "doubtful"), syscall.EIO)
			sim.SetHook(nil)
			require.ErrorIs(t, h.tryPut("in", "later"), syscall.EIO)
			<-h.Failed()
		})
	}
}

func TestAnotherFormatVersionIsRefused(t *testing.T) {
	h := newHarness(t)
	h.close()
	path := filepath.Join(h.options.Dir, meta.FileName)
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, bytes.ReplaceAll(data, []byte(`"version":1`), []byte(`"version":9`)), 0o600))
	_, err = store.Open(h.options)
	require.ErrorContains(t, err, "format version 9")
}
