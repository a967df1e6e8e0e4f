package sdk

import (
	"io"
	"iter"
)

// The attributes that every FlowFile has. None can be deleted, and setting the
// uuid has no effect, as in NiFi. The filename starts as the uuid.
const (
	UUID     = "uuid"
	Filename = "filename"
	Path     = "path"
)

// ErrorAttribute holds the reason that the host sent a FlowFile to [Failure].
const ErrorAttribute = "runnel.error"

// Metadata is what can be known of a FlowFile without reading its content.
type Metadata interface {
	// Lookup gives an attribute, and whether it exists.
	Lookup(name string) (value string, ok bool)
	// Attributes yields every attribute, in name order.
	Attributes() iter.Seq2[string, string]
	Info() Info
}

// Info holds the facts that the host keeps about a FlowFile. Expressions see
// them as flowFileId, fileSize, entryDate, lineageStartDate and lastQueueDate.
// Times are in Unix milliseconds.
type Info struct {
	ID           uint64
	Size         int64
	Entered      int64
	LineageStart int64
	Queued       int64
}

// FlowFile is a session's view of one piece of data: attributes and content.
// Changes show at once in the session, and elsewhere when it commits.
type FlowFile interface {
	Metadata

	// Get gives an attribute, or "" if there is none.
	Get(name string) string
	Set(name, value string)
	Delete(name string)

	// Size is the content's length in bytes.
	Size() int64

	// Reader streams the content as it is now. It needs no closing.
	Reader() io.ReadSeeker

	// Bytes gives the whole content, or a [*TooLargeError] if it is longer than
	// limit. The bytes may be the host's own: do not change or keep them.
	Bytes(limit int64) ([]byte, error)

	// Writer streams new content, which replaces the old when it is closed.
	// Several may be open at once. One that is never closed changes nothing.
	Writer() io.WriteCloser

	// SetBytes replaces the content with a copy of b.
	SetBytes(b []byte) error

	// Slice narrows the content to length bytes from offset, without a copy.
	Slice(offset, length int64)

	// Penalize keeps the FlowFile from its next processor for this component's
	// Penalty Duration.
	Penalize()
}

// Rewrite replaces ff's content with what fn writes while it reads the old.
// If fn fails, the content stays as it was.
func Rewrite(ff FlowFile, fn func(r io.Reader, w io.Writer) error) error {
	w := ff.Writer()
	if err := fn(ff.Reader(), w); err != nil {
		return err
	}
	return w.Close()
}

// Import replaces ff's content with all that r yields.
func Import(ff FlowFile, r io.Reader) error {
	w := ff.Writer()
	if _, err := io.Copy(w, r); err != nil {
		return err
	}
	return w.Close()
}
