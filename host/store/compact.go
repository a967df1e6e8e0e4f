package store

import (
	"errors"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/queue"
)

// compactionBudget bounds the bytes that one round copies.
const compactionBudget = 64 << 20

// compact copies waiting FlowFiles out of segments that are mostly unused, so
// that a few small ones cannot keep much of the disk.
//
// It needs no record. Until a checkpoint has the new places, the old ones stay
// on disk with the same bytes.
func (s *Store) compact() error {
	c := compaction{store: s, sparse: map[uint32]bool{}, batch: s.content.NewBatch()}
	for _, info := range s.content.Sparse(time.Now().Add(-s.options.Tuning.CompactAfter)) {
		c.sparse[info.Number] = true
	}
	if len(c.sparse) == 0 {
		return nil
	}
	// No checkpoint may reclaim what is being copied, or miss where it went.
	s.checkpointing.Lock()
	defer s.checkpointing.Unlock()
	defer c.batch.Release()

	s.gate.RLock()
	queues := s.sortedQueues()
	s.gate.RUnlock()
	for _, q := range queues {
		if err := c.relocate(q); err != nil {
			return err
		}
	}
	return nil
}

type compaction struct {
	store  *Store
	sparse map[uint32]bool
	batch  *content.Batch
	claims map[content.Claim]content.Claim
}

func (c *compaction) relocate(q *queue.Queue) error {
	c.claims = map[content.Claim]content.Claim{}
	snapshot := q.Snapshot()
	if err := errors.Join(c.copyFiles(snapshot.Front[snapshot.Leased:]), c.copyFiles(snapshot.Back)); err != nil {
		return err
	}
	pages := map[*queue.Page]*queue.Page{}
	for _, page := range snapshot.Pages {
		if !c.wants(page.Stored.Extent.Segment) && !slices.ContainsFunc(slices.Collect(maps.Keys(page.Uses)), c.wants) {
			continue
		}
		moved, err := c.copyPage(page)
		if errors.Is(err, disk.ErrDamaged) {
			continue
		} else if err != nil {
			return err
		}
		pages[page] = moved
	}
	if len(c.claims)+len(pages) == 0 {
		return nil
	}
	if err := c.batch.Place(); err != nil {
		return err
	}
	q.Relocate(c.claims, pages)
	c.store.addWork(1)
	return nil
}

func (c *compaction) wants(segment uint32) bool {
	return c.sparse[segment] && c.batch.Written < compactionBudget
}

// copyFiles points the FlowFiles at copies of their content. Damaged content
// stays where it is, for its reader to report.
func (c *compaction) copyFiles(files []flowfile.FlowFile) error {
	for i := range files {
		claim := files[i].Content
		if _, copied := c.claims[claim]; !copied && claim.Size > 0 && c.wants(claim.Extent.Segment) {
			if err := c.copyClaim(claim); err != nil && !errors.Is(err, disk.ErrDamaged) {
				return err
			}
		}
		if moved, ok := c.claims[claim]; ok {
			files[i].Content = moved
		}
	}
	return nil
}

func (c *compaction) copyClaim(claim content.Claim) error {
	w := c.batch.NewWriter()
	if _, err := io.Copy(w, c.batch.NewReader(claim)); err != nil {
		return err
	}
	moved, err := w.Finish()
	if err == nil {
		c.claims[claim] = moved
	}
	return err
}

// copyPage keeps the page's ID, by which the journal knows it.
func (c *compaction) copyPage(page *queue.Page) (*queue.Page, error) {
	files, err := c.store.readPage(page)
	if err != nil {
		return nil, err
	}
	inMemory := c.claims
	c.claims = map[content.Claim]content.Claim{}
	defer func() { c.claims = inMemory }()
	if err := c.copyFiles(files); err != nil {
		return nil, err
	}
	if err := c.batch.Place(); err != nil {
		return nil, err
	}
	moved := *page
	moved.Describe(files)
	return &moved, pager{c.store, c.batch.Put}.PageOut(&moved, files)
}
