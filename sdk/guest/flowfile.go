//go:build wasip1

package guest

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"math"
	"unsafe"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/internal/abi"
)

// flowFile is a handle of the host's.
type flowFile int32

func (f flowFile) Handle() int32 { return int32(f) }

func (f flowFile) Lookup(name string) (string, bool) {
	return abi.FetchText(func(buffer *byte, capacity int32) int32 { return hostAttributeGet(int32(f), name, buffer, capacity) })
}

func (f flowFile) Get(name string) string {
	value, _ := f.Lookup(name)
	return value
}

func (f flowFile) Attributes() iter.Seq2[string, string] {
	return abi.FetchPairs(func(buffer *byte, capacity int32) int32 { return hostAttributeAll(int32(f), buffer, capacity) })
}

func (f flowFile) Info() sdk.Info {
	return abi.FetchRecord(func(buffer *byte, capacity int32) int32 { return hostInfo(int32(f), buffer, capacity) }).Info()
}

func (f flowFile) Set(name, value string)     { hostAttributeSet(int32(f), name, value) }
func (f flowFile) Delete(name string)         { hostAttributeDelete(int32(f), name) }
func (f flowFile) Size() int64                { return hostContentSize(int32(f)) }
func (f flowFile) SetBytes(b []byte) error    { return abi.Failure(hostContentSet(int32(f), abi.View(b))) }
func (f flowFile) Slice(offset, length int64) { hostContentSlice(int32(f), offset, length) }
func (f flowFile) Penalize()                  { hostPenalize(int32(f)) }
func (f flowFile) Writer() io.WriteCloser     { return &writer{hostWriterOpen(int32(f))} }

func (f flowFile) Reader() io.ReadSeeker {
	return &reader{handle: hostReaderOpen(int32(f)), size: f.Size()}
}

// lent holds what Bytes has given since the last Settle. Using it again spares
// the guest most of its garbage collection.
var lent = make([]byte, 0, 256<<10)

func (f flowFile) Bytes(limit int64) ([]byte, error) {
	size, limit := f.Size(), min(limit, math.MaxInt32)
	if size > limit {
		return nil, &sdk.TooLargeError{Size: size, Limit: limit}
	}
	var content []byte
	if from, to := len(lent), len(lent)+int(size); to <= cap(lent) {
		content, lent = lent[from:to:to], lent[:to]
	} else {
		content = make([]byte, size)
	}
	if err := abi.Failure(hostContentGet(int32(f), unsafe.SliceData(content), int32(size))); err != nil {
		return nil, err
	}
	return content, nil
}

type reader struct {
	handle       int32
	offset, size int64
}

func (r *reader) Read(p []byte) (int, error) {
	if r.offset >= r.size {
		return 0, io.EOF
	}
	n := hostReaderRead(r.handle, r.offset, unsafe.SliceData(p), int32(len(p)))
	if n < 0 {
		return 0, abi.Failure(n)
	}
	r.offset += int64(n)
	return int(n), nil
}

func (r *reader) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += r.offset
	case io.SeekEnd:
		offset += r.size
	}
	if offset < 0 {
		return 0, errors.New("seek before the start of the content")
	}
	r.offset = offset
	return offset, nil
}

// writer has no handle once it is closed.
type writer struct{ handle int32 }

func (w *writer) Write(p []byte) (int, error) { return w.WriteString(abi.View(p)) }

func (w *writer) WriteString(s string) (int, error) {
	if w.handle == 0 {
		return 0, fs.ErrClosed
	}
	if err := abi.Failure(hostWriterWrite(w.handle, s)); err != nil {
		return 0, err
	}
	return len(s), nil
}

func (w *writer) Close() error {
	handle := w.handle
	if w.handle = 0; handle == 0 {
		return nil
	}
	return abi.Failure(hostWriterClose(handle))
}
