package builtin_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEverySplitDefragments(t *testing.T) {
	var lines []string
	for i := range 3000 {
		lines = append(lines, fmt.Sprintf(`{"n":%d,"é":[]}`, i))
	}
	const byCommas = `Delimiter Strategy: Text, Header: "[", Demarcator: ",", Footer: "]"`
	for _, c := range []struct{ splitter, parts, terminate, properties, merging string }{
		{"SplitText", "splits", "original, failure", `Line Split Count: 1, Remove Trailing Newlines: false`, ""},
		{"SplitContent", "splits", "original", `Byte Sequence: 2c, Keep Byte Sequence: true`, ""},
		{"SegmentContent", "segments", "original", `Segment Size: 7 B`, ""},
		{"SplitJson", "split", "original, failure", `JsonPath Expression: $`, byCommas},
	} {
		t.Run(c.splitter, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, fmt.Sprintf(`
processors:
  - {type: In}
  - {name: Split, type: %s, terminate: [%s], properties: {%s}}
  - {type: MergeContent, terminate: [original, failure], properties: {Merge Strategy: Defragment, %s}}
  - {type: Out}
connections: [{from: In, to: Split}, {from: Split, to: MergeContent, on: %s}, {from: MergeContent, to: Out, on: merged}]`,
				c.splitter, c.terminate, c.properties, c.merging, c.parts))
			separator := map[bool]string{true: ",", false: ",\r\n"}[c.splitter == "SplitJson"]
			contents := []string{"[" + strings.Join(lines, separator) + "]", "[1]"}
			r.feed("In", nil, contents...)
			r.await(2)
			require.ElementsMatch(t, contents, r.contents("Out"))
		})
	}
}
