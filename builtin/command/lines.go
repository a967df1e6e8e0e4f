package command

import (
	"bytes"
	"io"
	"log/slog"
)

// maxLine is how much of a line is held back until its end comes.
const maxLine = 16 << 20

// readLines gives a stream in pieces of whole lines, which each end with one LF.
// The receiver may keep them.
func readLines(r io.Reader, receive func(whole []byte)) {
	var pending []byte
	buffer, afterCR := make([]byte, 64<<10), false
	for {
		n, err := r.Read(buffer)
		read := buffer[:n]
		if n > 0 {
			if afterCR && read[0] == '\n' {
				read = read[1:]
			}
			afterCR = buffer[n-1] == '\r'
		}
		if bytes.IndexByte(read, '\r') >= 0 {
			read = bytes.ReplaceAll(bytes.ReplaceAll(read, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
		}
		if end := bytes.LastIndexByte(read, '\n') + 1; end > 0 || len(pending) >= maxLine && len(read) > 0 {
			receive(append(pending, read[:end]...))
			pending, read = nil, read[end:]
		}
		if pending = append(pending, read...); err != nil {
			break
		}
	}
	if len(pending) > 0 {
		receive(append(pending, '\n'))
	}
}

// lineLog logs each line that is written to it as a warning, cut to maxErrorText.
type lineLog struct {
	log  *slog.Logger
	line []byte
}

func (l *lineLog) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		if l.line = append(l.line, piece[:min(len(piece), maxErrorText-len(l.line))]...); piece[len(piece)-1] == '\n' {
			l.flush()
		}
	}
	return len(p), nil
}

func (l *lineLog) flush() {
	if text := bytes.TrimRight(l.line, "\r\n"); len(text) > 0 {
		l.log.Warn(string(bytes.Runes(text)))
	}
	l.line = l.line[:0]
}
