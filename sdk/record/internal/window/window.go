// Package window shows a parser a stream of text as a string that slides along it.
package window

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/record"
)

const chunkSize = 128 << 10

// ErrShort is how a parser says that it met the end of Text, and needs [Window.More].
var ErrShort = errors.New("the text ends too soon")

// ErrNotUTF8 reports bytes that are not text.
var ErrNotUTF8 = errors.New("the text is not UTF-8")

// Window is the part of a content that is in memory, as UTF-8 with no byte order
// mark. Each Text is new memory, so parts of it can be kept.
type Window struct {
	Text string
	// Pos is where the text that is still needed starts.
	Pos int
	// AtEnd says that nothing follows Text.
	AtEnd bool

	content  io.ReadSeeker
	encoding encoding.Encoding
	decoded  io.Reader
	limit    int
	step     int
	// partial is the start of a character that follows Text.
	partial string
	slid    bool
	// feeds and returns count the line endings before Text.
	feeds, returns int
}

// New opens content. limit is the most text that may be needed at once.
func New(content io.ReadSeeker, from encoding.Encoding, limit int) (*Window, error) {
	size, err := content.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	w := &Window{content: content, encoding: from, limit: limit, step: int(min(size+1, chunkSize))}
	return w, w.open()
}

func (w *Window) open() error {
	if _, err := w.content.Seek(0, io.SeekStart); err != nil {
		return err
	}
	*w = Window{content: w.content, encoding: w.encoding, limit: w.limit, step: w.step}
	if charset.IsUTF8(w.encoding) {
		w.decoded = transform.NewReader(w.content, unicode.BOMOverride(transform.Nop))
	} else {
		w.decoded = w.encoding.NewDecoder().Reader(w.content)
	}
	err := w.More()
	w.Text = strings.TrimPrefix(w.Text, "\uFEFF")
	return err
}

// Rewind goes back to the start.
func (w *Window) Rewind() error {
	if w.Pos = 0; w.slid {
		return w.open()
	}
	return nil
}

// More drops the text before Pos, and reads on. It at least doubles what is
// kept, so that a parser may start its record again.
func (w *Window) More() error {
	passed, kept := w.Text[:w.Pos], w.Text[w.Pos:]
	if len(kept) >= w.limit {
		return w.Errorf(w.Pos, "the record that starts here is longer than the limit of %d MB", w.limit>>20)
	}
	w.feeds, w.returns = w.feeds+strings.Count(passed, "\n"), w.returns+strings.Count(passed, "\r")
	buffer := make([]byte, len(kept)+len(w.partial)+max(w.step, min(len(kept), w.limit-len(kept))))
	used := copy(buffer, kept)
	used += copy(buffer[used:], w.partial)
	n, err := io.ReadFull(w.decoded, buffer[used:])
	if w.AtEnd = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); err != nil && !w.AtEnd {
		return err
	}
	text := unsafe.String(unsafe.SliceData(buffer), used+n) // nothing writes to buffer again
	end := len(text)
	for i := end - 1; !w.AtEnd && i >= max(len(kept), len(text)-utf8.UTFMax); i-- {
		if utf8.RuneStart(text[i]) {
			if !utf8.FullRuneInString(text[i:]) {
				end = i
			}
			break
		}
	}
	w.slid = w.slid || w.Pos > 0
	w.Text, w.partial, w.Pos = text[:end], text[end:], 0
	return w.validate(len(kept))
}

func (w *Window) validate(from int) error {
	if utf8.ValidString(w.Text[from:]) {
		return nil
	}
	for {
		r, size := utf8.DecodeRuneInString(w.Text[from:])
		if r == utf8.RuneError && size == 1 {
			return record.AtLine(w.Line(from), ErrNotUTF8)
		}
		from += size
	}
}

// Line gives the line of a place in Text. Carriage returns count if there are no line feeds.
func (w *Window) Line(pos int) int {
	if feeds := w.feeds + strings.Count(w.Text[:pos], "\n"); feeds > 0 {
		return feeds + 1
	}
	return w.returns + strings.Count(w.Text[:pos], "\r") + 1
}

// Errorf makes an error about a place in Text.
func (w *Window) Errorf(pos int, format string, args ...any) error {
	return record.AtLine(w.Line(pos), fmt.Errorf(format, args...))
}
