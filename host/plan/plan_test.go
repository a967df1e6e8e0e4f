package plan_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/sdk"
)

func catalog(t *testing.T) *plan.Catalog {
	widget := sdk.ProcessorType{
		Descriptor: sdk.Descriptor{
			Type: "org.example.Widget", EarlierTypes: []string{"org.old.Widget"}, Input: sdk.InputAllowed, Schedule: "1 min",
			Properties: []sdk.Property{
				{Name: "Text", EarlierNames: []string{"old-text"}, Expressions: sdk.FlowFileScope},
				{Name: "Count", Kind: sdk.PositiveInteger, Default: "2", NiFi1Default: "1", Expressions: sdk.EnvironmentScope},
				{Name: "Mode", Default: "plain", Allowed: []sdk.Choice{{Value: "plain"}, {Value: "fancy", Aliases: []string{"FANCY_MODE"}}}},
				{Name: "Trim", Required: true, When: sdk.If("Mode", "fancy")},
				{Name: "Password", Sensitive: true, Expressions: sdk.EnvironmentScope},
				{Name: "Threads", Ignored: true, Kind: sdk.Integer},
				{Name: "TLS", Unsupported: "there is no TLS"},
				{Name: "Cache", Service: "CacheService"},
			},
			Relationships: []sdk.Relationship{{Name: sdk.Success, AutoTerminated: true}, {Name: "trimmed", When: sdk.If("Mode", "fancy")}},
		},
		New: func(config sdk.Config) (sdk.Processor, error) {
			if config.Get("Count").Int() == 13 {
				return nil, errors.Join(sdk.Invalid("Count", "is unlucky"), sdk.Unsupported("Count", "is odd"))
			}
			return sdk.TriggerFunc(func(context.Context, sdk.Session) error { return nil }), nil
		},
	}
	cache := sdk.ServiceType{
		Descriptor: sdk.Descriptor{Type: "Cache", Properties: []sdk.Property{{Name: "Behind", Service: "CacheService"}}},
		Provides:   []string{"CacheService"},
		New:        func(sdk.Config) (any, error) { return "cache", nil },
	}
	c := &plan.Catalog{}
	require.NoError(t, errors.Join(c.AddProcessors(widget), c.AddServices(cache)))
	require.ErrorContains(t, c.AddProcessors(sdk.ProcessorType{Descriptor: sdk.Descriptor{Type: "Widget"}}), "already a type named Widget")
	return c
}

func compile(t *testing.T, yaml string) *plan.Plan {
	f, err := flowformat.Read(strings.NewReader(yaml))
	require.NoError(t, err)
	cache, err := expr.NewCache()
	require.NoError(t, err)
	t.Cleanup(cache.Close)
	compiler := plan.Compiler{
		Catalog: catalog(t), Expressions: cache, Variables: map[string]string{"a": "file", "b": "file", "c": "file"},
		Getenv: func(name string) (string, bool) { return "env", name != "e" },
	}
	return compiler.Compile(f)
}

const parameters = "parameters: {plain: '7', unset: null, secret: {value: hunter2, sensitive: true}}\n"

func widgetWith(properties string) string {
	return parameters + "processors: [{type: Widget, properties: {" + properties + "}}]\n"
}

func TestValues(t *testing.T) {
	for properties, want := range map[string][2]string{
		"":                           {"Count", "2"},
		"Count: '#{plain}'":          {"Count", "7"},
		"Count: '#{unset}'":          {"Count", "2"},
		"Count: '${a:length()}'":     {"Count", "4"},
		"old-text: x":                {"Text", "x"},
		"old-text: x, Text: y":       {"Text", "y"},
		"old-text: x, Text: null":    {"Text", "x"},
		"Trim: x":                    {"Trim", ""},
		"Password: '#{secret}'":      {"Password", "hunter2"},
		"Threads: many, Stray: null": {"Threads", ""},
	} {
		p := compile(t, widgetWith(properties))
		require.Empty(t, p.Problems, properties)
		require.Equal(t, want[1], p.Nodes[0].Config.Get(want[0]).Text, properties)
	}
	n := compile(t, "dialect: nifi1\nprocessors: [{type: org.old.Widget}]").Nodes[0]
	require.Equal(t, 1, n.Config.Get("Count").Int())
	require.Equal(t, time.Minute, n.Period)
}

func TestProblemsNameTheirCause(t *testing.T) {
	for yaml, want := range map[string]string{
		widgetWith("Count: 0"):                         `property "Count": "0" is not a whole number, 1 or more`,
		widgetWith("Text: ''"):                         `property "Text": may not be empty`,
		widgetWith("Text: '${a:nope()}'"):              `column 5`,
		widgetWith("Text: '#{missing}'"):               `missing`,
		widgetWith("Text: '#{secret}'"):                `sensitive`,
		widgetWith("Password: 'enc{abc}'"):             `must be set again`,
		widgetWith("Password: '${a:hunter2()}'"):       `column 5`,
		widgetWith("Mode: loud"):                       `"loud" is not one of: plain, fancy`,
		widgetWith("Mode: FANCY_MODE"):                 `property "Trim": is required`,
		widgetWith("Mode: fancy, Trim: x"):             `relationship "trimmed" is neither connected nor auto-terminated`,
		widgetWith("Txet: x"):                          `did you mean "Text"?`,
		widgetWith("Count: 13"):                        `is unlucky`,
		widgetWith("Cache: nowhere"):                   `the flow has no controller service nowhere`,
		"processors: [{type: Widget, cron: '* * *'}]":  `six fields`,
		"processors: [{type: Widget, penalty: a bit}]": `Penalty Duration: "a bit" is not a duration`,
		widgetWith("Cache: c") + "services: [{type: Cache, name: c, state: disabled}]":         `is disabled`,
		widgetWith("Cache: c") + "services: [{type: Cache, name: c, properties: {Behind: c}}]": `depends on itself`,
	} {
		problems := compile(t, yaml).Blocking
		require.NotEmpty(t, problems, yaml)
		require.Contains(t, problems[0].Message, want)
		require.NotContains(t, problems[0].Message, "hunter2")
		require.False(t, problems[0].Unsupported, yaml)
	}
}

func TestASensitiveValueIsNotQuotedInItsSyntaxError(t *testing.T) {
	problems := compile(t, widgetWith(`Password: "${a:replaceAll('(hunter2', '')}"`)).Problems
	require.Len(t, problems, 1)
	require.NotContains(t, problems[0].Message, "hunter2")
}

func TestWhatRunnelLacksIsUnsupported(t *testing.T) {
	for yaml, blocks := range map[string]bool{
		widgetWith("TLS: 'on'"):                                      true,
		"processors: [{type: com.other.Widget}]":                     true,
		"processors: [{type: Gadget, state: disabled}]":              false,
		widgetWith("") + "services: [{type: Pool}]":                  false,
		widgetWith("Cache: p") + "services: [{type: Pool, name: p}]": true,
	} {
		p := compile(t, yaml)
		require.True(t, p.Problems[0].Unsupported, yaml)
		require.Equal(t, blocks, len(p.Blocking) > 0, yaml)
	}
}

func TestNamesAreLookedUpFromTheNearestGroupOutward(t *testing.T) {
	p := compile(t, `
variables: {a: root, b: root}
contexts:
  - {name: base, parameters: {p: base, q: base}}
  - {name: derived, inherits: base, parameters: {p: derived}}
groups:
  - name: inner
    context: derived
    variables: {a: inner}
    processors: [{type: Widget, properties: {Text: "${x} ${a} ${b} ${c} ${d} ${e}. #{p} #{q}"}}]
`)
	got, err := p.Nodes[0].Config.Get("Text").EvalWith(sdk.Inputs{Extra: map[string]string{"x": "attribute"}})
	require.NoError(t, err)
	require.Equal(t, "attribute inner root file env . derived base", got)
}

func TestAMistypedRelationshipIsAnErrorUnlessNiFiWroteIt(t *testing.T) {
	for yaml, use := range map[string]string{
		"processors: [{type: Widget, terminate: sucess%s}]":                                            "auto-terminated",
		"processors: [{type: Widget, retry: [success, sucess]%s}]":                                     "retried",
		"processors: [{type: Widget%s}]\nfunnels: f\nconnections: [{from: Widget, to: f, on: sucess}]": "connected",
	} {
		want := `"sucess" is ` + use + `, but is not one of its relationships; did you mean "success"?`
		p := compile(t, fmt.Sprintf(yaml, ""))
		require.Len(t, p.Blocking, 1)
		require.Equal(t, want, p.Blocking[0].Message)

		p = compile(t, fmt.Sprintf(yaml, ", meta: {bundle: [widgets, 2.0.0]}"))
		require.Empty(t, p.Problems)
		require.Equal(t, want, p.Warnings[0].Message)
	}
	p := compile(t, "processors: [{type: Widget, terminate: trimmed}]\nfunnels: [f, g]\n"+
		"connections: [{from: Widget, to: f, on: trimmed}, {from: f, to: g, on: success}]")
	require.Empty(t, p.Problems)
	require.Len(t, p.Warnings, 2)
}

func TestAParameterMayStandForAnother(t *testing.T) {
	const aliases = `
dialect: %s
parameters:
  {n: '7', unset: null, one: '#{n}', two: '#{one}', part: 'x#{n}', lost: '#{nowhere}', none: '#{unset}', leak: '#{secret}',
   secret: {value: hunter2, sensitive: true}, key: {value: '#{secret}', sensitive: true}}
processors: [{type: Widget, properties: {Text: '#{one} ${#{one}:plus(1)} #{two} #{part} #{lost} #{leak}', Password: '#{key}', Mode: '#{none}'}}]`
	config := compile(t, fmt.Sprintf(aliases, "nifi2")).Nodes[0].Config
	text, err := config.Get("Text").EvalWith(sdk.Inputs{})
	require.NoError(t, err)
	require.Equal(t, "7 8 #{n} x#{n} #{nowhere} #{secret}", text)
	require.Equal(t, "hunter2", config.Get("Password").Text)
	require.Equal(t, "plain", config.Get("Mode").Text)
	require.Equal(t, "#{secret}", compile(t, fmt.Sprintf(aliases, "nifi1")).Nodes[0].Config.Get("Password").Text)
}

func TestSecretsInClear(t *testing.T) {
	f, err := flowformat.Read(strings.NewReader(parameters + `processors:
  - {name: a, type: Widget, properties: {Password: hunter2, Text: x}}
  - {name: b, type: Widget, properties: {Password: '#{secret}'}}
  - {name: c, type: Other, properties: {Key: hunter2, Old: 'enc{ab}'}, meta: {sensitive: [Key, Old]}}`))
	require.NoError(t, err)
	require.Equal(t, []flow.Problem{
		{Component: "Flow", Message: `the sensitive parameter "secret" is written in clear`},
		{Component: "a", Message: `the sensitive property "Password" is written in clear`},
		{Component: "c", Message: `the sensitive property "Key" is written in clear`},
	}, catalog(t).SecretsInClear(f))
}
