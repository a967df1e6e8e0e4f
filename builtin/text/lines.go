package text

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	allLines        = "All"
	firstLine       = "First-Line"
	lastLine        = "Last-Line"
	exceptFirstLine = "Except-First-Line"
	exceptLastLine  = "Except-Last-Line"

	// chunkSize is how much text is read at once, and maxGathered how much of
	// the result is kept before it is written.
	chunkSize   = 256 << 10
	maxGathered = 4 * chunkSize
)

// lineEditor edits chosen lines. A line ends with LF, CRLF or CR, and includes that.
type lineEditor struct {
	// These say which lines are edited. An only line is both first and last.
	first, middle, last, only bool
	// maxLength is in Java's characters.
	maxLength int
}

func newLineEditor(which string, maxBuffer int64) *lineEditor {
	e := &lineEditor{
		first:  which != lastLine && which != exceptFirstLine,
		middle: which != firstLine && which != lastLine,
		last:   which != firstLine && which != exceptLastLine,
		only:   which != exceptFirstLine && which != exceptLastLine,
	}
	// NiFi allows 8,192 characters whatever the setting, and flows rely on it.
	e.maxLength = int(min(max(maxBuffer, 8192), 1<<31-1))
	return e
}

func (e *lineEditor) edits(first, last bool) bool {
	switch {
	case first && last:
		return e.only
	case first:
		return e.first
	case last:
		return e.last
	}
	return e.middle
}

// edit adds the result for text's lines to dst, and gives back those it leaves:
// a line that may go on, or all that follow once dst is large. atStart and atEnd
// say whether text begins and ends the content.
func (e *lineEditor) edit(dst, text []byte, atStart, atEnd bool, change edit) (out, rest []byte, err error) {
	// Each ending is looked for again only once passed, to keep the search linear.
	nextLF, nextCR, start := -1, -1, 0
	for start < len(text) && len(dst) < maxGathered {
		if nextLF < start {
			nextLF = indexFrom(text, start, '\n')
		}
		if nextCR < start {
			nextCR = indexFrom(text, start, '\r')
		}
		end := min(nextLF+1, len(text))
		if nextCR < nextLF-1 {
			end = nextCR + 1
		}
		line, last := text[start:end], end == len(text)
		if len(line) > e.maxLength && javaLength(line) > e.maxLength {
			return dst, nil, fmt.Errorf("a line is longer than the Maximum Buffer Size, which allows %d characters", e.maxLength)
		}
		if last && !atEnd {
			break
		}
		if !e.edits(atStart && start == 0, last) {
			dst = append(dst, line...)
		} else if dst, err = change(dst, line); err != nil {
			return dst, nil, err
		}
		start = end
	}
	return dst, text[start:], nil
}

// indexFrom gives len(text) if there is no such byte.
func indexFrom(text []byte, from int, b byte) int {
	if i := bytes.IndexByte(text[from:], b); i >= 0 {
		return from + i
	}
	return len(text)
}

// javaLength counts UTF-16 units. A character that is cut short counts as whole.
func javaLength(text []byte) (units int) {
	for _, b := range text {
		if b&0xC0 != 0x80 {
			units++
		}
		if b >= 0xF0 {
			units++
		}
	}
	// Bytes that are not UTF-8 must count too, or they would escape the limit.
	return max(units, len(text)/3)
}

// stream edits content of about the given size.
func (e *lineEditor) stream(ctx context.Context, in io.Reader, out io.Writer, size int64, change edit) error {
	var pending, result []byte
	step := int(min(2*size+1, chunkSize))
	for atStart, atEnd := true, false; !atEnd || len(pending) > 0; {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !atEnd && len(result) < maxGathered {
			// Reading as much again as is pending keeps a long line's cost linear.
			pending = slices.Grow(pending, max(step, len(pending)))
			n, err := io.ReadFull(in, pending[len(pending):cap(pending)])
			pending = pending[:len(pending)+n]
			if atEnd = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); err != nil && !atEnd {
				return err
			}
		}
		edited, rest, err := e.edit(result[:0], pending, atStart, atEnd, change)
		if err != nil {
			return err
		}
		if _, err := out.Write(edited); err != nil {
			return err
		}
		atStart = atStart && len(rest) == len(pending)
		result, pending = edited, pending[:copy(pending, rest)]
	}
	return nil
}
