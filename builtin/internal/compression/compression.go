// Package compression reads and writes the compressed formats that NiFi does, under its names.
// Nothing here starts a goroutine, so a reader or writer can be abandoned.
package compression

import (
	"bufio"
	"io"
	"math/bits"
	"slices"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/dsnet/compress/bzip2"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"
)

// maxWindow bounds the history that compressed data may ask its reader to keep.
const maxWindow = 256 << 20

// Format is one way to compress. It is safe for concurrent use.
type Format struct {
	Name, Extension string
	// MediaType is what NiFi calls its output, and Accepts has the types by which it knows its input.
	MediaType string
	Accepts   []string

	newWriter func(w io.Writer, level int, size int64) (io.WriteCloser, error)
	// newReader may use again an earlier reader of its own, or is given nil.
	newReader func(r *bufio.Reader, earlier io.Reader) (io.Reader, error)
	// writers, by level, and readers are used again, as making one costs more than a small content.
	writers [10]sync.Pool
	readers sync.Pool
}

var formats = []*Format{
	{Name: "gzip", Extension: ".gz", MediaType: "application/gzip", Accepts: []string{"application/gzip", "application/x-gzip"},
		newWriter: func(w io.Writer, level int, _ int64) (io.WriteCloser, error) { return gzip.NewWriterLevel(w, level) },
		newReader: func(r *bufio.Reader, earlier io.Reader) (io.Reader, error) {
			reader := reuse[gzip.Reader](earlier)
			return reader, reader.Reset(r)
		}},
	{Name: "deflate", Extension: ".zlib", MediaType: "application/gzip", Accepts: []string{"application/deflate", "application/x-deflate"},
		newWriter: func(w io.Writer, level int, _ int64) (io.WriteCloser, error) { return zlib.NewWriterLevel(w, level) },
		newReader: func(r *bufio.Reader, earlier io.Reader) (io.Reader, error) {
			if earlier != nil {
				return earlier, earlier.(zlib.Resetter).Reset(r, nil)
			}
			return zlib.NewReader(r)
		}},
	{Name: "bzip2", Extension: ".bz2", MediaType: "application/x-bzip2", Accepts: []string{"application/bzip2", "application/x-bzip2"},
		newWriter: func(w io.Writer, _ int, _ int64) (io.WriteCloser, error) {
			return bzip2.NewWriter(w, &bzip2.WriterConfig{Level: bzip2.BestCompression})
		},
		newReader: func(r *bufio.Reader, earlier io.Reader) (io.Reader, error) {
			reader := reuse[bzip2.Reader](earlier)
			return reader, reader.Reset(r)
		}},
	{Name: "xz-lzma2", Extension: ".xz", MediaType: "application/x-xz", Accepts: []string{"application/x-xz"},
		newWriter: func(w io.Writer, level int, size int64) (io.WriteCloser, error) {
			return xz.WriterConfig{DictCap: dictionary(level, size)}.NewWriter(w)
		},
		newReader: func(r *bufio.Reader, _ io.Reader) (io.Reader, error) {
			return xz.ReaderConfig{DictCap: maxWindow}.NewReader(r)
		}},
	{Name: "lzma", Extension: ".lzma", MediaType: "application/x-lzma", Accepts: []string{"application/x-lzma"},
		newWriter: func(w io.Writer, _ int, size int64) (io.WriteCloser, error) {
			return lzma.WriterConfig{DictCap: dictionary(6, size), EOSMarker: true}.NewWriter(w)
		},
		newReader: func(r *bufio.Reader, _ io.Reader) (io.Reader, error) {
			return lzma.ReaderConfig{DictCap: maxWindow}.NewReader(r)
		}},
	{Name: "snappy", Extension: ".snappy", MediaType: "application/x-snappy", Accepts: []string{"application/x-snappy"},
		newWriter: func(w io.Writer, _ int, _ int64) (io.WriteCloser, error) { return &blockWriter{out: w}, nil },
		newReader: func(r *bufio.Reader, earlier io.Reader) (io.Reader, error) {
			return reuse[blockReader](earlier).start(r, false), nil
		}},
	{Name: "snappy-hadoop", Extension: ".snappy", MediaType: "application/x-snappy-hadoop", Accepts: []string{"application/x-snappy-hadoop"},
		newWriter: func(w io.Writer, _ int, _ int64) (io.WriteCloser, error) {
			return &blockWriter{out: w, hadoop: true}, nil
		},
		newReader: func(r *bufio.Reader, earlier io.Reader) (io.Reader, error) {
			return reuse[blockReader](earlier).start(r, true), nil
		}},
	{Name: "snappy framed", Extension: ".sz", MediaType: "application/x-snappy-framed", Accepts: []string{"application/x-snappy-framed"},
		newWriter: func(w io.Writer, _ int, _ int64) (io.WriteCloser, error) { return newFramedWriter(w), nil },
		newReader: func(r *bufio.Reader, earlier io.Reader) (io.Reader, error) {
			if earlier == nil {
				return s2.NewReader(r, s2.ReaderAllocBlock(64<<10)), nil
			}
			earlier.(*s2.Reader).Reset(r)
			return earlier, nil
		}},
	{Name: "lz4-framed", Extension: ".lz4", MediaType: "application/x-lz4-framed", Accepts: []string{"application/x-lz4-framed"},
		newWriter: func(w io.Writer, _ int, _ int64) (io.WriteCloser, error) {
			writer := lz4.NewWriter(w)
			return writer, writer.Apply(lz4.BlockSizeOption(lz4.Block256Kb))
		},
		newReader: func(r *bufio.Reader, _ io.Reader) (io.Reader, error) { return lz4.NewReader(r), nil }},
	{Name: "zstd", Extension: ".zst", MediaType: "application/zstd", Accepts: []string{"application/zstd"},
		newWriter: func(w io.Writer, level int, _ int64) (io.WriteCloser, error) {
			return zstd.NewWriter(w, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true), zstd.WithEncoderLevel(zstd.EncoderLevelFromZstd(2*level)))
		},
		newReader: func(r *bufio.Reader, earlier io.Reader) (io.Reader, error) {
			if earlier != nil {
				return earlier, earlier.(*zstd.Decoder).Reset(r)
			}
			return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		}},
	{Name: "brotli", Extension: ".br", MediaType: "application/x-brotli", Accepts: []string{"application/x-brotli"},
		newWriter: func(w io.Writer, level int, _ int64) (io.WriteCloser, error) {
			return brotli.NewWriterLevel(w, level), nil
		},
		newReader: func(r *bufio.Reader, _ io.Reader) (io.Reader, error) { return brotli.NewReader(r), nil }},
}

func reuse[T any](earlier io.Reader) *T {
	if reader, ok := any(earlier).(*T); ok {
		return reader
	}
	return new(T)
}

// dictionary is about that of xz's presets, but no larger than the content can use. Some readers want a power of two.
func dictionary(level int, size int64) int {
	return max(1<<min(19+level, 26, bits.Len64(uint64(size))), lzma.MinDictCap)
}

// Names lists the formats.
func Names() (names []string) {
	for _, f := range formats {
		names = append(names, f.Name)
	}
	return names
}

// Named gives nil for an unknown name.
func Named(name string) *Format { return find(func(f *Format) bool { return f.Name == name }) }

// Accepting gives the format of a media type, or nil.
func Accepting(mediaType string) *Format {
	return find(func(f *Format) bool { return slices.Contains(f.Accepts, mediaType) })
}

func find(matches func(*Format) bool) *Format {
	if i := slices.IndexFunc(formats, matches); i >= 0 {
		return formats[i]
	}
	return nil
}
