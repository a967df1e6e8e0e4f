package queue

import (
	"maps"
	"slices"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/wire"
)

// Page stands for FlowFiles that wait on disk. Once queued it never changes.
type Page struct {
	ID uint64
	// Stored is where the FlowFiles are written, and Uses is where their content is.
	Stored       content.Claim
	Uses         content.Usage
	Count, Bytes int64
	// Order is how they are sorted, and First the best of them, unless by arrival.
	Order Order
	First flowfile.FlowFile
	// Logged is the latest of their records.
	Logged journal.Position
}

// Pager moves FlowFiles between a queue and the disk.
type Pager interface {
	// PageOut stores the FlowFiles, and gives the page its ID and place.
	PageOut(page *Page, files []flowfile.FlowFile) error
	// PageIn reads a page that is leaving the disk.
	PageIn(page *Page) ([]flowfile.FlowFile, error)
}

// Describe sets all that follows from the page's FlowFiles and its Order.
func (p *Page) Describe(files []flowfile.FlowFile) {
	p.Count, p.Bytes, p.Uses = int64(len(files)), 0, content.Usage{}
	for i := range files {
		p.Bytes += files[i].Content.Size
		p.Uses.Add(files[i].Content)
		p.Logged = max(p.Logged, files[i].Logged)
	}
	if !p.Order.arrivalOnly() {
		p.First = files[0]
		p.First.Content = content.Claim{}
	}
}

// pageOut writes FlowFiles, which are already in order, as pages.
func pageOut(pager Pager, limits Limits, order Order, files []flowfile.FlowFile) (pages []*Page, err error) {
	for len(files) > 0 {
		n, weight := 0, 0
		for n < len(files) && n < limits.Page && weight < limits.Weight/16+1 {
			weight += files[n].Attributes.Weight()
			n++
		}
		page := &Page{Order: order}
		page.Describe(files[:n])
		if err := pager.PageOut(page, files[:n]); err != nil {
			return nil, err
		}
		pages, files = append(pages, page), files[n:]
	}
	return pages, nil
}

// WritePages writes the pages' descriptions.
func WritePages(w *wire.Writer, pages []*Page) {
	w.Uint(uint64(len(pages)))
	for _, p := range pages {
		w.Uint(p.ID)
		flowfile.WriteExtent(w, p.Stored.Extent)
		w.Int(p.Stored.Offset)
		w.Int(p.Stored.Size)
		w.Int(p.Count)
		w.Int(p.Bytes)
		w.Uint(uint64(len(p.Uses)))
		for _, segment := range slices.Sorted(maps.Keys(p.Uses)) {
			w.Uint(uint64(segment))
			w.Int(p.Uses[segment])
		}
		if w.Text(string(p.Order)); !p.Order.arrivalOnly() {
			flowfile.WriteAll(w, []flowfile.FlowFile{p.First})
		}
	}
}

// ReadPages reads what WritePages wrote.
func ReadPages(r *wire.Reader) []*Page {
	pages := make([]*Page, r.Count())
	for i := range pages {
		p := &Page{ID: r.Uint(), Uses: content.Usage{}}
		p.Stored = content.Claim{Extent: flowfile.ReadExtent(r), Offset: r.Int(), Size: r.Int()}
		p.Count, p.Bytes = r.Int(), r.Int()
		for range r.Count() {
			segment := uint32(r.Uint())
			p.Uses[segment] = r.Int()
		}
		if p.Order = Order(r.Text()); !p.Order.arrivalOnly() {
			for _, first := range flowfile.ReadAll(r) {
				p.First = first
			}
		}
		pages[i] = p
	}
	return pages
}
