package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"
)

const (
	chunkBytes = 64 << 10
	// reach is more than any find, with the bytes beside it that decide it.
	reach = 1024
)

type buffers struct {
	in  []byte
	out *bufio.Writer
}

var spareBuffers = sync.Pool{New: func() any { return &buffers{make([]byte, chunkBytes), bufio.NewWriterSize(nil, chunkBytes)} }}

// masker masks one text.
type masker struct {
	kinds kinds
	mask  string
	count int

	// found is what is still to be masked.
	found  []span
	copied int
}

// stream keeps reach bytes on each side of what it scans, so that where the
// chunks end makes no difference.
func (m *masker) stream(r io.Reader, w io.Writer) error {
	b := spareBuffers.Get().(*buffers)
	defer spareBuffers.Put(b)
	// Of the bytes held, those before scanned are searched, and those before m.copied are dealt with.
	for held, scanned := 0, 0; ; {
		n, err := io.ReadFull(r, b.in[held:])
		last := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !last {
			return err
		}
		// In UTF-16 or compressed data nothing would be found, and all would pass for clean.
		if bytes.IndexByte(b.in[held:held+n], 0) >= 0 {
			return errors.New("the content has a NUL byte, so it is UTF-16 or binary data; convert it to UTF-8 text first")
		}
		text, end, certain := b.in[:held+n], held+n, held+n
		if !last {
			end, certain = end-reach, end-2*reach
		}
		m.found = m.kinds.find(m.found, text, scanned, end)
		b.out.Reset(w)
		m.emit(b.out, text, certain)
		if err := b.out.Flush(); err != nil || last {
			return err
		}
		held, scanned, m.copied = copy(b.in, text[certain:]), end-certain, m.copied-certain
		for i, s := range m.found {
			m.found[i] = span{s.from - certain, s.to - certain}
		}
	}
}

// emit writes the text before certain, in which no later find can start. An
// error stays in out.
func (m *masker) emit(out *bufio.Writer, text []byte, certain int) {
	done := 0
	for ; done < len(m.found) && m.found[done].from < certain; done++ {
		s := m.found[done]
		if s.from >= m.copied { // or else it prolongs one that is already masked
			_, _ = out.Write(text[m.copied:s.from])
			_, _ = out.WriteString(m.mask)
			m.count++
		}
		m.copied = max(m.copied, s.to)
	}
	m.found = slices.Delete(m.found, 0, done)
	if m.copied < certain {
		_, _ = out.Write(text[m.copied:certain])
		m.copied = certain
	}
}
