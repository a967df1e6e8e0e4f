// Package scan reads content of any size in constant memory, by chunks or by lines.
package scan

import (
	"context"
	"errors"
	"io"

	"golang.org/x/text/encoding"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
)

const chunkSize = 128 << 10

// Window is the part of a content that is in memory.
type Window struct {
	// Bytes are those not yet consumed; consume some by cutting them off the
	// front. They must not be changed, and are valid until the next Fill.
	Bytes []byte

	ctx    context.Context
	in     io.Reader // nil once all is read
	buffer []byte
	err    error
}

// Open starts at the beginning of a FlowFile's bytes. Small content is not copied.
func Open(ctx context.Context, ff sdk.FlowFile) Window {
	if ff.Size() > chunkSize {
		return Of(ctx, ff.Reader(), chunkSize)
	}
	all, err := ff.Bytes(chunkSize)
	return Window{Bytes: all, err: err}
}

// OpenText is Open for text, which it gives as UTF-8. UTF-8 itself is not checked.
func OpenText(ctx context.Context, ff sdk.FlowFile, from encoding.Encoding) Window {
	if charset.IsUTF8(from) {
		return Open(ctx, ff)
	}
	return Of(ctx, from.NewDecoder().Reader(ff.Reader()), int(min(2*ff.Size()+1, chunkSize)))
}

// Of reads any stream, size bytes at a time.
func Of(ctx context.Context, in io.Reader, size int) Window {
	return Window{ctx: ctx, in: in, buffer: make([]byte, size)}
}

// Fill adds to Bytes, and says whether there was anything to add.
func (w *Window) Fill() bool {
	if w.in == nil {
		return false
	}
	if len(w.Bytes) > len(w.buffer)/2 {
		w.buffer = make([]byte, 2*len(w.buffer))
	}
	kept := copy(w.buffer, w.Bytes)
	n, err := io.ReadFull(w.in, w.buffer[kept:])
	w.Bytes = w.buffer[:kept+n]
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		w.in = nil
	} else if w.err = errors.Join(err, w.ctx.Err()); w.err != nil {
		w.in = nil
	}
	return n > 0
}

// Err is why the content ended early, if it did.
func (w *Window) Err() error { return w.err }
