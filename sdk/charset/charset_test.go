package charset

import (
	"encoding/hex"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/transform"
)

// testdata/java.tsv holds JDK 25's answers: charset, action, input and output in hexadecimal.
// The action "table" decodes all 256 bytes.
func TestAgreesWithJava(t *testing.T) {
	data, err := os.ReadFile("testdata/java.tsv")
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		t.Run(fields[0]+"/"+fields[1], func(t *testing.T) {
			found, err := Lookup(fields[0])
			require.NoError(t, err)
			input, err := hex.DecodeString(fields[2])
			require.NoError(t, err)
			want, err := hex.DecodeString(fields[3])
			require.NoError(t, err)
			if fields[1] == "table" {
				for b, r := range []rune(string(want)) {
					got, err := found.NewDecoder().Bytes([]byte{byte(b)})
					require.NoError(t, err)
					require.Equal(t, string(r), string(got), "byte %#x", b)
				}
				return
			}
			var converter transform.Transformer = found.NewDecoder()
			if fields[1] == "encode" {
				converter = found.NewEncoder()
			}
			whole, _, err := transform.Bytes(converter, input)
			require.NoError(t, err)
			require.Equal(t, fields[3], hex.EncodeToString(whole))
			streamed, err := io.ReadAll(transform.NewReader(iotest.OneByteReader(strings.NewReader(string(input))), converter))
			require.NoError(t, err)
			require.Equal(t, fields[3], hex.EncodeToString(streamed))
		})
	}
}

func TestNames(t *testing.T) {
	_, names, _ := strings.Cut(aliases, "\n")
	for name := range strings.FieldsSeq(names) {
		found, err := Lookup(strings.ToUpper(name))
		require.NoError(t, err)
		require.Equal(t, canonicalName(name) == "UTF-8", IsUTF8(found), name)
	}
	for name, want := range map[string]string{"Cp1252": "€", "latin1": "\u0080", "ascii": "\ufffd"} {
		found, err := Lookup(name)
		require.NoError(t, err)
		got, err := found.NewDecoder().String("\x80")
		require.NoError(t, err)
		require.Equal(t, want, got, name)
	}
	for _, name := range []string{"", "UTF-9", " UTF-8"} {
		_, err := Lookup(name)
		require.ErrorContains(t, err, "is not supported")
	}
}
