package file

import (
	"bytes"
	"io"

	"github.com/runnelhq/runnel/sdk/javaregex"
)

// lineFinder says how much of a growing file may be taken.
type lineFinder struct {
	start      *javaregex.Regexp
	maxHeld    int64
	stopsAtNUL bool
	buffer     []byte
}

func (l *lineFinder) read(file io.ReaderAt, from, to int64) ([]byte, error) {
	if int64(cap(l.buffer)) < to-from {
		l.buffer = make([]byte, to-from)
	}
	_, err := file.ReadAt(l.buffer[:to-from], from)
	return l.buffer[:to-from], err
}

const scanSize = 32 << 10

// end gives where to stop between from and size. Of a file that is finished, the last line counts too.
func (l *lineFinder) end(file io.ReaderAt, from, size int64, finished bool) (int64, error) {
	for at := from; l.stopsAtNUL && at < size; at += scanSize {
		block, err := l.read(file, at, min(at+scanSize, size))
		if err != nil {
			return 0, err
		}
		if i := bytes.IndexByte(block, 0); i >= 0 {
			size, finished = at+int64(i), false
		}
	}
	if finished {
		return size, nil
	}
	end, err := l.lastLineEnd(file, from, size)
	if err != nil || l.start == nil || end == from {
		return end, err
	}
	return l.lastMessageStart(file, from, end)
}

// lastLineEnd counts a CR only once it is known that no LF belongs to it.
func (l *lineFinder) lastLineEnd(file io.ReaderAt, from, size int64) (int64, error) {
	trailing := true
	for to := size; to > from; to -= scanSize {
		at := max(to-scanSize, from)
		block, err := l.read(file, at, to)
		if err != nil {
			return 0, err
		}
		if trailing {
			block = bytes.TrimRight(block, "\r")
			trailing = len(block) == 0
		}
		if i := bytes.LastIndexAny(block, "\r\n"); i >= 0 {
			return at + int64(i) + 1, nil
		}
	}
	return from, nil
}

func (l *lineFinder) lastMessageStart(file io.ReaderAt, from, end int64) (int64, error) {
	at := max(end-l.maxHeld-1, from)
	rest, err := l.read(file, at, end)
	for len(rest) > 0 && err == nil {
		rest = bytes.TrimRight(rest, "\r\n")
		i := bytes.LastIndexAny(rest, "\r\n") + 1
		if i == 0 {
			break
		}
		starts := false
		err = l.start.Each(rest[i:], func(m javaregex.Match) bool { starts = m[0] == 0; return false })
		if rest = rest[:i]; starts {
			return at + int64(i), err
		}
	}
	if end-from <= l.maxHeld {
		return from, err
	}
	return end, err
}
