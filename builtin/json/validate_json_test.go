package json_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/json"
	"github.com/runnelhq/runnel/host/flowtest"
)

func TestValidationByLineAndRegistry(t *testing.T) {
	properties := settings{
		"Schema Access Strategy": "SCHEMA_NAME_PROPERTY", "Input Format": "JSON_LINES",
		"JSON Schema Registry": "StandardJsonSchemaRegistry", "JSON Schema Registry.list": `{"type":"array"}`,
	}
	results := process(t, json.Validate(), properties, "[]\r\n\r\n[1]", "[]\n\n{}\n{", "[]\n[")
	require.Equal(t, "valid", results[0].Relationship)
	require.Equal(t, "invalid", results[1].Relationship)
	require.Equal(t, "JSON at line 3 is invalid: [$: object found, array expected]", results[1].Attributes["json.validation.errors"])
	requireFailure(t, results[2], "[]\n[", "line 2 of the content")

	properties["Schema Name"] = "other"
	requireFailure(t, process(t, json.Validate(), properties, "[]")[0], "[]", `no schema named "other"`)
}

func TestSchemasAreNeverFetched(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a schema was fetched") }))
	defer server.Close()
	file := filepath.Join(t.TempDir(), "other.json")
	require.NoError(t, os.WriteFile(file, []byte("{}"), 0o600))
	for _, schema := range []string{server.URL, `{"$ref":"` + server.URL + `"}`, `{"$schema":"` + server.URL + `"}`, `{"$ref":"file://` + filepath.ToSlash(file) + `"}`} {
		_, err := flowtest.Open(flowtest.Setup{Type: json.Validate(), Properties: settings{"JSON Schema": schema}})
		require.ErrorContains(t, err, "not fetched")
	}
}

func TestFaultsAreBounded(t *testing.T) {
	results := process(t, json.Validate(), settings{"JSON Schema": `{"items":{"type":"string","minimum":0}}`}, "["+strings.Repeat("1,", 999)+"1]", "[1e999999999]")
	require.True(t, strings.HasSuffix(results[0].Attributes["json.validation.errors"], ", and 900 more]"))
	requireFailure(t, results[1], "[1e999999999]", "exponent")
}
