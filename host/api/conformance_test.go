//go:build conformance

package api

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

type schema struct {
	Ref                  string `json:"$ref"`
	Type                 string
	Items                *schema
	Properties           map[string]*schema
	AdditionalProperties any
}

type media map[string]struct{ Schema *schema }

type operation struct {
	RequestBody struct{ Content media }
	Responses   map[string]struct{ Content media }
}

type document struct {
	Paths      map[string]map[string]operation
	Components struct{ Schemas map[string]*schema }
}

func (d *document) operations(prefix string) map[string]operation {
	all := map[string]operation{}
	for path, methods := range d.Paths {
		for method, o := range methods {
			if path, ok := strings.CutPrefix(path, prefix); ok {
				all[strings.ToUpper(method)+" "+parameterPattern.ReplaceAllString(path, "{}")] = o
			}
		}
	}
	return all
}

func (d *document) resolve(s *schema) *schema {
	if s != nil && s.Ref != "" {
		return d.Components.Schemas[filepath.Base(s.Ref)]
	}
	return s
}

func TestPublishedOperationsAreImplementedOrNamedAsLacking(t *testing.T) {
	var ours, theirs document
	published, err := os.ReadFile(filepath.Join(os.Getenv("RUNNEL_CORPUS"), "nifi-api", "openapi-2.7.2.json"))
	require.NoError(t, err)
	own, err := openAPI(routes(), false)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(published, &theirs))
	require.NoError(t, json.Unmarshal(own, &ours))

	seen := map[[2]*schema]bool{}
	var compare func(at string, a, b *schema)
	compare = func(at string, a, b *schema) {
		// NiFi sends a number here, whatever its document says.
		if a, b = ours.resolve(a), theirs.resolve(b); a == nil || b == nil || seen[[2]*schema{a, b}] || strings.HasSuffix(at, "Snapshots.timestamp") {
			return
		}
		seen[[2]*schema{a, b}] = true
		if b.Type != "" && a.Type != b.Type {
			t.Errorf("%s is %s, and in NiFi %s", at, a.Type, b.Type)
		}
		compare(at, a.Items, b.Items)
		for name, property := range a.Properties {
			compare(at+"."+name, property, b.Properties[name])
			if b.Properties[name] == nil && len(b.Properties) > 0 {
				t.Errorf("%s has %s, and NiFi has not", at, name)
			}
		}
	}
	const jsonMedia = "application/json"
	implemented, nifi := ours.operations(nifiAPI), theirs.operations("")
	maps.DeleteFunc(implemented, func(key string, _ operation) bool {
		return strings.Contains(key, "template") || strings.Contains(key, "variable-registry")
	})
	for key, o := range implemented {
		compare(key, o.RequestBody.Content[jsonMedia].Schema, nifi[key].RequestBody.Content[jsonMedia].Schema)
		for status, response := range o.Responses {
			expected, listed := nifi[key].Responses[status]
			if fallback, ok := nifi[key].Responses["default"]; !listed && status != "default" {
				require.True(t, ok || len(response.Content) == 0, "%s answers %s", key, status)
				expected = fallback
			}
			// For a port's run status, NiFi's document names the wrong entity.
			if !strings.Contains(key, "ports/{}/run-status") {
				compare(key, response.Content[jsonMedia].Schema, expected.Content[jsonMedia].Schema)
			}
		}
	}
	named := slices.Collect(maps.Keys(implemented))
	for line := range strings.Lines(lacking) {
		named = append(named, parameterPattern.ReplaceAllString(strings.TrimSpace(line), "{}"))
	}
	require.ElementsMatch(t, slices.Collect(maps.Keys(nifi)), named)
}
