// Package bulk reads and writes large files past the page cache, where the system
// allows. Filling that cache takes more CPU than all else that a flow does to a
// byte, and pushes out what other programs need.
package bulk

import (
	"errors"
	"os"
	"sync"
	"unsafe"
)

const (
	// Alignment suits direct transfers on every common disk. Go gives a large
	// allocation at least that alignment in memory.
	Alignment = 4096
	// A write of less than minDirect goes through the page cache, where it costs little.
	minDirect  = 64 << 10
	bufferSize = 1 << 20
)

// Buffers is memory that Appenders share. The zero value is ready for use.
type Buffers struct{ pool sync.Pool }

func (b *Buffers) get() *[bufferSize]byte {
	if buffer, ok := b.pool.Get().(*[bufferSize]byte); ok {
		return buffer
	}
	return new([bufferSize]byte)
}

// ReadAt is file.ReadAt, which is direct if into has 1 MiB or more, and its address, its
// length and offset are all aligned. Nothing else may use the file meanwhile.
func ReadAt(file *os.File, into []byte, offset int64) (int, error) {
	address := uintptr(unsafe.Pointer(unsafe.SliceData(into)))
	if len(into) >= bufferSize && (address|uintptr(len(into))|uintptr(offset))%Alignment == 0 {
		if n, err := directly(file, file.ReadAt, into, offset); !errors.Is(err, errors.ErrUnsupported) {
			return n, err
		}
	}
	return file.ReadAt(into, offset)
}
