package plan

import (
	"slices"

	"github.com/runnelhq/runnel/host/flow"
)

// spread keeps a node from starting when the fault lies with its group, with a
// connection that it feeds, or with a setting that only the flow's model checks.
// The plan's own lists have each fault once, where it lies.
func (w *compilation) spread() {
	faults := map[string][]flow.Problem{}
	for _, problem := range slices.Concat(w.plan.Structural, w.hindrances) {
		faults[problem.ComponentID] = append(faults[problem.ComponentID], problem)
	}
	if len(faults) == 0 {
		return
	}
	take := func(c *Component, id, prefix string) {
		for _, problem := range faults[id] {
			problem.ComponentID, problem.Component, problem.Message = c.ID, c.Label, prefix+problem.Message
			c.Problems = append(c.Problems, problem)
		}
	}
	for _, n := range w.plan.Nodes {
		take(&n.Component, n.ID, "")
		for g := n.Group; g != nil; g = g.Parent {
			take(&n.Component, g.ID, "the group "+g.Label+": ")
		}
		for _, c := range n.Outputs {
			if c.ID != "" {
				take(&n.Component, c.ID, "the connection "+c.Label+": ")
			}
		}
	}
	for _, s := range w.plan.Services {
		take(&s.Component, s.ID, "")
	}
}
