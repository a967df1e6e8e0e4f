package queue

import (
	"container/heap"
	"slices"
	"sort"

	"github.com/runnelhq/runnel/host/store/flowfile"
)

// buffer is FlowFiles in memory: a list, or a heap if it has an order.
type buffer struct {
	order  Order
	files  []flowfile.FlowFile
	start  int // of a list's first FlowFile
	weight int
}

func (b *buffer) all() []flowfile.FlowFile { return b.files[b.start:] }

func (b *buffer) first() *flowfile.FlowFile { return &b.files[b.start] }

func (b *buffer) push(f *flowfile.FlowFile) {
	if len(b.files) == cap(b.files) && b.start >= b.Len() {
		n := copy(b.files, b.all())
		clear(b.files[n:])
		b.files, b.start = b.files[:n], 0
	}
	b.files = append(b.files, *f)
	b.weight += f.Attributes.Weight()
	if b.order != "" {
		b.order.rank(&b.files[len(b.files)-1])
		heap.Fix(b, len(b.files)-1)
	}
}

// pushFront puts FlowFiles ahead of a list, or in their place in a heap.
func (b *buffer) pushFront(files []flowfile.FlowFile) {
	if b.order != "" {
		for i := range files {
			b.push(&files[i])
		}
		return
	}
	if len(files) <= b.start {
		b.start -= len(files)
		copy(b.files[b.start:], files)
	} else {
		b.files = slices.Insert(b.files, b.start, files...)
	}
	for i := range files {
		b.weight += files[i].Attributes.Weight()
	}
}

// moveFirst moves the first FlowFile to the end of into.
func (b *buffer) moveFirst(into []flowfile.FlowFile) []flowfile.FlowFile {
	first := b.first()
	into = append(into, *first)
	b.weight -= first.Attributes.Weight()
	if b.order == "" {
		*first = flowfile.FlowFile{}
		if b.start++; b.start == len(b.files) {
			b.files, b.start = b.files[:0], 0
		}
		return into
	}
	last := len(b.files) - 1
	*first, b.files[last] = b.files[last], flowfile.FlowFile{}
	if b.files = b.files[:last]; last > 0 {
		heap.Fix(b, 0)
	}
	return into
}

// reset makes files the buffer's own, and all that it holds.
func (b *buffer) reset(files []flowfile.FlowFile) {
	b.files, b.start, b.weight = files, 0, 0
	for i := range files {
		b.weight += files[i].Attributes.Weight()
		b.order.rank(&files[i])
	}
	if b.order != "" {
		heap.Init(b)
	}
}

func (b *buffer) over(count, weight int) bool { return b.Len() >= count || b.weight >= weight }

func (b *buffer) Len() int           { return len(b.files) - b.start }
func (b *buffer) Less(i, j int) bool { return b.order.compare(&b.files[i], &b.files[j]) < 0 }
func (b *buffer) Swap(i, j int)      { b.files[i], b.files[j] = b.files[j], b.files[i] }

// Push and Pop complete heap.Interface. They would box each FlowFile, so the
// buffer grows and shrinks itself, and uses only heap.Fix and heap.Init.
func (b *buffer) Push(any) { panic("use push") }
func (b *buffer) Pop() any { panic("use moveFirst") }

func sortFiles(order Order, files []flowfile.FlowFile) {
	sort.Sort(&buffer{order: order, files: files}) // compares in place, where SortFunc would copy
}
