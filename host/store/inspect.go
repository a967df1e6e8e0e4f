package store

import (
	"errors"
	"io"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/queue"
)

// ErrContentGone means that content has left the archive.
var ErrContentGone = errors.New("the content is no longer retained")

// Peek is [queue.Queue.Peek] for one of the store's queues.
func (s *Store) Peek(q *queue.Queue, limit int) ([]flowfile.FlowFile, error) {
	return q.Peek(limit, s.readPage)
}

// HasContent says whether OpenContent would succeed.
func (s *Store) HasContent(claim content.Claim) bool { return s.content.Has(claim) }

// OpenContent reads a queued FlowFile's content, or that of a provenance event.
func (s *Store) OpenContent(claim content.Claim) (io.ReadSeekCloser, error) {
	if !s.HasContent(claim) {
		return nil, ErrContentGone
	}
	batch := s.content.NewBatch()
	return openContent{batch.NewReader(claim), batch}, nil
}

type openContent struct {
	*content.Reader
	batch *content.Batch
}

func (c openContent) Close() error {
	c.batch.Release()
	return nil
}
