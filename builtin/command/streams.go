package command

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"sync"
)

// sharedContent lets a program's input be read while its output is written,
// though a session is for one goroutine at a time.
type sharedContent struct {
	turn   sync.Mutex
	source io.Reader
	sink   io.Writer
	// fault is why the program did not get all its input.
	fault error
}

func (c *sharedContent) Read(p []byte) (int, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	n, err := c.source.Read(p)
	if !errors.Is(err, io.EOF) {
		c.fault = cmp.Or(c.fault, err)
	}
	return n, err
}

func (c *sharedContent) Write(p []byte) (int, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	return c.sink.Write(p)
}

// prefix keeps the start of what is written to it.
type prefix struct {
	limit int
	kept  []byte
}

func (w *prefix) Write(p []byte) (int, error) {
	w.kept = append(w.kept, p[:min(len(p), w.limit-len(w.kept))]...)
	return len(p), nil
}

func (w *prefix) Close() error { return nil }

func (w *prefix) String() string { return string(bytes.Runes(w.kept)) }
