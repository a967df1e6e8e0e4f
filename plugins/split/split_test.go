package main

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/sandbox"
	"github.com/runnelhq/runnel/host/sandbox/sandboxtest"
	"github.com/runnelhq/runnel/sdk"
)

const guestMemory = 16 << 20

func plugin(t testing.TB) sdk.ProcessorType {
	module, err := sandboxtest.Build(".")
	require.NoError(t, err)
	loaded, err := sandbox.Load(t.Context(), module, sandbox.Options{Limits: sandbox.Limits{Memory: guestMemory}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, loaded.Close()) })
	return loaded.Processors()[0]
}

func runner(t testing.TB, split sdk.ProcessorType, lines, header int) *flowtest.Test {
	properties := map[string]string{linesProperty: strconv.Itoa(lines), headerProperty: strconv.Itoa(header)}
	return flowtest.New(t, flowtest.Setup{Type: split, Properties: properties})
}

func partsOf(t *testing.T, results []flowtest.Result) (contents []string) {
	for _, result := range results {
		if require.NotEqual(t, sdk.Failure, result.Relationship, result.Attributes); result.Relationship == parts {
			contents = append(contents, result.Content)
			require.Subset(t, result.Attributes, map[string]string{
				"fragment.index": strconv.Itoa(len(contents)), "fragment.count": strconv.Itoa(len(results) - 1), "segment.original.filename": "whole",
			})
		}
	}
	return contents
}

func TestSplitLines(t *testing.T) {
	split := plugin(t)
	plain, headed := runner(t, split, 2, 0), runner(t, split, 2, 1)
	long := strings.Repeat("x", 2*guestMemory)
	for _, c := range []struct {
		test *flowtest.Test
		text string
		want []string
	}{
		{plain, "a\nb\nc\n", []string{"a\nb\n", "c\n"}},
		{plain, "a\r\n\r\nc", []string{"a\r\n\r\n", "c"}},
		{plain, "", nil},
		{headed, "\ufeffh\r\n1\r\n2\r\n3", []string{"\ufeffh\r\n1\r\n2\r\n", "\ufeffh\r\n3"}},
		{headed, "h\n", nil},
		{headed, "h\n" + long + "\n2\n3\n", []string{"h\n" + long + "\n2\n", "h\n3\n"}},
	} {
		require.True(t, slices.Equal(c.want, partsOf(t, c.test.Enqueue(c.text, sdk.Filename, "whole").Process())), "%.40q", c.text)
	}
	require.Len(t, partsOf(t, plain.Enqueue(strings.Repeat("line\n", 6000), sdk.Filename, "whole").Process()), 3000)

	for text, want := range map[string]string{"a\x00\n\x00": "UTF-16", "a\rb\r": "CR alone", long[:2<<20] + "\n1\n": "header is over the limit"} {
		results := headed.Enqueue(text).Process()
		require.Len(t, results, 1)
		require.Contains(t, results[0].Attributes[sdk.ErrorAttribute], want)
	}
}

func TestLinesWhereverTheBufferEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, n := rapid.StringMatching("[a\tŊ\v\n]{0,80}").Draw(t, "text"), rapid.IntRange(1, 4).Draw(t, "n")
		want, buffer := slices.Collect(strings.Lines(text)), make([]byte, rapid.IntRange(1, 40).Draw(t, "buffer"))
		count, err := countLines(strings.NewReader(text), buffer)
		require.NoError(t, err)
		require.Len(t, want, int(count))
		reader := &lines{source: strings.NewReader(text), buffer: buffer}
		for group := range slices.Chunk(want, n) {
			var got strings.Builder
			length, err := reader.copy(&got, int64(n))
			require.NoError(t, err)
			require.Equal(t, strings.Join(group, ""), got.String())
			require.EqualValues(t, got.Len(), length)
		}
	})
}

func BenchmarkSplitLines(b *testing.B) {
	split, text := plugin(b), strings.Repeat(strings.Repeat("x", 99)+"\n", 1_000_000)
	for name, c := range map[string][2]int{"10000 lines": {10_000, 0}, "with a header": {10_000, 1}, "1 line": {1, 0}} {
		b.Run(name, func(b *testing.B) {
			test := runner(b, split, c[0], c[1])
			for range b.N {
				test.Enqueue(text)
			}
			b.SetBytes(int64(len(text)))
			b.ResetTimer()
			require.NoError(b, test.Run(b.Context()))
			require.Empty(b, test.Status().LastError)
		})
	}
}
