// Package recordcopy serves processors that pass content through a Record Reader
// and a Record Writer on its way in or out.
package recordcopy

import (
	"bytes"
	"errors"
	"io"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
)

// Copier is safe for concurrent use.
type Copier struct {
	readers record.ReaderFactory
	writers record.WriterFactory
}

// New gives nil unless both properties are set.
func New(c sdk.Config) *Copier {
	readers, canRead := c.Get("Record Reader").Service.(record.ReaderFactory)
	writers, canWrite := c.Get("Record Writer").Service.(record.WriterFactory)
	if !canRead || !canWrite {
		return nil
	}
	return &Copier{readers, writers}
}

// Copy writes a FlowFile's records as one set, and counts them.
func (c *Copier) Copy(ff sdk.FlowFile, out io.Writer) (int64, error) {
	reader, err := c.readers.NewReader(ff, ff.Reader())
	if err != nil {
		return 0, err
	}
	return c.copySet(ff, reader, out)
}

func (c *Copier) copySet(ff sdk.FlowFile, reader record.Reader, out io.Writer) (int64, error) {
	writer, err := c.writers.NewWriter(ff, reader.Schema(), out)
	if err != nil {
		return 0, err
	}
	count, err := each(reader, writer.Write)
	if err == nil {
		_, err = writer.Finish()
	}
	return count, err
}

// Stream is Copy for a receiver that takes one record at a time, so JSON has no array around it.
func (c *Copier) Stream(ff sdk.FlowFile, out io.Writer) (int64, error) {
	reader, err := c.readers.NewReader(ff, ff.Reader())
	if err != nil {
		return 0, err
	}
	var set bytes.Buffer
	writeSet := func(r *record.Record) error {
		set.Reset()
		writer, err := c.writers.NewWriter(ff, reader.Schema(), &set)
		if err == nil && r != nil {
			err = writer.Write(r)
		}
		if err == nil {
			_, err = writer.Finish()
		}
		return err
	}
	if err := writeSet(nil); err != nil || !bytes.HasPrefix(set.Bytes(), []byte("[")) || len(bytes.Trim(set.Bytes(), "[ ]")) > 0 {
		return c.copySet(ff, reader, out)
	}
	var separator []byte
	return each(reader, func(r *record.Record) error {
		if err := writeSet(r); err != nil {
			return err
		}
		_, err := out.Write(append(separator, bytes.Trim(set.Bytes(), "[ ]")...))
		separator = []byte(" ")
		return err
	})
}

func each(reader record.Reader, write func(*record.Record) error) (count int64, _ error) {
	for ; ; count++ {
		r, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return count, nil
		} else if err != nil {
			return count, err
		}
		if err := write(r); err != nil {
			return count, record.AtLine(reader.Line(), err)
		}
	}
}
