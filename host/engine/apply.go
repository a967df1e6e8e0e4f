package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/meta"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/sdk/units"
)

// topology is one version of the flow. It never changes.
type topology struct {
	nodes       []*node
	byID        map[string]*node
	connections []*connection
	queues      map[string]*connection
	// numbers has the journal's number for each of the flow's keys.
	numbers map[string]uint32
	// stateOwners has the key under which each service keeps its state, by ID.
	stateOwners map[string]string
}

// Components and connections may share an ID, so each kind has its own keys.
func componentKey(id string) string  { return "component " + id }
func connectionKey(id string) string { return "connection " + id }
func groupKey(id string) string      { return "group " + id }

// ErrOrphans is wrapped by the refusal of a flow that lacks a connection in which
// FlowFiles wait.
var ErrOrphans = errors.New("a connection that holds FlowFiles would be removed")

// OrphansError is [ErrOrphans], with the queues.
type OrphansError struct{ Queues []store.Backlog }

func (e *OrphansError) Unwrap() error { return ErrOrphans }

func (e *OrphansError) Error() string {
	each := make([]string, len(e.Queues))
	for i, b := range e.Queues {
		each[i] = fmt.Sprintf("%d (%s) wait in %s", b.Count, units.FormatSize(b.Bytes), b.Label)
	}
	return fmt.Sprintf("%v: %s", ErrOrphans, strings.Join(each, "; "))
}

// Apply makes p the flow. New components are stopped. Of those that run, only the
// ones whose settings changed restart; one that cannot stays stopped, and the
// error says why. If queued data would be orphaned, nothing changes.
func (e *Engine) Apply(p *plan.Plan) error { return e.ApplyAfter(p, func() error { return nil }) }

// ApplyAfter is Apply, with a step that comes once nothing else can stand in the
// way, such as saving the flow. If that fails, nothing changes.
func (e *Engine) ApplyAfter(p *plan.Plan, step func() error) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return errClosed
	}
	numbers, err := e.Store.Register(namesOf(p)...)
	if err != nil {
		return err
	}
	if err := e.CheckOrphans(p); err != nil {
		return err
	}

	affected := e.affectedBy(p)
	var interrupted []*run
	for _, n := range affected {
		if r := n.run.Load(); r != nil && r.active() {
			interrupted = append(interrupted, r)
		}
	}
	if err = awaitEnd(signalStop(affected), stuckAfter); err == nil {
		// Only now can nothing more arrive in a connection that is going.
		err = e.CheckOrphans(p)
	}
	if err == nil {
		err = step()
	}
	if err == nil {
		err = e.install(p, numbers)
	}
	for _, r := range interrupted {
		if e.current.Load().byID[r.plan.ID] == r.node && r.node.run.Load() == nil {
			err = errors.Join(err, e.resume(r))
		}
	}
	return err
}

func namesOf(p *plan.Plan) (names []meta.Name) {
	for _, n := range p.Nodes {
		name := meta.Name{ID: componentKey(n.ID), Label: n.Label}
		if n.Type != nil {
			name.Type = n.Type.Type
		}
		names = append(names, name)
	}
	for _, s := range p.Services {
		name := meta.Name{ID: componentKey(s.ID), Label: s.Label}
		if s.Type != nil {
			name.Type = s.Type.Type
		}
		names = append(names, name)
	}
	shared := map[string]bool{"": true}
	for _, s := range p.Services {
		if !shared[s.SharedState] {
			shared[s.SharedState], names = true, append(names, meta.Name{ID: stateOwner(s), Label: s.SharedState})
		}
	}
	for _, c := range p.Connections {
		names = append(names, meta.Name{ID: connectionKey(c.ID), Label: c.Label})
	}
	for _, g := range p.Groups {
		names = append(names, meta.Name{ID: groupKey(g.ID), Label: g.Label})
	}
	return names
}

// CheckOrphans refuses a plan that lacks a connection in which FlowFiles wait now.
func (e *Engine) CheckOrphans(p *plan.Plan) error {
	kept := make(map[string]bool, len(p.Connections))
	for _, c := range p.Connections {
		kept[c.ID] = true
	}
	orphans := slices.DeleteFunc(e.Store.Backlogs(), func(b store.Backlog) bool { return b.Number == store.SetAside || kept[IDOf(b.ID)] })
	if len(orphans) > 0 {
		return &OrphansError{orphans}
	}
	return nil
}

// affectedBy gives the nodes that must stop for a plan: those that it removes,
// changes or makes invalid, and those that lose a connection.
func (e *Engine) affectedBy(p *plan.Plan) (affected []*node) {
	planned := map[string]*plan.Node{}
	for _, n := range p.Nodes {
		planned[n.ID] = n
	}
	for _, n := range e.current.Load().nodes {
		before, after := n.plan(), planned[n.plan().ID]
		if after == nil || after.Fingerprint != before.Fingerprint || CannotStart(after) != nil ||
			!keepsAll(before.Inputs, after.Inputs) || !keepsAll(before.Outputs, after.Outputs) {
			affected = append(affected, n)
		}
	}
	return affected
}

func keepsAll(before, after []*plan.Connection) bool {
	return !slices.ContainsFunc(before, func(old *plan.Connection) bool {
		return !slices.ContainsFunc(after, func(c *plan.Connection) bool { return c.ID == old.ID })
	})
}

func (e *Engine) install(p *plan.Plan, numbers map[string]uint32) error {
	t := &topology{byID: map[string]*node{}, queues: map[string]*connection{}, numbers: numbers, stateOwners: map[string]string{}}
	for _, s := range p.Services {
		t.stateOwners[s.ID] = stateOwner(s)
	}
	for _, planned := range p.Connections {
		c := &connection{planned, e.Store.Queue(numbers[connectionKey(planned.ID)])}
		if err := c.queue.SetOrder(c.Order); err != nil {
			return err
		}
		t.queues[c.ID], t.connections = c, append(t.connections, c)
	}
	wirings := map[*plan.Node]*wiring{}
	for _, planned := range p.Nodes {
		n := e.current.Load().byID[planned.ID]
		if n == nil {
			n = &node{number: numbers[componentKey(planned.ID)], counters: map[string]int64{}}
		}
		wirings[planned] = newWiring(planned, t.queues)
		t.byID[planned.ID], t.nodes = n, append(t.nodes, n)
	}
	valves := t.fitValves(p, wirings)
	for planned, w := range wirings {
		t.byID[planned.ID].wiring.Store(w)
	}
	for _, c := range t.connections {
		t.watch(c, valves)
	}
	e.current.Store(t)
	e.restartExpiry(t)
	for _, n := range t.nodes {
		n.wake()
	}
	return nil
}

// watch makes a queue wake the nodes whose work it may unblock.
func (t *topology) watch(c *connection, valves []*valve) {
	waiting := []*node{t.byID[c.From.ID]}
	for _, v := range valves {
		if v.watches(c) {
			waiting = append(waiting, v.ports...)
		}
	}
	c.queue.Watch(queue.Watcher{
		Arrived: t.byID[c.To.ID].wake,
		Left: func() {
			for _, n := range waiting {
				n.wake()
			}
		},
	})
}
