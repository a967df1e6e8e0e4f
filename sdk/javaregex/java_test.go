package javaregex

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// javaCase is a line of testdata/java.jsonl: JDK 25's answers for a generated pattern.
// Patterns for which Java keeps a capture from an abandoned attempt are left out.
type javaCase struct {
	Pattern string `json:"p"`
	Flags   Flags  `json:"f"`
	// Results alternates texts and their descriptions. It is absent if Java rejects the pattern.
	Results []string `json:"r"`
}

func javaCases(t testing.TB, file string) (cases []javaCase) {
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		var c javaCase
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		cases = append(cases, c)
	}
	require.NotEmpty(t, cases)
	return cases
}

// describe gives "=" if the whole text matches, then the offsets of every group of every match.
func describe(re *Regexp, text string) (string, error) {
	var out strings.Builder
	whole, err := re.Matches(text)
	if err != nil {
		return "", err
	}
	if whole {
		out.WriteString("=")
	}
	err = re.EachString(text, func(m Match) bool {
		groups := make([]string, len(m)/2)
		for g := range groups {
			if m[2*g] >= 0 {
				groups[g] = fmt.Sprintf("%d-%d", m[2*g], m[2*g+1])
			}
		}
		out.WriteString(strings.Join(groups, ",") + ";")
		return true
	})
	return out.String(), err
}

// withoutMatcher is the same pattern on the library engines alone.
func withoutMatcher(re *Regexp) *Regexp {
	return &Regexp{pattern: re.pattern, tree: re.tree, names: re.names, timeLimit: re.timeLimit}
}

func TestAgreesWithJava(t *testing.T) {
	for _, c := range javaCases(t, "testdata/java.jsonl") {
		re, err := CompileFlags(c.Pattern, c.Flags)
		if c.Results == nil {
			require.ErrorAs(t, err, new(*SyntaxError), c.Pattern)
			continue
		}
		require.NoError(t, err)
		for _, engine := range []*Regexp{re, withoutMatcher(re)} {
			for i := 0; i < len(c.Results); i += 2 {
				got, err := describe(engine, c.Results[i])
				require.NoError(t, err)
				require.Equal(t, c.Results[i+1], got, "%q on %q, matcher %t", c.Pattern, c.Results[i], engine.program != nil)
			}
		}
	}
}
