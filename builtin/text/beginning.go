package text

import (
	"bytes"
	"io"
	"slices"
	"sync"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
)

func charsetProperty() sdk.Property {
	return sdk.Property{Name: "Character Set", Kind: sdk.Charset, Default: "UTF-8", Required: true, Description: "How the content is encoded."}
}

// beginning is the part of the content that a processor searches.
type beginning struct {
	encoding encoding.Encoding
	maxSize  int64
}

func newBeginning(c sdk.Config, sizeProperty string) (beginning, error) {
	enc, err := charset.Lookup(c.Get("Character Set").Text)
	return beginning{enc, c.Get(sizeProperty).Size()}, err
}

// loan is a buffer from a pool, if one was needed.
type loan struct{ buffer *[]byte }

var spareBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (l *loan) take(size int) []byte {
	l.buffer = spareBuffers.Get().(*[]byte)
	*l.buffer = slices.Grow(*l.buffer, size)
	return (*l.buffer)[:size]
}

func (l *loan) end() {
	if l.buffer != nil {
		spareBuffers.Put(l.buffer)
	}
}

// of gives valid UTF-8, which must not be changed, or kept beyond the loan.
func (b beginning) of(ff sdk.FlowFile, l *loan) (text []byte, err error) {
	if ff.Size() <= b.maxSize {
		text, err = ff.Bytes(b.maxSize)
	} else {
		text = l.take(int(b.maxSize))
		_, err = io.ReadFull(ff.Reader(), text)
	}
	if err != nil || charset.IsUTF8(b.encoding) && utf8.Valid(text) {
		return text, err
	}
	return b.encoding.NewDecoder().Bytes(text)
}

// unmarked is of, without a byte order mark.
func (b beginning) unmarked(ff sdk.FlowFile, l *loan) ([]byte, error) {
	text, err := b.of(ff, l)
	return bytes.TrimPrefix(text, []byte(byteOrderMark)), err
}

// view is a string that is valid only while the bytes stay as they are.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
