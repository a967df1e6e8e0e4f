package record

import (
	"context"
	"errors"
	"io"
)

// contentStreams reads a FlowFile's content and writes its next. It tells a stop
// or a fault of the disk, which the engine must see, from a fault of the data.
type contentStreams struct {
	ctx     context.Context
	in      io.ReadSeeker
	out     io.WriteCloser
	failure error
}

func (c *contentStreams) note(err error) error {
	if err != nil && !errors.Is(err, io.EOF) {
		c.failure = err
	}
	return err
}

func (c *contentStreams) Read(into []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, c.note(err)
	}
	n, err := c.in.Read(into)
	return n, c.note(err)
}

func (c *contentStreams) Seek(offset int64, whence int) (int64, error) {
	at, err := c.in.Seek(offset, whence)
	return at, c.note(err)
}

func (c *contentStreams) Write(data []byte) (int, error) {
	n, err := c.out.Write(data)
	return n, c.note(err)
}
