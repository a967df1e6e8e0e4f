package store_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/meta"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/record"
)

// harness drives a store as the engine would.
type harness struct {
	*store.Store
	t       *testing.T
	options store.Options
}

// smallTuning reaches every path with little data, and does no housekeeping unasked.
func smallTuning() store.Tuning {
	return store.Tuning{
		SegmentSize: 64 << 10, LargeContent: 16 << 10, Queue: queue.Limits{Head: 8, Run: 8, Page: 4, Weight: 1 << 20},
		CheckpointWork: 1 << 40, Interval: time.Hour, CompactAfter: time.Hour, Stage: 100,
	}
}

func newHarness(t *testing.T, adjust ...func(*store.Options)) *harness {
	t.Parallel()
	options := store.Options{Dir: filepath.Join(t.TempDir(), "data"), Tuning: smallTuning()}
	for _, change := range adjust {
		change(&options)
	}
	return openHarness(t, options)
}

func openHarness(t *testing.T, options store.Options) *harness {
	s, err := store.Open(options)
	require.NoError(t, err)
	h := &harness{s, t, options}
	t.Cleanup(func() {
		if h.Store != nil {
			_ = h.Close() // a test may have failed it on purpose
		}
	})
	return h
}

func (h *harness) close() {
	s := h.Store
	h.Store = nil
	require.NoError(h.t, s.Close())
}

// crashCopy gives the options of a copy of the directory as a kill would leave it.
func (h *harness) crashCopy() store.Options {
	options := h.options
	options.Dir = filepath.Join(h.t.TempDir(), "copy")
	require.NoError(h.t, os.CopyFS(options.Dir, os.DirFS(h.options.Dir)))
	return options
}

func (h *harness) queue(name string) *queue.Queue {
	numbers, err := h.Register(meta.Name{ID: name, Label: name})
	require.NoError(h.t, err)
	return h.Queue(numbers[name])
}

func withAttribute(base *flowfile.Attributes, name, value string) *flowfile.Attributes {
	var draft flowfile.Draft
	draft.Put(flowfile.Change{Name: name, Value: value})
	return draft.Apply(base, nil)
}

// tryPut durably queues FlowFiles, each named after the start of its content.
func (h *harness) tryPut(name string, contents ...string) error {
	txn, number := h.NewTxn(), h.queue(name).Number
	var entries []*record.Entry
	for _, text := range contents {
		claim, err := txn.Content.Put([]byte(text))
		if err != nil {
			txn.Rollback()
			return err
		}
		entries = append(entries, &record.Entry{
			FlowFile: flowfile.FlowFile{ID: h.IDs.New(), Content: claim, Attributes: withAttribute(nil, "filename", text[:min(len(text), 10)])},
			Route:    record.Route{Origin: record.Created, Fate: record.Transferred, Queue: number, Relationship: "success"},
		})
	}
	at, err := txn.Commit(number, entries)
	if err != nil {
		return err
	}
	return h.WaitForSync(at)
}

func (h *harness) put(name string, contents ...string) {
	require.NoError(h.t, h.tryPut(name, contents...))
}

// move durably takes all of a queue to another, or out of the flow if that is "".
// It gives the contents.
func (h *harness) move(from, to string) (contents []string) {
	txn, q := h.NewTxn(), h.queue(from)
	lease, err := txn.Take(q, 1<<20, time.Now(), false)
	require.NoError(h.t, err)
	var entries []*record.Entry
	for i := range lease.Files {
		data, err := io.ReadAll(txn.Content.NewReader(lease.Files[i].Content))
		require.NoError(h.t, err)
		e := &record.Entry{FlowFile: lease.Files[i], Before: &lease.Files[i], Route: record.Route{Fate: record.Removed}}
		if to != "" {
			e.Fate, e.Queue, e.Attributes = record.Transferred, h.queue(to).Number, withAttribute(e.Attributes, "from", from)
		}
		lease.Consume(i)
		contents, entries = append(contents, string(data)), append(entries, e)
	}
	at, err := txn.Commit(q.Number, entries)
	require.NoError(h.t, err)
	require.NoError(h.t, h.WaitForSync(at))
	return contents
}

func texts(prefix string, count, size int) (list []string) {
	for i := range count {
		text := fmt.Sprint(prefix, i, ".")
		list = append(list, text+strings.Repeat("x", max(size-len(text), 0)))
	}
	return list
}

func filesIn(t *testing.T, dir, folder string) []string {
	paths, err := filepath.Glob(filepath.Join(dir, folder, "*"))
	require.NoError(t, err)
	return paths
}

func sizeOf(t *testing.T, dir, folder string) (size int64) {
	for _, path := range filesIn(t, dir, folder) {
		if info, err := os.Stat(path); err == nil {
			size += info.Size()
		}
	}
	return size
}

// flip damages the first place in a folder that holds a text.
func flip(t *testing.T, dir, folder, text string) {
	for _, path := range filesIn(t, dir, folder) {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		if at := strings.Index(string(data), text); at >= 0 {
			data[at] ^= 1
			require.NoError(t, os.WriteFile(path, data, 0o600))
			return
		}
	}
	t.Fatalf("%q is nowhere in %s", text, folder)
}
