package store

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/record"
)

// replay follows the journal from a checkpoint.
type replay struct {
	store  *Store
	nextID uint64
	queues map[uint32][]*block
	files  map[uint64]slot
	pages  map[uint64]*block
}

// block is a stretch of a queue: a page, or FlowFiles of which those with a zero
// ID have left. An emptied block frees its memory.
type block struct {
	page  *queue.Page
	files []flowfile.FlowFile
	live  int
}

type slot struct {
	block *block
	index int
}

const blockSize = 128

func (s *Store) beginReplay(point *checkpoint) (r *replay, err error) {
	tuning := s.options.Tuning
	s.content, err = content.Open(content.Options{
		Folder: s.folders.content, NextSegment: point.nextContent, SegmentSize: int64(tuning.SegmentSize),
		LargeSize: tuning.LargeContent, Cache: cmp.Or(s.options.Cache, content.NewCache(tuning.ContentCache)), Wrote: s.wroteContent, Admit: s.admitContent,
	})
	r = &replay{s, point.nextID, map[uint32][]*block{}, map[uint64]slot{}, map[uint64]*block{}}
	for _, q := range point.queues {
		for i := range q.Front {
			r.add(q.Number, &q.Front[i])
		}
		r.addPages(q.Number, q.Pages)
		for i := range q.Back {
			r.add(q.Number, &q.Back[i])
		}
	}
	for key, values := range point.states {
		s.state(key).values = values
	}
	return r, err
}

func (r *replay) add(number uint32, f *flowfile.FlowFile) {
	blocks := r.queues[number]
	if n := len(blocks); n == 0 || len(blocks[n-1].files) == cap(blocks[n-1].files) {
		blocks = append(blocks, &block{files: make([]flowfile.FlowFile, 0, blockSize)})
		r.queues[number] = blocks
	}
	last := blocks[len(blocks)-1]
	r.files[f.ID] = slot{last, len(last.files)}
	last.files, last.live = append(last.files, *f), last.live+1
}

func (r *replay) addPages(number uint32, pages []*queue.Page) {
	for _, page := range pages {
		r.pages[page.ID] = &block{page: page}
		r.queues[number] = append(r.queues[number], r.pages[page.ID])
		r.nextID = max(r.nextID, page.ID+1)
	}
}

func (r *replay) known(id uint64) *flowfile.FlowFile {
	if at, ok := r.files[id]; ok {
		return &at.block.files[at.index]
	}
	return nil
}

func (r *replay) remove(id uint64) {
	at, ok := r.files[id]
	if !ok {
		return // it was in a page that is now damaged
	}
	delete(r.files, id)
	at.block.files[at.index] = flowfile.FlowFile{}
	if at.block.live--; at.block.live == 0 {
		at.block.files = nil
	}
}

func (r *replay) apply(_ journal.Position, data []byte) error {
	rec, err := record.Read(data, r.known)
	if err != nil {
		return err
	}
	return r.applyRecord(rec)
}

func (r *replay) applyRecord(rec *record.Record) error {
	for _, staged := range rec.Pages {
		r.addPages(staged.Queue, staged.Pages)
	}
	for _, e := range rec.Entries {
		r.nextID = max(r.nextID, e.ID+1)
		if e.Before != nil {
			r.remove(e.ID)
		}
		if e.Queue != 0 && !rec.Partial {
			r.add(e.Queue, &e.FlowFile)
		}
	}
	r.store.applyState(rec.State)
	return r.pageIn(rec.PagedIn)
}

// pageIn opens a page. One that is unknown was written after the checkpoint,
// from FlowFiles that are here already.
func (r *replay) pageIn(id uint64) error {
	b := r.pages[id]
	if b == nil {
		return nil
	}
	files, err := r.store.readPage(b.page)
	if errors.Is(err, disk.ErrDamaged) {
		return nil // its queue will set it aside and report it
	} else if err != nil {
		return err
	}
	delete(r.pages, id)
	*b = block{files: files, live: len(files)}
	for i := range files {
		r.files[files[i].ID] = slot{b, i}
	}
	return nil
}

func (r *replay) fillQueues() error {
	r.files = nil
	for _, number := range slices.Sorted(maps.Keys(r.queues)) {
		q := r.store.Queue(number)
		var pages []*queue.Page // attached together, since some lanes sort theirs each time
		for _, b := range r.queues[number] {
			if b.page != nil {
				pages = append(pages, b.page)
			} else if len(b.files) > 0 {
				if err := errors.Join(q.Attach(pages), b.moveTo(q)); err != nil {
					return err
				}
				pages = nil
			}
		}
		if err := q.Attach(pages); err != nil {
			return err
		}
	}
	return nil
}

func (b *block) moveTo(q *queue.Queue) error {
	files := b.files
	b.files = nil
	return q.Put(func(yield func(*flowfile.FlowFile) bool) {
		for i := range files {
			if files[i].ID != 0 {
				yield(&files[i])
			}
		}
	})
}
