package bulk

import (
	"errors"
	"os"
	"sync"
	"sync/atomic"
)

// buffersAhead is how far Write may run ahead of the disk.
const buffersAhead = 4

// Appender writes a new file from its own buffers, in the background, so a failure
// may show only in a later call. It is safe for concurrent use.
type Appender struct {
	file    *os.File
	buffers *Buffers
	pending chan piece
	done    chan struct{}

	mu      sync.Mutex
	current piece
	closed  bool

	// writing keeps pieces in order, and unwritten counts those that are cut.
	writing   sync.Mutex
	unwritten atomic.Int32

	failure sync.Mutex
	err     error
}

// piece is the bytes from and to in a buffer that stands for the file at an
// aligned offset. An empty one has no buffer, so an idle Appender costs no memory.
type piece struct {
	buffer   *[bufferSize]byte
	offset   int64
	from, to int
	written  chan struct{}
}

// NewAppender starts on an empty file. End it with Finish or Close.
func NewAppender(file *os.File, buffers *Buffers) *Appender {
	a := &Appender{file: file, buffers: buffers, pending: make(chan piece, buffersAhead), done: make(chan struct{})}
	go a.writePieces()
	return a
}

func (a *Appender) Write(data []byte) (int, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return 0, os.ErrClosed
	}
	for rest := data; len(rest) > 0; {
		if a.current.buffer == nil {
			a.current.buffer = a.buffers.get()
		}
		n := copy(a.current.buffer[a.current.to:], rest)
		a.current.to, rest = a.current.to+n, rest[n:]
		if a.current.to == bufferSize {
			a.pending <- a.cut()
		}
	}
	return len(data), a.firstError(nil)
}

// cut ends the current piece, which the caller must see written.
func (a *Appender) cut() piece {
	full, whole := a.current, a.current.to/Alignment*Alignment
	a.current = piece{offset: full.offset + int64(whole), from: full.to - whole, to: full.to - whole}
	a.unwritten.Add(1)
	return full
}

// Flush hands what was written to the system.
func (a *Appender) Flush() error {
	a.mu.Lock()
	if a.closed {
		a.mu.Unlock()
		return os.ErrClosed
	}
	p := a.cut()
	// With none before it, the piece is written here: on a busy machine, waking
	// another goroutine and being woken by it takes longer than the write.
	if a.unwritten.Load() == 1 {
		a.writing.Lock()
		a.mu.Unlock()
		a.writeAndUnlock(p)
	} else {
		p.written = make(chan struct{})
		a.pending <- p
		a.mu.Unlock()
		<-p.written
	}
	return a.firstError(nil)
}

// Sync makes what was written durable.
func (a *Appender) Sync() error {
	if err := a.Flush(); err != nil {
		return err
	}
	return a.firstError(a.file.Sync())
}

// Close finishes, and closes the file.
func (a *Appender) Close() error { return errors.Join(a.Finish(), a.file.Close()) }

// Finish flushes for the last time, and leaves the file open.
func (a *Appender) Finish() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return os.ErrClosed
	}
	a.closed = true
	a.unwritten.Add(1)
	a.pending <- a.current
	close(a.pending)
	<-a.done
	return a.firstError(nil)
}

func (a *Appender) firstError(latest error) error {
	a.failure.Lock()
	defer a.failure.Unlock()
	if a.err == nil {
		a.err = latest
	}
	return a.err
}

func (a *Appender) writePieces() {
	defer close(a.done)
	for p := range a.pending {
		a.writing.Lock()
		a.writeAndUnlock(p)
	}
}

func (a *Appender) writeAndUnlock(p piece) {
	defer a.writing.Unlock()
	if p.buffer != nil {
		if a.firstError(nil) == nil {
			_ = a.firstError(a.write(p))
		}
		a.buffers.pool.Put(p.buffer)
	}
	if a.unwritten.Add(-1); p.written != nil {
		close(p.written)
	}
}

// write sends the whole blocks straight to the disk, and the ragged ends through
// the page cache, so that no block is ever written both ways.
func (a *Appender) write(p piece) error {
	start, end := (p.from+Alignment-1)/Alignment*Alignment, p.to/Alignment*Alignment
	if end-start >= minDirect {
		if _, err := a.file.WriteAt(p.buffer[p.from:start], p.offset+int64(p.from)); err != nil {
			return err
		}
		switch _, err := directly(a.file, a.file.WriteAt, p.buffer[start:end], p.offset+int64(start)); {
		case err == nil:
			p.from = end
		case !errors.Is(err, errors.ErrUnsupported):
			return err
		}
	}
	_, err := a.file.WriteAt(p.buffer[p.from:p.to], p.offset+int64(p.from))
	return err
}
