package scaffold

import (
	"go/format"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestNamesComeFromTheDirectory(t *testing.T) {
	for given, want := range map[[2]string][2]string{
		{"a/my-plugin/", ""}:  {"my-plugin", "MyPlugin"},
		{"toJSON_v2", ""}:     {"to-json-v2", "ToJSONV2"},
		{"greet", "SayHello"}: {"greet", "SayHello"},
		{"001", "SayHello"}:   {"say-hello", "SayHello"},
		{"日本", ""}:            {"my-processor", "MyProcessor"},
	} {
		p, err := Plan(given[0], "go", given[1])
		require.NoError(t, err)
		require.Equal(t, want, [2]string{p.Plugin, p.Processor})
	}
	_, err := Plan("a", "go", `A"`)
	require.ErrorContains(t, err, "must be a letter")
	_, err = Plan("a", "cobol", "")
	require.ErrorContains(t, err, "not one of: go")
}

func TestAnyDirectoryGivesNamesThatAManifestTakes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, err := Plan(rapid.OneOf(rapid.String(), rapid.StringMatching(`[a-bA-B1_ -]{0,150}`)).Draw(t, "dir"), "go", "")
		require.NoError(t, err)
		require.Regexp(t, `^[a-z0-9][a-z0-9-]{0,63}$`, p.Plugin)
		require.Regexp(t, processorName, p.Processor)
	})
}

func TestAGoProjectIsFormattedAndCarriesNoTestsOfTheSDK(t *testing.T) {
	p, err := Plan("greet", "go", "")
	require.NoError(t, err)
	all, err := p.render()
	require.NoError(t, err)
	require.Contains(t, all, "runnel-sdk/sdk/guest/http/http.go")
	for name, content := range all {
		if strings.HasSuffix(name, ".go") {
			formatted, err := format.Source(content)
			require.NoError(t, err)
			require.Equal(t, string(formatted), string(content), name)
			require.Equal(t, name == "main_test.go", strings.HasSuffix(name, "_test.go"))
		}
	}
}

func TestNothingIsOverwritten(t *testing.T) {
	dir := t.TempDir()
	_, err := Build(t.Context(), dir, io.Discard)
	require.ErrorContains(t, err, "holds no plugin")

	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte("mine"), 0o600))
	p, err := Plan(dir, "go", "")
	require.NoError(t, err)
	require.ErrorContains(t, p.Write(), "main.go already exists")
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, left, 1)
}
