package expr_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/sdk"
)

// outcome is a result, or the stage that fails: "syntax" or "eval".
type outcome struct{ Want, Error string }

type recordedCase struct {
	Expression string
	Attributes map[string]string
	outcome
}

func readCases(t testing.TB, path string) (cases []recordedCase) {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	for line := range bytes.Lines(data) {
		var c recordedCase
		require.NoError(t, json.Unmarshal(line, &c))
		cases = append(cases, c)
	}
	return cases
}

func (c recordedCase) run(cache *expr.Cache, dialect sdk.Dialect) (outcome, error) {
	program, err := cache.Compile(c.Expression, dialect)
	if err != nil {
		return outcome{Error: "syntax"}, err
	}
	e, err := program.Bind(expr.Bindings{})
	if err != nil {
		return outcome{Error: "bind"}, err
	}
	result, err := e.Eval(sdk.Inputs{Extra: c.Attributes})
	if err != nil {
		return outcome{Error: "eval"}, err
	}
	return outcome{Want: result}, nil
}

// TestAgreesWithNiFi replays answers recorded from NiFi; see testdata/README.md.
func TestAgreesWithNiFi(t *testing.T) {
	cache := newCache(t)
	paths, err := filepath.Glob("testdata/*.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			dialect := sdk.NiFi2
			if strings.Contains(path, "nifi1") {
				dialect = sdk.NiFi1
			}
			for _, c := range readCases(t, path) {
				got, err := c.run(cache, dialect)
				if got != c.outcome && strings.Contains(c.Attributes["p"], `\N{`) {
					require.ErrorContains(t, err, "not supported", "javaregex has no table of character names")
				} else if got != c.outcome {
					t.Errorf("%s on %q: NiFi %q, got %q (%v)", c.Expression, c.Attributes, c.outcome, got, err)
				}
			}
		})
	}
}
