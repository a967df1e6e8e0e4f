package split

import (
	"io"
	"slices"

	"github.com/runnelhq/runnel/sdk"
)

// maxJoinedInMemory is the size up to which a part is put together in a buffer.
const maxJoinedInMemory = 256 << 10

// headerJoiner writes the parts that cannot share their parent's bytes, as they repeat its header.
type headerJoiner struct {
	parent sdk.FlowFile
	in     io.ReadSeeker
	// buffer starts with the header, once it is not empty.
	buffer []byte
}

func (j *headerJoiner) write(part sdk.FlowFile, t textPart) error {
	if j.in == nil {
		j.in = j.parent.Reader()
	}
	if t.header+t.length > maxJoinedInMemory {
		out := part.Writer()
		if err := j.copy(out, 0, t.header); err != nil {
			return err
		}
		if err := j.copy(out, t.offset, t.length); err != nil {
			return err
		}
		return out.Close()
	}
	if len(j.buffer) == 0 {
		j.buffer = make([]byte, t.header)
		if err := j.readAt(j.buffer, 0); err != nil {
			return err
		}
	}
	j.buffer = slices.Grow(j.buffer[:t.header], int(t.length))[:t.header+t.length]
	if err := j.readAt(j.buffer[t.header:], t.offset); err != nil {
		return err
	}
	return part.SetBytes(j.buffer)
}

func (j *headerJoiner) readAt(into []byte, offset int64) (err error) {
	if _, err = j.in.Seek(offset, io.SeekStart); err == nil {
		_, err = io.ReadFull(j.in, into)
	}
	return err
}

func (j *headerJoiner) copy(out io.Writer, offset, length int64) (err error) {
	if _, err = j.in.Seek(offset, io.SeekStart); err == nil {
		_, err = io.CopyN(out, j.in, length)
	}
	return err
}
