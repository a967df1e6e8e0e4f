package json_test

import (
	stdjson "encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/builtin/json"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

func process(t *testing.T, kind sdk.ProcessorType, properties settings, contents ...string) []flowtest.Result {
	t.Helper()
	test := flowtest.New(t, flowtest.Setup{Type: kind, Properties: properties, Services: json.Services()})
	for _, content := range contents {
		test.Enqueue(content, "json", content[:min(len(content), 100)], "schema.name", "list")
	}
	return test.Process()
}

func requireFailure(t *testing.T, r flowtest.Result, content, cause string) {
	t.Helper()
	require.Equal(t, []string{sdk.Failure, content}, []string{r.Relationship, r.Content})
	require.Contains(t, r.Attributes[sdk.ErrorAttribute], cause)
	require.NotContains(t, r.Attributes, "mime.type")
}

func TestSplitsAreTheElementsWhereverTheirBytesComeFrom(t *testing.T) {
	const array = `[{"a":1},{"a": 1},"é","\u00e9",1.5,1.50,"",null,[]]`
	for _, content := range []string{array, "\ufeff " + array} {
		var parts []string
		for _, r := range process(t, json.Split(), settings{"JsonPath Expression": "$"}, content) {
			if r.Relationship == "split" {
				parts = append(parts, r.Content)
			}
		}
		require.Equal(t, []string{`{"a":1}`, `{"a":1}`, "é", "é", "1.5", "1.5", "", "", "[]"}, parts)
	}
}

func TestContentThatStreamsSplitsAsSmallContentDoes(t *testing.T) {
	outcomes := func(path string, contents []string) (all []string) {
		for _, r := range process(t, json.Split(), settings{"JsonPath Expression": path}, contents...) {
			if all = append(all, r.Relationship, r.Attributes["fragment.index"], r.Attributes["fragment.count"]); r.Relationship == "split" {
				all = append(all, r.Content)
			}
		}
		return all
	}
	const elements = `[ {"a":[1.5]},{ "a": 1 } ,"é","\u00e9",null,1e2,[]]`
	for path, small := range map[string][]string{
		"$.a.b": {"\ufeff" + `{"x":[{"a":1}],"a":{"b":[0]},"\u0061":{"b":` + elements + `,"c":2}}`, `{"a":{"b":[1]},"a":7}`, `{"a":{"b":[1]}} 2`, `{"a":{"b":[1}}`},
		"$.*":   {elements, `{"a":1}`},
	} {
		var large []string
		for _, content := range small {
			large = append(large, content+strings.Repeat(" ", 16<<20))
		}
		require.Equal(t, outcomes(path, small), outcomes(path, large))
	}
}

func TestCompactSplitsWriteNoContent(t *testing.T) {
	test := flowtest.New(t, flowtest.Setup{Type: json.Split(), Properties: settings{"JsonPath Expression": "$.a"}})
	require.Len(t, test.Enqueue(`{"a": [{"b":[1.5]}, "text"]}`).Process(), 3)
	require.Zero(t, test.Status().Written)
}

func TestJoltSources(t *testing.T) {
	with := func(more ...string) settings {
		s := settings{"Jolt Transform": "jolt-transform-shift", "Jolt Specification": `{"*":"x.&"}`}
		for i := 0; i < len(more); i += 2 {
			s[more[i]] = more[i+1]
		}
		return s
	}
	lines := process(t, json.JoltTransform(), with("JSON Source", "JSON_LINES", "Pretty Print", "true"), "\ufeff{\"a\":1}\r\n \n{\"b\":2}", "{}\n{")
	require.Equal(t, []string{"{\"x\":{\"a\":1}}\n{\"x\":{\"b\":2}}\n", "application/jsonl"}, []string{lines[0].Content, lines[0].Attributes["mime.type"]})
	requireFailure(t, lines[1], "{}\n{", "line 2 of the content")

	attribute := process(t, json.JoltTransform(), with("JSON Source", "ATTRIBUTE", "JSON Source Attribute", "json"), `{"a":1}`, "")
	require.Equal(t, []string{`{"a":1}`, `{"x":{"a":1}}`}, []string{attribute[0].Content, attribute[0].Attributes["json"]})
	require.NotContains(t, attribute[0].Attributes, "mime.type")
	requireFailure(t, attribute[1], "", `attribute "json": there is no JSON`)

	escaped := process(t, json.JoltTransform(), with("Retain Unicode Escape Sequences", "true"), `{"é":"😀/"}`)
	require.Equal(t, `{"x":{"\u00E9":"\uD83D\uDE00/"}}`, escaped[0].Content)
}

func TestJoltReadsTheFileThatAnExpressionNames(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "list.json"), []byte("\ufeff[{\"operation\":\"sort\"}]"), 0o600))
	result := process(t, json.JoltTransform(), settings{"Jolt Specification": filepath.Join(dir, "${schema.name}.json")}, `{"b":1,"a":2}`)
	require.Equal(t, `{"a":2,"b":1}`, result[0].Content)
	requireFailure(t, process(t, json.JoltTransform(), settings{"Jolt Specification": filepath.Join(dir, "${none}.json")}, "{}")[0], "{}", "no such file")
}

func TestCustomTransformsAreUnsupported(t *testing.T) {
	for _, properties := range []settings{{"jolt-transform": "jolt-transform-custom"}, {"jolt-spec": `[{"operation":"com.example.Mine"}]`}} {
		_, err := flowtest.Open(flowtest.Setup{Type: json.JoltTransform(), Properties: properties})
		require.ErrorContains(t, err, "Java classes")
	}
}

func nested(depth int) *rapid.Generator[any] {
	choices := []*rapid.Generator[any]{rapid.SampledFrom([]any{nil, true, 1.5, "é/"})}
	if depth > 0 {
		keys := rapid.SampledFrom([]string{"a", "b.c", "[0]", "", "root", "7", "é x"})
		choices = append(choices, rapid.SliceOfN(nested(depth-1), 0, 3).AsAny(), rapid.MapOfN(keys, nested(depth-1), 0, 3).AsAny())
	}
	return rapid.OneOf(choices...)
}

func TestUnflatteningUndoesFlattening(t *testing.T) {
	var documents []string
	for seed := range 200 {
		text, err := stdjson.Marshal(nested(4).Example(seed))
		require.NoError(t, err)
		documents = append(documents, string(text))
	}
	for _, mode := range []string{"normal", "keep arrays", "keep primitive arrays"} {
		var flat []string
		for _, r := range process(t, json.Flatten(), settings{"Flatten Mode": mode, "Pretty Print JSON": "true"}, documents...) {
			flat = append(flat, r.Content)
		}
		for i, r := range process(t, json.Flatten(), settings{"Flatten Mode": mode, "Return Type": "unflatten"}, flat...) {
			require.JSONEq(t, documents[i], r.Content, "%s: %s", mode, flat[i])
		}
	}
}

func TestUnflatteningRefusesWhatWouldBeHuge(t *testing.T) {
	for content, cause := range map[string]string{`{"a[2000000000]":1}`: "takes more than", `{"` + strings.Repeat("a.", 2000) + `":1}`: "1,000 levels"} {
		requireFailure(t, process(t, json.Flatten(), settings{"Return Type": "unflatten"}, content)[0], content, cause)
	}
}
