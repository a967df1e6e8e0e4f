// Package attribute holds the processors that set, test and log attributes.
package attribute

import (
	"context"
	"slices"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
)

const (
	deleteExpression = "Delete Attributes Expression"
	storeLocally     = "Store state locally"
	matchedRule      = "UpdateAttribute.matchedRule"
)

// UpdateAttribute declares the processor of that name.
func UpdateAttribute() sdk.ProcessorType {
	return sdk.ProcessorType{New: newUpdater, Descriptor: sdk.Descriptor{
		Type:   "org.apache.nifi.processors.attributes.UpdateAttribute",
		Bundle: "nifi-update-attribute-nar",
		Description: "Sets and deletes attributes, always or by rules. " +
			"Every expression sees the attributes and state as they were when the FlowFile came in.",
		Tags: []string{"attributes", "update", "delete", "state"},
		Properties: []sdk.Property{
			{Name: deleteExpression, Kind: sdk.AnyText, Expressions: sdk.FlowFileScope,
				Description: "A regular expression. Incoming attributes whose names match are deleted, even if they are also set here."},
			{Name: "Store State", Allowed: sdk.Choices("Do not store state", storeLocally), Default: "Do not store state", Required: true,
				Description: "Whether the values that are set are also remembered, for getStateValue."},
			{Name: "Stateful Variables Initial Value", Kind: sdk.AnyText, Required: true, When: sdk.If("Store State", storeLocally),
				Description: "What getStateValue gives for an attribute that has not been set yet."},
			{Name: "Cache Value Lookup Cache Size", EarlierNames: []string{"canonical-value-lookup-cache-size"}, Default: "100", Ignored: true,
				Description: "Tunes NiFi's use of the Java heap."},
		},
		Dynamic: &sdk.DynamicProperty{
			Name: "An attribute's name", Description: "Its new value.", Kind: sdk.AnyText, Expressions: sdk.FlowFileScope,
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "The updated FlowFiles."},
			{Name: "set state fail", When: sdk.If("Store State", storeLocally),
				Description: "Never used, since state commits together with the FlowFile."},
		},
		Writes: []sdk.Attribute{{Name: matchedRule, Description: "The name of the last rule that applied, if any did."}},
	}}
}

type updater struct {
	defaults actions
	rules    ruleSet
	stateful bool
	// remembered names the state's keys, which start as initialValue.
	remembered   []string
	initialValue string
}

func newUpdater(c sdk.Config) (_ sdk.Processor, err error) {
	u := &updater{
		defaults: actions{sets: c.Dynamic},
		stateful: c.Get("Store State").Text == storeLocally, initialValue: c.Get("Stateful Variables Initial Value").Text,
	}
	if names := c.Get(deleteExpression); names.IsSet {
		if u.defaults.deletion, err = pattern.New(names, nil); err != nil {
			return nil, err
		}
	}
	if u.rules, err = parseRules(c); err != nil {
		return nil, err
	}
	all := u.defaults
	for _, r := range u.rules.rules {
		all = all.overriddenBy(r.actions)
	}
	for _, set := range all.sets {
		if set.Name != matchedRule {
			u.remembered = append(u.remembered, set.Name)
		}
	}
	return sdk.Each(u.update), nil
}

func (u *updater) update(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	var state sdk.State
	in := sdk.Inputs{FlowFile: ff}
	if u.stateful {
		state = u.openState(s)
		in.State = state
	}
	copies, err := u.rules.choose(u.defaults, in)
	if err != nil {
		return "", err
	}
	if len(copies) == 0 {
		copies = []actions{u.defaults}
	}

	// Nothing changes until all is evaluated.
	values := make([]string, 0, 16)
	for i := range copies {
		if values, err = copies[i].evaluate(values, in); err != nil {
			return "", err
		}
	}
	// The original is last, so that the clones start from what came in.
	for i, a := range slices.Backward(copies) {
		target, own := ff, values[len(values)-len(a.sets):]
		values = values[:len(values)-len(own)]
		if i > 0 {
			target = s.Clone(ff)
		}
		if err := a.apply(s, target, own, state); err != nil {
			return "", err
		}
		if i > 0 {
			s.Transfer(target, sdk.Success)
		}
	}
	return sdk.Success, nil
}

func (u *updater) openState(s sdk.Session) sdk.State {
	state := s.State(sdk.NodeState)
	for _, name := range u.remembered {
		if _, ok := state.Get(name); !ok {
			state.Set(name, u.initialValue)
		}
	}
	return state
}
