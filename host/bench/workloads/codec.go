package workloads

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/base64"
	"io"
	"slices"
	"strconv"

	"github.com/klauspost/compress/gzip"
)

// The writers here write to memory, which takes all.

func gzipped(size int) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(LogLines(size))
	_ = w.Close()
	return out.Bytes()
}

func archived(size int, add func(name string, size int) io.Writer) {
	const files = 8
	all := LogLines(size)
	for i, part := range slices.Collect(slices.Chunk(all, len(all)/files+1)) {
		_, _ = add("logs/"+strconv.Itoa(i), len(part)).Write(part)
	}
}

func tarred(size int) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	archived(size, func(name string, size int) io.Writer {
		_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(size)})
		return w
	})
	_ = w.Close()
	return out.Bytes()
}

func zipped(size int) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	archived(size, func(name string, _ int) io.Writer {
		entry, _ := w.Create(name)
		return entry
	})
	_ = w.Close()
	return out.Bytes()
}

func inBase64(size int) []byte { return base64.StdEncoding.AppendEncode(nil, LogLines(size)) }

func codecs() []Workload {
	all := []Workload{
		{Processor: "Base64EncodeContent"},
		{Processor: "CompressContent", Variant: "gunzip", Properties: settings{"Mode": "decompress", "Compression Format": "gzip"}, Input: gzipped},
		{Processor: "CryptographicHashContent"},
		{Processor: "EncodeContent", Variant: "decode", Properties: settings{"Mode": "Decode"}, Input: inBase64},
		{Processor: "EncryptContent", Properties: settings{"raw-key-hex": "000102030405060708090a0b0c0d0e0f"}},
		{Processor: "EncryptContent", Variant: "pgp", Properties: settings{"Encryption Algorithm": "PGP", "Password": "long enough"}},
		{Processor: "HashContent"},
		{Processor: "IdentifyMimeType"},
		{Processor: "UnpackContent", Variant: "tar", Properties: settings{"Packaging Format": "tar"}, Input: tarred},
		{Processor: "UnpackContent", Variant: "zip", Properties: settings{"Packaging Format": "zip"}, Input: zipped},
	}
	for _, format := range []string{"gzip", "bzip2", "xz-lzma2", "zstd", "snappy"} {
		all = append(all, Workload{Processor: "CompressContent", Variant: format, Properties: settings{"Compression Format": format}})
	}
	for i := range all {
		if all[i].Streams = true; all[i].Input == nil {
			all[i].Input = LogLines
		}
	}
	return append(all, Workload{Processor: "HashAttribute", Properties: settings{"Hash Value Attribute Key": "hash", "id": `id-(\d+)`}, Attributes: settings{"id": "id-4711"}})
}
