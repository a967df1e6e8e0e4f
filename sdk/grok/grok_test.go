package grok_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk/grok"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

func TestEveryDefaultPatternCompiles(t *testing.T) {
	patterns := grok.Defaults()
	for name := range patterns {
		_, err := grok.Compile("%{"+name+"}", patterns, false)
		require.NoError(t, err, name)
	}
}

func TestCaptures(t *testing.T) {
	g, err := grok.Compile(`%{INT:n:int} %{QS:n}( %{WORD:rest})?`, grok.Defaults(), true)
	require.NoError(t, err)
	captures, err := g.Match(`+07 "é"`, true)
	require.NoError(t, err)
	require.Equal(t, []grok.Capture{
		{Name: "n", Values: []grok.Value{{Kind: grok.Number, Text: "7"}, {Kind: grok.String, Text: "é"}}},
		{Name: "rest", Values: []grok.Value{{Kind: grok.Null, Text: "null"}}},
	}, captures)
}

func TestRunawayPatternsAreRefused(t *testing.T) {
	patterns := grok.Patterns{"SELF": "a%{SELF}", "P0": "a"}
	for i := range 60 {
		patterns.Add(fmt.Sprintf("P%d %%{P%d}%%{P%d}", i+1, i, i))
	}
	for expression, cause := range map[string]string{"%{SELF}": "uses itself", "%{P60}": "over 1 MB"} {
		_, err := grok.Compile(expression, patterns, true)
		require.ErrorContains(t, err, cause)
	}
}

func FuzzExpressions(f *testing.F) {
	f.Add(`%{A:x;date;yyyy=\d+} (?<b>%{QS:c:float})%{INT:d:byte}?`, `2027 'a'`)
	patterns := grok.Defaults()
	f.Fuzz(func(t *testing.T, expression, text string) {
		g, err := grok.Compile(expression, patterns, false)
		if err != nil || len(text) > 30 {
			return
		}
		captures, err := g.Match(text, false)
		require.True(t, err == nil || errors.Is(err, javaregex.ErrTooCostly), err)
		for _, c := range captures {
			require.NotEmpty(t, c.Values)
			require.NotEqual(t, grok.Null, c.Values[0].Kind)
		}
	})
}
