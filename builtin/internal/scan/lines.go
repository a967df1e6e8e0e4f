package scan

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// MaxLine bounds a line that must be in memory whole.
const MaxLine = 256 << 20

// Lines reads lines, each of which ends with LF, CRLF, CR or the content.
type Lines struct {
	Window
	// noLF and noCR count the first Bytes that are known to have none, which
	// keeps the search linear when one of them is rare.
	noLF, noCR int
}

// find gives the length of the first line in the window with its ending, and
// that of the ending. The ending is 0 if the line may go on.
func (l *Lines) find() (length, ending int) {
	text := l.Bytes
	l.noLF, l.noCR = indexFrom(text, l.noLF, '\n'), indexFrom(text, l.noCR, '\r')
	switch {
	case l.noLF < l.noCR:
		return l.noLF + 1, 1
	case l.noCR == len(text):
		return len(text), 0
	case l.noCR == len(text)-1 && l.in != nil:
		return l.noCR, 0
	case l.noLF == l.noCR+1 && l.noLF < len(text):
		return l.noLF + 1, 2
	}
	return l.noCR + 1, 1
}

func indexFrom(text []byte, from int, b byte) int {
	if i := bytes.IndexByte(text[from:], b); i >= 0 {
		return from + i
	}
	return len(text)
}

func (l *Lines) take(n int) (taken []byte) {
	taken, l.Bytes = l.Bytes[:n], l.Bytes[n:]
	l.noLF, l.noCR = max(l.noLF-n, 0), max(l.noCR-n, 0)
	return taken
}

// Skip passes a line of any length. It gives that length, which includes the
// ending's and is 0 after the last line.
func (l *Lines) Skip() (length int64, ending int) {
	for {
		n, ending := l.find()
		l.take(n)
		if length += int64(n); ending > 0 || l.in == nil {
			return length, ending
		}
		l.Fill()
	}
}

// Next gives a line with its ending, valid until the next call, and the length
// of the ending. After the last line it gives none.
func (l *Lines) Next() (line []byte, ending int) {
	for {
		n, ending := l.find()
		if n > MaxLine {
			l.err = fmt.Errorf("a line is longer than the limit of %d MB", MaxLine>>20)
			return nil, 0
		}
		if ending > 0 || l.in == nil {
			return l.take(n), ending
		}
		l.Fill()
	}
}

// StartsWith says whether what is left begins with prefix.
func (l *Lines) StartsWith(prefix []byte) bool {
	for len(l.Bytes) < len(prefix) && l.in != nil {
		l.Fill()
	}
	return bytes.HasPrefix(l.Bytes, prefix)
}

// Piece gives as much of a line as is in memory, in whole characters and without the line's
// ending, and whether that ending came. After the last line it gives nothing, and false.
func (l *Lines) Piece() (piece []byte, ends bool) {
	for {
		n, ending := l.find()
		if ending > 0 || l.in == nil {
			return l.take(n)[:n-ending], ending > 0
		}
		// The last character may be cut short.
		for end := n - 1; end > 0; end-- {
			if utf8.RuneStart(l.Bytes[end]) || end == n-utf8.UTFMax {
				return l.take(end), false
			}
		}
		l.Fill()
	}
}
