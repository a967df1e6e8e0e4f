package flowcases

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// canPair tries every way to give each content a want of its own.
func canPair(contents, wanted []string) bool {
	if len(contents) == 0 {
		return len(wanted) == 0
	}
	for i, part := range wanted {
		if strings.Contains(contents[0], part) && canPair(contents[1:], slices.Delete(slices.Clone(wanted), i, i+1)) {
			return true
		}
	}
	return false
}

func TestATallyPassesExactlyWhenAPairingExists(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e, at := expectation{at: &node{}}, &node{}
		var wanted []string
		for _, part := range rapid.SliceOfN(rapid.SampledFrom([]string{"", "a", "b", "c"}), 1, 4).Draw(t, "wants") {
			contains := satisfies(part, func(got []byte) bool { return strings.Contains(string(got), part) })
			w := want{at: at, count: rapid.IntRange(1, 2).Draw(t, "count"), content: &check{rules: []rule{contains}}}
			e.wants, wanted = append(e.wants, w), append(wanted, slices.Repeat([]string{part}, w.count)...)
		}
		contents := rapid.SliceOfN(rapid.SampledFrom([]string{"ab", "bc", "ac", "a", "abc"}), len(wanted), len(wanted)).Draw(t, "contents")
		tally := newTally(e, place{})
		for _, content := range contents {
			tally.add(&arrival{content: []byte(content)})
		}
		require.Equal(t, canPair(contents, wanted), len(tally.failures("")) == 0)
	})
}

func TestTextDiffShowsWhatIsHardToSee(t *testing.T) {
	require.Equal(t, []string{"  a", "- b", `+ "b\r\n"`, "  c"}, textDiff("a\nb\nc\n", "a\nb\r\nc\n"))
	require.Equal(t, []string{"  a", "- b", "+ b (no line break at the end)"}, textDiff("a\nb\n", "a\nb"))
	same := strings.Repeat("x\n", 10)
	require.Equal(t, []string{"  … 8 lines", "  x", "  x", "- a", "+ b"}, textDiff(same+"a\n", same+"b\n"))
	long := strings.Repeat("x", 1000)
	require.Equal(t, []string{`- …"` + long[:lead] + `a"`, `+ …"` + long[:lead] + `b"`}, textDiff(long+"a", long+"b"))
}
