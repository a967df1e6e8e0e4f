package record

import (
	"errors"
	"io"

	"github.com/dsnet/compress/bzip2"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/snappy/xerial"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"github.com/runnelhq/runnel/sdk/record"
)

// newCompressor starts no goroutines, so that a writer can be abandoned.
func newCompressor(format string, gzipLevel int, out io.Writer) (packer io.WriteCloser, mimeType string, err error) {
	switch format {
	case "gzip":
		packer, err = gzip.NewWriterLevel(out, gzipLevel)
		return packer, "application/gzip", err
	case "bzip2":
		packer, err = bzip2.NewWriter(out, &bzip2.WriterConfig{Level: bzip2.BestCompression})
		return packer, "application/x-bzip2", err
	case "xz-lzma2":
		packer, err = xz.NewWriter(out)
		return packer, "application/x-xz", err
	case "snappy":
		return &xerialWriter{out: out}, "application/x-snappy", nil
	case "snappy framed":
		return s2.NewWriter(out, s2.WriterSnappyCompat(), s2.WriterConcurrency(1)), "application/x-snappy-framed", nil
	}
	packer, err = zstd.NewWriter(out, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
	return packer, "application/zstd", err
}

// xerialWriter streams snappy-java's format, which the library only appends to.
type xerialWriter struct {
	out io.Writer
	// packed keeps its first byte once that is written, as only an empty one gets a header.
	packed []byte
}

func (w *xerialWriter) Write(data []byte) (int, error) {
	written := len(w.packed)
	w.packed = xerial.Encode(w.packed, data)
	_, err := w.out.Write(w.packed[written:])
	w.packed = w.packed[:1]
	return len(data), err
}

func (w *xerialWriter) Close() error {
	_, err := w.Write(nil)
	return err
}

type compressedWriter struct {
	record.Writer
	packer   io.Closer
	mimeType string
}

func (w compressedWriter) Finish() (map[string]string, error) {
	attributes, err := w.Writer.Finish()
	attributes["mime.type"] = w.mimeType
	return attributes, errors.Join(err, w.packer.Close())
}
