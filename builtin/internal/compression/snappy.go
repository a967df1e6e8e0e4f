package compression

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/s2"
)

// snappy-java's stream is this header, and then blocks that each follow their length. In
// Hadoop's, the length of the plain data comes before each run of such blocks.
const (
	xerialHeader = "\x82SNAPPY\x00\x00\x00\x00\x01\x00\x00\x00\x01"
	xerialMagic  = 8
	blockSize    = 32 << 10
	maxBlock     = 64 << 20
)

var errBlock = errors.New("a block is damaged, or over 64 MB")

type blockWriter struct {
	out             io.Writer
	hadoop, started bool
	plain, packed   []byte
}

func (w *blockWriter) Reset(out io.Writer) { w.out, w.started = out, false }

func (w *blockWriter) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		n := min(len(rest), blockSize-len(w.plain))
		if w.plain, rest = append(w.plain, rest[:n]...), rest[n:]; len(w.plain) == blockSize {
			if err := w.Close(); err != nil {
				return 0, err
			}
		}
	}
	return len(data), nil
}

// Close writes what is pending. The stream has no end mark.
func (w *blockWriter) Close() error {
	head := make([]byte, 0, len(xerialHeader)+8)
	if !w.started && !w.hadoop {
		head = append(head, xerialHeader...)
	}
	if w.started, w.packed = true, w.packed[:0]; len(w.plain) > 0 {
		if w.packed = s2.EncodeSnappy(w.packed[:cap(w.packed)], w.plain); w.hadoop {
			head = binary.BigEndian.AppendUint32(head, uint32(len(w.plain)))
		}
		head, w.plain = binary.BigEndian.AppendUint32(head, uint32(len(w.packed))), w.plain[:0]
	}
	_, headErr := w.out.Write(head)
	_, err := w.out.Write(w.packed)
	return cmp.Or(headErr, err)
}

type blockReader struct {
	in *bufio.Reader
	// bare means one block with no header, which snappy-java reads too.
	hadoop, bare bool
	// owed is what is left of a run in Hadoop's format.
	owed          int
	packed        bytes.Buffer
	plain, unread []byte
}

func (r *blockReader) start(in *bufio.Reader, hadoop bool) *blockReader {
	r.in, r.hadoop, r.owed, r.unread = in, hadoop, 0, nil
	r.bare = !hadoop && !r.atHeader()
	return r
}

func (r *blockReader) atHeader() bool {
	start, _ := r.in.Peek(xerialMagic) // reading meets any error again
	return string(start) == xerialHeader[:xerialMagic]
}

func (r *blockReader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		if _, err := r.in.Peek(1); err != nil && r.owed > 0 {
			return 0, io.ErrUnexpectedEOF
		} else if err != nil {
			return 0, err
		}
		if err := r.next(); errors.Is(err, io.EOF) {
			return 0, io.ErrUnexpectedEOF
		} else if err != nil {
			return 0, err
		}
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *blockReader) next() error {
	if !r.hadoop && r.atHeader() {
		_, err := r.in.Discard(len(xerialHeader))
		return err
	}
	size := uint32(maxBlock)
	if !r.bare {
		if err := binary.Read(r.in, binary.BigEndian, &size); err != nil {
			return err
		}
	}
	if r.hadoop && r.owed == 0 {
		r.owed = int(size)
		return nil
	}
	r.packed.Reset()
	if n, err := r.packed.ReadFrom(io.LimitReader(r.in, min(int64(size), maxBlock))); err != nil || !r.bare && n != int64(size) {
		return cmp.Or(err, errBlock)
	}
	length, err := s2.DecodedLen(r.packed.Bytes())
	if err != nil || length > maxBlock || r.hadoop && length > r.owed {
		return errBlock
	}
	if r.hadoop {
		r.owed -= length
	}
	r.plain, err = s2.Decode(slices.Grow(r.plain[:0], length)[:length], r.packed.Bytes())
	r.unread = r.plain
	return err
}

// framedWriter starts the stream even if nothing is written, as Java's readers want.
type framedWriter struct {
	*s2.Writer
	out     io.Writer
	written bool
}

func newFramedWriter(out io.Writer) *framedWriter {
	return &framedWriter{Writer: s2.NewWriter(out, s2.WriterSnappyCompat(), s2.WriterConcurrency(1)), out: out}
}

func (w *framedWriter) Reset(out io.Writer) {
	w.Writer.Reset(out)
	w.out, w.written = out, false
}

func (w *framedWriter) Write(data []byte) (int, error) {
	w.written = w.written || len(data) > 0
	return w.Writer.Write(data)
}

func (w *framedWriter) Close() error {
	if !w.written {
		_, err := io.WriteString(w.out, "\xff\x06\x00\x00sNaPpY")
		return err
	}
	return w.Flush()
}
