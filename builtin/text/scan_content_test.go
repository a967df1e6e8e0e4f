package text_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/builtin/text"
	"github.com/runnelhq/runnel/host/flowtest"
)

func TestScanContentFindsTheTermThatEndsFirst(t *testing.T) {
	for seed := range 8 {
		terms := rapid.SliceOfN(rapid.StringMatching(`[abc]{2,6}`), 1, 6).Example(seed)
		contents := rapid.SliceOfN(rapid.StringMatching(`-{0,200}[abc-]{0,20}`), 100, 100).Example(seed)
		test := flowtest.New(t, flowtest.Setup{Type: text.ScanContent(), Properties: dictionaryOf(t, "\ufeff"+strings.Join(terms, "\r\n"))})
		for _, content := range contents {
			test.Enqueue(content)
		}
		for _, r := range test.Process() {
			end := 0
			for end <= len(r.Content) && !slices.ContainsFunc(terms, func(term string) bool { return strings.HasSuffix(r.Content[:end], term) }) {
				end++
			}
			if end > len(r.Content) {
				require.Equal(t, "unmatched", r.Relationship)
				continue
			}
			require.Contains(t, terms, r.Attributes["matching.term"], r.Content)
			require.True(t, strings.HasSuffix(r.Content[:end], r.Attributes["matching.term"]), "%q in %s gave %s", terms, r.Content, r.Attributes["matching.term"])
		}
	}
}

func TestAnUnreadableDictionaryStopsTheStart(t *testing.T) {
	missing, cutShort := settings{"Dictionary File": filepath.Join(t.TempDir(), "none")}, dictionaryOf(t, "plain text")
	cutShort["Dictionary Encoding"] = "binary"
	for cause, properties := range map[string]settings{"no such file": missing, "set Dictionary Encoding to text": cutShort} {
		test := flowtest.New(t, flowtest.Setup{Type: text.ScanContent(), Properties: properties}).Enqueue("a")
		require.ErrorContains(t, test.Run(t.Context()), cause)
		require.EqualValues(t, 1, test.Queued())
	}
}
