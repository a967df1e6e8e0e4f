package store

import (
	"errors"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/host/store/wire"
)

// pagedWork is the work of a FlowFile that goes to or comes from a page: until
// the next checkpoint, recovery has to hold it in memory.
const pagedWork = 8

// pager keeps queues' pages in the content store, which gives them its
// checksums, its syncs and its reclamation.
//
// Paging out needs no record, as the journal already has those FlowFiles. Paging
// in has one, so that recovery knows which of its checkpoint's pages to open.
type pager struct {
	store *Store
	put   func([]byte) (content.Claim, error)
}

func (p pager) PageOut(page *queue.Page, files []flowfile.FlowFile) (err error) {
	var w wire.Writer
	flowfile.WriteAll(&w, files)
	if page.ID == 0 {
		page.ID = p.store.IDs.New()
	}
	page.Stored, err = p.put(w.Data)
	p.store.addWork(page.Count * pagedWork)
	return err
}

func (p pager) PageIn(page *queue.Page) ([]flowfile.FlowFile, error) {
	files, err := p.store.readPage(page)
	if errors.Is(err, disk.ErrDamaged) {
		p.store.options.Log.Error("queued FlowFiles cannot be read, and are set aside", "count", page.Count, "error", err)
	}
	if err != nil {
		return nil, err
	}
	p.store.addWork(page.Count * pagedWork)
	_, err = p.store.log(&record.Record{PagedIn: page.ID}, new([]byte))
	return files, err
}

func (s *Store) readPage(page *queue.Page) ([]flowfile.FlowFile, error) {
	batch := s.content.NewBatch()
	defer batch.Release()
	data, err := batch.Bytes(page.Stored)
	if err != nil {
		return nil, err
	}
	r := wire.NewReader(data)
	files := flowfile.ReadAll(r)
	for i := range files {
		files[i].Logged = page.Logged
	}
	return files, r.Err()
}
