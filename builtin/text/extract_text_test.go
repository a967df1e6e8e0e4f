package text_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/text"
	"github.com/runnelhq/runnel/host/flowtest"
)

func TestExtractText(t *testing.T) {
	const repeat, named = "Enable Repeating Capture Group", "Enable Named Groups"
	for name, c := range map[string]struct{ properties, want settings }{
		"the first match":  {settings{"x": `(\w)=(\d)`}, settings{"x": "a", "x.0": "a=1", "x.1": "a", "x.2": "1"}},
		"every match":      {settings{"x": `(\w)=(\d)`, repeat: "true", "Include Capture Group 0": "false"}, settings{"x": "a", "x.1": "a", "x.2": "1", "x.3": "b", "x.4": "2"}},
		"no group":         {settings{"x": `\d`, repeat: "true"}, settings{"x.0": "2"}},
		"named groups":     {settings{"x": `(?<key>\w)=`, named: "true", repeat: "true"}, settings{"x": "a=", "x.key": "a", "x.key.1": "b"}},
		"flags":            {settings{"x": `^B`, "Enable Multiline Mode": "true", "Enable Case-insensitive Matching": "true"}, settings{"x.0": "b"}},
		"long values":      {settings{"x": `é.*`, "Maximum Capture Group Length": "4"}, settings{"x.0": "é😀"}},
		"an empty match":   {settings{"x": `(z*)`}, settings{}},
		"beyond the limit": {settings{"x": `b`, "Maximum Buffer Size": "4 B"}, settings{}},
	} {
		t.Run(name, func(t *testing.T) {
			result := flowtest.New(t, flowtest.Setup{Type: text.ExtractText(), Properties: c.properties}).Enqueue("a=1\nb=2 é😀😀").Process()[0]
			maps.DeleteFunc(result.Attributes, func(name, _ string) bool { return !strings.HasPrefix(name, "x") })
			require.Equal(t, c.want, result.Attributes)
			require.Equal(t, map[bool]string{true: "matched", false: "unmatched"}[len(c.want) > 0], result.Relationship)
		})
	}
}

func TestExtractTextChecksGroups(t *testing.T) {
	for reason, properties := range map[string]settings{
		"needs a capturing group": {"x": "a", "Include Capture Group 0": "false"},
		"a group without a name":  {"x": "(?<a>a)(b)", "extract-text-enable-named-groups": "true"},
	} {
		_, err := flowtest.Open(flowtest.Setup{Type: text.ExtractText(), Properties: properties})
		require.ErrorContains(t, err, reason)
	}
}
