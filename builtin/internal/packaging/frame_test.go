package packaging_test

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/internal/packaging"
)

func TestWhatIsFramedIsReadBack(t *testing.T) {
	attributes := map[string]string{"é<\"": "a&\n\tb", "empty": "", "long": strings.Repeat("x", 0xFFFF)}
	for _, version := range []packaging.Version{packaging.V1, packaging.V2, packaging.V3} {
		for _, size := range []int{0, 1, 512, 513} {
			content, visits := bytes.Repeat([]byte{0xFF}, size), 0
			before, after := packaging.Frame(version, maps.All(attributes), int64(size))
			require.NoError(t, packaging.Read(bytes.NewReader(slices.Concat(before, content, after)), version, func(got map[string]string, r io.Reader) error {
				read, err := io.ReadAll(r)
				require.Equal(t, attributes, got)
				require.Equal(t, content, read)
				visits++
				return err
			}))
			require.Equal(t, 1, visits)
		}
	}
}
