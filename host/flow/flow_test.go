package flow_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowyaml"
)

func read(t *testing.T, text string) *flow.Flow {
	f, err := flowyaml.Read([]byte(text))
	require.NoError(t, err)
	return f
}

func TestWalkYieldsParentsFirstAndStops(t *testing.T) {
	var names []string
	for g := range read(t, "groups: [{name: a, groups: [{name: b}]}, {name: c}, {name: d}]").Root.Walk() {
		if names = append(names, g.Name); g.Name == "c" {
			break
		}
	}
	require.Equal(t, []string{"Flow", "a", "b", "c"}, names)
}

const inheriting = `
contexts:
  - {name: top, inherits: [first, gone, second], parameters: {own: top}}
  - {name: first, inherits: [top, deep], parameters: {own: first}}
  - {name: second, parameters: {shared: second, last: second}}
  - {name: deep, parameters: {shared: deep}}
groups:
  - {name: a, context: top}
  - {name: b, context: missing}
  - {name: c, context: deep}
`

func TestParameterInheritance(t *testing.T) {
	f := read(t, inheriting)
	for name, want := range map[string]string{"own": "top", "shared": "deep", "last": "second"} {
		p, found := f.Parameter("top", name)
		require.True(t, found)
		require.Equal(t, want, *p.Value)
	}
	_, found := f.Parameter("top", "absent")
	require.False(t, found)
}

func TestSetParameterReachesEveryGroup(t *testing.T) {
	f := read(t, inheriting)
	for _, name := range []string{"own", "last", "new"} {
		f.SetParameter(name, "set")
		for g := range f.Root.Walk() {
			p, found := f.Parameter(g.ParameterContext, name)
			require.True(t, found, g.Name)
			require.Equal(t, "set", *p.Value)
		}
	}
	hidden, _ := f.Parameter("first", "own")
	require.Equal(t, "set", *hidden.Value)
}

func TestSetProperty(t *testing.T) {
	const text = `
processors:
  - {name: Put, type: T, meta: {id: put}}
  - {name: Get, type: T, properties: {v2.old: x}, meta: {id: get}}
  - {name: Get.v2, type: T, meta: {id: get2}}
  - {name: a=b, type: T, meta: {id: equals}}
groups:
  - {name: G, services: [{name: Put, type: T, meta: {id: inner}}]}`
	for assignment, want := range map[string][3]string{
		"Get.a.b=c=d.e": {"get", "a.b", "c=d.e"},
		"Get.v2.new=":   {"get2", "new", ""},
		"Get.v2.old=1":  {"get", "v2.old", "1"},
		"G/Put.p=1":     {"inner", "p", "1"},
		"/Put.p=1":      {"put", "p", "1"},
		"inner.p=1":     {"inner", "p", "1"},
		"a=b.p=1":       {"equals", "p", "1"},
	} {
		e, property, err := read(t, text).SetProperty(assignment)
		require.NoError(t, err)
		require.Equal(t, want, [3]string{e.ID, property, *e.Properties[property]})
	}
	for assignment, want := range map[string]string{
		"Put.p=secret":  `"/Put" (put), "/G/Put" (inner)`,
		"Nope.p=secret": `the flow has "Put", "Get"`,
		"Get=secret":    "COMPONENT.PROPERTY=VALUE",
		"Get.p":         "COMPONENT.PROPERTY=VALUE",
	} {
		_, _, err := read(t, text).SetProperty(assignment)
		require.ErrorContains(t, err, want)
		require.NotContains(t, err.Error(), "secret")
	}
}

func TestProblems(t *testing.T) {
	const loop = "processors: [{type: A}]\nconnections: [{from: A, to: A, %}]"
	with := func(setting string) string { return strings.Replace(loop, "%", setting, 1) }
	for _, c := range []struct {
		text, want  string
		unsupported bool
	}{
		{"processors: [{type: A}]\nconnections: [{from: A, to: {id: x}}]", `destination "x" is not in the flow`, false},
		{"processors: [{type: A}]\ngroups: [{processors: [{type: B, meta: {id: x}}]}]\nconnections: [{from: A, to: {id: x}}]", "cannot be its destination", false},
		{with("on: []"), "takes no relationship", false},
		{with("balance: SOMETIMES"), `"SOMETIMES" is not one of`, false},
		{with("prioritizers: x.Mine"), `prioritizer "x.Mine"`, true},
		{with("meta: {nifi: {novel: 1}}"), `"novel" is not supported`, true},
		{"processors: [{type: A, state: runing}]", `state "runing"`, false},
		{inheriting, "makes a cycle", false},
		{"remoteGroups: [{urls: 'http://localhost'}]", "remote process groups", true},
		{"inputs: [{name: in, public: true}]", "public ports", true},
		{"meta: {nifi: {executionEngine: STATELESS}}", "stateless", true},
		{"nifi: {reportingTasks: [{name: r, scheduledState: RUNNING}]}", "reporting tasks", true},
		{"contexts: [{name: c, parameters: {p: null}, meta: {nifi: {parameterProvider: v}}}]", "parameter providers", true},
	} {
		problems := read(t, c.text).Problems()
		require.Len(t, problems, 1, c.text)
		require.Contains(t, problems[0].Message, c.want)
		require.Equal(t, c.unsupported, problems[0].Unsupported, c.text)
	}
	require.Empty(t, read(t, strings.Replace(with("balance: ROUND_ROBIN"), "type: A", "type: A, node: PRIMARY", 1)).Problems())
}
