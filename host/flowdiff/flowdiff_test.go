package flowdiff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/flowdiff"
	"github.com/runnelhq/runnel/sdk"
)

var query = &sdk.Descriptor{
	Type: "org.apache.nifi.Query", EarlierTypes: []string{"org.apache.old.Ask"}, Bundle: "a-nar", Schedule: "1 min",
	Relationships: []sdk.Relationship{{Name: "success", EarlierNames: []string{"done"}}},
	Properties: []sdk.Property{
		{Name: "Text", EarlierNames: []string{"text"}},
		{Name: "Mode", Default: "fast", NiFi1Default: "slow", Allowed: []sdk.Choice{{Value: "fast", Aliases: []string{"FAST"}}}},
		{Name: "Password", EarlierNames: []string{"password"}, Sensitive: true},
		{Name: "Pool", Service: "Pool"},
	},
}

func types(name string) (*sdk.Descriptor, bool) {
	return query, flow.ShortName(name) == "Query" || flow.ShortName(name) == "Ask"
}

func read(t testing.TB, text string) *flow.Flow {
	f, err := flowformat.Read(strings.NewReader(text))
	require.NoError(t, err, text)
	return f
}

func processor(settings string) string {
	return "services: [{name: A, type: Pool, meta: {id: id-a}}, {name: B, type: Pool}]\nprocessors: [{<<: {name: P, type: Query}, " + settings + "}]"
}

func TestEquivalentSpellings(t *testing.T) {
	for a, b := range map[string]string{
		"properties: {text: x}":                 "properties: {Text: x}",
		"properties: {text: y, Text: x}":        "properties: {Text: x, text: ~}",
		"properties: {Mode: fast}":              "properties: {Mode: ~}",
		"properties: {Mode: FAST}":              "",
		"dialect: nifi1":                        "dialect: nifi1, properties: {Mode: slow}",
		"properties: {Pool: A}":                 "properties: {Pool: id-a}",
		"type: org.apache.nifi.Query":           "",
		"type: org.apache.old.Ask":              "",
		"type: com.example.Other":               "type: Other",
		"terminate: [done, b]":                  "terminate: [b, success]",
		"schedule: 1 min":                       "",
		"meta: {bundle: [a-nar, 2.1.0]}":        "",
		"meta: {sensitive: password}":           "",
		"meta: {nifi: {instanceIdentifier: i}}": "meta: {nifi: {versionedComponentId: v}}",
	} {
		require.Empty(t, flowdiff.Compare(read(t, processor(a)), read(t, processor(b)), types), "%s and %s", a, b)
	}
}

func TestDifferences(t *testing.T) {
	nested := func(version, name string) string {
		return "groups: [{name: G, funnels: [" + name + "], meta: {nifi: {versionedFlowCoordinates: {version: " + version + "}}}}]"
	}
	long := strings.Repeat("é", 200)
	for _, c := range []struct {
		before, after, changeType, description string
		environmental                          bool
	}{
		{processor("properties: {text: a}"), processor(`properties: {Text: "b\n"}`), "Property Value Changed", `Property "Text" changed from "a" to "b\n"`, false},
		{processor(""), processor(`properties: {Text: ""}`), "Property Added", `Property "Text" was set to ""`, false},
		{processor("properties: {x: a}"), processor(""), "Property Removed", `Property "x" changed from "a" to no value`, false},
		{processor("dialect: nifi1"), processor("dialect: nifi1, properties: {Mode: fast}"), "Property Value Changed", `Property "Mode" changed from "slow" to "fast"`, false},
		{processor("properties: {Pool: id-a}"), processor("properties: {Pool: B}"), "Property Value Changed", `Property "Pool" changed from "A" to "B"`, false},
		{processor("properties: {Pool: x}"), processor("properties: {Pool: y}"), "Property Value Changed", `Property "Pool" changed from "x" to "y"`, true},
		{processor(""), processor("properties: {password: secret}"), "Property Added", `Sensitive property "Password" was set`, true},
		{processor("properties: {Password: secret}"), processor(`properties: {Password: "#{p}"}`), "Property Parameterized", `Sensitive property "Password" changed`, false},
		{processor("comments: " + long + "a"), processor("comments: " + long + "b"), "Comments Changed", `The comments changed from "…` + long[:30] + `a" to "…` + long[:30] + `b"`, false},
		{processor(""), processor("state: running"), "Scheduled State Changed", `The state changed from "stopped" to "running"`, true},
		{processor(""), processor("state: disabled"), "Scheduled State Changed", `The state changed from "stopped" to "disabled"`, false},
		{processor(""), processor("meta: {at: [5, 0]}"), "Position Changed", "The position changed from (0, 0) to (5, 0)", false},
		{processor("type: a.T"), processor("type: b.T"), "Component Type Changed", `The type changed from "a.T" to "b.T"`, false},
		{processor("meta: {bundle: [n, 2.0]}"), processor("meta: {bundle: [n, 2.1]}"), "Component Bundle Changed",
			`The bundle changed from "org.apache.nifi:n:2.0" to "org.apache.nifi:n:2.1"`, true},
		{"services: [{type: S}]", "services: [{type: S, state: disabled}]", "Scheduled State Changed", `The state changed from "stopped" to "disabled"`, true},
		{"name: a", "name: b", "Component Name Changed", `The name changed from "a" to "b"`, true},
		{"parameters: {p: a}", "parameters: {p: b}", "Parameter Value Changed", `Parameter "p" changed from "a" to "b"`, true},
		{nested("1", "f"), nested("1", "f, g"), "Component Added", "The funnel was added", true},
		{nested("1", "f"), nested("2", "f"), "Versioned Flow Coordinates Changed", "Its place in a flow registry changed", false},
	} {
		found := flowdiff.Compare(read(t, c.before), read(t, c.after), types)
		require.Len(t, found, 1, c.after)
		require.Equal(t, []any{c.changeType, c.description, c.environmental}, []any{found[0].Type, found[0].Description, found[0].Environmental})
	}
}

func TestSecretsStayOut(t *testing.T) {
	secret := []string{
		processor("properties: {password: secret1}"), processor("properties: {Password: secret2}"),
		processor("properties: {x: secret3}, meta: {sensitive: x}"), processor("properties: {x: 'enc{secret4}'}"),
		"parameters: {p: {value: secret5, sensitive: true}}", "parameters: {p: 'enc{secret6}'}",
		"remoteGroups: [{name: R, meta: {nifi: {proxyPassword: secret7}}}]", "nifi: {reportingTasks: [{properties: {Key: secret8}}]}",
	}
	plain := []string{processor("type: Other"), processor("properties: {x: a}"), "parameters: {p: a}", "parameters: {q: a}", "remoteGroups: [{name: R}]"}
	for _, a := range secret {
		for _, b := range slices.Concat(secret, plain) {
			found := slices.Concat(flowdiff.Compare(read(t, a), read(t, b), types), flowdiff.Compare(read(t, b), read(t, a), types))
			require.Equal(t, a == b, len(found) == 0)
			require.NotContains(t, fmt.Sprint(found), "secret")
		}
	}
}

const handWritten = `
name: Flow
parameters: {p: a}
services: [{name: Pool, type: Pool}]
processors:
  - {name: First, type: Query, properties: {text: "#{p}", Pool: Pool, Password: x}, terminate: done}
  - {name: Second, type: Other, meta: {id: second}}
  - {name: Third, type: Query, cron: "0 * * * * ?"}
groups: [{name: Inner, inputs: in, outputs: out, connections: [{from: in, to: out}]}]
labels: [Note]
connections: [{from: First, to: Inner/in, on: done}, {from: Inner/out, to: Third}]`

func TestAFlowEqualsItselfAfterARoundTrip(t *testing.T) {
	f := read(t, handWritten)
	var asJSON, asYAML strings.Builder
	require.NoError(t, flowformat.WriteJSON(&asJSON, f, types))
	require.NoError(t, flowformat.WriteYAML(&asYAML, f))
	require.NotEqual(t, f, read(t, asJSON.String()), "JSON fills in bundles, schedules and a layout")
	for _, text := range []string{asJSON.String(), asYAML.String()} {
		require.Empty(t, flowdiff.Compare(f, read(t, text), types))
		require.Empty(t, flowdiff.Compare(read(t, text), f, types))
	}
}

func TestText(t *testing.T) {
	before := read(t, handWritten)
	after := flow.Clone(before)
	root, inner := after.Root, after.Root.Groups[0]
	root.Processors[0].ConcurrentTasks, root.Processors[0].AutoTerminated = 4, nil
	inner.Processors, root.Processors = root.Processors[1:2], slices.Delete(slices.Clone(root.Processors), 1, 2)
	inner.Connections, root.Services = nil, append(root.Services, flow.NewService("new", "New\x1b", "Pool"))
	found := flowdiff.Compare(before, after, types)
	require.Equal(t, `+ controller service "New\x1b"
~ processor "First"
    Concurrent tasks changed from 1 to 4
    Auto-terminated relationships changed from ["success"] to []
~ processor "Second"
    It moved from group "Flow" to "Inner"
- connection "in → out"

1 to add, 2 to change, 1 to remove.
`, flowdiff.Text(found))
	require.Equal(t, flowdiff.Difference{
		ComponentID: "second", ComponentName: "Second", GroupID: inner.ID, Kind: flow.KindProcessor,
		Type: flowdiff.Moved, Description: `It moved from group "Flow" to "Inner"`,
	}, found[3])
	require.Equal(t, "No changes.\n", flowdiff.Text(nil))
}

func BenchmarkCompare(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		before := &flow.Flow{Root: flow.NewGroup("root", "")}
		for i := range size {
			p := flow.NewProcessor(fmt.Sprint("processor-", i), "P", "Query")
			for j := range 10 {
				p.Properties[fmt.Sprint("property ", j)] = new("value")
			}
			p.Position.X, before.Root.Processors = float64(i), append(before.Root.Processors, p)
			before.Root.Connections = append(before.Root.Connections, flow.NewConnection(fmt.Sprint("loop-", i), p.ID, p.ID, "success"))
		}
		shared, edited := &flow.Flow{Root: new(*before.Root)}, flow.Clone(before)
		for _, p := range edited.Root.Processors {
			p.Properties["Text"] = new("new")
		}
		shared.Root.Processors = slices.Clone(before.Root.Processors)
		shared.Root.Processors[size/2] = edited.Root.Processors[size/2]
		for name, after := range map[string]*flow.Flow{"shared": shared, "copied": flow.Clone(before), "all edited": edited} {
			b.Run(fmt.Sprint(size, " ", name), func(b *testing.B) {
				for b.Loop() {
					flowdiff.Compare(before, after, types)
				}
			})
		}
	}
}
