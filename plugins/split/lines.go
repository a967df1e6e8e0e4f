package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/bits"
)

// skipLines goes past n line ends, or to the end of data. It takes eight bytes at a
// time, since package bytes takes only one in WebAssembly.
func skipLines(data []byte, n int64) (end int, ended int64) {
	const ones, low = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	for ; end+8 <= len(data); end += 8 {
		word := binary.LittleEndian.Uint64(data[end:]) ^ '\n'*ones
		inWord := int64(bits.OnesCount64(^(word&low + low | word | low))) // a bit for each zero byte
		if ended+inWord >= n {
			break
		}
		ended += inWord
	}
	for ; ended < n && end < len(data); end++ {
		if data[end] == '\n' {
			ended++
		}
	}
	return end, ended
}

// countLines counts a last line that has no end too.
func countLines(r io.Reader, buffer []byte) (count int64, err error) {
	last, sawReturn := byte('\n'), false
	for first := true; err == nil; first = false {
		var n int
		if n, err = r.Read(buffer); n == 0 {
			continue
		}
		if first && bytes.IndexByte(buffer[:n], 0) >= 0 {
			return 0, errors.New("the content has NUL bytes, so it is UTF-16 or not text; convert it to UTF-8 first")
		}
		_, ended := skipLines(buffer[:n], math.MaxInt64)
		count, last = count+ended, buffer[n-1]
		sawReturn = sawReturn || count == 0 && bytes.IndexByte(buffer[:n], '\r') >= 0
	}
	switch {
	case !errors.Is(err, io.EOF):
		return 0, err
	case count == 0 && sawReturn:
		return 0, errors.New("the lines end in CR alone; convert them to LF or CRLF first")
	case last != '\n':
		count++
	}
	return count, nil
}

// lines reads lines of any length.
type lines struct {
	source         io.Reader
	buffer, unread []byte
}

// copy writes the next n lines, or as many as there are, and gives their length.
func (l *lines) copy(w io.Writer, n int64) (length int64, err error) {
	for n > 0 {
		if len(l.unread) == 0 {
			read, err := io.ReadAtLeast(l.source, l.buffer, 1)
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return 0, err
			}
			l.unread = l.buffer[:read]
		}
		end, ended := skipLines(l.unread, n)
		n -= ended
		if _, err := w.Write(l.unread[:end]); err != nil {
			return 0, err
		}
		l.unread, length = l.unread[end:], length+int64(end)
	}
	return length, nil
}

type cappedHeader []byte

func (h *cappedHeader) Write(data []byte) (int, error) {
	if *h = append(*h, data...); len(*h) > maxHeaderBytes {
		return 0, errors.New("the header is over the limit of 1 MiB")
	}
	return len(data), nil
}
