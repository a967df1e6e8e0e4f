package text

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

type oneAttribute struct {
	sdk.Metadata
	value string
}

func (a oneAttribute) Lookup(name string) (string, bool) { return a.value, name == "a" }

func FuzzSubstitution(f *testing.F) {
	f.Add("${a} $${a} ${b:-${a}}", "${b:-c}")
	f.Fuzz(func(t *testing.T, text, value string) {
		s := substitution{attributes: oneAttribute{value: value}, limit: 1 << 20}
		if err := s.expand(text, nil); err == nil {
			literal, _, _ := strings.Cut(text, "${")
			require.True(t, strings.HasPrefix(string(s.out), literal))
		}
	})
}

func FuzzReplacement(f *testing.F) {
	re, err := javaregex.Compile("(a)")
	require.NoError(f, err)
	f.Add(`é$8 $9 \$1 $12 $`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parseReplacement(re, text); !strings.ContainsAny(text, `$\`) {
			require.NoError(t, err)
		}
	})
}
