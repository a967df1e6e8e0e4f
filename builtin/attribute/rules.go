package attribute

import (
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
)

// ruleSet is UpdateAttribute's advanced settings.
type ruleSet struct {
	rules []rule
	// useOriginal applies all matching rules to one FlowFile, and not each to a copy.
	useOriginal bool
}

type rule struct {
	id, name   string
	conditions []sdk.Expression
	actions    actions
}

// choose gives the actions for each FlowFile that is to leave, or none if no rule matches.
func (set *ruleSet) choose(defaults actions, in sdk.Inputs) (copies []actions, _ error) {
	for i := range set.rules {
		r := &set.rules[i]
		switch ok, err := r.matches(in); {
		case err != nil:
			return nil, fmt.Errorf("rule %q: %w", r.name, err)
		case ok && set.useOriginal && len(copies) > 0:
			copies[0] = copies[0].overriddenBy(r.actions)
		case ok:
			copies = append(copies, defaults.overriddenBy(r.actions))
		}
	}
	return copies, nil
}

func (r *rule) matches(in sdk.Inputs) (bool, error) {
	for _, condition := range r.conditions {
		if result, err := condition.Eval(in); result != "true" {
			return false, err
		}
	}
	return true, nil
}

type savedRule struct {
	ID         string        `xml:"id"`
	Name       string        `xml:"name"`
	Conditions []string      `xml:"conditions>expression"`
	Actions    []savedAction `xml:"actions"`
}

type savedAction struct {
	Attribute string  `xml:"attribute"`
	Value     *string `xml:"value"`
}

func parseRules(c sdk.Config) (set ruleSet, _ error) {
	if strings.TrimSpace(c.Annotation) == "" {
		return set, nil
	}
	var saved struct {
		Policy string      `xml:"flowFilePolicy"`
		Rules  []savedRule `xml:"rules"`
	}
	if err := xml.Unmarshal([]byte(c.Annotation), &saved); err != nil {
		return set, fmt.Errorf("the advanced rules are not readable as XML: %w", err)
	}
	policy := strings.TrimSpace(saved.Policy)
	if set.useOriginal = policy == "USE_ORIGINAL"; !set.useOriginal && policy != "USE_CLONE" && policy != "" {
		return set, fmt.Errorf("the FlowFile policy %q is neither USE_CLONE nor USE_ORIGINAL", policy)
	}
	for _, s := range saved.Rules {
		r, err := s.compile(c)
		if err != nil {
			return set, fmt.Errorf("rule %q: %w", s.Name, err)
		}
		if i := slices.IndexFunc(set.rules, func(other rule) bool { return r.id != "" && other.id == r.id }); i >= 0 {
			set.rules[i] = r
		} else {
			set.rules = append(set.rules, r)
		}
	}
	return set, nil
}

func (s savedRule) compile(c sdk.Config) (rule, error) {
	r := rule{id: s.ID, name: s.Name}
	if strings.TrimSpace(s.Name) == "" || len(s.Conditions) == 0 || len(s.Actions) == 0 {
		return r, errors.New("it needs a name, a condition and an action")
	}
	for _, text := range s.Conditions {
		condition, err := c.Compile(strings.TrimSpace(text))
		if err != nil {
			return r, fmt.Errorf("condition %q: %w", text, err)
		}
		if !condition.IsPredicate() {
			return r, fmt.Errorf("condition %q must be a single expression that gives true or false", text)
		}
		r.conditions = append(r.conditions, condition)
	}
	for _, saved := range append(s.Actions, savedAction{matchedRule, &s.Name}) {
		action, err := saved.compile(c)
		if err != nil {
			return r, fmt.Errorf("action %q: %w", saved.Attribute, err)
		}
		r.actions = r.actions.overriddenBy(action)
	}
	return r, nil
}

func (s savedAction) compile(c sdk.Config) (a actions, err error) {
	if s.Attribute == "" || s.Value == nil {
		return a, errors.New("it needs an attribute and a value")
	}
	value := sdk.Value{Name: s.Attribute, IsSet: true, Text: *s.Value}
	if value.Expression, err = c.Compile(value.Text); err != nil {
		return a, err
	}
	if s.Attribute == deleteExpression {
		a.deletion, err = pattern.New(value, nil)
	} else {
		a.sets = []sdk.Value{value}
	}
	return a, err
}
