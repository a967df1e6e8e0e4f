package jsonpath

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// jaywayCases reads lines of action, path, document and the answer of Jayway JsonPath 3.0.0 over Jackson.
// Cases that fall under a deliberate difference are left out.
func jaywayCases(t testing.TB, file string) (cases [][4]string) {
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		var c [4]string
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		cases = append(cases, c)
	}
	require.NotEmpty(t, cases)
	return cases
}

// answer is an action's result, or a word starting with "!" for the way it failed.
func answer(action, path, text string) string {
	p, err := Compile(path)
	if err != nil {
		return "!path"
	}
	var doc Document
	if doc.Load(text) != nil {
		return "!json"
	}
	var result string
	switch action {
	case "set":
		result, err = p.Set(text, "v")
	case "add":
		result, err = p.Add(text, "v")
	case "put":
		result, err = p.Put(text, "b", "v")
	case "delete":
		result, err = p.Delete(text)
	default:
		if _, err = p.Read(&doc); err == nil {
			result, err = p.Eval(text)
		}
	}
	switch {
	case errors.Is(err, ErrNotFound):
		return "!missing"
	case err != nil:
		return "!failed"
	}
	return result
}

func TestAgreesWithJayway(t *testing.T) {
	for _, c := range jaywayCases(t, "testdata/jayway.jsonl") {
		require.Equal(t, c[3], answer(c[0], c[1], c[2]), "%s %s in %s", c[0], c[1], c[2])
	}
}
