package socket

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

// framer cuts a stream into messages. Its buffer grows only while reads fill it.
type framer struct {
	delimiter []byte
	maxSize   int

	buffer []byte
	// start is where the unfinished message begins.
	start int
	// skipping means that this message is too long.
	skipping, filled bool
	bodies           [][]byte
}

func (f *framer) isWithinMessage() bool { return f.start < len(f.buffer) }

// read gives the messages that one read completes, which are valid until the next.
// The stream's end completes a message too.
func (f *framer) read(r io.Reader) (bodies [][]byte, tooLong int, err error) {
	const minRead, maxRead = 2 << 10, 64 << 10
	if f.start > 0 {
		f.buffer, f.start = f.buffer[:copy(f.buffer, f.buffer[f.start:])], 0
	}
	room := minRead
	if f.filled {
		room = min(2*cap(f.buffer), maxRead)
	}
	f.buffer = slices.Grow(f.buffer, room)
	held := len(f.buffer)
	n, err := r.Read(f.buffer[held:cap(f.buffer)])
	f.buffer, f.bodies = f.buffer[:held+n], f.bodies[:0]
	f.filled = len(f.buffer) == cap(f.buffer)

	complete := func(end int) {
		if !f.skipping && end-f.start > f.maxSize {
			tooLong++
		} else if !f.skipping {
			f.bodies = append(f.bodies, f.buffer[f.start:end])
		}
		f.start, f.skipping = min(end+len(f.delimiter), len(f.buffer)), false
	}
	overlap := len(f.delimiter) - 1
	for at := max(held-overlap, 0); ; at = f.start {
		i := bytes.Index(f.buffer[at:], f.delimiter)
		if i < 0 {
			break
		}
		complete(at + i)
	}
	if errors.Is(err, io.EOF) && f.isWithinMessage() {
		complete(len(f.buffer))
	}
	if len(f.buffer)-f.start-overlap > f.maxSize {
		if !f.skipping {
			tooLong++
		}
		f.start, f.skipping = len(f.buffer)-overlap, true
	}
	return f.bodies, tooLong, err
}
