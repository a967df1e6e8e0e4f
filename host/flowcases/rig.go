package flowcases

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/suggest"
)

// brief replaces the waits that would only slow a case down.
const brief = "1 millis"

// rig is a copy of the flow, altered for one case.
type rig struct {
	*suite
	*atlas
	model *flow.Flow
	// nodes are the flow's own, as planned before any change.
	nodes       []*plan.Node
	connections map[string]*flow.Connection
	stubs       map[string]stub
	real        map[string]*node
	// entries are the components that FlowFiles first reach, or come from.
	entries []*plan.Node
	// feeders run first, then the workers start, and then the sources run once.
	feeders, workers, sources []string
	// copies has, by a connection's ID, those that feeders fill in its place.
	copies  map[string][]string
	tallies []*tally
	plan    *plan.Plan
}

func (s *suite) rig(c *testCase) (*rig, error) {
	clear(s.scripts)
	r := &rig{
		suite: s, model: flow.Clone(s.model), connections: map[string]*flow.Connection{},
		stubs: map[string]stub{}, real: map[string]*node{}, copies: map[string][]string{},
	}
	for _, step := range []func(*testCase) error{r.configure, r.cast, r.addFeeders, r.addTallies, r.selectWorkers, r.compile} {
		if err := step(c); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *rig) configure(c *testCase) error {
	known := map[string]bool{}
	for _, context := range r.model.ParameterContexts {
		for _, p := range context.Parameters {
			known[p.Name] = true
		}
	}
	for _, p := range c.parameters {
		r.model.SetParameter(p.Key, p.Text)
	}
	for _, set := range c.sets {
		component, property, err := r.model.SetProperty(set.Key + "=" + set.Text)
		if err != nil {
			return set.Errorf("%v", err)
		}
		r.compiler.Catalog.Prefer(component, property)
	}
	r.compiler.Variables = map[string]string{}
	for _, v := range c.variables {
		r.compiler.Variables[v.Key] = v.Text
	}
	for g := range r.model.Root.Walk() {
		maps.DeleteFunc(g.Variables, func(name, _ string) bool { _, set := r.compiler.Variables[name]; return set })
		for _, connection := range g.Connections {
			connection.MaxCount, connection.MaxSize, r.connections[connection.ID] = 0, "0 B", connection
		}
	}

	planned := r.compiler.Compile(r.model)
	r.atlas, r.nodes = newAtlas(r.model, planned), planned.Nodes
	maps.Copy(known, planned.Parameters)
	for _, p := range c.parameters {
		if !known[p.Key] {
			return p.Errorf("nothing declares or uses the parameter %q%s", p.Key, suggest.Hint(p.Key, slices.Collect(maps.Keys(known))))
		}
	}
	return nil
}

// cast decides which processors are stubs and which are real. The case overrules the
// top of the file, and within either a stub overrules `run`.
func (r *rig) cast(c *testCase) error {
	for _, level := range []settings{
		{stubs: c.stubs[:c.sharedStubs], real: c.real[:c.sharedReal]},
		{stubs: c.stubs[c.sharedStubs:], real: c.real[c.sharedReal:]},
	} {
		for _, name := range level.real {
			n, err := r.processor(name, name.Text)
			if err != nil {
				return err
			}
			r.real[n.ID] = name
			delete(r.stubs, n.ID)
		}
		for _, s := range level.stubs {
			n, err := r.processor(s.at, s.component)
			if err != nil {
				return err
			}
			r.stubs[n.ID] = s
			delete(r.real, n.ID)
		}
	}
	for _, n := range r.nodes {
		if s, stubbed := r.stubs[n.ID]; stubbed {
			if err := r.replace(n, s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *rig) processor(at *node, name string) (*plan.Node, error) {
	n, err := r.component(at, name)
	if err == nil && n.Kind != plan.Processor {
		err = at.Errorf("%s is not a processor", n.Label)
	}
	return n, err
}

func (r *rig) replace(n *plan.Node, s stub) (err error) {
	if s.relationship == "" {
		s.relationship, err = r.usualRelationship(s.at, n)
	} else {
		err = r.checkRelationship(s.at, n, s.relationship)
	}
	if err != nil {
		return err
	}
	relationships := slices.Clone(r.relationships(n))
	for _, c := range n.Outputs { // NiFi keeps connections from relationships that are gone
		r.connections[c.ID].Relationships = c.Relationships
		relationships = append(relationships, c.Relationships...)
	}
	model, standIn := r.processors[n.ID], r.scripts.add(n.ID, n.Name, relationships, s.script(s.relationship))
	standIn.State, standIn.Retry = model.State, model.Retry
	standIn.Retry.Relationships = slices.DeleteFunc(model.Retry.Relationships, func(name string) bool { return !slices.Contains(relationships, name) })
	*model = *standIn
	return nil
}

// selectWorkers finds all that the case's FlowFiles could reach, and disables the rest.
func (r *rig) selectWorkers(c *testCase) error {
	for _, n := range r.nodes {
		switch at := r.real[n.ID]; {
		case at == nil || !isSource(n):
		case n.Type != nil && n.Type.Listener:
			return at.Errorf("%s is a listener, which cannot be run once; feed it instead", n.Label)
		case n.State == flow.Disabled:
			return at.Errorf("%s is disabled", n.Label)
		default:
			r.entries = append(r.entries, n)
		}
	}
	if len(r.entries)+len(r.feeders) == 0 {
		return c.at.Errorf(`nothing enters the flow; give the case a "feed", or a source to "run"`)
	}
	reached := reach(r.entries)
	var refused []string
	for _, n := range r.nodes {
		_, stubbed := r.stubs[n.ID]
		switch p := r.processors[n.ID]; {
		case !reached[n]:
			if p != nil {
				p.State = flow.Disabled
			}
			continue
		case p == nil:
		case !stubbed && r.real[n.ID] == nil && reachesOutside(n):
			refused = append(refused, fmt.Sprintf("%q", n.Label))
		default:
			p.Strategy, p.Schedule = flow.TimerDriven, "0 sec"
			p.PenaltyDuration, p.YieldDuration, p.Retry.MaxBackoff = brief, brief, brief
		}
		if isSource(n) && !stubbed {
			r.sources = append(r.sources, n.ID)
		} else {
			r.workers = append(r.workers, n.ID)
		}
	}
	if len(refused) > 0 {
		return c.at.Errorf(`%s would reach outside the flow; name each under "stubs", or under "run" to allow that`, strings.Join(refused, ", "))
	}
	return nil
}

// reach follows connections, up to components that are disabled.
func reach(entries []*plan.Node) map[*plan.Node]bool {
	reached := map[*plan.Node]bool{}
	for pending := slices.Clone(entries); len(pending) > 0; pending = pending[1:] {
		if n := pending[0]; n != nil && !reached[n] && n.State != flow.Disabled {
			reached[n] = true
			for _, c := range n.Outputs {
				pending = append(pending, c.To)
			}
		}
	}
	return reached
}

func (r *rig) compile(c *testCase) error {
	if r.plan = r.compiler.Compile(r.model); len(r.plan.Blocking) == 0 {
		return nil
	}
	var problems strings.Builder
	for _, p := range r.plan.Blocking {
		fmt.Fprintf(&problems, "\n  %s: %s", p.Component, p.Message)
	}
	return c.at.Errorf("the flow cannot run:%s", problems.String())
}
