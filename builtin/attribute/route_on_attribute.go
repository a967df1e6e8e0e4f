package attribute

import (
	"context"

	"github.com/runnelhq/runnel/sdk"
)

const (
	routeByName = "Route to Property name"
	routeIfAll  = "Route to 'match' if all match"
	routeIfAny  = "Route to 'match' if any matches"

	matched        = "matched"
	unmatched      = "unmatched"
	routeAttribute = "RouteOnAttribute.Route"
)

// RouteOnAttribute declares the processor of that name.
func RouteOnAttribute() sdk.ProcessorType {
	return sdk.ProcessorType{New: newRouter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.RouteOnAttribute",
		Bundle:      "nifi-standard-nar",
		Description: "Chooses each FlowFile's way by testing its attributes.",
		Tags:        []string{"attributes", "routing", "filter"},
		Properties: []sdk.Property{
			{Name: "Routing Strategy", Default: routeByName, Required: true, Description: "How the tests decide the relationship.",
				Allowed: []sdk.Choice{
					{Value: routeByName, Description: "Each test has a relationship, which gets a copy if the test passes."},
					{Value: routeIfAll, Aliases: []string{"Route to 'matched' if all match"}, Description: "Every test must pass."},
					{Value: routeIfAny, Aliases: []string{"Route to 'matched' if any matches"}, Description: "One passing test is enough."},
				}},
		},
		Dynamic: &sdk.DynamicProperty{
			Name: "A test's name", Description: "An expression that gives true or false.",
			Kind: sdk.Predicate, Expressions: sdk.FlowFileScope, Routes: true, RoutesWhen: sdk.If("Routing Strategy", routeByName),
		},
		Relationships: []sdk.Relationship{
			{Name: matched, When: sdk.If("Routing Strategy", routeIfAll, routeIfAny), Description: "FlowFiles that pass."},
			{Name: unmatched, Description: "FlowFiles that go nowhere else."},
		},
		Writes: []sdk.Attribute{{Name: routeAttribute, Description: "The relationship that it took."}},
	}}
}

func newRouter(c sdk.Config) (sdk.Processor, error) {
	tests, strategy := c.Dynamic, c.Get("Routing Strategy").Text
	byName, needed := strategy == routeByName, 1
	if strategy == routeIfAll {
		needed = len(tests)
	}
	return sdk.Each(func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		passed := make([]string, 0, 8)
		for i := range tests {
			result, err := tests[i].Eval(ff)
			if err != nil {
				return "", err
			}
			if result == "true" {
				passed = append(passed, tests[i].Name)
			}
		}
		route := matched
		if len(passed) < needed {
			route = unmatched
		} else if byName {
			route = passed[0]
			for _, other := range passed[1:] {
				clone := s.Clone(ff)
				clone.Set(routeAttribute, other)
				s.Transfer(clone, other)
			}
		}
		ff.Set(routeAttribute, route)
		return route, nil
	}), nil
}
