package flowformat_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/sdk"
)

func sample(t require.TestingT, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return string(data)
}

func gzipped(t *testing.T, text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return out.String()
}

func TestTemplate(t *testing.T) {
	f := read(t, sample(t, "template.xml"))
	want := flow.NewProcessor("p", "Make", "x.Make")
	want.Position, want.Dialect, want.ExecutionNode = flow.Position{X: 1.5, Y: 2}, sdk.NiFi1, flow.PrimaryNode
	want.Properties, want.AutoTerminated = map[string]*string{"Unset": nil, "Empty": new(""), "Blank": new(" ")}, []string{"failure"}
	require.Equal(t, want, f.Root.Processors[0])
	require.Zero(t, f.Root.Connections[0].MaxCount)
	require.Equal(t, flow.Extra{"proxyPort": json.Number("3128")}, f.Root.RemoteGroups[0].Extra)
	require.Equal(t, flow.Extra{"useCompression": true}, f.Root.RemoteGroups[0].Inputs[0].Extra)
	requireRoundTrips(t, f)
}

func TestFlowXML(t *testing.T) {
	f := read(t, sample(t, "flow.xml"))
	key, found := f.Parameter(f.Root.ParameterContext, "key")
	require.True(t, found)
	require.Equal(t, &flow.Parameter{Name: "key", Value: new("enc{ab}"), Sensitive: true}, key)
	require.Equal(t, map[string]string{"v": "1"}, f.Root.Variables)
	require.Equal(t, flow.Running, f.Root.Services[0].State)
	p := f.Root.Processors[0]
	require.Equal(t, "enc{cd}", *p.Properties["Password"])
	require.EqualValues(t, 25, p.RunDurationMillis)
	asYAML, _ := requireRoundTrips(t, f)
	require.Contains(t, asYAML, "      Pool: Pool\n")
}

func TestRepeatedIdentifiersKeepTheirWiring(t *testing.T) {
	f := read(t, sample(t, "definition.json"))
	require.Empty(t, f.Problems())
	a, b := f.Root.Groups[0], f.Root.Groups[1]
	require.Equal(t, "p", a.Processors[0].ID)
	require.Len(t, f.Endpoints(), 5)
	require.NotEqual(t, a.Services[0].ID, b.Services[0].ID)
	require.NotEqual(t, a.Connections[0].ID, b.Connections[0].ID)
	require.Equal(t, b.Inputs[0].ID, f.Root.Connections[0].To)
	for _, g := range f.Root.Groups {
		require.Equal(t, []string{g.Inputs[0].ID, g.Processors[0].ID}, []string{g.Connections[0].From, g.Connections[0].To})
		require.Equal(t, g.Services[0].ID, *g.Processors[0].Properties["Pool"])
		require.Equal(t, flow.Stopped, g.Services[0].State, "an export disables every service")
		require.Equal(t, sdk.NiFi1, g.Services[0].Dialect, "another maker's bundle follows Apache's")
	}
	requireRoundTrips(t, f)
}

func TestFlowJSONRefersToServicesByInstance(t *testing.T) {
	f := read(t, `{"rootGroup": {"processors": [{"type": "P", "properties": {"Pool": "instance"}},
		{"name": "z", "type": "P", "properties": {"Text": "instance"}, "propertyDescriptors": {"Text": {}}}]},
		"controllerServices": [{"identifier": "s", "instanceIdentifier": "instance", "type": "S"}],
		"parameterContexts": [{"name": "c"}]}`)
	require.Equal(t, "s", *f.Root.Processors[0].Properties["Pool"])
	require.Equal(t, "instance", *f.Root.Processors[1].Properties["Text"])
	require.Equal(t, "c", f.ParameterContexts[0].Name)
}

func TestWrappers(t *testing.T) {
	const group = `{"componentType": "PROCESS_GROUP", "name": "g"}`
	for _, wrapper := range []string{`%s`, `{"flowContents": %s}`, `{"rootGroup": %s}`, `{"header": {"v": 2}, "content": %s}`,
		`{"content": {"flowSnapshot": {"flowContents": %s}}}`, `{"versionedFlowSnapshot": {"flowContents": %s}}`} {
		require.Equal(t, "g", read(t, fmt.Sprintf(wrapper, group)).Root.Name, wrapper)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, name := range []string{"template.xml", "flow.xml", "definition.json", "hand-written.yaml"} {
		text := sample(t, name)
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		require.NoError(t, err)
		for _, variant := range []string{"\ufeff" + text, "\n\n" + text, strings.ReplaceAll(text, "\n", "\r\n"), utf16, gzipped(t, text)} {
			require.Equal(t, read(t, text), read(t, variant))
		}
	}
	latin1 := strings.NewReplacer("UTF-8", "ISO-8859-1", "é", "\xe9").Replace(sample(t, "template.xml"))
	require.Equal(t, "Café", read(t, latin1).Root.Name)
}

func TestBrokenFiles(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := range 9 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 8))
	}
	for _, c := range []struct{ text, want string }{
		{"", "1:1: the file is empty"},
		{"hello", "1:1: this is not a flow"},
		{"name: caf\xe9", "1:10: the text is not UTF-8"},
		{"processors:\n  - type: A\n    propertes: {}", `3:5: unknown key "propertes"; did you mean "properties"?`},
		{"name: a\nname: b", `2:1: duplicate key "name", first on line 1`},
		{"name: a\ncomments: b: c", "2:12: not valid YAML: mapping values are not allowed"},
		{"name: a\ncomments: 'open\n\nx: y", "2:11: not valid YAML"},
		{"name: a\ncomments: \x01", "2:11: not valid YAML: control characters"},
		{"name: a\ncomments: *nothing", "2:11: not valid YAML: unknown anchor"},
		{"name: a\n---\nname: b", "3:1: this is a second YAML document"},
		{"processors:\n- name: a", `2:3: "type" is missing`},
		{"processors:\n- type: A\n- type: A", `3:3: the name "A" is taken on line 2`},
		{"processors:\n- {type: A, tasks: many}", `2:13: "tasks" must be a whole number`},
		{"processors:\n- type: A\n  properties:\n    Spec: {a: b}", `4:5: "Spec" must be text`},
		{"processors:\n- type: A\n  properties:\n    Dir: #{dir}", `4:5: the # after "Dir" starts a comment`},
		{"processors:\n- type: A\n  properties:\n    Dir: in #{dir}", `4:5: the # after "Dir" starts a comment`},
		{"processors: [{type: Fetch}]\nconnections:\n- {from: Fetch, to: Fecth}", `3:17: no connection can go to "Fecth" in this group; did you mean "Fetch"?`},
		{bomb, "aliases stand for more than"},
		{"a: &a [*a]", "nested more than 512 deep"},
		{"groups: " + strings.Repeat("[{groups: ", 102) + "[]" + strings.Repeat("}]", 102), "groups are nested more than 100 deep"},
		{"// note\n{}", "1:1: not valid JSON: it may not have comments"},
		{"{\n  /* note */ }", "2:3: not valid JSON: it may not have comments"},
		{"{\n  \"é\": tru }", "2:11: not valid JSON"},
		{`{"a": 1}`, "1:1: this is not a NiFi flow"},
		{"{\"flowContents\":\n {\"processors\": 3}}", `2:3: "processors" must be a list`},
		{`{"a": 1, "a": 2}`, `1:10: duplicate key "a"`},
		{`{"a":` + strings.Repeat("[", 600) + strings.Repeat("]", 600) + "}", "nested more than 512 deep"},
		{"<template>\n <a></b>", "2:9: not valid XML"},
		{"<template>\n<snippet>", "2:10: not valid XML: unexpected EOF"},
		{"<html/>", "1:1: this is not a NiFi flow"},
		{`<!DOCTYPE t [<!ENTITY e SYSTEM "secret.txt">]><template>&e;</template>`, "1:1: a flow may not have a DOCTYPE"},
		{strings.Repeat("<a>", 600), "nested more than 512 deep"},
		{gzipped(t, "name: a")[:15], "unpacking gzip: unexpected EOF"},
		{strings.Repeat(gzipped(t, strings.Repeat(" ", 1<<20)), 257), "larger than 256 MB"},
	} {
		path := filepath.Join(t.TempDir(), "broken")
		require.NoError(t, os.WriteFile(path, []byte(c.text), 0o600))
		_, err := flowformat.ReadFile(path)
		require.ErrorContains(t, err, c.want)
		require.ErrorContains(t, err, path+":")
	}
}

func TestAGroupThatIsOnlyInARegistryCannotRun(t *testing.T) {
	const group = `{"flowContents": {"processGroups": [{"name": "Shared", "versionedFlowCoordinates": {"flowId": "f"}%s}]}}`
	problems := read(t, fmt.Sprintf(group, "")).Problems()
	require.Len(t, problems, 1)
	require.True(t, problems[0].Unsupported)
	require.Contains(t, problems[0].Message, "flow registry")
	require.Empty(t, read(t, fmt.Sprintf(group, `, "funnels": [{}]`)).Problems())
}
