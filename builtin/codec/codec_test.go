package codec_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/base64"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/builtin/codec"
	"github.com/runnelhq/runnel/builtin/codec/internal/mediatype"
	"github.com/runnelhq/runnel/builtin/internal/compression"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

func run(t flowtest.TB, processor sdk.ProcessorType, properties settings, contents ...string) []flowtest.Result {
	test := flowtest.New(t, flowtest.Setup{Type: processor, Properties: properties})
	defer test.Close()
	for _, content := range contents {
		test.Enqueue(content)
	}
	return test.Process()
}

func contentsOf(results []flowtest.Result) (all []string) {
	for _, r := range results {
		all = append(all, r.Content+r.Attributes[sdk.ErrorAttribute])
	}
	return all
}

// samples has contents of several blocks, which compress and do not.
func samples() []string {
	noise := make([]byte, 300_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	return []string{"é", "", strings.Repeat("a line of text\n", 50_000), string(noise), "again"}
}

func TestEveryFormatComesBackAndNoticesACut(t *testing.T) {
	for _, format := range compression.Names() {
		t.Run(format, func(t *testing.T) {
			packed := contentsOf(run(t, codec.CompressContent(), settings{"Compression Format": format}, samples()...))
			require.Less(t, len(packed[2]), 100_000)
			unpack := settings{"Compression Format": format, "Mode": "decompress"}
			require.True(t, strings.Join(samples(), "|") == strings.Join(contentsOf(run(t, codec.CompressContent(), unpack, packed...)), "|"))
			for _, cut := range run(t, codec.CompressContent(), unpack, packed[2][:len(packed[2])/2+1], packed[3][:len(packed[3])-20], packed[4][:len(packed[4])-1]) {
				require.Equal(t, sdk.Failure, cut.Relationship, "%d bytes", cut.Size)
			}
			joined := run(t, codec.CompressContent(), unpack, packed[2]+packed[2])[0]
			require.True(t, joined.Relationship == sdk.Failure || joined.Content == samples()[2]+samples()[2], "a second stream is dropped")
		})
	}
}

func TestBombsFail(t *testing.T) {
	var zeros bytes.Buffer
	w, err := compression.Named("zstd").NewWriter(&zeros, 1, 0)
	require.NoError(t, err)
	_, err = w.Write(make([]byte, 64<<20))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	allowed := compression.AllowanceFor(t.Context(), int64(17*zeros.Len())).Limit(io.Discard)
	require.ErrorIs(t, compression.Named("zstd").Decompress(allowed, bytes.NewReader(bytes.Repeat(zeros.Bytes(), 17))), compression.ErrBomb)

	// One says what it grows to, and the other lies.
	for declared, reason := range map[uint64]string{2 << 30: "grows to over 1 GB", 10: `cannot unpack "zeros"`} {
		var archive bytes.Buffer
		z := zip.NewWriter(&archive)
		entry, err := z.CreateRaw(&zip.FileHeader{Name: "zeros", Method: zip.Store, UncompressedSize64: declared, CompressedSize64: 1000})
		require.NoError(t, err)
		_, err = entry.Write(make([]byte, 1000))
		require.NoError(t, err)
		require.NoError(t, z.Close())
		results := run(t, codec.UnpackContent(), settings{"Packaging Format": "zip"}, archive.String())
		require.Len(t, results, 1)
		require.Contains(t, results[0].Attributes[sdk.ErrorAttribute], reason)
	}
}

func tarOf(t testing.TB, names ...string) string {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	for _, name := range names {
		require.NoError(t, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(name))}))
		_, err := io.WriteString(w, name)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return archive.String()
}

func TestAnArchiveWithAnEscapingPathFailsWhole(t *testing.T) {
	for _, name := range []string{"../x", "a/../../x", "/etc/x", `..\x`, `C:\x`} {
		results := run(t, codec.UnpackContent(), settings{"Packaging Format": "tar"}, tarOf(t, "harmless", name))
		require.Len(t, results, 1, name)
		require.Contains(t, results[0].Attributes[sdk.ErrorAttribute], "leads out of the archive")
	}
}

func TestATarsFilesShareItsBytes(t *testing.T) {
	names := []string{"./a..b", strings.Repeat("é", 200), "c/d"}
	test := flowtest.New(t, flowtest.Setup{Type: codec.UnpackContent(), Properties: settings{"Packaging Format": "tar"}})
	require.Subset(t, contentsOf(test.Enqueue(tarOf(t, names...)).Process()), names)
	require.Zero(t, test.Status().Written)
	require.Equal(t, sdk.Failure, test.Enqueue(tarOf(t, "a", "long enough")[:1540]).Process()[0].Relationship)
}

func TestEncodingsComeBackFromAnyLines(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		encoding := rapid.SampledFrom([]string{"base64", "base32", "hex"}).Draw(rt, "encoding")
		content := samples()[3][:rapid.IntRange(0, 70_000).Draw(rt, "size")]
		lines := settings{"Encoding": encoding, "Line Output Mode": "MULTIPLE_LINES", "Encoded Line Length": rapid.StringMatching(`[1-9][0-9]?`).Draw(rt, "length")}
		text := run(t, codec.EncodeContent(), lines, content)[0].Content
		if encoding == "base64" {
			require.True(rt, base64.StdEncoding.EncodeToString([]byte(content)) == strings.ReplaceAll(text, "\n", ""))
		}
		require.True(rt, content+content == run(t, codec.EncodeContent(), settings{"Encoding": encoding, "Mode": "Decode"}, text+text)[0].Content)
	})
}

func FuzzSnappyBlocks(f *testing.F) {
	f.Add([]byte("\x82SNAPPY\x00\x00\x00\x00\x01\x00\x00\x00\x01\x00\x00\x00\x04\x02\x04ab"))
	f.Add([]byte("\x00\x00\x00\x02\x00\x00\x00\x04\x02\x04ab"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"snappy", "snappy-hadoop"} {
			var once, twice bytes.Buffer
			if compression.Named(name).Decompress(&once, bytes.NewReader(data)) == nil {
				require.NoError(t, compression.Named(name).Decompress(&twice, bytes.NewReader(data)))
				require.Equal(t, once.String(), twice.String(), "a reader that is used again keeps nothing")
			}
		}
	})
}

func FuzzOwnMediaTypes(f *testing.F) {
	f.Add(`<mime-info><mime-type type="a/b"><sub-class-of type="a/b"/><glob pattern="*.x"/><magic><match value="\x41\101" mask="0xF0" offset="1:3"/></magic></mime-type></mime-info>`, "-AA")
	f.Fuzz(func(t *testing.T, rules, content string) {
		var d mediatype.Detector
		if d.Learn([]byte(rules)) != nil {
			return
		}
		if found, err := d.Detect([]byte(content), "a.x"); err == nil {
			require.Contains(t, found.Name, "/")
		}
	})
}
