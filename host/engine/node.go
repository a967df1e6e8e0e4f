package engine

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/sdk"
)

// node is a processor, port or funnel, for as long as it is in the flow.
type node struct {
	// number stands for it in the journal.
	number uint32
	wiring atomic.Pointer[wiring]
	// run is nil while it is stopped.
	run atomic.Pointer[run]

	// commits counts those that moved FlowFiles on, and requeues those that only
	// put them back changed.
	commits, requeues atomic.Int64

	mu                  sync.Mutex
	totals              Totals
	lastError, lastDrop string
	counters            map[string]int64
}

func (n *node) plan() *plan.Node { return n.wiring.Load().plan }

func (n *node) wake() {
	if r := n.run.Load(); r != nil {
		r.wake()
	}
}

// connection is a planned connection and its queue.
type connection struct {
	*plan.Connection
	queue *queue.Queue
}

// wiring is a node's place in one version of the flow. It never changes, so a
// session keeps one from start to end while the flow is edited.
type wiring struct {
	plan            *plan.Node
	source, chooses bool
	inputs, outputs []*connection
	// loops are the inputs that are outputs too.
	loops   []*connection
	routes  map[string]*route
	failure *route
	// valve is set for the ports of a group that limits what is inside it.
	valve *valve
}

// route is where a relationship leads: to no queue if it is auto-terminated.
type route struct {
	name           string
	outputs        []*connection
	retried, waits bool
}

// passThrough is the relationship of ports and funnels.
const passThrough = ""

func newWiring(n *plan.Node, connections map[string]*connection) *wiring {
	w := &wiring{plan: n, source: n.IsSource(), routes: map[string]*route{}}
	names := n.Relationships
	if n.Kind != plan.Processor {
		names = []string{passThrough}
	}
	for _, name := range names {
		w.routes[name] = &route{name: name, retried: slices.Contains(n.Retry.Relationships, name)}
	}
	if n.Type != nil {
		w.chooses = n.Type.Chooses
		// Declared ones only: a user's own rule named failure means something else.
		for _, r := range n.Type.Relationships {
			if route := w.routes[r.Name]; route != nil {
				route.waits = r.Waits
			}
			if strings.EqualFold(r.Name, sdk.Failure) {
				w.failure = w.routes[r.Name]
			}
		}
	}
	for _, c := range n.Inputs {
		if input := connections[c.ID]; input != nil {
			w.inputs = append(w.inputs, input)
		}
	}
	for _, c := range n.Outputs {
		output := connections[c.ID]
		if output == nil {
			continue
		}
		if w.outputs = append(w.outputs, output); c.To == n {
			w.loops = append(w.loops, output)
		}
		for name, route := range w.routes {
			if n.Kind != plan.Processor || slices.Contains(c.Relationships, name) {
				route.outputs = append(route.outputs, output)
			}
		}
	}
	return w
}

func (w *wiring) takesFrom(loopFull bool) []*connection {
	if loopFull {
		return w.loops
	}
	return w.inputs
}
