package text

import (
	"bytes"
	"io"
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

// of gives valid UTF-8, which must not be changed or kept.
func (b beginning) of(ff sdk.FlowFile) (text []byte, err error) {
	if ff.Size() <= b.maxSize {
		text, err = ff.Bytes(b.maxSize)
	} else {
		text = make([]byte, b.maxSize)
		_, err = io.ReadFull(ff.Reader(), text)
	}
	if err != nil || charset.IsUTF8(b.encoding) && utf8.Valid(text) {
		return text, err
	}
	return b.encoding.NewDecoder().Bytes(text)
}

// unmarked is of, without a byte order mark.
func (b beginning) unmarked(ff sdk.FlowFile) ([]byte, error) {
	text, err := b.of(ff)
	return bytes.TrimPrefix(text, []byte(byteOrderMark)), err
}

// view is a string that is valid only while the bytes stay as they are.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
