package charset_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/sdk/charset"
)

func convert(t *rapid.T, from, to, text string, step int) string {
	conversion, err := charset.NewConversion(from, to)
	require.NoError(t, err)
	converter, out := conversion.Start(), []byte{}
	defer converter.Release()
	for start, end := 0, 0; end < len(text); {
		end = min(end+step, len(text))
		converted, used, err := converter.Convert([]byte(text[start:end]), end == len(text))
		require.NoError(t, err)
		out, start = append(out, converted...), start+used
	}
	return string(out)
}

func TestConversionDoesNotDependOnTheChunks(t *testing.T) {
	names := rapid.SampledFrom([]string{"UTF-8", "UTF-16", "GBK", "ISO-8859-2", "ISO-2022-JP", "IBM037"})
	pieces := rapid.SampledFrom([]string{"plain ASCII", "\n", "ł", "中", "😀", "\ufeff", "\xe4\xb8", "\xff"})
	rapid.Check(t, func(t *rapid.T) {
		from, to, text := names.Draw(t, "from"), names.Draw(t, "to"), strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		require.Equal(t, convert(t, from, to, text, 1<<20), convert(t, from, to, text, rapid.IntRange(1, 12).Draw(t, "step")))
	})
}

func TestConversionGoesThereAndBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"ISO-8859-2", "GBK", "UTF-16", "IBM037"}).Draw(t, "name")
		text := rapid.StringMatching(`[ -~éü]{0,50}`).Draw(t, "text")
		require.Equal(t, text, convert(t, name, "UTF-8", convert(t, "UTF-8", name, text, 100), 100))
	})
}
