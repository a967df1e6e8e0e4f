package flowcases

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/sdk"
)

func (r *rig) addFeeders(c *testCase) error {
	for i, f := range c.feeds {
		p, err := r.place(f.at)
		if err == nil && p.relationship == "" && isSource(p.Node) {
			p.relationship, err = r.usualRelationship(f.at, p.Node)
		}
		if err != nil {
			return err
		}
		// Nothing can lead into an input port but its group's parent.
		group, asOutput := p.Group, p.relationship != "" || isSource(p.Node) || p.Kind == plan.InputPort && p.Group.Parent == nil
		if p.Kind == plan.InputPort && !asOutput {
			group = group.Parent
		}
		g, relationship := r.groups[group.ID], cmp.Or(p.relationship, sdk.Success)
		feeder := r.scripts.add(fmt.Sprint("test feeder ", i), "feed", []string{relationship}, f.script(relationship))
		g.Processors, r.feeders = append(g.Processors, feeder), append(r.feeders, feeder.ID)

		if !asOutput {
			r.copies[p.ID] = append(r.copies[p.ID], r.connect(g, feeder.ID, p.ID, relationship).ID)
			r.entries = append(r.entries, p.Node)
			continue
		}
		outputs := outputsOf(p)
		if len(outputs) == 0 {
			return f.at.Errorf("no connection leaves %s", f.at.Key)
		}
		for _, output := range outputs {
			copied := r.connect(g, feeder.ID, output.To.ID, relationship)
			copied.Prioritizers = r.connections[output.ID].Prioritizers
			r.copies[output.ID], r.entries = append(r.copies[output.ID], copied.ID), append(r.entries, output.To)
		}
	}
	return nil
}

func outputsOf(p place) []*plan.Connection {
	return slices.DeleteFunc(slices.Clone(p.Outputs), func(c *plan.Connection) bool {
		return c.To == nil || p.Kind == plan.Processor && !slices.Contains(c.Relationships, p.relationship)
	})
}

func (r *rig) connect(g *flow.Group, from, to, relationship string) *flow.Connection {
	c := flow.NewConnection(fmt.Sprint("test connection ", len(r.connections)), from, to, relationship)
	c.MaxCount, c.MaxSize = 0, "0 B"
	g.Connections, r.connections[c.ID] = append(g.Connections, c), c
	return c
}

// addTallies finds the connections in which each expectation's FlowFiles show.
func (r *rig) addTallies(c *testCase) error {
	for i, e := range c.expectations {
		p, err := r.place(e.at)
		if err != nil {
			return err
		}
		t := newTally(e, p)
		switch outputs := outputsOf(p); {
		case p.relationship == "":
			t.connections = slices.Clone(r.copies[p.ID])
			for _, input := range p.Inputs {
				t.connections = append(append(t.connections, input.ID), r.copies[input.ID]...)
			}
			if len(t.connections) == 0 {
				return e.at.Errorf("nothing leads to %s; to see what leaves a processor, write COMPONENT.RELATIONSHIP", p.Label)
			}
		case len(outputs) > 0: // any others only get clones
			t.connections = append(slices.Clone(r.copies[outputs[0].ID]), outputs[0].ID)
		default:
			g, end := r.groups[p.Group.ID], &flow.Funnel{Component: flow.Component{ID: fmt.Sprint("test end ", i), Name: "end"}}
			g.Funnels, t.connections = append(g.Funnels, end), []string{r.connect(g, p.ID, end.ID, p.relationship).ID}
		}
		r.tallies = append(r.tallies, t)
	}
	return nil
}
