package plan

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/sdk/units"
)

// Compiler makes plans.
type Compiler struct {
	Catalog     *Catalog
	Expressions *expr.Cache
	// Variables, and then Getenv if it is set, answer the names that no group does.
	Variables map[string]string
	Getenv    func(name string) (string, bool)
	// Sequence is [expr.Bindings.Sequence].
	Sequence *atomic.Int64
}

// compilation is the work on one flow.
type compilation struct {
	*Compiler
	flow       *flow.Flow
	plan       *Plan
	earlier    map[*flow.Processor]*prepared
	nodes      map[string]*Node
	processors []pendingProcessor
	links      []pendingConnection
	services   []*serviceSlot
	// hindrances keep nodes from running, and are reported in other words.
	hindrances []flow.Problem
}

type pendingProcessor struct {
	node  *Node
	model *flow.Processor
	scope *scope
}

type pendingConnection struct {
	model *flow.Connection
	scope *scope
}

// scope is what a group's components can see.
type scope struct {
	parent   *scope
	group    *Group
	path     string // "" for the root, or else with a slash at the end
	context  string
	services []*serviceSlot
	// variables has the group's own, and fingerprint covers its parents' too.
	variables   map[string]string
	fingerprint string
}

// Compile plans a flow. What is wrong with it is in the plan's Problems.
func (c *Compiler) Compile(f *flow.Flow) *Plan { return c.Recompile(f, &Plan{}) }

// Recompile is Compile for an edited flow. It spares work on the processors that the
// flow shares with the earlier plan's, which must not have been changed in place.
func (c *Compiler) Recompile(f *flow.Flow, earlier *Plan) *Plan {
	w := &compilation{Compiler: c, flow: f, earlier: earlier.prepared, nodes: map[string]*Node{}}
	w.plan = &Plan{Problems: f.Problems(), Parameters: map[string]bool{}, prepared: make(map[*flow.Processor]*prepared, len(w.earlier))}
	w.plan.Blocking = slices.Clone(w.plan.Problems)
	w.plan.Structural = slices.Clone(w.plan.Problems)
	w.addGroup(f.Root, nil)
	for _, link := range w.links {
		w.connect(link.model, link.scope)
	}
	for _, p := range w.processors {
		w.compileProcessor(p.node, p.model, p.scope)
		w.report(&p.node.Component, p.node.State != flow.Disabled)
	}
	for _, slot := range w.services {
		w.compileService(slot)
		w.plan.Services = append(w.plan.Services, &slot.service)
		// A processor that needs it has a problem of its own.
		w.report(&slot.service.Component, false)
	}
	w.spread()
	return w.plan
}

func (w *compilation) report(c *Component, blocking bool) {
	for _, problem := range c.Problems {
		if blocking {
			w.plan.Blocking = append(w.plan.Blocking, problem)
		}
		if blocking || problem.Unsupported {
			w.plan.Problems = append(w.plan.Problems, problem)
		}
	}
}

func (w *compilation) addGroup(g *flow.Group, parent *scope) {
	s := &scope{parent: parent, context: g.ParameterContext, variables: maps.Clone(g.Variables)}
	s.group = &Group{ID: g.ID, Label: g.Name, Concurrency: g.Concurrency, Outbound: g.Outbound}
	if s.fingerprint = fingerprint(g.Variables); parent != nil {
		s.group.Parent, s.group.Label = parent.group, parent.path+g.Name
		s.path, s.fingerprint = s.group.Label+"/", fingerprint(parent.fingerprint, g.Variables)
	}
	w.plan.Groups = append(w.plan.Groups, s.group)

	for _, p := range g.Processors {
		w.processors = append(w.processors, pendingProcessor{w.addNode(Processor, &p.Component, p.State, p.Type, s), p, s})
	}
	for _, port := range g.Inputs {
		w.addNode(InputPort, &port.Component, port.State, "input port", s)
	}
	for _, port := range g.Outputs {
		w.addNode(OutputPort, &port.Component, port.State, "output port", s)
	}
	for _, funnel := range g.Funnels {
		w.addNode(Funnel, &funnel.Component, flow.Running, "funnel", s)
	}
	for _, service := range g.Services {
		slot := &serviceSlot{model: service, scope: s}
		slot.service.Component = s.component(&service.Component, service.State, service.Type)
		s.services, w.services = append(s.services, slot), append(w.services, slot)
	}
	for _, connection := range g.Connections {
		w.links = append(w.links, pendingConnection{connection, s})
	}
	for _, child := range g.Groups {
		w.addGroup(child, s)
	}
}

func (s *scope) component(model *flow.Component, state flow.RunState, unnamed string) Component {
	name := cmp.Or(model.Name, unnamed)
	return Component{ID: model.ID, Name: name, Label: s.path + name, State: state}
}

func (w *compilation) addNode(kind Kind, model *flow.Component, state flow.RunState, unnamed string, s *scope) *Node {
	n := &Node{Component: s.component(model, state, unnamed), Kind: kind, Group: s.group, Tasks: 1}
	if kind != Processor {
		n.Fingerprint = fingerprint(kind, n.Label, s.group.ID, s.group.Concurrency, s.group.Outbound)
	}
	w.nodes[n.ID], w.plan.Nodes = n, append(w.plan.Nodes, n)
	return n
}

func (w *compilation) connect(model *flow.Connection, s *scope) {
	from, to := w.nodes[model.From], w.nodes[model.To]
	if from == nil || to == nil {
		// The flow's own problems say why. Its relationships are still taken.
		if from != nil {
			from.Outputs = append(from.Outputs, &Connection{From: from, Relationships: slices.Clone(model.Relationships)})
			w.hindrances = append(w.hindrances, flow.Problem{ComponentID: from.ID, Message: "it is connected to a remote port, or to something that is not in the flow"})
		}
		if to != nil {
			to.Inputs = append(to.Inputs, &Connection{To: to})
		}
		return
	}
	c := &Connection{
		ID: model.ID, Label: from.Label + " → " + to.Label, Group: s.group, From: from, To: to,
		Relationships: slices.Clone(model.Relationships), MaxCount: model.MaxCount,
	}
	if name := cmp.Or(model.Name, strings.Join(model.Relationships, ", ")); name != "" {
		c.Label += " (" + name + ")"
	}
	for _, class := range model.Prioritizers {
		c.Order += map[string]queue.Order{
			flow.FirstInFirstOut: queue.FirstIn, flow.NewestFirst: queue.NewestFirst,
			flow.OldestFirst: queue.OldestFirst, flow.PriorityAttribute: queue.ByPriority,
		}[class]
	}
	settings := w.settingsOf(&Component{ID: c.ID, Label: c.Label}, s)
	c.MaxBytes = parseSetting(settings, "Size Threshold", model.MaxSize, units.ParseSize)
	c.Expiration = parseSetting(settings, "FlowFile Expiration", model.Expiration, units.ParseDuration)
	if from.Kind != Processor && len(c.Relationships) > 0 {
		settings.warn("only a processor has relationships, so it takes all that leaves " + from.Label)
	}
	w.report(settings.component, true)
	w.plan.Structural = append(w.plan.Structural, settings.component.Problems...)
	settings.noteParameters()
	from.Outputs, to.Inputs = append(from.Outputs, c), append(to.Inputs, c)
	w.plan.Connections = append(w.plan.Connections, c)
}

// fingerprint digests values that hold no pointers.
func fingerprint(values ...any) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%#v", values))
	return string(digest[:])
}
