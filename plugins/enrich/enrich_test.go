package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/sandbox"
	"github.com/runnelhq/runnel/host/sandbox/sandboxtest"
	"github.com/runnelhq/runnel/sdk"
)

func customers(w http.ResponseWriter, r *http.Request) {
	id := strings.TrimPrefix(r.URL.Path, "/customers/")
	switch status, err := strconv.Atoi(id); {
	case r.Header.Get("Authorization") != "Bearer token":
		w.WriteHeader(http.StatusUnauthorized)
	case err == nil:
		w.WriteHeader(status)
	case id == "cut":
		panic(http.ErrAbortHandler)
	case id == "html":
		fmt.Fprint(w, "<html>")
	case id == "huge":
		fmt.Fprint(w, strings.Repeat(" ", maxResponseBytes+1))
	default:
		fmt.Fprintf(w, `{"id": %q, "query": %q, "tags": [{"n": "a"}, {"n": "b"}]}`, id, r.URL.RawQuery)
	}
}

// plugin gives a processor that may reach only a server of customers, and its settings.
func plugin(t testing.TB) flowtest.Setup {
	server := httptest.NewServer(http.HandlerFunc(customers))
	t.Cleanup(server.Close)
	grants, err := grant.Parse("connect:" + server.Listener.Addr().String())
	require.NoError(t, err)
	module, err := sandboxtest.Build(".")
	require.NoError(t, err)
	loaded, err := sandbox.Load(t.Context(), module, sandbox.Options{Env: &grant.Env{Grants: grants}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, loaded.Close()) })
	return flowtest.Setup{Type: loaded.Processors()[0], Parameters: map[string]string{"server": server.URL}, Properties: map[string]string{
		urlProperty: "#{server}/customers/${id:replace('}${id}', ${id})}?key=secret", authorizationProperty: "Bearer token",
		"name": "$.id", "query": "$.query", "tags": "$.tags[*].n", "stale": "$.absent",
	}}
}

func TestEnrichOverHTTP(t *testing.T) {
	setup := plugin(t)
	test := flowtest.New(t, setup)
	result := test.Enqueue("kept", "id", "Zoë /../?a=b#", "stale", "old").Process()[0]
	require.Subset(t, result.Attributes, map[string]string{"name": "Zoë /../?a=b#", "query": "key=secret", "tags": `["a","b"]`})
	require.NotContains(t, result.Attributes, "stale")
	require.Equal(t, "kept", result.Content)
	require.NotContains(t, result.Events[0].TransitURI, "secret")

	for id, want := range map[string][2]string{
		"404": {notFound, ""}, "429": {retry, "answered 429"}, "503": {retry, "answered 503"}, "cut": {retry, "EOF"},
		"403": {sdk.Failure, "answered 403"}, "html": {sdk.Failure, "invalid JSON"}, "huge": {sdk.Failure, "4 MiB"},
		"": {sdk.Failure, "another resource"}, "..": {sdk.Failure, "another resource"},
	} {
		result := test.Enqueue("", "id", id).Process()[0]
		require.Equal(t, want[0], result.Relationship, id)
		require.Equal(t, want[0] == retry, result.Penalized, id)
		require.Contains(t, result.Attributes[reasonAttribute]+result.Attributes[sdk.ErrorAttribute], want[1])
	}
	require.Contains(t, test.Enqueue("").Process()[0].Attributes[sdk.ErrorAttribute], "another resource", "the attribute is missing")

	other := httptest.NewServer(http.HandlerFunc(customers))
	defer other.Close()
	setup.Parameters["server"] = other.URL
	require.Contains(t, flowtest.New(t, setup).Enqueue("", "id", "a").Process()[0].Attributes[sdk.ErrorAttribute], "not granted")

	setup.Properties = map[string]string{urlProperty: "${url}", "name": "$.["}
	_, err := flowtest.Open(setup)
	require.ErrorContains(t, err, `property "URL": must start with`)
	require.ErrorContains(t, err, `property "name"`)
}

func BenchmarkEnrichOverHTTP(b *testing.B) {
	test := flowtest.New(b, plugin(b))
	for range b.N {
		test.Enqueue("", "id", "a")
	}
	b.ResetTimer()
	require.NoError(b, test.Run(b.Context()))
	require.Empty(b, test.Status().LastError)
}
