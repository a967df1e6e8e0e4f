package disk

import (
	"errors"
	"os"
	"sync"
)

const (
	// alignment suits direct writes on every common disk. Go gives an allocation
	// of bufferSize at least that alignment in memory.
	alignment  = 4096
	bufferSize = 1 << 20
	// Less than minDirect goes through the page cache, where it costs little.
	minDirect = 64 << 10
	// buffersAhead is how far Write may run ahead of the disk.
	buffersAhead = 4
)

// appender writes a new file from its own buffers, in the background and, where
// the system allows, past the page cache. Filling that cache takes more CPU than
// all else that a flow does to a byte, and pushes out what other programs need.
type appender struct {
	file    *os.File
	buffers *sync.Pool // of *[bufferSize]byte
	pending chan piece
	done    chan struct{}

	mu      sync.Mutex
	current piece
	closed  bool

	failure sync.Mutex
	err     error
}

// piece is the bytes from and to in a buffer that stands for the file at an
// aligned offset.
type piece struct {
	buffer   *[bufferSize]byte
	offset   int64
	from, to int
	written  chan struct{}
}

func newAppender(file *os.File, buffers *sync.Pool) *appender {
	a := &appender{file: file, buffers: buffers, pending: make(chan piece, buffersAhead), done: make(chan struct{})}
	a.current.buffer = buffers.Get().(*[bufferSize]byte)
	go a.writePieces()
	return a
}

func (a *appender) Write(data []byte) (int, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return 0, os.ErrClosed
	}
	for rest := data; len(rest) > 0; {
		n := copy(a.current.buffer[a.current.to:], rest)
		a.current.to, rest = a.current.to+n, rest[n:]
		if a.current.to == bufferSize {
			a.send(nil)
		}
	}
	return len(data), a.firstError(nil)
}

func (a *appender) send(written chan struct{}) {
	full, whole := a.current, a.current.to/alignment*alignment
	next := piece{buffer: a.buffers.Get().(*[bufferSize]byte), offset: full.offset + int64(whole)}
	next.from, next.to, full.written = full.to-whole, full.to-whole, written
	a.current = next
	a.pending <- full
}

func (a *appender) Flush() error {
	written := make(chan struct{})
	a.mu.Lock()
	if a.closed {
		a.mu.Unlock()
		return os.ErrClosed
	}
	a.send(written)
	a.mu.Unlock()
	<-written
	return a.firstError(nil)
}

func (a *appender) Sync() error {
	if err := a.Flush(); err != nil {
		return err
	}
	return a.firstError(a.file.Sync())
}

func (a *appender) Close() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return os.ErrClosed
	}
	a.closed = true
	a.pending <- a.current
	close(a.pending)
	<-a.done
	return errors.Join(a.firstError(nil), a.file.Close())
}

func (a *appender) firstError(latest error) error {
	a.failure.Lock()
	defer a.failure.Unlock()
	if a.err == nil {
		a.err = latest
	}
	return a.err
}

func (a *appender) writePieces() {
	defer close(a.done)
	for p := range a.pending {
		if a.firstError(nil) == nil {
			_ = a.firstError(a.write(p))
		}
		if a.buffers.Put(p.buffer); p.written != nil {
			close(p.written)
		}
	}
}

// write sends the whole blocks straight to the disk, and the ragged ends through
// the page cache, so that no block is ever written both ways.
func (a *appender) write(p piece) error {
	start, end := (p.from+alignment-1)/alignment*alignment, p.to/alignment*alignment
	if end-start >= minDirect {
		if _, err := a.file.WriteAt(p.buffer[p.from:start], p.offset+int64(p.from)); err != nil {
			return err
		}
		switch err := writeDirect(a.file, p.buffer[start:end], p.offset+int64(start)); {
		case err == nil:
			p.from = end
		case !errors.Is(err, errors.ErrUnsupported):
			return err
		}
	}
	_, err := a.file.WriteAt(p.buffer[p.from:p.to], p.offset+int64(p.from))
	return err
}
