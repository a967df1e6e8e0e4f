package content

import (
	"errors"
	"io"

	"github.com/runnelhq/runnel/sdk/bulk"
)

const (
	// piecesAhead keeps the disk busy while one piece is verified and another is used.
	piecesAhead = 3
	// Pieces double from firstPiece, so that work starts soon, and a look at the head is cheap.
	firstPiece = 128 << 10
)

// piece is part of a large claim, which is read and verified in the background.
// It holds no file once that is done, so one that is not wanted is simply dropped.
type piece struct {
	claim  Claim
	done   chan struct{}
	buffer *[]byte
	// data is nil if anything went wrong. A plain read then finds out what.
	data []byte
}

func (s *Store) readAhead(c Claim) *piece {
	p := &piece{claim: c, done: make(chan struct{}), buffer: s.readBuffers.Get().(*[]byte)}
	go func() {
		defer close(p.done)
		file, err := s.options.Folder.Open(c.Extent.Segment)
		if err != nil {
			return
		}
		defer file.Close()
		from, length := c.blocks()
		if data, err := readAligned(file, *p.buffer, c.Extent.Start+from, length); err == nil && c.Extent.verify(file, data, from) == nil {
			p.data = within(data, c.Offset-from, c.Size)
		}
	}()
	return p
}

// readAligned widens a read to the disk's blocks, which lets it bypass the page cache.
func readAligned(file io.ReaderAt, buffer []byte, offset, length int64) ([]byte, error) {
	before := offset % bulk.Alignment
	n, err := file.ReadAt(buffer[:(before+length+bulk.Alignment-1)/bulk.Alignment*bulk.Alignment], offset-before)
	if err != nil && (!errors.Is(err, io.EOF) || int64(n) < before+length) {
		return nil, err
	}
	return within(buffer, before, length), nil
}

// pieceAt is what a Reader of a large claim takes at once, from an offset on.
func (r *Reader) pieceAt(offset int64) Claim {
	rest := r.claim.Slice(offset, r.claim.Size-offset)
	size := min(max(firstPiece, roundUp(offset-r.sought)), int64(r.batch.store.options.LargeSize))
	rest.Size = min(rest.Size, size-rest.Offset%blockSize)
	return rest
}

// takePiece gives the verified bytes at the offset, or nil, and starts on those after them.
func (r *Reader) takePiece() []byte {
	if len(r.coming) > 0 && r.coming[0].claim != r.pieceAt(r.offset) {
		r.coming = nil // there was a seek
	}
	next := r.offset
	for _, p := range r.coming {
		next += p.claim.Size
	}
	for next < r.claim.Size && len(r.coming) <= piecesAhead {
		c := r.pieceAt(next)
		r.coming, next = append(r.coming, r.batch.store.readAhead(c)), next+c.Size
	}
	r.current, r.coming = r.coming[0], r.coming[1:]
	<-r.current.done
	return r.current.data
}

func (r *Reader) releasePiece() {
	if r.current != nil {
		r.batch.store.readBuffers.Put(r.current.buffer)
		r.current, r.ahead = nil, nil
	}
}
