package variables

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const sample = `# not continued \
city : Łódź
face=\ud83d\uDE00\u00e9
path=C:\\ud83d\\
list=a,\
    #b,\
    c
lo\
  ng ${x}
last=z\`

func TestLinesAndEscapesAreReadAsInJava(t *testing.T) {
	want := map[string]string{"city": "Łódź", "face": "😀é", "path": `C:\ud83d\`, "list": "a,#b,c", "long": "${x}", "last": "z"}
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		for _, mark := range []string{"", "\ufeff"} {
			got, err := parse([]byte(mark + strings.ReplaceAll(sample, "\n", ending)))
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
	}
}

func TestErrorsNameTheFileAndTheLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "custom.properties")
	for text, want := range map[string]string{
		"a=1\nb=caf\xe9":          "line 2, column 6: the text is not UTF-8",
		"a=1\\\n2\nb=C:\\users\n": "Line 3: invalid unicode literal",
	} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := ReadFile(path)
		require.ErrorContains(t, err, path+": ")
		require.ErrorContains(t, err, want)
	}
}

func FuzzSimplify(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ReplaceAll(text, "\r", "")
		require.Equal(t, strings.Count(text, "\n")+1, strings.Count(simplify(text), "\n"))
	})
}
