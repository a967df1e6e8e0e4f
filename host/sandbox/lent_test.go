package sandbox

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/sdk"
)

func failureOf(t *testing.T, results []flowtest.Result) string {
	t.Helper()
	require.Equal(t, []string{sdk.Failure}, column(results, relationship))
	return results[0].Attributes[sdk.ErrorAttribute]
}

func granted(t testing.TB, specs ...string) *grant.Env {
	grants, err := grant.Parse(specs...)
	require.NoError(t, err)
	return &grant.Env{Grants: grants}
}

func TestTheManifestNamesThePlugin(t *testing.T) {
	plugin := specimenWith(t, Options{})
	require.Equal(t, []string{"specimen-2", "1.2.0-rc.1"}, []string{plugin.Name(), plugin.Version()})
	require.Equal(t, []string{"connect:api.example.com:443", "env:APP_*"}, plugin.Grants())
}

func TestRegexes(t *testing.T) {
	test := flowtest.New(t, flowtest.Setup{Type: guestType(t, "Regex", Limits{})})
	results := test.Enqueue("é a1 B", "pattern", `(?i)(?<letter>[ab])(\d)?`, "with", `<${letter}\$$2>`).
		Enqueue("aa", "pattern", `(a)\1`).Enqueue("b", "pattern", "a").Process()
	require.Equal(t, []string{"é <a$1> <B$>", "", "b"}, column(results, content))
	require.Equal(t, []string{
		`["" "letter" ""] false true true é <a$1> B [a1@3 a@3 1@4 B@6 B@6 @-1]`,
		`["" ""] true true true  [aa@0 a@0]`,
		`[""] false false false b []`,
	}, column(results, attribute("seen")))

	long := strings.Repeat("a", 1<<20)
	for want, attributes := range map[string][]string{
		"nclosed":                  {"pattern", "(a"},
		"no group 2":               {"pattern", "(a)", "with", "$2"},
		"over the limit of 64 MiB": {"pattern", ".{1000}", "with", long},
		"result is over the limit": {"pattern", ".+", "with", strings.Repeat("$0", 100_000)},
	} {
		require.Contains(t, failureOf(t, test.Enqueue(long, attributes...).Process()), want)
	}
	require.Zero(t, test.Status().Errors, "none is a crash")
}

func TestJSONPath(t *testing.T) {
	const document = "\ufeff" + `{"name": "a\"é", "none": null, "items": [{"n": 1}, {"n": 2.5}]}` + "\r\n"
	test := flowtest.New(t, flowtest.Setup{Type: guestType(t, "Path", Limits{})})
	for path, want := range map[string]string{
		"$.name":                `true|a"é|"a\"é"`,
		"$.none":                `true||null`,
		"$.items[0]":            `true|{"n":1}|{"n":1}`,
		"$.items[*].n":          `false|[1,2.5]|[1,2.5]`,
		"$.items[?(@.n > 9)].n": `false|[]|[]`,
	} {
		require.Equal(t, []string{want}, column(test.Enqueue(document, "path to read", path).Process(), content))
	}
	deep := strings.Repeat("[", 500) + `"` + strings.Repeat("x", 500<<10) + `"` + strings.Repeat("]", 500)
	for want, c := range map[string][2]string{
		"path not found":           {document, "$.absent"},
		"invalid JSON":             {"{", "$.a"},
		"more follows":             {"{}\n{}", "$.a"},
		"over 64 MiB":              {deep, "$..*"},
		"over the limit of 32 MiB": {strings.Repeat(" ", maxDocumentBytes+1), "$"},
	} {
		require.Contains(t, failureOf(t, test.Enqueue(c[0], "path to read", c[1]).Process()), want)
	}
	for range 2 * maxDocuments {
		test.Enqueue("[1]", "path to read", "$[0]")
	}
	require.NotContains(t, column(test.Process(), relationship), sdk.Failure)
}

func TestAGuestSeesOnlyWhatItDeclaresAndIsGranted(t *testing.T) {
	t.Setenv("APP_TOKEN", "secret")
	t.Setenv("OTHER", "secret")
	peek := func(processor string, env *grant.Env, name, expression string) flowtest.Result {
		return flowtest.New(t, flowtest.Setup{
			Type: typeNamed(specimenWith(t, Options{Env: env}).Processors(), processor), Env: granted(t, "env:*"),
			Variables: map[string]string{"variable": "secret"}, Parameters: map[string]string{"parameter": "secret"},
		}).Enqueue("", "name", name, "expression", expression).Process()[0]
	}
	env := granted(t, "env:APP_*")
	require.Equal(t, "secret|true|APP_TOKEN,,", peek("Peek", env, "APP_TOKEN", "${name},${APP_TOKEN},${variable}").Content)
	require.Equal(t, "|false|", peek("Peek", env, "OTHER", "").Content)
	require.Equal(t, "|false|", peek("Peek", nil, "APP_TOKEN", "").Content)
	require.Equal(t, "|false|", peek("PeekUndeclared", env, "APP_TOKEN", "").Content)
	require.Contains(t, peek("Peek", env, "", "#{parameter}").Attributes[sdk.ErrorAttribute], "parameter")
}
