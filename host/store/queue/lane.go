package queue

import (
	"errors"
	"slices"

	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/flowfile"
)

// lane keeps any number of FlowFiles in one order, with few of them in memory.
//
// By arrival, they run from the head through the pages to the tail. In any other
// order the head is a heap, the worst of which are written out as sorted pages,
// and a page comes back when its best FlowFile is due; the order is then exact
// however much is on disk.
type lane struct {
	queue *Queue
	head  buffer
	pages []*Page
	tail  buffer
}

func (l *lane) order() Order { return l.head.order }

func (l *lane) empty() bool { return l.head.Len() == 0 && len(l.pages) == 0 && l.tail.Len() == 0 }

func (l *lane) put(f *flowfile.FlowFile) {
	limits := &l.queue.limits
	if l.order() == "" && (len(l.pages) > 0 || l.tail.Len() > 0 || l.head.over(limits.Head, limits.Weight)) {
		l.tail.push(f)
	} else {
		l.head.push(f)
	}
}

// spill writes out what no longer fits in memory.
func (l *lane) spill() error {
	limits := l.queue.limits
	if l.order() == "" {
		if !l.tail.over(limits.Run, limits.Weight) {
			return nil
		}
		return l.spillTail()
	}
	if !l.head.over(limits.Head+limits.Run, 2*limits.Weight) {
		return nil
	}
	files := l.head.all()
	sortFiles(l.order(), files)
	keep := len(files) / 2
	pages, err := pageOut(l.queue.pager, limits, l.order(), files[keep:])
	if err != nil {
		return err
	}
	clear(files[keep:])
	l.head.reset(files[:keep])
	l.addPages(pages)
	return nil
}

func (l *lane) spillTail() error {
	pages, err := pageOut(l.queue.pager, l.queue.limits, "", l.tail.all())
	if err != nil {
		return err
	}
	clear(l.tail.files)
	l.tail.reset(l.tail.files[:0])
	l.addPages(pages)
	return nil
}

func (l *lane) addPages(pages []*Page) {
	l.pages = append(l.pages, pages...)
	if order := l.order(); order != "" {
		slices.SortFunc(l.pages, func(a, b *Page) int { return order.compare(&a.First, &b.First) })
	}
}

// attach adds pages behind all that is queued.
func (l *lane) attach(pages []*Page) error {
	if len(pages) == 0 {
		return nil
	}
	err := l.spillTail()
	l.addPages(pages)
	return errors.Join(err, l.resort())
}

// first gives the next FlowFile, or nil if there is none.
func (l *lane) first() (*flowfile.FlowFile, error) {
	for len(l.pages) > 0 && (l.head.Len() == 0 || l.order() != "" && l.order().compare(&l.pages[0].First, l.head.first()) < 0) {
		if err := l.pageIn(0); err != nil {
			return nil, err
		}
	}
	if l.head.Len() == 0 {
		if l.tail.Len() == 0 {
			return nil, nil
		}
		l.head, l.tail = l.tail, l.head
	}
	return l.head.first(), nil
}

// pageIn moves a page to the head. A damaged one is set aside, so that the rest
// of the queue still moves.
func (l *lane) pageIn(index int) error {
	page := l.pages[index]
	files, err := l.queue.pager.PageIn(page)
	if errors.Is(err, disk.ErrDamaged) {
		l.queue.damaged = append(l.queue.damaged, page)
		l.queue.add(-page.Count, -page.Bytes)
	} else if err != nil {
		return err
	}
	if index == 0 {
		l.pages[0], l.pages = nil, l.pages[1:]
	} else {
		l.pages = slices.Delete(l.pages, index, index+1)
	}
	for i := range files {
		l.head.push(&files[i])
	}
	return nil
}

func (l *lane) setOrder(order Order) error {
	if order == l.order() {
		return nil
	}
	files := slices.Concat(l.head.all(), l.tail.all())
	if order == "" {
		sortFiles(FirstIn, files)
	}
	l.head, l.tail = buffer{order: order}, buffer{}
	l.head.reset(files)
	l.addPages(nil)
	return l.resort()
}

// resort writes again the pages that are sorted in another order than the lane's.
func (l *lane) resort() error {
	for l.order() != "" {
		index := slices.IndexFunc(l.pages, func(p *Page) bool { return p.Order != l.order() })
		if index < 0 {
			break
		}
		if err := errors.Join(l.pageIn(index), l.spill()); err != nil {
			return err
		}
	}
	return nil
}
