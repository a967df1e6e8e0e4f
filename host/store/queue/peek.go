package queue

import (
	"slices"

	"github.com/runnelhq/runnel/host/store/flowfile"
)

// Amount is some FlowFiles and the size of their content.
type Amount struct{ Count, Bytes int64 }

// Add adds to it.
func (a *Amount) Add(count, bytes int64) { a.Count, a.Bytes = a.Count+count, a.Bytes+bytes }

// Traffic is all that has entered and left a queue since it was made.
type Traffic struct{ In, Out Amount }

// Traffic gives the totals so far.
func (q *Queue) Traffic() Traffic {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.traffic
}

// Peek copies up to limit FlowFiles, in the order in which they would be taken,
// with the penalized ones last. It leaves out those that sessions have taken.
func (q *Queue) Peek(limit int, read func(*Page) ([]flowfile.FlowFile, error)) (files []flowfile.FlowFile, err error) {
	for _, l := range []*lane{&q.ready, &q.penalized} {
		more, err := l.peek(limit-len(files), read)
		if err != nil {
			return nil, err
		}
		files = append(files, more...)
	}
	return files, nil
}

func (l *lane) peek(limit int, read func(*Page) ([]flowfile.FlowFile, error)) ([]flowfile.FlowFile, error) {
	l.queue.mu.Lock()
	order, files, pages := l.order(), l.head.all(), slices.Clone(l.pages[:min(len(l.pages), limit)])
	if order == "" {
		files = files[:min(len(files), limit)]
	}
	files, tail := slices.Clone(files), slices.Clone(l.tail.all()[:min(l.tail.Len(), limit)])
	l.queue.mu.Unlock()

	keepBest := func() {
		if order != "" {
			sortFiles(order, files)
		}
		files = files[:min(len(files), limit)]
	}
	keepBest()
	for _, page := range pages {
		if len(files) == limit && (order == "" || order.compare(&page.First, &files[limit-1]) > 0) {
			break
		}
		more, err := read(page)
		if err != nil {
			return nil, err
		}
		files = append(files, more...)
		keepBest()
	}
	files = append(files, tail...)
	return files[:min(len(files), limit)], nil
}
