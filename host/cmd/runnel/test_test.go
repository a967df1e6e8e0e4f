package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheExampleCasesPassAndOthersAreReported(t *testing.T) {
	example, err := filepath.Abs("../../../docs/examples/redact.test.yaml")
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("flow.yaml", []byte("funnels: End"), 0o600))
	require.NoError(t, os.WriteFile("wrong.yaml", []byte(`{flow: flow.yaml, cases: [{name: "<a>\e", feed: {End: a}, expect: {End: 2}}]}`), 0o600))
	require.NoError(t, os.WriteFile("plugin.yaml", []byte(`{flow: flow.yaml, plugins: flow.yaml, cases: [{name: a, expect: {End: 2}}]}`), 0o600))
	run := func(args ...string) (string, error) {
		var out strings.Builder
		cmd := testCommand()
		cmd.SilenceErrors, cmd.SilenceUsage = true, true
		cmd.SetOut(&out)
		cmd.SetArgs(args)
		err := cmd.Execute()
		return out.String(), err
	}

	out, err := run(example, "--only", "priority")
	require.NoError(t, err)
	require.Equal(t, "ok    a priority is read in any case\n\n1 passed, 0 failed\n", out)
	_, err = run(example, "--only", "nothing")
	require.ErrorAs(t, err, new(usageError))

	out, err = run(example, "wrong.yaml", "plugin.yaml", "--junit", "report.xml")
	require.ErrorAs(t, err, new(workError))
	require.Contains(t, out, "3 passed, 2 failed")
	require.NotContains(t, out, "\x1b")
	text, err := os.ReadFile("report.xml")
	require.NoError(t, err)
	var report struct {
		Tests int `xml:"tests,attr"`
		Cases []struct {
			Failure string `xml:"failure"`
			Error   string `xml:"error"`
		} `xml:"testsuite>testcase"`
	}
	require.NoError(t, xml.Unmarshal(text, &report))
	require.Equal(t, 5, report.Tests)
	require.Equal(t, "wrong.yaml:1: End: expected 2 FlowFiles, got 1", report.Cases[3].Failure)
	require.Contains(t, report.Cases[4].Error, "cannot load the plugin")
}
