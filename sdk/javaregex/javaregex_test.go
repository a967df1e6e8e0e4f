package javaregex

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func compiled(t require.TestingT, pattern string) *Regexp {
	re, err := Compile(pattern)
	require.NoError(t, err)
	return re
}

func TestReplace(t *testing.T) {
	for _, c := range []struct{ pattern, text, replacement, all, first string }{
		{`id-[0-9]+`, "id-1 id- id-22", "id-X", "id-X id- id-X", "id-X id- id-22"},
		{`a*`, "baa", "-", "-b--", "-baa"},
		{`(?s)(^.*$)`, "a\nb\n", "[$1]", "[a\nb\n]", "[a\nb\n]"},
		{`(?<n>a)|(b)`, "ab", `${n}$2\$\\$11`, `a$\a1b$\1`, `a$\a1b`},
		{`b`, "\xffb\xc3", "é", "\xffé\xc3", "\xffé\xc3"},
		{`(?<=.)(.)`, "\xff\xfeé", "<$1>", "\xff<\xfe><é>", "\xff<\xfe>é"},
		{`x`, "no match", "$9", "no match", "no match"},
	} {
		re := compiled(t, c.pattern)
		all, err := re.ReplaceAll(c.text, c.replacement)
		require.NoError(t, err)
		require.Equal(t, c.all, all)
		first, err := re.ReplaceFirst(c.text, c.replacement)
		require.NoError(t, err)
		require.Equal(t, c.first, first)
	}
	for replacement, want := range map[string]string{
		"$": "unescaped $", `a\`: `unescaped \`, "$2": "no group 2", "${x}": `no group named "x"`, "${": "group reference", "$x": "group reference",
	} {
		_, err := compiled(t, "(a)").ReplaceAll("a", replacement)
		require.ErrorContains(t, err, want)
	}
}

func TestSplit(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		limit         int
		want          []string
	}{
		{",", ",a,,b,,", 0, []string{"", "a", "", "b"}},
		{",", "a,b,,", -1, []string{"a", "b", "", ""}},
		{",", "a,b,c", 2, []string{"a", "b,c"}},
		{",", "a,b", 1, []string{"a,b"}},
		{",", "", 0, []string{""}},
		{",", ",", 0, []string{}},
		{"", "abc", 0, []string{"a", "b", "c"}},
		{"", "ab", -1, []string{"a", "b", ""}},
	} {
		got, err := compiled(t, c.pattern).Split(c.text, c.limit)
		require.NoError(t, err)
		require.Equal(t, c.want, got)
	}
}

func TestGroups(t *testing.T) {
	re, text := compiled(t, `(?<year>\d+)-(\d+?)(?<zone>Z)?`), []byte("2024-05")
	require.Equal(t, []string{"", "year", "", "zone"}, re.GroupNames())
	match, err := re.MatchWhole(text, nil)
	require.NoError(t, err)
	require.Equal(t, "05", string(match.Group(text, 2)))
	require.Nil(t, match.Group(text, re.GroupIndex("zone")))
}

func TestSyntaxErrorsNameCauseAndPlace(t *testing.T) {
	for pattern, want := range map[string]string{
		"ab)":                       "unmatched closing ')' at index 2",
		"é**":                       "dangling metacharacter '*' at index 2",
		`a\y`:                       `illegal escape \y at index 2`,
		"[a-":                       "illegal character range",
		`\N{DIGIT ONE}`:             "not supported",
		strings.Repeat("(", 1e5):    "nesting deeper",
		strings.Repeat("()", 1e5):   "more than 10000 groups",
		strings.Repeat("[", 1e5):    "nesting deeper",
		strings.Repeat(`\pL`, 5000): "too large",
	} {
		_, err := Compile(pattern)
		require.ErrorContains(t, err, want)
	}
}

func TestQuotingKeepsTextLiteral(t *testing.T) {
	text := rapid.StringOf(rapid.SampledFrom([]rune(`\EQ$1{.(é #`)))
	rapid.Check(t, func(t *rapid.T) {
		from, to := "x"+text.Draw(t, "from"), text.Draw(t, "to")
		got, err := compiled(t, "(?x)"+Quote(from)).ReplaceAll("<"+from+">", QuoteReplacement(to))
		require.NoError(t, err)
		require.Equal(t, "<"+to+">", got)
	})
}

func TestCommonPatternsStayOnTheMatcher(t *testing.T) {
	text := strings.ReplaceAll(string(logText(100_000)), "\n", "\r\n")
	for _, pattern := range append([]string{`^abc.*$`, `(?m)^x`, `.*\.csv$`}, fastPatterns...) {
		m := compiled(t, pattern).acquire(text)
		for found := true; found; {
			var err error
			found, err = m.next()
			require.NoError(t, err)
		}
		require.Nil(t, m.fallback, pattern)
	}
}

func TestRunawayPatternsFinishOnRegexp(t *testing.T) {
	as := strings.Repeat("a", 2000)
	for _, c := range []struct{ pattern, text, want string }{
		{`(a+)+b`, "ab " + as + " ab", "- " + as + " -"},
		{`(a*)*b`, as + " ab", as + " -"},
		{`(a|aa)+$`, as + "!\n", as + "!\n"},
		{`(?:a|b|ab)+`, strings.Repeat("a", maxFrames+1), "-"},
	} {
		got, err := compiled(t, c.pattern).ReplaceAll(c.text, "-")
		require.NoError(t, err)
		require.Equal(t, c.want, got)
	}
}

func TestBacktrackingHasATimeLimit(t *testing.T) {
	re := withoutMatcher(compiled(t, `^(a|aa)+\1(?!!)$`)) // A copy, not yet translated with the default limit.
	re.timeLimit = time.Millisecond
	_, err := re.Find(strings.Repeat("a", 200) + "!secret")
	require.ErrorIs(t, err, ErrTooCostly)
	require.NotContains(t, err.Error(), "secret")
}

func TestReplacingBytesDoesNotAllocate(t *testing.T) {
	re, text := compiled(t, `id-([0-9]+)`), logText(1024)
	replacement, err := re.ParseReplacement("<$1>")
	require.NoError(t, err)
	out, matches, err := re.AppendReplaceAll(nil, text, replacement)
	require.NoError(t, err)
	require.Equal(t, strings.Count(string(out), "<"), matches)
	// The race detector drops some pooled matchers, hence less than 2 rather than 0.
	require.Less(t, testing.AllocsPerRun(200, func() { out, _, _ = re.AppendReplaceAll(out[:0], text, replacement) }), 2.0)
}

func TestConcurrentUse(t *testing.T) {
	for _, pattern := range []string{`(\d)x`, `(\d)(?=x)x`} {
		re, results := compiled(t, pattern), make([]string, 8)
		var group sync.WaitGroup
		for i := range results {
			group.Go(func() { results[i], _ = re.ReplaceAll(strings.Repeat("7x", 100*i), "$1") })
		}
		group.Wait()
		for i, got := range results {
			require.Equal(t, strings.Repeat("7", 100*i), got)
		}
	}
}
