package content

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
)

// Writer streams one content. It stays in memory until it proves to be large.
type Writer struct {
	batch  *Batch
	buffer []byte
	pooled *[]byte

	segment   *segment
	file      disk.File
	length    int64
	checksums []byte
	err       error
}

// NewWriter starts a content.
func (b *Batch) NewWriter() *Writer {
	w := &Writer{batch: b}
	// Only the first takes a full-sized buffer: a session may open thousands.
	if len(b.writers) == 0 {
		w.pooled = b.store.buffers.Get().(*[]byte)
		w.buffer = (*w.pooled)[:0]
	}
	b.writers = append(b.writers, w)
	return w
}

func (w *Writer) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		room, err := w.room()
		if err != nil {
			return len(data) - len(rest), err
		}
		n := min(room, len(rest))
		w.buffer, rest = append(w.buffer, rest[:n]...), rest[n:]
	}
	return len(data), w.err
}

// ReadFrom reads straight into the buffer, saving a copy.
func (w *Writer) ReadFrom(r io.Reader) (total int64, err error) {
	for {
		room, err := w.room()
		if err != nil {
			return total, err
		}
		used := len(w.buffer)
		w.buffer = slices.Grow(w.buffer, min(room, blockSize))
		n, err := r.Read(w.buffer[used:min(used+room, cap(w.buffer))])
		w.buffer, total = w.buffer[:used+n], total+int64(n)
		if errors.Is(err, io.EOF) {
			return total, nil
		} else if err != nil {
			return total, err
		}
	}
}

// room says how much more the buffer takes, emptying it first if it is full.
func (w *Writer) room() (int, error) {
	limit := w.batch.store.options.LargeSize
	if len(w.buffer) == limit && w.err == nil {
		w.check(w.drain())
	}
	return limit - len(w.buffer), w.err
}

func (w *Writer) check(err error) {
	if err != nil {
		w.err = w.batch.fault(err)
	}
}

func (w *Writer) drain() (err error) {
	store := w.batch.store
	if w.file == nil {
		store.mu.Lock()
		if w.segment, err = store.create(); err == nil {
			w.segment.pins.Add(1)
			w.file = w.segment.file
		}
		store.mu.Unlock()
		if err != nil {
			return err
		}
	}
	if err := store.options.Wrote(len(w.buffer)); err != nil {
		return err
	}
	if admit := store.options.Admit; admit != nil {
		if err := admit(w.batch.large + int64(len(w.buffer))); err != nil {
			return err
		}
	}
	if _, err := w.file.Write(w.buffer); err != nil {
		return err
	}
	w.length += int64(len(w.buffer))
	w.batch.large += int64(len(w.buffer))
	store.unsettled.Add(int64(len(w.buffer)))
	w.checksums = appendChecksums(w.checksums, w.buffer)
	w.buffer = w.buffer[:0]
	return nil
}

// Finish ends the content and gives its claim.
func (w *Writer) Finish() (Claim, error) {
	if w.err != nil {
		return Claim{}, w.err
	}
	defer w.abandon()
	if w.file == nil {
		return w.batch.Put(w.buffer)
	}
	err := w.drain()
	if err == nil {
		_, err = w.file.Write(w.checksums)
	}
	// A full disk must fail this content now, and not the whole store later.
	if err == nil {
		err = w.file.Flush()
	}
	if err != nil {
		return Claim{}, w.batch.fault(err)
	}

	store := w.batch.store
	store.mu.Lock()
	w.segment.Size += w.length + int64(len(w.checksums))
	w.segment.Modified = time.Now()
	store.finished = append(store.finished, w.segment)
	store.mu.Unlock()
	w.file = nil
	w.batch.pinned = append(w.batch.pinned, w.segment)
	w.batch.Written += w.length
	return Claim{&Extent{Segment: w.segment.Number, Start: disk.HeaderSize, Length: w.length}, 0, w.length}, nil
}

// abandon releases what the writer still owns.
func (w *Writer) abandon() {
	if w.file != nil {
		w.file.Close()
		// If it stays, the next start finds it unused and reclaims it.
		_ = w.batch.store.Remove(w.segment.Number)
	}
	if w.pooled != nil {
		w.batch.store.buffers.Put(w.pooled)
	}
	w.batch.writers = slices.DeleteFunc(w.batch.writers, func(other *Writer) bool { return other == w })
	w.file, w.pooled, w.buffer, w.err = nil, nil, nil, fs.ErrClosed
}
