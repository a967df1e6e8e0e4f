package text_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/builtin/text"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

const (
	strategy = "Replacement Strategy"
	search   = "Search Value"
	value    = "Replacement Value"
	mode     = "Evaluation Mode"
	lines    = "Line-by-Line Evaluation Mode"
	whole    = "Entire text"
)

func replacer(t *testing.T, properties settings) *flowtest.Test {
	return flowtest.New(t, flowtest.Setup{Type: text.ReplaceText(), Properties: properties})
}

func replace(t *testing.T, properties settings, content string) flowtest.Result {
	return replacer(t, properties).Enqueue(content, "who", "you", "dot", ".", "price", "$1", "nested", "<${who}>", "loop", "${loop}").Process()[0]
}

func TestReplaceText(t *testing.T) {
	for name, c := range map[string]struct {
		properties settings
		in, want   string
	}{
		"the defaults change nothing":        {nil, "a\r\nb\n", "a\r\nb\n"},
		"groups":                             {settings{"Regular Expression": `(\w+)=(\d+)`, value: "$2=$1"}, "a=1 b=2", "1=a 2=b"},
		"groups in expressions":              {settings{search: `(\w)(x)?`, value: "${'$1':toUpper()}${'$2':isNull()}$1"}, "ab", "AtrueaBtrueb"},
		"an expression is matched literally": {settings{search: "a${dot}+", value: "-"}, "a.. ab", "- ab"},
		"an attribute names no group":        {settings{search: "(a)", value: "${price}$1"}, "a", "$1a"},
		"an unknown group is text":           {settings{search: "(a)", value: "owe $8, $12"}, "a", "owe $8, a2"},
		"a plain dollar makes it all text":   {settings{search: "(a)", value: `$1 $ \x`}, "a", `$1 $ \x`},
		"a backslash escapes":                {settings{search: "a", value: `\n\\`}, "a", `n\`},
		"a line includes its ending":         {settings{search: `\s+`, value: "_"}, "a\n\nb", "a__b"},
		"the entire text":                    {settings{search: `\s+`, value: "_", mode: whole}, "a\n\nb", "a_b"},
		".* always replaces":                 {settings{search: ".*", value: "$1"}, "a\nb", "$1\n$1"},
		"a bad replacement without a match":  {settings{search: "x", value: "$1"}, "a", "a"},
		"literal":                            {settings{strategy: "Literal Replace", search: "${dot}", value: "$1"}, "a.b.", "a$1b$1"},
		"prepend":                            {settings{strategy: "Prepend", value: "${who}:"}, "a\nb", "you:a\nyou:b"},
		"append keeps line endings":          {settings{strategy: "Append", value: "!"}, "a\r\nb\rc\n\n", "a!\r\nb!\rc!\n!\n"},
		"surround":                           {settings{strategy: "Surround", "Text to Prepend": "[", "Text to Append": "]", mode: whole}, "a\n", "[a\n]"},
		"always":                             {settings{strategy: "Always Replace", value: "${who}", mode: whole}, "", "you"},
		"empty content has no lines":         {settings{strategy: "Always Replace", value: "x"}, "", ""},
		"variables": {
			settings{strategy: "Substitute Variables"},
			"${who} ${no} ${no:-none} $${who} ${nested} ${who", "you ${no} none ${who} <you> ${who",
		},
		"Latin-1":                 {settings{search: "é", value: "è€", "Character Set": "ISO-8859-1", mode: whole}, "caf\xe9", "caf\xe8?"},
		"UTF-16 by line":          {settings{strategy: "Append", value: "!", "Character Set": "UTF-16"}, "\xff\xfea\x00\n\x00", "\xfe\xff\x00a\x00!\x00\n"},
		"bytes that are not text": {settings{search: "a", value: "b"}, "\xffa", "\xffb"},
	} {
		t.Run(name, func(t *testing.T) {
			result := replace(t, c.properties, c.in)
			require.Equal(t, sdk.Success, result.Relationship, result.Attributes[sdk.ErrorAttribute])
			require.Equal(t, c.want, result.Content)
		})
	}
}

func TestFailuresKeepTheContentAndSayWhy(t *testing.T) {
	for reason, c := range map[string]struct {
		properties settings
		in         string
	}{
		"over the Maximum Buffer Size of 4": {settings{mode: whole, "Maximum Buffer Size": "4 B"}, "12345"},
		"a line is longer":                  {nil, "a\n" + strings.Repeat("x", 1<<20+1)},
		"no group 1":                        {settings{search: "a", value: "$1"}, "a"},
		`"loop" refers to itself`:           {settings{strategy: "Substitute Variables"}, "${loop}"},
	} {
		result := replace(t, c.properties, c.in)
		require.Equal(t, sdk.Failure, result.Relationship, reason)
		require.Contains(t, result.Attributes[sdk.ErrorAttribute], reason)
		require.True(t, c.in == result.Content, reason)
	}
}

func TestLinesAreChosenAlikeAtAnySize(t *testing.T) {
	line := regexp.MustCompile("[^\r\n]*(\r\n|\r|\n)|[^\r\n]+")
	for which, chosen := range map[string]func(first, last bool) bool{
		"All":               func(_, _ bool) bool { return true },
		"First-Line":        func(first, _ bool) bool { return first },
		"Last-Line":         func(_, last bool) bool { return last },
		"Except-First-Line": func(first, _ bool) bool { return !first },
		"Except-Last-Line":  func(_, last bool) bool { return !last },
	} {
		t.Run(which, func(t *testing.T) {
			const prefix = "a prefix that makes the result outgrow its buffer>"
			samples := rapid.StringOfN(rapid.SampledFrom([]rune("aé\r\n")), 0, 8, -1)
			contents := []string{strings.Repeat("\r\n", 50_000), "x" + strings.Repeat("sixteen bytes.\r\n", 40_000), strings.Repeat("é", 600_000) + "\rz"}
			for seed := range 100 {
				contents = append(contents, samples.Example(seed))
			}
			test := replacer(t, settings{strategy: "Prepend", value: prefix, lines: which})
			for _, content := range contents {
				test.Enqueue(content)
			}
			results := test.Process()
			require.Len(t, results, len(contents))
			for n, result := range results {
				want := line.FindAllString(contents[n], -1)
				for i := range want {
					if chosen(i == 0, i == len(want)-1) {
						want[i] = prefix + want[i]
					}
				}
				require.True(t, strings.Join(want, "") == result.Content, "%.40q gave %.200q", contents[n], result.Content)
			}
		})
	}
}
