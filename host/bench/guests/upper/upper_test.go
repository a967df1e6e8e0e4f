package upper

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlySmallASCIILettersChange(t *testing.T) {
	var from, want []byte
	for c := range 256 {
		if from = append(from, byte(c)); 'a' <= c && c <= 'z' {
			c -= 'a' - 'A'
		}
		want = append(want, byte(c))
	}
	for end := range len(from) + 1 {
		got := make([]byte, end)
		convert(got, from[:end])
		require.Equal(t, want[:end], got)
	}
}
