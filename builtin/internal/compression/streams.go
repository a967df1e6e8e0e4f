package compression

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"sync"
)

// NewWriter compresses at a level from 0 to 9. size is the most that will be written.
func (f *Format) NewWriter(w io.Writer, level int, size int64) (io.WriteCloser, error) {
	pool := &f.writers[level]
	if earlier, ok := pool.Get().(io.WriteCloser); ok {
		switch writer := earlier.(type) {
		case interface{ Reset(io.Writer) }:
			writer.Reset(w)
			return pooledWriter{earlier, pool}, nil
		case interface{ Reset(io.Writer) error }:
			return pooledWriter{earlier, pool}, writer.Reset(w)
		}
	}
	writer, err := f.newWriter(w, level, size)
	return pooledWriter{writer, pool}, err
}

type pooledWriter struct {
	io.WriteCloser
	pool *sync.Pool
}

func (w pooledWriter) Close() error {
	err := w.WriteCloser.Close()
	if err == nil {
		w.pool.Put(w.WriteCloser)
	}
	return err
}

type unpacker struct {
	source *bufio.Reader
	reader io.Reader
}

// Decompress copies what r holds to w. Data that is cut short is an error, even if nothing is left of it.
func (f *Format) Decompress(w io.Writer, r io.Reader) (err error) {
	u, ok := f.readers.Get().(*unpacker)
	if !ok {
		u = &unpacker{source: bufio.NewReaderSize(nil, 32<<10)}
	}
	u.source.Reset(r)
	if _, err = u.source.Peek(1); err == nil || f.Name == "snappy-hadoop" {
		u.reader, err = f.newReader(u.source, u.reader)
	}
	if err == nil {
		err = Copy(w, u.reader)
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	} else if rest, _ := u.source.Peek(1); err == nil && len(rest) > 0 {
		err = errors.New("more data follows its end")
	}
	if errors.Is(err, ErrBomb) {
		return err
	} else if err != nil {
		return fmt.Errorf("cannot read it as %s: %w", f.Name, err)
	}
	u.source.Reset(nil)
	f.readers.Put(u)
	return nil
}

var buffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// Copy is io.Copy without the libraries' own ways to copy, which allocate or start goroutines.
func Copy(w io.Writer, r io.Reader) error {
	buffer := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	_, err := io.CopyBuffer(struct{ io.Writer }{w}, struct{ io.Reader }{r}, buffer[:])
	return err
}
