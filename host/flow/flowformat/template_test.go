package flowformat_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowxml"
	"github.com/runnelhq/runnel/host/flow/internal/assemble"
	"github.com/runnelhq/runnel/sdk"
)

func requireTemplateRoundTrip(t require.TestingT, template flowxml.Template, f *flow.Flow) string {
	var first, second bytes.Buffer
	require.NoError(t, flowxml.WriteTemplate(&first, template, f, nil))
	templateBack, back, err := flowxml.ReadTemplate(first.Bytes())
	require.NoError(t, err)
	require.Equal(t, assemble.Sorted(f).Root, back.Root)
	template.GroupID = f.Root.ID
	require.Equal(t, template, templateBack)
	require.NoError(t, flowxml.WriteTemplate(&second, templateBack, back, nil))
	require.Equal(t, first.String(), second.String())
	return first.String()
}

func TestAnyGroupSurvivesAsATemplate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &generator{T: t, forXML: true}
		root := g.group(2, nil)
		root.Name, root.Position = "T"+root.Name, flow.Position{}
		template := flowxml.Template{Name: root.Name, Description: root.Comments, Time: pick(g, time.Time{}, time.Unix(1e9, 0).UTC())}
		requireTemplateRoundTrip(t, template, &flow.Flow{Root: root})
	})
}

func TestAHandWrittenFlowBecomesATemplateForNiFi(t *testing.T) {
	f := read(t, `
name: Mine
variables: {top: "1"}
parameters: {unused: x}
services: [{name: Pool, type: Pool, meta: {id: pool}}]
processors:
  - {type: Query, properties: {Service: Pool, Token: x}, terminate: failure, retry: success, meta: {id: query, sensitive: Token}}
groups:
  - {name: Inner, inputs: in, funnels: End, connections: [{from: in, to: End}], variables: {inner: "2"}}
connections: [{from: Query, to: Inner/in}]`)
	types := func(name string) (*sdk.Descriptor, bool) {
		return &sdk.Descriptor{Type: "org.apache.nifi." + flow.ShortName(name), Bundle: "a-nar", Properties: []sdk.Property{{Name: "Service", Service: "Pool"}}}, true
	}
	var out strings.Builder
	require.NoError(t, flowxml.WriteTemplate(&out, flowxml.Template{Name: "Mine"}, f, types))
	requireNiFiWouldImport(t, out.String())
	require.Contains(t, out.String(), "<sensitiveDynamicPropertyNames>Token<")
	require.Contains(t, out.String(), "<key>inner</key>")
	require.Len(t, flowxml.LeftOut(f), 2)

	back := read(t, out.String())
	query := back.Root.Processors[0]
	require.Equal(t, "org.apache.nifi.Query", query.Type)
	require.Equal(t, sdk.NiFi2, query.Dialect)
	require.Equal(t, back.Root.Services[0].ID, *query.Properties["Service"])
	require.Equal(t, []string{"failure"}, query.AutoTerminated)
	require.Equal(t, map[string]string{"top": "1"}, back.Root.Variables)
	require.Empty(t, back.Problems())
}

func TestATemplateRefusesWhatXMLCannotHold(t *testing.T) {
	var out strings.Builder
	f := read(t, `processors: [{type: Split, properties: {Separator: "\x01"}}]`)
	require.ErrorContains(t, flowxml.WriteTemplate(&out, flowxml.Template{Name: "T"}, f, nil), `"Split" has a setting with the character U+0001`)
	require.ErrorContains(t, flowxml.WriteTemplate(&out, flowxml.Template{Name: " "}, f, nil), "needs a name")
	require.Empty(t, out.String())
}

func TestReadTemplate(t *testing.T) {
	text := `<template><name>N</name><description>D</description><groupId>g</groupId><snippet/><timestamp>07/01/2020 12:00:00 CEST</timestamp></template>`
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, saved := range []string{text, "\ufeff" + text, wide} {
		template, _, err := flowxml.ReadTemplate([]byte(saved))
		require.NoError(t, err)
		require.Equal(t, flowxml.Template{Name: "N", Description: "D", GroupID: "g", Time: time.Date(2020, 7, 1, 10, 0, 0, 0, time.UTC)}, template)
	}
	for text, message := range map[string]string{
		"":                             "it is empty",
		sample(t, "definition.json"):   "it is JSON",
		sample(t, "hand-written.yaml"): "it is not XML",
		sample(t, "flow.xml"):          "it starts with <flowController>",
		"<template/>":                  "has no <snippet>",
		"<template><snippet>":          "not valid XML",
	} {
		_, _, err := flowxml.ReadTemplate([]byte(text))
		require.ErrorContains(t, err, message)
	}
}

func TestATemplateFromBeforeNiFi1IsSpreadOut(t *testing.T) {
	const snippet = `<snippet><funnels><id>a</id><position><x>100</x><y>100</y></position></funnels></snippet></template>`
	for start, want := range map[string]flow.Position{`<template>`: {X: 150, Y: 134}, `<template encoding-version="1.0">`: {X: 100, Y: 100}} {
		f, err := flowxml.Read([]byte(start + snippet))
		require.NoError(t, err)
		require.Equal(t, want, f.Root.Funnels[0].Position)
	}
}
