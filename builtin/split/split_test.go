package split_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/builtin/split"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

// partsOf splits each content, and checks that the labels are those that defragmenting needs.
func partsOf(t *testing.T, kind sdk.ProcessorType, properties settings, contents ...string) [][]string {
	t.Helper()
	test := flowtest.New(t, flowtest.Setup{Type: kind, Properties: properties})
	for i, content := range contents {
		test.Enqueue(content, "filename", strconv.Itoa(i))
	}
	parts, identifiers := make([][]string, len(contents)), settings{}
	results := test.Process()
	for _, r := range results {
		if r.Relationship == "original" {
			identifiers[r.Attributes["filename"]] = r.Attributes["fragment.identifier"]
			continue
		}
		i, err := strconv.Atoi(r.Attributes["segment.original.filename"])
		require.NoError(t, err, r.Attributes)
		parts[i] = append(parts[i], r.Content)
		require.Equal(t, strconv.Itoa(len(parts[i])), r.Attributes["fragment.index"])
	}
	require.Len(t, identifiers, len(contents))
	for _, r := range results {
		i, _ := strconv.Atoi(r.Attributes["filename"])
		require.Equal(t, strconv.Itoa(len(parts[i])), r.Attributes["fragment.count"])
		require.Equal(t, identifiers[r.Attributes["filename"]], r.Attributes["fragment.identifier"])
	}
	return parts
}

func samples() (all []string) {
	for seed := range 150 {
		all = append(all, strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "bc", "é", "\n", "\r", "\r\n"}), 0, 30).Example(seed), ""))
	}
	return all
}

func TestPartsJoinToTheContent(t *testing.T) {
	for i, c := range []struct {
		kind       sdk.ProcessorType
		properties settings
	}{
		{split.Text(), settings{"Line Split Count": "2", "Remove Trailing Newlines": "false"}},
		{split.Text(), settings{"Line Split Count": "0", "Maximum Fragment Size": "5 B", "Remove Trailing Newlines": "false"}},
		{split.Text(), settings{"Line Split Count": "1", "Header Line Marker Characters": "#", "Remove Trailing Newlines": "false"}},
		{split.Content(), settings{"Byte Sequence": "0d0A", "Keep Byte Sequence": "true"}},
		{split.Content(), settings{"Byte Sequence": "61", "Keep Byte Sequence": "true", "Byte Sequence Location": "Leading"}},
		{split.SegmentContent(), settings{"Segment Size": "7 B"}},
	} {
		contents := samples()
		for j, parts := range partsOf(t, c.kind, c.properties, contents...) {
			require.Equal(t, contents[j], strings.Join(parts, ""), "case %d", i)
		}
	}
}

func TestTrimmingTakesOnlyLineEndings(t *testing.T) {
	withoutEndings := strings.NewReplacer("\r", "", "\n", "").Replace
	contents := samples()
	for i, parts := range partsOf(t, split.Text(), settings{"Line Split Count": "3", "Maximum Fragment Size": "6 B"}, contents...) {
		require.Equal(t, withoutEndings(contents[i]), withoutEndings(strings.Join(parts, "")))
	}
}

func TestLargeContent(t *testing.T) {
	var rows []string
	for i := range 40 {
		rows = append(rows, fmt.Sprint(i, strings.Repeat("x", i*i*i*5)))
	}
	content := strings.Join(rows, "\r\n")
	require.Equal(t, rows, partsOf(t, split.Content(), settings{"Byte Sequence": "0d0a"}, content)[0])
	for i, part := range partsOf(t, split.Text(), settings{"Line Split Count": "1", "Header Line Count": "1"}, "head\n"+content)[0] {
		require.True(t, part == "head\n"+rows[i], "part %d", i)
	}
}

func TestASequenceAcrossChunks(t *testing.T) {
	var contents []string
	for before := 128<<10 - 4; before <= 128<<10; before++ {
		contents = append(contents, strings.Repeat("x", before)+"<=>y")
	}
	for i, parts := range partsOf(t, split.Content(), settings{"Byte Sequence": "<=>", "Byte Sequence Format": "Text"}, contents...) {
		require.Equal(t, strings.Split(contents[i], "<=>"), parts)
	}
}
