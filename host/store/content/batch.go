package content

import (
	"errors"
	"slices"
)

// Batch is one session's use of the store, and is for one goroutine.
type Batch struct {
	store *Store

	open    *Extent // not yet placed in a segment
	buffer  []byte  // open's data
	pinned  []*segment
	writers []*Writer // unfinished
	window  window
	// large is its part of the store's unsettled.
	large int64

	// Written counts the bytes stored.
	Written int64
	// Damaged lists the claims that could not be read as they were written.
	Damaged []Claim
	// Fault is the last error that is the disk's doing and not the data's. The
	// session reads it here, since a processor may hide what it was told.
	Fault error
}

// NewBatch gives an empty batch, which can be used again after each Release.
func (s *Store) NewBatch() *Batch { return &Batch{store: s} }

// Put stores a copy of data.
func (b *Batch) Put(data []byte) (Claim, error) {
	limit := b.store.options.LargeSize
	if len(data) == 0 {
		return Claim{}, nil
	}
	if len(data) > limit {
		w := b.NewWriter()
		if _, err := w.Write(data); err != nil {
			return Claim{}, err
		}
		return w.Finish()
	}
	if len(b.buffer)+len(data) > limit {
		if err := b.Place(); err != nil {
			return Claim{}, err
		}
	}
	if b.open == nil {
		b.open = &Extent{}
	}
	claim := Claim{b.open, int64(len(b.buffer)), int64(len(data))}
	b.buffer = append(b.buffer, data...)
	b.Written += claim.Size
	return claim, nil
}

// Place gives every claim so far its place in a segment, so that it can be
// written down.
func (b *Batch) Place() error { return b.place(false, true) }

// Finish is Place for a batch that is about to be released. wanted says whether
// anyone is likely to read the content soon.
func (b *Batch) Finish(wanted bool) error { return b.place(true, wanted) }

// place lets the cache have the buffer itself, unless that would waste most of
// it. It may be kept for reuse only when last, as views into it end then.
func (b *Batch) place(last, wanted bool) error {
	extent, data := b.open, b.buffer
	if extent == nil {
		return nil
	}
	extent.Length = int64(len(data))
	stored := appendChecksums(data, data)
	in, err := b.store.append(extent, stored)
	if err != nil {
		return b.fault(err)
	}
	b.pinned = append(b.pinned, in)

	handOver := wanted && len(data) >= cap(data)*3/4
	if handOver {
		b.store.options.Cache.add(b.store, extent, data)
	} else if wanted {
		b.store.options.Cache.add(b.store, extent, slices.Clone(data))
	}
	if b.open = nil; last && !handOver {
		b.buffer = stored[:0]
	} else {
		b.buffer = make([]byte, 0, len(stored)+len(stored)/16)
	}
	return nil
}

// ErrTooLarge is wrapped by a refusal that is the data's doing, and so no Fault.
var ErrTooLarge = errors.New("the content is too large")

func (b *Batch) fault(err error) error {
	if !errors.Is(err, ErrTooLarge) {
		b.Fault = err
	}
	return err
}

// Release ends the session's hold on what it wrote, which must by now be
// committed or unwanted.
func (b *Batch) Release() {
	if b.large > 0 {
		b.store.unsettled.Add(-b.large)
		b.large = 0
	}
	for len(b.writers) > 0 {
		b.writers[0].abandon()
	}
	for _, seg := range b.pinned {
		seg.pins.Add(-1)
	}
	b.window.close()
	*b = Batch{store: b.store, buffer: b.buffer[:0], pinned: b.pinned[:0], writers: b.writers}
}
