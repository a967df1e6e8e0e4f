package engine

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/sdk"
)

// port is the processor behind ports and funnels.
type port struct{}

func (port) Trigger(_ context.Context, open sdk.Session) error {
	s := open.(*session)
	switch v, kind := s.wiring.valve, s.wiring.plan.Kind; {
	case v != nil && kind == plan.InputPort:
		v.letIn(s)
	case v != nil && v.movesBatches(kind):
		v.letOut(s)
	default:
		pass(s, nil)
	}
	return nil
}

// pass moves a batch of FlowFiles on, with more attributes, and counts them.
func pass(s *session, attributes map[string]string) (moved int64) {
	for ff := s.Next(); ff != nil; ff = s.Next() {
		for name, value := range attributes {
			ff.Set(name, value)
		}
		s.Transfer(ff, passThrough)
		moved++
	}
	return moved
}

// valve holds a group's ports to its FlowFile concurrency and outbound policy.
//
// A batch may take many sessions to enter or leave. That it is under way is kept
// in the group's state, which survives a crash and makes the ports take turns.
type valve struct {
	group  *plan.Group
	number uint32
	ports  []*node
	// The connections into its input ports, inside it, and out of its output
	// ports. Of those inside, leaving end at its output ports.
	entering, inside, leaving, beyond []*connection
	// upstream are the groups that release their batches straight into this one.
	upstream []*valve
}

const (
	fillingKey  = "filling"
	countPrefix = "batch.output."
)

func (t *topology) fitValves(p *plan.Plan, wirings map[*plan.Node]*wiring) (valves []*valve) {
	byGroup := map[*plan.Group]*valve{}
	for _, n := range p.Nodes {
		if n.Kind != plan.InputPort && n.Kind != plan.OutputPort || n.Group.Concurrency == flow.Unbounded {
			continue
		}
		v, w := byGroup[n.Group], wirings[n]
		if v == nil {
			v = &valve{group: n.Group, number: t.numbers[groupKey(n.Group.ID)]}
			v.inside = slices.DeleteFunc(slices.Clone(t.connections), func(c *connection) bool {
				return !n.Group.Contains(c.From.Group) || !n.Group.Contains(c.To.Group) || c.From.Group == n.Group && c.From.Kind == plan.OutputPort
			})
			byGroup[n.Group], valves = v, append(valves, v)
		}
		if w.valve, v.ports = v, append(v.ports, t.byID[n.ID]); n.Kind == plan.InputPort {
			v.entering = append(v.entering, w.inputs...)
		} else {
			v.leaving, v.beyond = append(v.leaving, w.inputs...), append(v.beyond, w.outputs...)
		}
	}
	for _, v := range valves {
		for _, c := range v.entering {
			if from := byGroup[c.From.Group]; from != nil && from != v && c.From.Kind == plan.OutputPort && from.movesBatches(plan.OutputPort) {
				v.upstream = append(v.upstream, from)
			}
		}
	}
	return valves
}

// movesBatches says whether ports of a kind move whole batches. Back pressure
// cannot stop one midway, as nothing would then relieve it.
func (v *valve) movesBatches(kind plan.Kind) bool {
	if kind == plan.InputPort {
		return v.group.Concurrency == flow.SingleBatch
	}
	return v.group.Outbound == flow.BatchOutput
}

// watches says whether the shrinking of a connection may let a port move.
func (v *valve) watches(c *connection) bool {
	return slices.Contains(v.inside, c) || slices.Contains(v.entering, c) || slices.Contains(v.beyond, c) ||
		slices.ContainsFunc(v.upstream, func(from *valve) bool { return slices.Contains(from.leaving, c) })
}

// steady says whether a test of several queues holds at one moment. It first
// tries without stopping the commits, which is enough to see that it does not.
func steady(s *session, test func() bool) (holds bool) {
	if test() {
		s.run.engine.Store.Still(func() { holds = test() })
	}
	return holds
}

func (v *valve) letIn(s *session) {
	defer func() { s.over = true }() // the queues show this session's moves only once it commits
	state := s.stateOf(v.number, sdk.NodeState)
	if _, filling := state.Get(fillingKey); !filling && !steady(s, func() bool { return queuedIn(v.inside) == 0 }) {
		return
	}
	for key := range state.All() {
		state.Delete(key) // what an earlier batch left, if its last FlowFiles expired
	}
	if v.group.Concurrency == flow.SingleFlowFile {
		s.limit = 1
		pass(s, nil)
		return
	}
	// Asked first, since having their state keeps those groups from sending more.
	arriving := slices.ContainsFunc(v.upstream, func(from *valve) bool { return len(from.counts(s)) > 0 })
	if moved := pass(s, nil); arriving || queuedIn(v.entering) > moved {
		state.Set(fillingKey, "")
	}
}

// counts gives the attributes of the batch that is leaving, if one is.
func (v *valve) counts(s *session) map[string]string {
	counts := map[string]string{}
	for key, value := range s.stateOf(v.number, sdk.NodeState).All() {
		if strings.HasPrefix(key, countPrefix) {
			counts[key] = value
		}
	}
	return counts
}

func (v *valve) letOut(s *session) {
	defer func() { s.over = true }()
	state, counts := s.stateOf(v.number, sdk.NodeState), v.counts(s)
	if len(counts) == 0 {
		if !v.batchIsDone(s, state) {
			return
		}
		state.Delete(fillingKey)
		for _, n := range v.ports {
			if w := n.wiring.Load(); w.plan.Kind == plan.OutputPort {
				counts[countPrefix+w.plan.Name] = strconv.FormatInt(queuedIn(w.inputs), 10)
			}
		}
	}
	last := pass(s, counts) >= queuedIn(v.leaving)
	for key, value := range counts {
		if last {
			state.Delete(key)
		} else {
			state.Set(key, value)
		}
	}
}

// batchIsDone says whether all in the group waits to leave, and may.
func (v *valve) batchIsDone(s *session, state sdk.State) bool {
	for _, c := range v.beyond {
		count, bytes := c.room()
		nextBatches := c.To.Kind == plan.InputPort && c.To.Group.Concurrency == flow.SingleBatch && c.To.Group != v.group
		if min(count, bytes) <= 0 || nextBatches && queuedIn([]*connection{c}) > 0 {
			return false
		}
	}
	_, filling := state.Get(fillingKey)
	return steady(s, func() bool {
		if filling && (queuedIn(v.entering) > 0 || slices.ContainsFunc(v.upstream, func(from *valve) bool { return queuedIn(from.leaving) > 0 })) {
			return false
		}
		return queuedIn(v.inside) == queuedIn(v.leaving)
	})
}
