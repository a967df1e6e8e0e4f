//go:build integration

package test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/sandbox"
	"github.com/runnelhq/runnel/host/scaffold"
	"github.com/runnelhq/runnel/sdk"
)

func TestLogfmtToJSON(t *testing.T) {
	module, err := scaffold.Build(t.Context(), "..", t.Output())
	require.NoError(t, err)
	plugin, err := sandbox.Load(t.Context(), module, sandbox.Options{Limits: sandbox.Limits{Memory: 8 << 20}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, plugin.Close()) })
	test := flowtest.New(t, flowtest.Setup{Type: plugin.Processors()[0]})
	convert := func(text string) flowtest.Result { return test.Enqueue(text).Process()[0] }

	const clean, want = "msg=\"a \\\"b\\\" C:\\dir\" ok url=/?a=b\n\nt=1 e= t=2\n", `{"msg":"a \"b\" C:\\dir","ok":true,"url":"/?a=b"}` + "\n" + `{"e":"","t":["1","2"]}` + "\n"
	for _, text := range []string{clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean)} {
		result := convert(text)
		require.Equal(t, []string{want, "2"}, []string{result.Content, result.Attributes["record.count"]})
	}
	require.Equal(t, "0", convert("").Attributes["record.count"])
	require.Equal(t, "10000", convert(strings.Repeat("a="+strings.Repeat("x", 1000)+"\n", 10_000)).Attributes["record.count"], "more than its memory")

	for text, reason := range map[string]string{
		"a=1\nb=\"open":            "line 2: a quote is not closed",
		"=1":                       "line 1: a value has no key",
		"a\x00=\x001\x00":          "line 1: it is not UTF-8 text",
		"a=1\rb=2\r":               "line 1: it has a carriage return",
		strings.Repeat("a", 2<<20): "line 1: it is over the limit of 1 MiB",
	} {
		result := convert(text)
		require.Contains(t, result.Attributes[sdk.ErrorAttribute], reason)
		require.True(t, result.Relationship == sdk.Failure && result.Content == text)
	}

	rapid.Check(t, func(t *rapid.T) {
		value := strings.NewReplacer("\b", "", "\f", "").Replace(rapid.String().Draw(t, "value"))
		quoted, err := json.Marshal(value)
		require.NoError(t, err)
		require.JSONEq(t, `{"k":`+string(quoted)+`}`, convert("k="+string(quoted)).Content)

		if result := convert(rapid.StringMatching(`(a|é|=|="|"|\\|\\u|0| |\n){0,12}`).Draw(t, "noise")); result.Relationship == sdk.Success {
			for line := range strings.Lines(result.Content) {
				require.True(t, json.Valid([]byte(line)), line)
			}
		}
	})
	require.Zero(t, test.Status().Errors, "none is a crash")
}
