package scan_test

import (
	"context"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/builtin/internal/scan"
)

func TestLinesDoNotDependOnTheChunks(t *testing.T) {
	lines := regexp.MustCompile(`[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+`)
	rapid.Check(t, func(t *rapid.T) {
		text, size := rapid.StringOf(rapid.SampledFrom([]rune("aa\r\n"))).Draw(t, "text"), rapid.IntRange(1, 9).Draw(t, "size")
		held := scan.Lines{Window: scan.Of(context.Background(), strings.NewReader(text), size)}
		skipped := scan.Lines{Window: scan.Of(context.Background(), strings.NewReader(text), size)}
		for _, want := range append(lines.FindAllString(text, -1), "") {
			wantEnding := len(want) - len(strings.TrimRight(want, "\r\n"))
			line, ending := held.Next()
			require.Equal(t, []any{want, wantEnding}, []any{string(line), ending})
			require.Equal(t, strings.HasPrefix(want, "aaa"), skipped.StartsWith([]byte("aaa")))
			length, ending := skipped.Skip()
			require.Equal(t, []int{len(want), wantEnding}, []int{int(length), ending})
		}
	})
}

func TestAFailedReadIsReported(t *testing.T) {
	lines := scan.Lines{Window: scan.Of(t.Context(), io.MultiReader(strings.NewReader("ab"), iotest.ErrReader(io.ErrClosedPipe)), 1)}
	lines.Skip()
	require.ErrorIs(t, lines.Err(), io.ErrClosedPipe)
}
