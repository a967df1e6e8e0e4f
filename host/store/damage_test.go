package store_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/backup"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/meta"
)

// mustRepair checks that Verify sees the damage, and no more once it is repaired.
func mustRepair(t *testing.T, options store.Options, finding string) *harness {
	report, err := store.Verify(options)
	require.NoError(t, err)
	require.NotEmpty(t, report.Findings)
	report, err = store.Repair(options)
	require.NoError(t, err)
	require.Contains(t, strings.Join(report.Findings, "\n"), finding)
	report, err = store.Verify(options)
	require.NoError(t, err)
	require.Empty(t, report.Findings)
	return openHarness(t, options)
}

func TestDamageAnywhereInTheSyncedJournalIsNeverTakenForItsEnd(t *testing.T) {
	h := newHarness(t)
	h.put("in", "first")
	h.move("in", "out")
	h.put("out", "last")
	h.put("unused", "makes sure that the last sync is on record")
	options := h.crashCopy()
	path := filesIn(t, options.Dir, "journal")[0]
	sound, err := os.ReadFile(path)
	require.NoError(t, err)

	for at := range strings.Index(string(sound), "last") + 8 {
		damaged := []byte(string(sound))
		damaged[at] ^= 0x10
		require.NoError(t, os.WriteFile(path, damaged, 0o600))
		_, err := store.Open(options)
		require.ErrorIs(t, err, disk.ErrDamaged, "byte %d", at)
	}
}

func TestRepairKeepsAllButTheLostStretchOfTheJournal(t *testing.T) {
	h := newHarness(t)
	h.put("in", "before")
	h.put("in", "lost")
	h.move("in", "out")
	h.put("in", "after")
	options := h.crashCopy()
	flip(t, options.Dir, "journal", "lost")
	require.Equal(t, []string{"before", "after"}, mustRepair(t, options, "are unreadable").move("in", ""))
}

func TestAMissingOrShortenedSegmentIsDamage(t *testing.T) {
	for finding, harm := range map[string]func(string) error{
		"is missing":   os.Remove,
		"is cut short": func(path string) error { return os.Truncate(path, disk.HeaderSize) },
	} {
		t.Run(finding, func(t *testing.T) {
			h := newHarness(t, func(o *store.Options) { o.Tuning.SegmentSize = 1 })
			for _, text := range []string{"a", "b", "c"} {
				h.put("in", text)
			}
			options := h.crashCopy()
			require.NoError(t, harm(filesIn(t, options.Dir, "journal")[1]))
			_, err := store.Open(options)
			require.ErrorContains(t, err, finding)
			require.Equal(t, []string{"a", "c"}, mustRepair(t, options, finding).move("in", ""))
		})
	}
}

func TestRepairRebuildsALostCheckpointFromTheJournal(t *testing.T) {
	h := newHarness(t)
	contents := texts("a", 30, 10)
	h.put("in", contents[:20]...)
	h.close()
	h = openHarness(t, h.options)
	h.move("in", "out")
	h.put("out", contents[20:]...)
	h.close()
	flip(t, h.options.Dir, "checkpoints", "filename")
	_, err := store.Open(h.options)
	require.ErrorIs(t, err, disk.ErrDamaged)
	require.Equal(t, contents, mustRepair(t, h.options, "rebuilt from the journal").move("out", ""))
}

func TestRepairRemovesOnlyTheFlowFilesThatAreDamaged(t *testing.T) {
	h := newHarness(t)
	contents := texts("a", 30, 20)
	for _, text := range contents {
		h.put("in", text)
	}
	h.close()
	flip(t, h.options.Dir, "content", contents[12])
	want := slices.Concat(contents[:12], contents[13:])
	require.Equal(t, want, mustRepair(t, h.options, `named "a12.xxxxxx", in in (removed)`).move("in", ""))
}

func TestADamagedPageDoesNotBlockItsQueue(t *testing.T) {
	h := newHarness(t)
	h.put("in", texts("a", 30, 20)...)
	h.close()
	flip(t, h.options.Dir, "content", "filename")
	h = openHarness(t, h.options)
	require.Len(t, h.move("in", ""), 26)
	h.close()
	mustRepair(t, h.options, "4 FlowFiles in in (removed)")
}

func TestALostMetadataFileIsNotTakenForANewDirectory(t *testing.T) {
	h := newHarness(t)
	h.put("in", "a")
	h.close()
	require.NoError(t, os.Remove(filepath.Join(h.options.Dir, meta.FileName)))
	_, err := store.Open(h.options)
	require.ErrorContains(t, err, "metadata.db is missing")
}

func TestABackupRestoresWholeOrNotAtAll(t *testing.T) {
	h := newHarness(t)
	contents := texts("a", 30, 20_000)
	h.put("in", contents...)
	path, options := filepath.Join(t.TempDir(), "backup.tar"), h.options
	require.ErrorIs(t, backup.Write(options.Dir, path), meta.ErrInUse)
	h.close()
	require.NoError(t, backup.Write(options.Dir, path))
	require.ErrorContains(t, backup.Write(options.Dir, path), "already exists")
	_, err := backup.Restore(path, options.Dir)
	require.ErrorContains(t, err, "is not empty")

	options.Dir = filepath.Join(t.TempDir(), "restored")
	report, err := backup.Restore(path, options.Dir)
	require.NoError(t, err)
	require.Equal(t, store.Report{FlowFiles: 30, Bytes: 600_000, Steps: 30}, report)
	require.Equal(t, contents, openHarness(t, options).move("in", ""))

	require.NoError(t, os.Truncate(path, 100_000))
	_, err = backup.Restore(path, options.Dir+"2")
	require.ErrorContains(t, err, "cut short")
	require.NoDirExists(t, options.Dir+"2")
}
