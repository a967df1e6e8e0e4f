//go:build conformance

package jolt

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// label is the custom function that Jolt's tests add: the value under the least or greatest key.
func label(sign int) function {
	return func(_ call, arguments []value) value {
		if len(arguments) == 0 {
			return value{}
		}
		return slices.MaxFunc(arguments[0].Members(), func(a, b jsontree.Member) int { return sign * (arrayIndex(a.Key) - arrayIndex(b.Key)) }).Value
	}
}

func TestJoltCorpus(t *testing.T) {
	require.NotEmpty(t, os.Getenv("RUNNEL_CORPUS"), "RUNNEL_CORPUS names the directory that holds jolt/")
	root, checked := filepath.Join(os.Getenv("RUNNEL_CORPUS"), "jolt"), 0
	require.NoError(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if name, _ := filepath.Rel(root, path); err == nil && strings.HasSuffix(path, ".json") {
			t.Run(name, func(t *testing.T) { checkFile(t, path, filepath.ToSlash(name)) })
			checked++
		}
		return err
	}))
	require.NotZero(t, checked)
	t.Logf("%d files", checked)
}

func checkFile(t *testing.T, path, name string) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	var doc jsonpath.Document
	require.NoError(t, doc.LoadCommented(string(text)))
	c := compiler{functions: stockFunctions()}
	c.functions["minLabelComputation"], c.functions["maxLabelComputation"] = label(-1), label(1)
	directory, _, _ := strings.Cut(name, "/")
	operations := map[string]map[string]Operation{
		"shiftr": {"expected": Shift}, "defaultr": {"expected": Default}, "removr": {"expected": Remove}, "cardinality": {"expected": Cardinality},
		"modifier": {"OVERWRITR": ModifyOverwrite, "DEFAULTR": ModifyDefault, "DEFINR": ModifyDefine},
	}[directory]
	parts := map[string]jsonpath.Value{}
	for key, part := range doc.Root().Members() {
		parts[key] = part
	}
	refused := slices.Collect(doc.Root().Elements())
	if name == "cardinality/failCardinalityType.json" || name == "removr/negativeTestCases.json" {
		refused = append(refused, parts["spec"])
	}
	checks := 0
	for expected, operation := range operations {
		for _, spec := range refused {
			_, err := c.compile(operation, string(spec.AppendJSON(nil)))
			require.Error(t, err, spec.Text())
			checks++
		}
		if want, ok := parts[expected]; ok && refused == nil {
			transform, err := c.compile(operation, string(parts["spec"].AppendJSON(nil)))
			require.NoError(t, err)
			var arena jsontree.Arena
			require.NoError(t, arena.Run(0, func() {
				got := transform.apply(&arena, arena.From(parts["input"]), arena.From(parts["context"]))
				// Sorted text compares the kinds of numbers too.
				w := &walk{Arena: &arena}
				require.Equal(t, string(arena.AppendJSON(nil, sortKeys(w, arena.From(want)))), string(arena.AppendJSON(nil, sortKeys(w, got))), operation)
			}))
			checks++
		}
	}
	require.NotZero(t, checks)
}
