package jsonpath

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/sdk/javatext"
)

func compiled(t require.TestingT, path string) *Path {
	p, err := Compile(path)
	require.NoError(t, err)
	return p
}

func TestReadForProcessors(t *testing.T) {
	var doc Document
	require.NoError(t, doc.LoadBytes([]byte("\ufeff{\r\n\"a\": [{\"b\": 1.50}],\r\n\"n\": null}\r\n{}")))
	require.Equal(t, "{}", doc.Rest())

	all := compiled(t, "$.a[*]")
	require.False(t, all.Definite())
	list, err := all.Read(&doc)
	require.NoError(t, err)
	require.Equal(t, `[{"b":1.5}]`, list.Text())
	require.Equal(t, `{"b":1.5}`, slices.Collect(list.Elements())[0].Text())

	null, err := compiled(t, "$.n").Read(&doc)
	require.NoError(t, err)
	require.Equal(t, Null, null.Kind())
	_, err = compiled(t, "$.m").Read(&doc)
	require.ErrorIs(t, err, ErrNotFound)
}

// In each of these Jayway fails, or gives an answer that is plainly wrong.
func TestDeliberateDifferences(t *testing.T) {
	for _, c := range [][4]string{
		{"read", "$.max()", `[-3,-1]`, `-1.0`},
		{"read", "$.last()", `[7]`, `7`},
		{"read", "$.first().a", `[{"a":1}]`, `1`},
		{"read", "$..*.a", `[{"a":1}]`, `1`},
		{"read", "$[?(@.a empty true)]", `[{"a":{}}]`, `{"a":{}}`},
		{"read", "$[?(@.a contains 1)].b", `[{"a":[[],1],"b":2}]`, `2`},
		{"delete", "$[-1]", `[1,2]`, `[1]`},
		{"delete", "$[0,0]", `[1,2]`, `[2]`},
		{"add", "$[0]", `[[1]]`, `[[1,"v"]]`},
	} {
		require.Equal(t, c[3], answer(c[0], c[1], c[2]), c[1])
	}
}

func TestIsJSON(t *testing.T) {
	for text, want := range map[string]bool{" {\"a\":[1]}\n": true, "[1] junk ]": true, "": false, "42": false, "[1,]": false, "{a:1}": false} {
		require.Equal(t, want, IsJSON(text), text)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	var doc Document
	require.NoError(t, doc.Load(nested(maxDepth)))
	require.ErrorContains(t, doc.Load(nested(maxDepth+1)), "nesting deeper")
	require.ErrorContains(t, doc.Load("{\n\"a\" 1}"), "expected ':' at line 2")

	_, err := compiled(t, "$..*..*..*..*").Eval(nested(500))
	require.ErrorIs(t, err, errTooCostly)
	for _, opener := range []string{"(", "!", "@[?(", "["} {
		_, err = Compile("$[?(" + strings.Repeat(opener, 10_000))
		require.ErrorContains(t, err, "nesting deeper")
	}
}

func TestWhatIsPutCanBeRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		object := rapid.MapOfN(rapid.StringN(1, 3, -1), rapid.String(), 0, 40).Draw(t, "object")
		key, value := rapid.StringN(1, 3, -1).Draw(t, "key"), rapid.String().Draw(t, "value")
		before, err := json.Marshal(object)
		require.NoError(t, err)
		after, err := compiled(t, "$").Put(string(before), key, value)
		require.NoError(t, err)

		var decoded map[string]string
		require.NoError(t, json.Unmarshal([]byte(after), &decoded))
		object[key] = value
		require.Equal(t, object, decoded)
		got, err := compiled(t, "$["+string(javatext.AppendQuoted(nil, key))+"]").Eval(after)
		require.NoError(t, err)
		require.Equal(t, value, got)
	})
}

const order = `{"id":1042,"customer":{"name":"Ann Lee","city":"Łódź"},"paid":true,"total":31.5,"items":[{"sku":"A1","qty":4},{"sku":"B2","qty":1}]}`

func FuzzDocument(f *testing.F) {
	f.Add(order)
	f.Add(`[1e5,-0.1,"\u00e9\n",null,{"a":{},"a":[]}]`)
	f.Fuzz(func(t *testing.T, text string) {
		text = "[" + text + "]"
		var doc Document
		valid := doc.Load(text) == nil && doc.Rest() == ""
		if len(text) <= maxNumberLength {
			require.Equal(t, json.Valid([]byte(text)), valid)
		}
		if valid {
			require.True(t, json.Valid(doc.Root().AppendJSON(nil)))
		}
	})
}

func FuzzPath(f *testing.F) {
	for _, path := range []string{"$..items[?(@.qty > 1 && !(@.sku in ['x',{a:1}]))]['sku','qty']", "$.items[-1:].length()", "$.sum($..qty, 1)", "$[?(@.id =~ /\\d+/i)].keys()"} {
		f.Add(path)
	}
	var doc Document
	require.NoError(f, doc.Load(order))
	f.Fuzz(func(t *testing.T, path string) {
		p, err := Compile(path)
		if err != nil {
			return
		}
		if v, err := p.Read(&doc); err == nil {
			require.True(t, json.Valid(v.AppendJSON(nil)))
		}
		for _, action := range []string{"set", "add", "put", "delete"} {
			edited := answer(action, path, order)
			require.True(t, edited == "" || edited == "!failed" || json.Valid([]byte(edited)), edited)
		}
	})
}

func BenchmarkEval(b *testing.B) {
	orders := func(n int) string { return "[" + strings.Repeat(order+",", n-1) + order + "]" }
	for _, c := range [][2]string{
		{"$.customer.name", order},
		{"$.items[?(@.qty > 1)].sku", order},
		{"$[5].id", orders(7_500)},
		{"$[5].id", orders(75_000)},
		{"$..sku", orders(7_500)},
		{"$..sku", orders(75_000)},
		{"$", orders(7_500)},
	} {
		b.Run(fmt.Sprintf("%s/%d", c[0], len(c[1])), func(b *testing.B) {
			p := compiled(b, c[0])
			b.SetBytes(int64(len(c[1])))
			var err error
			for b.Loop() {
				_, err = p.Eval(c[1])
			}
			require.NoError(b, err)
		})
	}
}
