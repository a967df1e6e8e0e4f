package javaregex

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func requireEnginesAgree(t require.TestingT, re *Regexp, text string) {
	want, err := describe(withoutMatcher(re), text)
	got, ownErr := describe(re, text)
	if errors.Is(err, ErrTooCostly) || errors.Is(ownErr, ErrTooCostly) {
		return
	}
	require.NoError(t, errors.Join(err, ownErr))
	require.Equal(t, want, got, "%q on %q", re.pattern, text)
}

func drawPattern(t *rapid.T, depth int) string {
	atoms := strings.Fields(`a b ab é . \n \r \w \W \s [^a] [aé] (?s:.) (?i:a) \x{FFFD} \R ^ $ (?m:^) (?m:$) \b \B \z \G`)
	quantifiers := []string{"", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{2,}", "{0,2}?", "*+"}
	var pattern strings.Builder
	for range rapid.IntRange(1, 4).Draw(t, "items") {
		switch shape := rapid.IntRange(0, 7).Draw(t, "shape"); {
		case depth > 0 && shape == 6:
			pattern.WriteString(rapid.SampledFrom([]string{"(?=", "(?!", "(?>"}).Draw(t, "opener") + drawPattern(t, depth-1) + ")")
			continue
		case shape == 7:
			pattern.WriteString(rapid.SampledFrom([]string{"(?<=a)", "(?<!é)", "(?<![^a])", "(?=.)", "(?!b)"}).Draw(t, "peek"))
			continue
		case depth > 0 && shape == 4:
			pattern.WriteString("(" + drawPattern(t, depth-1) + ")")
		case depth > 0 && shape == 5:
			pattern.WriteString("(?:" + drawPattern(t, depth-1) + "|" + drawPattern(t, depth-1) + ")")
		default:
			pattern.WriteString(rapid.SampledFrom(atoms).Draw(t, "atom"))
		}
		pattern.WriteString(rapid.SampledFrom(quantifiers).Draw(t, "quantifier"))
	}
	return pattern.String()
}

func TestMatcherAgreesWithLibraries(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "b", "A", " ", "é", "\u0301", "\n", "\r", "\u2028", "\xff", "\xc3", "abababab a"})
	rapid.Check(t, func(t *rapid.T) {
		re := compiled(t, drawPattern(t, 2))
		if re.tree.has((*node).loopsOnEmpty) {
			t.Skip("the engines end such loops differently; Java's answers cover them")
		}
		for range 10 {
			requireEnginesAgree(t, re, strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "text"), ""))
		}
	})
}

func FuzzEnginesAgree(f *testing.F) {
	for _, pattern := range append([]string{`(?x)[a&&[^b]] #c`, `\Qa\E{2}(?<n>\0141)\k<n>`, `(?iu)\p{IsL}\R+`}, fastPatterns...) {
		f.Add(pattern, "id-12 a@b.cd é\r\n\xff")
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		if len(pattern) > 100 || len(text) > 100 {
			return
		}
		re, err := Compile(pattern)
		if err != nil {
			require.ErrorAs(t, err, new(*SyntaxError))
			return
		}
		if re.timeLimit = 100 * time.Millisecond; re.program != nil && !re.tree.has((*node).loopsOnEmpty) {
			requireEnginesAgree(t, re, text)
		}
	})
}
