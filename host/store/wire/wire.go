// Package wire holds the primitives that the formats on disk are written in:
// varints, length-prefixed strings and tagged fields.
package wire

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/runnelhq/runnel/host/store/disk"
)

// Checksum continues a CRC-32C.
func Checksum(seed uint32, data []byte) uint32 {
	return crc32.Update(seed, crc32.MakeTable(crc32.Castagnoli), data)
}

// Writer appends to Data.
type Writer struct{ Data []byte }

// Uint writes a varint.
func (w *Writer) Uint(n uint64) {
	if n < 0x80 {
		w.Data = append(w.Data, byte(n))
		return
	}
	w.Data = binary.AppendUvarint(w.Data, n)
}

// Int writes a zigzag varint.
func (w *Writer) Int(n int64) { w.Data = binary.AppendVarint(w.Data, n) }

// Text writes a length and the bytes.
func (w *Writer) Text(s string) {
	w.Uint(uint64(len(s)))
	w.Data = append(w.Data, s...)
}

// Field writes a tag, a length and what body writes. A reader that does not
// know the tag can skip it, which lets a format grow.
func (w *Writer) Field(tag uint64, body func()) {
	w.Uint(tag)
	w.Data = append(w.Data, 0, 0, 0, 0)
	start := len(w.Data)
	body()
	binary.LittleEndian.PutUint32(w.Data[start-4:], uint32(len(w.Data)-start))
}

// Reader reads what a Writer wrote. After a fault it gives zeros, and Err tells.
type Reader struct {
	data []byte
	err  error
}

// NewReader reads from data.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// Err gives the first fault.
func (r *Reader) Err() error { return r.err }

// More says whether anything is left to read.
func (r *Reader) More() bool { return len(r.data) > 0 }

// Fail records that the data makes no sense, and ends the reading.
func (r *Reader) Fail(what string) {
	if r.err == nil {
		r.err = fmt.Errorf("%w: %s", disk.ErrDamaged, what)
	}
	r.data = nil
}

// Uint reads a varint.
func (r *Reader) Uint() uint64 {
	n, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.Fail("a number is cut short")
		return 0
	}
	r.data = r.data[size:]
	return n
}

// Int reads a zigzag varint.
func (r *Reader) Int() int64 {
	n := r.Uint()
	return int64(n>>1) ^ -int64(n&1)
}

// Count reads how many items follow, each of which takes at least a byte.
func (r *Reader) Count() int {
	n := r.Uint()
	if n > uint64(len(r.data)) {
		r.Fail("a length runs past the end")
		return 0
	}
	return int(n)
}

// Text reads a string.
func (r *Reader) Text() string { return string(r.take(r.Count())) }

func (r *Reader) take(n int) []byte {
	if n < 0 || n > len(r.data) {
		r.Fail("a field runs past the end")
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

// Field gives the next field's tag and body to read. A fault in the body is r's too.
func (r *Reader) Field(read func(tag uint64, body *Reader)) {
	tag, length := r.Uint(), r.take(4)
	if r.err != nil {
		return
	}
	body := Reader{data: r.take(int(binary.LittleEndian.Uint32(length)))}
	if r.err != nil {
		return
	}
	if read(tag, &body); body.err != nil {
		r.err, r.data = body.err, nil
	}
}

// Fields reads all the remaining fields, and gives the first fault.
func (r *Reader) Fields(read func(tag uint64, body *Reader)) error {
	for r.More() {
		r.Field(read)
	}
	return r.err
}
