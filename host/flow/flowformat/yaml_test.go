package flowformat_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/sdk"
)

func TestHandWrittenFlow(t *testing.T) {
	f := read(t, sample(t, "hand-written.yaml"))
	require.Empty(t, f.Problems())
	root, store := f.Root, f.Root.Groups[0]
	want := flow.NewConnection(root.Connections[0].ID, root.Processors[0].ID, root.Processors[1].ID, "success")
	want.Prioritizers = []string{flow.FirstInFirstOut}
	require.Equal(t, want, root.Connections[0])
	require.Equal(t, store.Inputs[0].ID, root.Connections[1].To)
	require.Empty(t, store.Connections[0].Relationships)
	inbox, found := f.Parameter(store.ParameterContext, "inbox")
	require.True(t, found)
	require.Equal(t, "./in", *inbox.Value)
	require.NotContains(t, toYAML(t, f), "meta")
}

func TestExamplesInTheManualAreWhole(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/flows.md")
	require.NoError(t, err)
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(manual, -1)
	require.NotEmpty(t, examples)
	for _, example := range examples {
		require.Empty(t, read(t, string(example[1])).Problems())
	}
}

func TestValuesAreTextAsTyped(t *testing.T) {
	f := read(t, `processors: [{type: A, properties: {a: 007, b: true, c: 1.0, d: no, e: 2001-01-01, f: null, g: "", h: "null", 1.50: 0x1F}}]`)
	require.Equal(t, map[string]*string{"a": new("007"), "b": new("true"), "c": new("1.0"), "d": new("no"), "e": new("2001-01-01"),
		"f": nil, "g": new(""), "h": new("null"), "1.50": new("0x1F")}, f.Root.Processors[0].Properties)
}

func TestDerivedIDsSurviveEdits(t *testing.T) {
	before := read(t, "processors: [{type: A}, {type: B}]\nconnections: [{from: A, to: B}]").Root
	after := read(t, `name: Renamed
processors: [{type: C}, {type: B}, {name: A, type: Other}]
connections: [{from: A, to: C}, {from: A, to: B, on: [x, y], name: n, maxCount: 1}]`).Root
	require.Equal(t, before.Processors[0].ID, after.Processors[2].ID)
	require.Equal(t, before.Connections[0].ID, after.Connections[1].ID)
	require.Equal(t, "ab8b9818-468a-5161-b309-46930eb01e2b", before.Connections[0].ID, "stored queues depend on this value")

	const pair = "processors: [{type: A}, {type: B}]\nconnections: "
	before = read(t, pair+"[{from: A, to: B, on: [x, y]}, {from: A, to: B, name: n}]").Root
	after = read(t, pair+"[{from: A, to: B, name: n, on: z}, {from: A, to: B, on: [y, x]}]").Root
	require.NotEqual(t, before.Connections[0].ID, before.Connections[1].ID)
	require.Equal(t, before.Connections[0].ID, after.Connections[1].ID)
	require.Equal(t, before.Connections[1].ID, after.Connections[0].ID)
}

func TestCopiedComponentGetsItsOwnID(t *testing.T) {
	root := read(t, "processors: [&a {type: A, meta: {id: x}}, {<<: *a, name: B}]\nconnections: [{from: A, to: B}]").Root
	require.Equal(t, "x", root.Connections[0].From)
	require.Equal(t, root.Processors[1].ID, root.Connections[0].To)
	require.NotEqual(t, "x", root.Connections[0].To)
}

func TestJSONCompletesAHandWrittenFlow(t *testing.T) {
	types := func(name string) (*sdk.Descriptor, bool) {
		return &sdk.Descriptor{Type: "org.x." + name, Bundle: "x-nar", Schedule: "1 min",
			Properties: []sdk.Property{{Name: "Reader", EarlierNames: []string{"Record Reader"}, Service: "RecordReader"}}}, true
	}
	f := read(t, sample(t, "hand-written.yaml"))
	var out strings.Builder
	require.NoError(t, flowformat.WriteJSON(&out, f, types))
	require.Equal(t, read(t, sample(t, "hand-written.yaml")), f, "writing changes nothing")

	var document struct {
		FlowContents struct{ Processors, Connections []map[string]any }
	}
	require.NoError(t, json.Unmarshal([]byte(out.String()), &document))
	convert, store := document.FlowContents.Processors[0], f.Root.Groups[0]
	require.Subset(t, convert, map[string]any{
		"type": "org.x.ConvertRecord", "componentType": "PROCESSOR", "groupIdentifier": f.Root.ID, "schedulingPeriod": "1 min",
		"bundle":     map[string]any{"group": "org.apache.nifi", "artifact": "x-nar", "version": "2.11.0"},
		"properties": map[string]any{"Record Reader": f.Root.Services[0].ID},
		"position":   map[string]any{"x": 0.0, "y": 280.0},
	})
	require.Equal(t, true, convert["propertyDescriptors"].(map[string]any)["Record Reader"].(map[string]any)["identifiesControllerService"])
	require.Equal(t, map[string]any{"id": store.Inputs[0].ID, "groupId": store.ID, "name": "in", "type": "INPUT_PORT"},
		document.FlowContents.Connections[0]["destination"])
	require.NotContains(t, out.String(), `"runnel"`)
}

func BenchmarkFormats(b *testing.B) {
	for _, size := range []int{100, 1000, 10000} {
		var processors, connections, template strings.Builder
		for i := range size {
			fmt.Fprintf(&processors, "- {name: p%d, type: x.Step, properties: {a: one, b: two, c: three, d: null, e: '${x}'}}\n", i)
			fmt.Fprintf(&connections, "- {from: p%d, to: p%d}\n", i, (i+1)%size)
			fmt.Fprintf(&template, "<processors><id>p%d</id><name>p</name><type>x.Step</type><config><properties>"+
				"<entry><key>a</key><value>one</value></entry></properties></config></processors>"+
				"<connections><id>c%[1]d</id><source><id>p%[1]d</id></source><destination><id>p0</id></destination></connections>\n", i)
		}
		asYAML := "processors:\n" + processors.String() + "connections:\n" + connections.String()
		f := read(b, asYAML)
		asJSON, asXML := toJSON(b, f), "<template><snippet>"+template.String()+"</snippet></template>"
		run := func(name string, work func()) {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					work()
				}
			})
		}
		run("ReadYAML", func() { read(b, asYAML) })
		run("ReadJSON", func() { read(b, asJSON) })
		run("ReadXML", func() { read(b, asXML) })
		run("WriteYAML", func() { require.NoError(b, flowformat.WriteYAML(io.Discard, f)) })
		run("WriteJSON", func() { require.NoError(b, flowformat.WriteJSON(io.Discard, f, nil)) })
		run("Problems", func() { require.Empty(b, f.Problems()) })
	}
}

func TestOneNameStandsForAListOfOne(t *testing.T) {
	require.Equal(t,
		read(t, "inputs: [i]\noutputs: [o]\nfunnels: [f]\nlabels: [l]\nremoteGroups: [{name: r, inputs: [a], outputs: [b]}]"),
		read(t, "inputs: i\noutputs: o\nfunnels: f\nlabels: l\nremoteGroups: [{name: r, inputs: a, outputs: b}]"))
}
