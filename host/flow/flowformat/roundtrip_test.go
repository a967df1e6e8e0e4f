package flowformat_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/flow/internal/assemble"
	"github.com/runnelhq/runnel/sdk"
)

func read(t require.TestingT, text string) *flow.Flow {
	f, err := flowformat.Read(strings.NewReader(text))
	require.NoError(t, err, "%.3000s", text)
	return f
}

func toYAML(t require.TestingT, f *flow.Flow) string {
	var out strings.Builder
	require.NoError(t, flowformat.WriteYAML(&out, f))
	return out.String()
}

func toJSON(t require.TestingT, f *flow.Flow) string {
	var out strings.Builder
	require.NoError(t, flowformat.WriteJSON(&out, f, nil))
	return out.String()
}

func requireRoundTrips(t require.TestingT, f *flow.Flow) (asYAML, asJSON string) {
	asYAML, asJSON = toYAML(t, f), toJSON(t, f)
	fromYAML, fromJSON := read(t, asYAML), read(t, asJSON)
	require.Equal(t, assemble.Sorted(f), fromYAML, "through YAML")
	require.Equal(t, assemble.Sorted(f), fromJSON, "through JSON")
	require.Equal(t, asYAML, toYAML(t, fromYAML))
	require.Equal(t, asJSON, toJSON(t, fromJSON))
	return asYAML, asJSON
}

// anyText favours what YAML gives a meaning to.
func anyText() *rapid.Generator[string] {
	pieces := rapid.SampledFrom([]string{
		" ", "\t", "\n", "\n", "\r", "\x00", "\x7f", "\u0085", "\u00a0", "\u2028", "\ufeff", "\ufffd", "😀", "a", "b", "007", "1.0", "1e3", "true", "no",
		"null", "~", "<<", "-", "---", "...", ":", "#", "?", ",", "[", "]", "{", "}", "'", `"`, `\`, "|", ">", "!", "&", "*", "%", "=", "/",
		strings.Repeat("long ", 300),
	})
	return rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOfN(pieces, 0, 6), func(s []string) string { return strings.Join(s, "") }))
}

func TestAnyTextSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := &flow.Flow{Root: flow.NewGroup("root", "")}
		for i, text := range rapid.SliceOfN(anyText(), 10, 10).Draw(t, "texts") {
			p := flow.NewProcessor(fmt.Sprint("id-", i), text, "T")
			p.Position.X, p.Comments, p.Properties[text], p.Style = 1, text, &text, map[string]string{text: text}
			f.Root.Processors = append(f.Root.Processors, p)
			f.Root.Labels = append(f.Root.Labels, &flow.Label{Component: flow.Component{ID: fmt.Sprint("label-", i)}, Text: text})
			f.Root.Connections = append(f.Root.Connections, flow.NewConnection(fmt.Sprint("loop-", i), p.ID, p.ID, text+"r"))
			f.Extra = flow.Extra{"note": []any{text, map[string]any{text: text}}}
		}
		requireRoundTrips(t, f)
	})
}

type generator struct {
	*rapid.T
	ids int
	// forXML keeps to the characters that XML can hold.
	forXML bool
}

func pick[T any](g *generator, choices ...T) T { return rapid.SampledFrom(choices).Draw(g.T, "choice") }

func some[T any](g *generator, most int, build func() T) (items []T) {
	for range rapid.IntRange(0, most).Draw(g.T, "count") {
		items = append(items, build())
	}
	return items
}

func (g *generator) text() string {
	return strings.Map(func(r rune) rune {
		if g.forXML && (r < ' ' && !strings.ContainsRune("\t\n\r", r) || r == 0xFFFE || r == 0xFFFF) {
			return '<'
		}
		return r
	}, anyText().Draw(g.T, "text"))
}

func (g *generator) component() flow.Component {
	g.ids++
	return flow.Component{
		ID: fmt.Sprintf("00000000-0000-0000-0000-%012d", g.ids), Name: pick(g, "", "a", "a", "a/a", "funnel", g.text()), Comments: pick(g, "", g.text()),
		Position: flow.Position{X: pick(g, 1, -0.25, 1e30), Y: pick(g, 0, 1e-9)},
		Extra:    pick(g, nil, flow.Extra{"future": []any{true, "true", nil, map[string]any{}}}),
	}
}

func (g *generator) state() flow.RunState { return pick(g, flow.Stopped, flow.Running, flow.Disabled) }

func (g *generator) extension(e *flow.Extension, services []*flow.Service) {
	e.Component, e.Type, e.State, e.Dialect = g.component(), pick(g, "a", "x.y.Z"), g.state(), pick(g, sdk.NiFi1, sdk.NiFi2)
	e.Bundle = pick(g, flow.Bundle{}, flow.Bundle{Group: flow.ApacheGroup, Artifact: "n", Version: pick(g, "1.9.2", "2.0.0-M4", "")},
		flow.Bundle{Group: "com.example", Version: "1.0"})
	e.Annotation, e.SensitiveProperties = pick(g, "", g.text()), pick(g, nil, []string{"Password"})
	for _, name := range some(g, 3, g.text) {
		e.Properties[name] = pick(g, nil, new(""), new("a"), new(g.text()))
	}
	if len(services) > 0 {
		e.Properties["Service"], e.ServiceProperties = new(pick(g, services...).ID), []string{"Service"}
	}
}

func (g *generator) port() *flow.Port {
	return &flow.Port{Component: g.component(), State: g.state(), Public: pick(g, false, true)}
}

func (g *generator) group(depth int, services []*flow.Service) *flow.Group {
	group := flow.NewGroup("", "")
	group.Component, group.ParameterContext = g.component(), pick(g, "", "a", "missing")
	group.Variables = pick(g, nil, map[string]string{g.text(): g.text()})
	group.Defaults.MaxCount, group.Concurrency = pick[int64](g, 10000, 0, 5), pick(g, flow.Unbounded, flow.SingleBatch)
	group.Services = some(g, 2, func() *flow.Service {
		s := flow.NewService("", "", "")
		g.extension(&s.Extension, services)
		return s
	})
	services = slices.Concat(services, group.Services)
	group.Processors = some(g, 3, func() *flow.Processor {
		p := flow.NewProcessor("", "", "")
		g.extension(&p.Extension, services)
		p.Strategy, p.Schedule = pick(g, flow.TimerDriven, flow.CronDriven, flow.EventDriven), pick(g, "", "0 sec", "* * * * * ?")
		p.Retry.Count, p.ExecutionNode, p.AutoTerminated = pick(g, 0, 10), pick(g, flow.AllNodes, flow.PrimaryNode), pick(g, nil, []string{"b", "a"})
		return p
	})
	group.Inputs, group.Outputs = some(g, 2, g.port), some(g, 2, g.port)
	group.Funnels = some(g, 2, func() *flow.Funnel { return &flow.Funnel{Component: g.component()} })
	group.RemoteGroups = some(g, 1, func() *flow.RemoteGroup {
		return &flow.RemoteGroup{Component: g.component(), TargetURIs: g.text(), Inputs: some(g, 1, g.port), Outputs: some(g, 1, g.port)}
	})
	group.Groups = some(g, depth, func() *flow.Group { return g.group(depth-1, services) })
	ends := []string{"nowhere"}
	for _, e := range slices.Concat(group.Sources(), group.Destinations()) {
		ends = append(ends, e.ID)
	}
	group.Connections = some(g, 4, func() *flow.Connection {
		c := flow.NewConnection("", pick(g, ends...), pick(g, ends...), pick(g, nil, []string{"success"}, []string{"b", "a"})...)
		c.Component, c.MaxCount, c.Bends = g.component(), pick[int64](g, 0, 10000), pick(g, nil, []flow.Position{{}, {X: 2}})
		c.Prioritizers = pick(g, nil, []string{flow.OldestFirst, "x.Custom", flow.FirstInFirstOut})
		return c
	})
	return group
}

func TestAnyFlowSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &generator{T: t}
		f := &flow.Flow{Root: g.group(2, nil)}
		parameters := map[string]*flow.Parameter{}
		for _, name := range some(g, 3, g.text) {
			parameters[name] = &flow.Parameter{Name: name, Value: pick(g, nil, new(g.text())), Sensitive: pick(g, false, true)}
		}
		f.ParameterContexts = some(g, 1, func() *flow.ParameterContext {
			return &flow.ParameterContext{Name: "a", Inherits: pick(g, nil, []string{"z", "b"}), Parameters: slices.Collect(maps.Values(parameters))}
		})
		requireRoundTrips(t, f)
	})
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"template.xml", "flow.xml", "definition.json", "hand-written.yaml"} {
		f.Add(sample(f, name))
	}
	f.Add("processors:\n- &a {type: A, name: b}\n- {<<: *a, name: c}\nnifi: {a: [1, ~]}")
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := flowformat.Read(strings.NewReader(text))
		if err != nil {
			require.Regexp(t, `^(line [1-9]\d*, column [1-9]\d*|unpacking gzip): `, err.Error())
			return
		}
		parsed.Problems()
		asYAML := toYAML(t, parsed)
		require.Equal(t, toJSON(t, parsed), toJSON(t, read(t, asYAML)))
	})
}
