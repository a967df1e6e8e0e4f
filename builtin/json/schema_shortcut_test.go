package json

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/sdk/jsonpath"
)

func drawFrom(t *rapid.T, templates string, depth int) string {
	choices := strings.Fields(templates)
	parts := strings.Split(rapid.SampledFrom(choices).Draw(t, "template"), "_")
	for i := range len(parts) - 1 {
		if depth == 0 {
			parts[i] += choices[0]
		} else {
			parts[i] += drawFrom(t, templates, depth-1)
		}
	}
	return strings.Join(parts, "")
}

func TestTheShortcutAgreesWithTheLibrary(t *testing.T) {
	const schemas = `{} true false {"type":"integer"} {"type":["number","null"],"minimum":1,"exclusiveMaximum":2.5} {"maximum":1} {"exclusiveMinimum":1}
		{"type":"string","minLength":1,"maxLength":1} {"pattern":"^a"} {"enum":["a",1,[]]} {"format":"date"} {"const":1} {"multipleOf":2}
		{"required":["a"],"properties":{"a":_}} {"properties":{"a":_},"additionalProperties":_} {"properties":{"b":_},"additionalProperties":false}
		{"items":_,"minItems":1,"maxItems":2} {"prefixItems":[_],"items":_} {"anyOf":[_,_]} {"allOf":[_,_]} {"oneOf":[_,_]} {"not":_}
		{"items":{"$ref":"#"}} {"$ref":"#","type":"array"} {"anyOf":[_],"unevaluatedProperties":false} {"patternProperties":{"a":_},"additionalProperties":false}`
	const values = `1 1.0 1.00000000000000000001 0.99999999999999999999 2.5 2 1e0 null true "" "a" "é" "ab" "2027-01-04" [] [_] [_,_,_] {} {"a":_} {"a":_,"b":_} {"a":_,"a":_}`
	rapid.Check(t, func(t *rapid.T) {
		s, err := compileSchema("", drawFrom(t, schemas, 2), rapid.SampledFrom([]string{"DRAFT_7", "DRAFT_2020_12"}).Draw(t, "draft"))
		require.NoError(t, err)
		for range 30 {
			var doc jsonpath.Document
			require.NoError(t, doc.LoadAny(drawFrom(t, values, 2)))
			require.Equal(t, s.compiled.Validate(generic(doc.Root())) == nil, s.shortcut.confirms(doc.Root(), 0), doc.Root().Text())
		}
	})
}
