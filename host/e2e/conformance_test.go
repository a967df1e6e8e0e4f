//go:build conformance

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
)

func corpus(t *testing.T, name string) string {
	require.NotEmpty(t, os.Getenv("RUNNEL_CORPUS"), "RUNNEL_CORPUS must name the folder of outside data sets")
	return filepath.Join(os.Getenv("RUNNEL_CORPUS"), name)
}

func corpusFlows(t *testing.T) (names []string) {
	sources, err := os.ReadFile(corpus(t, "flows/SOURCES.tsv"))
	require.NoError(t, err)
	for _, row := range strings.Split(strings.TrimSpace(string(sources)), "\n")[1:] {
		name, _, _ := strings.Cut(row, "\t")
		names = append(names, name)
	}
	require.NotEmpty(t, names)
	return names
}

func TestCorpusTutorial(t *testing.T) {
	s := newShell(t)
	s.ok("run", corpus(t, "tutorials/hello-world.xml"), "--once", "--set", "PutFile_demo.Directory=out")
	files := s.files("out")
	require.Len(t, files, 5)
	for name, content := range files {
		require.NoError(t, uuid.Validate(name))
		require.Equal(t, "hello world", content)
	}
}

func TestCorpusExpressions(t *testing.T) {
	s := newShell(t)
	data, err := os.ReadFile(corpus(t, "expressions/cases.jsonl"))
	require.NoError(t, err)
	s.stdin = string(data)
	cases := jsonLines[struct{ Expression, Want, Error string }](t, s.stdin)
	answers := jsonLines[answer](t, s.ok("expr", "--batch"))
	require.Len(t, answers, len(cases))
	agreed := 0
	for i, c := range cases {
		got := answers[i]
		if got.Error == c.Error && (got.Value == nil || *got.Value == c.Want) {
			agreed++
		} else {
			require.Contains(t, got.Message, `\N`, "%s differs from NiFi, and docs/nifi.md does not say so", c.Expression)
		}
	}
	require.GreaterOrEqual(t, agreed*100, len(cases)*99)
	t.Logf("%d of %d agree", agreed, len(cases))
}

// A flow must need the same things in whichever form it is written.
func TestCorpusFlowsCheckAlikeAfterConversion(t *testing.T) {
	s := newShell(t)
	for _, name := range corpusFlows(t) {
		path := corpus(t, "flows/"+name)
		s.write("flow.yaml", s.ok("convert", path, "--to", "yaml"))
		s.write("flow.json", s.ok("convert", "flow.yaml", "--to", "json"))
		check := s.start("check", "--json", path, "flow.yaml", "flow.json")
		_ = check.Wait() // most need types or settings
		results := jsonLines[checked](t, check.stdout.String())
		require.Len(t, results, 3, name)
		require.NotEqual(t, "unreadable", results[0].Status, name)
		for _, converted := range results[1:] {
			require.Equal(t, results[0].Status, converted.Status, name)
			require.ElementsMatch(t, results[0].Problems, converted.Problems, name)
		}
	}
}
