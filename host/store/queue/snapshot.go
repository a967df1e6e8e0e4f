package queue

import (
	"slices"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/flowfile"
)

// Snapshot is all of a queue at one moment, in its order if that is by arrival.
type Snapshot struct {
	Number uint32
	Front  []flowfile.FlowFile
	Pages  []*Page
	Back   []flowfile.FlowFile
	// Leased is how many at the start of Front are taken by sessions.
	Leased int
}

// Snapshot copies the queue. It also frees the buffers of an idle queue.
func (q *Queue) Snapshot() Snapshot {
	q.mu.Lock()
	defer q.mu.Unlock()
	var leased []flowfile.FlowFile
	for _, lease := range q.leases {
		leased = append(leased, lease.Files...)
	}
	leased = slices.DeleteFunc(leased, func(f flowfile.FlowFile) bool { return f.ID == 0 })
	if q.count.Load() == 0 {
		for _, b := range q.buffers() {
			b.reset(nil)
		}
	}
	return Snapshot{
		Number: q.Number,
		Front:  slices.Concat(leased, q.ready.head.all(), q.penalized.head.all()),
		Pages:  slices.Concat(q.damaged, q.ready.pages, q.penalized.pages),
		Back:   slices.Clone(q.ready.tail.all()),
		Leased: len(leased),
	}
}

// Empty says whether the snapshot has no FlowFile.
func (s *Snapshot) Empty() bool { return len(s.Front)+len(s.Pages)+len(s.Back) == 0 }

// AddUsage counts the content that the snapshot needs.
func (s *Snapshot) AddUsage(usage content.Usage) {
	for _, files := range [][]flowfile.FlowFile{s.Front, s.Back} {
		for i := range files {
			usage.Add(files[i].Content)
		}
	}
	for _, page := range s.Pages {
		usage.Add(page.Stored)
		for segment, bytes := range page.Uses {
			usage[segment] += bytes
		}
	}
}

// Relocate points waiting FlowFiles at copies of their content, and replaces
// pages with copies. Those that have been taken meanwhile are left alone.
func (q *Queue) Relocate(claims map[content.Claim]content.Claim, pages map[*Page]*Page) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, b := range q.buffers() {
		files := b.all()
		for i := range files {
			if moved, ok := claims[files[i].Content]; ok {
				files[i].Content, files[i].Described = moved, 0
			}
		}
	}
	for _, list := range [][]*Page{q.ready.pages, q.penalized.pages} {
		for i, page := range list {
			if moved, ok := pages[page]; ok {
				list[i] = moved
			}
		}
	}
}
