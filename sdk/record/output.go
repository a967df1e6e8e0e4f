package record

import (
	"io"
	"sync"
)

const flushSize = 64 << 10

// spare holds the buffers of finished outputs, which small contents would
// otherwise spend most of their time growing.
var spare = sync.Pool{New: func() any { return new([]byte) }}

// Output is a buffer that a [Writer] appends to, ahead of its destination.
type Output struct {
	Buffer []byte
	to     io.Writer
	pooled *[]byte
}

// NewOutput makes an Output.
func NewOutput(to io.Writer) Output {
	pooled := spare.Get().(*[]byte)
	return Output{Buffer: (*pooled)[:0], to: to, pooled: pooled}
}

// Spill writes the buffer out if it is full enough.
func (o *Output) Spill() (err error) {
	if len(o.Buffer) >= flushSize {
		_, err = o.to.Write(o.Buffer)
		o.Buffer = o.Buffer[:0]
	}
	return err
}

// Close writes the rest. The destination stays open.
func (o *Output) Close() (err error) {
	if len(o.Buffer) > 0 {
		_, err = o.to.Write(o.Buffer)
	}
	if cap(o.Buffer) <= 4*flushSize {
		*o.pooled = o.Buffer
		spare.Put(o.pooled)
	}
	*o = Output{}
	return err
}
