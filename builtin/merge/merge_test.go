package merge_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/twmb/avro"
	"github.com/twmb/avro/ocf"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/builtin/internal/packaging"
	"github.com/runnelhq/runnel/builtin/merge"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

func open(t flowtest.TB, properties settings) *flowtest.Test {
	return flowtest.New(t, flowtest.Setup{Type: merge.Content(), Properties: properties, Log: slog.New(slog.DiscardHandler)})
}

func to(relationship string, results []flowtest.Result) []flowtest.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r flowtest.Result) bool { return r.Relationship != relationship })
}

func withEntries(test *flowtest.Test) []flowtest.Result {
	test.Enqueue("é", "filename", "ü.txt", "path", "/a/./b/", "tar.permissions", "640", "file.lastModifiedTime", "2020-01-02T03:04:05+0100")
	test.Enqueue("", "filename", strings.Repeat("n", 200))
	test.Enqueue("escapes", "filename", "x", "path", "../")
	return test.Enqueue(strings.Repeat("large ", 500_000), "filename", "large").Process()
}

func TestTar(t *testing.T) {
	results := withEntries(open(t, settings{"Merge Format": "TAR", "Keep Path": "true"}))
	archive, sizes := tar.NewReader(strings.NewReader(to("merged", results)[0].Content)), map[string]int{}
	for header, err := archive.Next(); !errors.Is(err, io.EOF); header, err = archive.Next() {
		require.NoError(t, err)
		content, err := io.ReadAll(archive)
		require.NoError(t, err)
		if sizes[header.Name] = len(content); len(sizes) == 1 {
			require.EqualValues(t, 0o640, header.Mode)
			require.Equal(t, "2020-01-02T02:04:05Z", header.ModTime.UTC().Format(time.RFC3339))
		}
	}
	require.Equal(t, map[string]int{"a/b/ü.txt": 2, strings.Repeat("n", 200): 0, "large": 3_000_000}, sizes)
	require.Contains(t, to(sdk.Failure, results)[0].Attributes[sdk.ErrorAttribute], "would lead out")
	require.Regexp(t, `^\d+\.tar$`, to("merged", results)[0].Attributes["filename"])
}

func TestZip(t *testing.T) {
	results := withEntries(open(t, settings{"Merge Format": "ZIP"}).Enqueue("first", "filename", "large"))
	content := to("merged", results)[0].Content
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	require.NoError(t, err)
	entries := settings{}
	for _, file := range archive.File {
		entry, err := file.Open()
		require.NoError(t, err)
		data, err := io.ReadAll(entry)
		require.NoError(t, err)
		entries[file.Name] = string(data)
	}
	require.Equal(t, settings{"large": "first", "ü.txt": "é", strings.Repeat("n", 200): "", "x": "escapes"}, entries)
	require.Len(t, to(sdk.Failure, results)[0].Content, 3_000_000)
	require.Len(t, to("original", results), 5)
}

func TestPackages(t *testing.T) {
	for format, version := range map[string]packaging.Version{"FlowFile Tar, v1": packaging.V1, "FlowFile Stream, v2": packaging.V2, "FlowFile Stream, v3": packaging.V3} {
		var got []string
		for _, result := range to("merged", open(t, settings{"Merge Format": format}).Enqueue("a", "k", "<é>").Enqueue("", "k", "b").Process()) {
			require.Equal(t, "application/flowfile-v"+format[len(format)-1:], result.Attributes["mime.type"])
			require.NoError(t, packaging.Read(strings.NewReader(result.Content), version, func(attributes map[string]string, content io.Reader) error {
				data, err := io.ReadAll(content)
				got = append(got, attributes["k"], string(data))
				return err
			}))
		}
		require.Equal(t, []string{"<é>", "a", "b", ""}, got, format)
	}
}

func avroFile(t testing.TB, schema string, metadata map[string][]byte, values ...any) string {
	var out bytes.Buffer
	w, err := ocf.NewWriter(&out, avro.MustParse(schema), ocf.WithCodec(ocf.DeflateCodec(1)), ocf.WithMetadata(metadata))
	require.NoError(t, err)
	for _, value := range values {
		require.NoError(t, w.Encode(value))
		require.NoError(t, w.Flush())
	}
	require.NoError(t, w.Close())
	return out.String()
}

func TestAvro(t *testing.T) {
	for strategy, want := range map[string]string{
		"Do Not Merge Uncommon Metadata": "abc", "Keep Only Common Metadata": "abce", "Use First Metadata": "abcde", "Ignore Metadata": "abcde",
	} {
		test := open(t, settings{"Merge Format": "Avro", "Metadata Strategy": strategy})
		test.Enqueue(avroFile(t, `"string"`, map[string][]byte{"k": {1}}, "a", "b")).Enqueue(avroFile(t, `"string"`, nil, "c")).Enqueue(avroFile(t, `"long"`, nil, 1))
		results := test.Enqueue(avroFile(t, `"string"`, map[string][]byte{"k": {2}}, "d")).Enqueue(avroFile(t, `"string"`, map[string][]byte{"other": {1}}, "e")).Process()
		r, err := ocf.NewReader(strings.NewReader(to("merged", results)[0].Content))
		require.NoError(t, err)
		var got, value string
		for err = r.Decode(&value); err == nil; err = r.Decode(&value) {
			got += value
		}
		require.ErrorIs(t, err, io.EOF)
		require.Equal(t, want, got, strategy)
		require.Equal(t, strategy != "Ignore Metadata", r.Metadata()["k"] != nil)
		require.Len(t, to(sdk.Failure, results), 6-len(want))
	}
}

func FuzzAvroIsMergedOrRefused(f *testing.F) {
	whole := avroFile(f, `"string"`, nil, "a", "b")
	for _, seed := range []string{whole, whole[:len(whole)-1], whole[:30], "Obj\x01\x01\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		test := open(t, settings{"Merge Format": "Avro", "Maximum Number of Entries": "1"})
		results := test.Enqueue(content).Process()
		require.Zero(t, test.Status().Errors)
		require.Equal(t, 1, len(to("merged", results))+len(to(sdk.Failure, results)))
		if content != whole && strings.HasPrefix(whole, content) && len(content) > len(whole)-16 {
			require.Empty(t, to("merged", results))
		}
	})
}

func TestBinsOutlastARestartAndEndWithAge(t *testing.T) {
	t.Parallel()
	test := open(t, settings{"Minimum Number of Entries": "3"})
	require.Empty(t, test.Enqueue("a").Enqueue("b").Process())
	require.NoError(t, test.Restart())
	require.Equal(t, "abc", to("merged", test.Enqueue("c").Process())[0].Content)

	aged := to("merged", open(t, settings{"Minimum Number of Entries": "3", "Max Bin Age": "1 sec"}).Enqueue("a").Process())
	require.Equal(t, "TIMEOUT", aged[0].Attributes["merge.reason"])
	failed := open(t, settings{"Merge Strategy": "Defragment", "Max Bin Age": "1 sec"}).Enqueue("a", "fragment.index", "1", "fragment.count", "2").Process()
	require.Equal(t, "1 parts of 2 came within the Max Bin Age", failed[0].Attributes[sdk.ErrorAttribute])
}

func TestInterleavedSplitsAllDefragment(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		var parts [][]string
		want := rapid.SliceOfN(rapid.StringMatching(`[a-z]{1,5}`), 1, 8).Draw(rt, "wholes")
		for id, whole := range want {
			for i, letter := range whole {
				parts = append(parts, []string{string(letter), "fragment.identifier", strconv.Itoa(id), "fragment.index", strconv.Itoa(i), "fragment.count", strconv.Itoa(len(whole))})
			}
		}
		test := open(t, settings{"Merge Strategy": "Defragment", "Maximum Number of Bins": "8"})
		defer test.Close()
		for _, part := range rapid.Permutation(parts).Draw(rt, "order") {
			test.Enqueue(part[0], part[1:]...)
		}
		var got []string
		for _, result := range to("merged", test.Process()) {
			got = append(got, result.Content)
		}
		require.ElementsMatch(rt, want, got)
	})
}

func TestAWholeOfTooManyPartsFailsAtOnce(t *testing.T) {
	failed := open(t, settings{"Merge Strategy": "Defragment"}).Enqueue("a", "fragment.index", "1", "fragment.count", "2000001").Process()
	require.Equal(t, "its whole has 2000001 parts, over the limit of 2000000", failed[0].Attributes[sdk.ErrorAttribute])
}
