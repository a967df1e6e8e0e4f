package plan

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/suggest"
	"github.com/runnelhq/runnel/sdk"
)

// route works out the node's relationships, and checks that each leads somewhere.
func (s *settings) route(n *Node, model *flow.Processor) {
	d := &n.Type.Descriptor
	handled := currentNames(n.Type, model.AutoTerminated)
	for _, c := range n.Outputs {
		c.Relationships = currentNames(n.Type, c.Relationships)
		handled = append(handled, c.Relationships...)
	}
	for _, r := range d.Relationships {
		if holds(r.When, d, n.Config.Values) {
			n.Relationships = append(n.Relationships, r.Name)
		}
		if r.AutoTerminated {
			handled = append(handled, r.Name)
		}
	}
	if d.Dynamic != nil && d.Dynamic.Routes && holds(d.Dynamic.RoutesWhen, d, n.Config.Values) {
		for _, value := range n.Config.Dynamic {
			if !slices.Contains(n.Relationships, value.Name) {
				n.Relationships = append(n.Relationships, value.Name)
			}
		}
	}
	if d.Numbered != "" {
		for i := range min(n.Config.Values[d.Numbered].Int(), sdk.MaxNumbered) {
			n.Relationships = append(n.Relationships, strconv.Itoa(i+1))
		}
	}
	for _, c := range n.Outputs {
		s.checkNames(n, model, "connected", c.Relationships)
	}
	s.checkNames(n, model, "auto-terminated", currentNames(n.Type, model.AutoTerminated))
	s.checkNames(n, model, "retried", n.Retry.Relationships)
	for _, name := range n.Relationships {
		if !slices.Contains(handled, name) {
			s.problem(false, "relationship %q is neither connected nor auto-terminated", name)
		}
	}
}

// checkNames reports the names that are not the node's relationships. NiFi keeps
// such names and runs all the same, so in a processor from NiFi they only warn.
func (s *settings) checkNames(n *Node, model *flow.Processor, use string, names []string) {
	for _, name := range names {
		if slices.Contains(n.Relationships, name) {
			continue
		}
		message := fmt.Sprintf("%q is %s, but is not one of its relationships", name, use)
		switch {
		case couldHave(n.Type, model, name):
			if use == "connected" {
				s.warn(message + " with these settings")
			}
		case isFromNiFi(model):
			s.warn(message + suggest.Hint(name, n.Relationships))
		default:
			s.problem(false, "%s%s", message, suggest.Hint(name, n.Relationships))
		}
	}
}

// couldHave says whether other settings would give a processor the relationship.
func couldHave(t *sdk.ProcessorType, model *flow.Processor, name string) bool {
	_, isProperty := model.Properties[name]
	return isProperty && t.Dynamic != nil && t.Dynamic.Routes ||
		slices.ContainsFunc(t.Relationships, func(r sdk.Relationship) bool { return r.Name == name })
}

// isFromNiFi goes by the bundle, which NiFi has written since 1.2.
func isFromNiFi(model *flow.Processor) bool {
	return model.Bundle != flow.Bundle{} || model.Dialect == sdk.NiFi1
}

func currentNames(t *sdk.ProcessorType, names []string) []string {
	current := slices.Clone(names)
	for i, name := range names {
		for _, r := range t.Relationships {
			if slices.Contains(r.EarlierNames, name) {
				current[i] = r.Name
			}
		}
	}
	return current
}
