package command

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func FuzzAResultStaysOneArgument(f *testing.F) {
	f.Add("a;\"b\n")
	f.Fuzz(func(t *testing.T, result string) {
		if utf8.ValidString(result) && !strings.Contains(result, fence) {
			require.Equal(t, []string{"a", "-" + result, "b;c"}, split("a;-"+fence+result+fence+`;"b;c"`, ';'))
		}
	})
}

func FuzzLinesAreTheSameHoweverTheyArrive(f *testing.F) {
	f.Add("a\r\nb\r\r\n\nc")
	lineEnd := regexp.MustCompile("\r\n?")
	f.Fuzz(func(t *testing.T, text string) {
		want := lineEnd.ReplaceAllString(text, "\n")
		if want != "" && !strings.HasSuffix(want, "\n") {
			want += "\n"
		}
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			var got string
			readLines(r, func(whole []byte) { got += string(whole) })
			require.Equal(t, want, got)
		}
	})
}
