package javaregex

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var fastPatterns = []string{
	`id-[0-9]+`, `(?s)(^.*$)`, `(?m)^(.*)$`, `\s+`, `"status":"(.*?)"`, `(\d{4})-(\d{2})-(\d{2})`, `[\w.]+@\w+\.\w+`,
	`(?i)error|warn`, `\b\d{1,3}(?:\.\d{1,3}){3}\b`, `(?m)^([^ ]*) ([^ ]*) (.*)$`, `[^\x20-\x7E]`, `\r?\n`,
}

// logText has lines of about 100 bytes, each with one id.
func logText(size int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields(`order shipped WARN from warehouse "status":"open" 10.2.33.4 ann@example.org in time with items paid`)
	var text []byte
	for len(text) < size {
		start := len(text)
		text = fmt.Appendf(text, "2024-05-%02d id-%d", 1+random.IntN(28), random.IntN(1e6))
		for len(text)-start < 95 {
			text = append(append(text, ' '), words[random.IntN(len(words))]...)
		}
		text = append(text, '\n')
	}
	return text[:size]
}

func BenchmarkReplaceAll(b *testing.B) {
	for _, pattern := range append([]string{`(?<=id-)\d+`}, fastPatterns...) {
		re := compiled(b, pattern)
		replacement, err := re.ParseReplacement("id-XXXX")
		require.NoError(b, err)
		for _, size := range []int{100, 1 << 10, 10 << 20} {
			b.Run(fmt.Sprintf("%s/%d", pattern, size), func(b *testing.B) {
				text, out := logText(size), make([]byte, 0, 3*size)
				b.SetBytes(int64(size))
				for b.Loop() {
					out, _, err = re.AppendReplaceAll(out[:0], text, replacement)
				}
				require.NoError(b, err)
			})
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	for b.Loop() {
		compiled(b, `(\d{4})-(\d{2})-(\d{2}) .*\.csv`)
	}
}
