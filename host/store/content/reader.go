package content

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"syscall"

	"github.com/runnelhq/runnel/host/store/disk"
)

// window is the file and the verified blocks that a batch read last. Neighbours
// in a queue are mostly neighbours on disk.
type window struct {
	file    disk.Reader
	segment uint32

	start int64 // of the extent
	from  int64 // in the extent
	data  []byte
}

func (w *window) close() {
	if w.file != nil {
		w.file.Close()
	}
	*w = window{}
}

// Bytes gives a claim's content, which stays valid until Release and must not be
// changed.
func (b *Batch) Bytes(c Claim) ([]byte, error) {
	if data, ok := b.inMemory(c); ok {
		return data, nil
	}
	data, from, err := b.readBlocks(c, nil)
	if err != nil {
		return nil, err
	}
	b.window.start, b.window.from, b.window.data = c.Extent.Start, from, data
	return within(data, c.Offset-from, c.Size), nil
}

func (b *Batch) inMemory(c Claim) ([]byte, bool) {
	if c.Size == 0 {
		return nil, true
	}
	if c.Extent == b.open {
		return within(b.buffer, c.Offset, c.Size), true
	}
	if recent := c.Extent.recent.Load(); recent != nil {
		return within(*recent, c.Offset, c.Size), true
	}
	w := &b.window
	if w.segment == c.Extent.Segment && w.start == c.Extent.Start && w.from <= c.Offset && c.Offset+c.Size <= w.from+int64(len(w.data)) {
		return within(w.data, c.Offset-w.from, c.Size), true
	}
	return nil, false
}

func within(data []byte, offset, size int64) []byte { return data[offset : offset+size : offset+size] }

func roundUp(n int64) int64 { return (n + blockSize - 1) / blockSize * blockSize }

// blocks gives the range of its extent's blocks that a claim touches.
func (c Claim) blocks() (from, length int64) {
	from = c.Offset / blockSize * blockSize
	return from, min(roundUp(c.Offset+c.Size), c.Extent.Length) - from
}

// verify checks the blocks that start at from.
func (e *Extent) verify(file io.ReaderAt, blocks []byte, from int64) error {
	stored := make([]byte, roundUp(int64(len(blocks)))/blockSize*checksumSize)
	if _, err := file.ReadAt(stored, e.Start+e.Length+from/blockSize*checksumSize); err != nil {
		return err
	}
	if !bytes.Equal(stored, appendChecksums(make([]byte, 0, len(stored)), blocks)) {
		return disk.ErrDamaged
	}
	return nil
}

// readBlocks reads and verifies the blocks that a claim touches, into buffer if
// they fit. It also gives their offset in the extent.
func (b *Batch) readBlocks(c Claim, buffer []byte) (data []byte, from int64, err error) {
	extent := c.Extent
	from, length := c.blocks()
	data = slices.Grow(buffer[:0], int(length))[:length]
	read := func() error {
		file, err := b.openSegment(extent.Segment)
		if err != nil {
			return err
		}
		if _, err := file.ReadAt(data, extent.Start+from); err != nil {
			return err
		}
		return extent.verify(file, data, from)
	}
	if err = read(); err != nil {
		// It may still be on its way to the file.
		if err := b.store.flush(extent.Segment); err != nil {
			return nil, 0, b.fault(err)
		}
		err = read()
	}
	var damage string
	switch {
	case err == nil:
		return data, from, nil
	case errors.Is(err, disk.ErrDamaged):
		damage = fmt.Sprintf("fails its checksum near byte %d", extent.Start+c.Offset)
	case errors.Is(err, io.EOF):
		damage = "is cut short"
	case errors.Is(err, fs.ErrNotExist):
		damage = "is missing"
	case errors.Is(err, syscall.EIO):
		damage = "cannot be read from the disk"
	default:
		return nil, 0, b.fault(err)
	}
	b.Damaged = append(b.Damaged, c)
	return nil, 0, fmt.Errorf("%w: content segment %d %s", disk.ErrDamaged, extent.Segment, damage)
}

func (b *Batch) openSegment(segment uint32) (disk.Reader, error) {
	if b.window.segment != segment {
		b.window.close()
		file, err := b.store.options.Folder.Open(segment)
		if err != nil {
			return nil, err
		}
		b.window = window{file: file, segment: segment}
	}
	return b.window.file, nil
}

// Reader streams a claim, verifying each block before it gives any of its bytes.
type Reader struct {
	batch  *Batch
	claim  Claim
	offset int64
	sought int64  // where reading in order began
	ahead  []byte // the bytes at offset
	buffer []byte

	// streaming is set once it looks as if the rest will be read in order.
	streaming bool
	current   *piece
	coming    []*piece
}

// NewReader reads a claim. It is valid until Release.
func (b *Batch) NewReader(c Claim) *Reader { return &Reader{batch: b, claim: c} }

func (r *Reader) fill() (err error) {
	if len(r.ahead) > 0 {
		return nil
	}
	if r.releasePiece(); r.offset >= r.claim.Size {
		return io.EOF
	}
	if r.claim.Size <= int64(r.batch.store.options.LargeSize) {
		r.ahead, err = r.batch.Bytes(r.claim.Slice(r.offset, r.claim.Size-r.offset))
		return err
	}
	if r.streaming {
		if r.ahead = r.takePiece(); r.ahead != nil {
			return nil
		}
	}
	// Many processors look only at the head.
	r.streaming = r.streaming || r.offset-r.sought >= int64(r.batch.store.options.LargeSize)
	rest := r.pieceAt(r.offset)
	data, from, err := r.batch.readBlocks(rest, r.buffer)
	if err != nil {
		return err
	}
	r.buffer, r.ahead = data, within(data, rest.Offset-from, rest.Size)
	return nil
}

func (r *Reader) advance(n int) {
	r.ahead, r.offset = r.ahead[n:], r.offset+int64(n)
}

func (r *Reader) Read(into []byte) (int, error) {
	if n := r.directLength(len(into)); n > 0 {
		if _, _, err := r.batch.readBlocks(r.claim.Slice(r.offset, n), into); err != nil {
			return 0, err
		}
		r.offset += n
		return int(n), nil
	}
	if err := r.fill(); err != nil {
		return 0, err
	}
	n := copy(into, r.ahead)
	r.advance(n)
	return n, nil
}

// directLength is how many whole blocks of a large claim's head can go straight to a caller with room for them.
func (r *Reader) directLength(room int) int64 {
	large := int64(r.batch.store.options.LargeSize)
	if room < firstPiece || len(r.ahead) > 0 || r.streaming || r.offset >= large || r.claim.Size <= large || (r.claim.Offset+r.offset)%blockSize != 0 {
		return 0
	}
	return min(int64(room), large/2, r.claim.Size-r.offset) / blockSize * blockSize
}

// WriteTo writes straight from the verified blocks, saving a copy.
func (r *Reader) WriteTo(w io.Writer) (total int64, err error) {
	r.streaming = true
	for r.offset < r.claim.Size {
		if err := r.fill(); err != nil {
			return total, err
		}
		n, err := w.Write(r.ahead)
		r.advance(n)
		if total += int64(n); err != nil {
			return total, err
		}
	}
	r.releasePiece()
	return total, nil
}

// Seek implements io.Seeker.
func (r *Reader) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += r.offset
	case io.SeekEnd:
		offset += r.claim.Size
	}
	if offset < 0 {
		return r.offset, errors.New("seek before the start of the content")
	}
	if skip := offset - r.offset; skip >= 0 && skip <= int64(len(r.ahead)) {
		r.advance(int(skip))
	} else {
		r.ahead, r.offset, r.sought, r.streaming = nil, offset, offset, false
	}
	return offset, nil
}
