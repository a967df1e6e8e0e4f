package jsonpath

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/sdk/javatext"
)

func TestErrorsNameTheUsualSlips(t *testing.T) {
	for text, slip := range map[string]string{
		"[-Infinity]": "no NaN or Infinity", "// a\n1": "no comments", "```json\n1": "Markdown", "{'a':1}": "single quotes", "[1, ]": "no comma", `{"a":`: "text ends",
	} {
		require.ErrorContains(t, new(Document).Load(text), slip)
	}
}

func TestCommentsAreSkippedOutsideStrings(t *testing.T) {
	var doc Document
	require.NoError(t, doc.LoadCommented("/* \" */ [\"//\\\"/*\", // \"\r 2 /**/] // end"))
	require.Equal(t, []string{`["//\"/*",2]`, ""}, []string{doc.Root().Text(), doc.Rest()})
	require.ErrorContains(t, doc.LoadCommented("/*\n\n*/ [1 /*/ ]"), "line 3")
}

func TestDecimalsThatPrintAsWrittenDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, decimal := range rapid.SliceOfN(rapid.StringMatching(`-?(0|[1-9][0-9]{0,8})\.0{0,4}[0-9]{1,12}(e1)?`), 50, 50).Draw(t, "decimals") {
			if f, _ := strconv.ParseFloat(decimal, 64); printsAsWritten(decimal) {
				require.Equal(t, decimal, string(javatext.AppendFloat(nil, f, 64)))
			}
		}
	})
}
