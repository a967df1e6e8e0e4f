package engine

import (
	"maps"
	"time"

	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

// Totals is what a component has done.
type Totals struct {
	// In counts the FlowFiles that it took, and Out those that it sent to any
	// relationship. Dropped counts those of Out that an auto-terminated failure
	// ended, and Expired those that grew too old while they waited for it.
	In, Out, Dropped, Expired int64
	// Errors counts the failures that no failure relationship took, and the crashes.
	Errors int64
	// Read is the size of the content that it opened, and Written of what it stored.
	Read, Written int64
	// Received and Sent are what it exchanged with the outside.
	Received, Sent queue.Amount
	// Tasks counts its sessions, which lasted Busy in all.
	Tasks int64
	Busy  time.Duration
}

// Add adds other totals.
func (t *Totals) Add(other Totals) {
	t.In, t.Out, t.Dropped, t.Expired = t.In+other.In, t.Out+other.Out, t.Dropped+other.Dropped, t.Expired+other.Expired
	t.Errors, t.Read, t.Written = t.Errors+other.Errors, t.Read+other.Read, t.Written+other.Written
	t.Received.Add(other.Received.Count, other.Received.Bytes)
	t.Sent.Add(other.Sent.Count, other.Sent.Bytes)
	t.Tasks, t.Busy = t.Tasks+other.Tasks, t.Busy+other.Busy
}

func (t *Totals) moved() bool { return t.In+t.Out+t.Expired > 0 }

func (t *Totals) add(h *handle) {
	if h.Fate == record.Expired {
		t.Expired++
	} else if h.lease != nil && h.Fate != record.Requeued {
		t.In++
	}
	if h.route != nil {
		if t.Out++; h.route == h.session.wiring.failure && h.Queue == 0 {
			t.Dropped++
			h.session.noteDrop(h)
		}
	}
	for i := range h.Events {
		switch h.Events[i].Type {
		case sdk.Receive, sdk.Fetch:
			t.Received.Add(1, h.Content.Size)
		case sdk.Send:
			t.Sent.Add(1, h.Content.Size)
		}
	}
}

func (s *session) noteDrop(h *handle) {
	if s.lastDrop != "" {
		return
	}
	s.lastDrop = h.Get(sdk.Filename)
	if reason, ok := h.Lookup(sdk.ErrorAttribute); ok && (h.Before == nil || h.Entry.Attributes != h.Before.Attributes) {
		s.lastDrop += ": " + reason
	}
}

// account adds an ended session's work to its node's.
func (s *session) account(total Totals) {
	n := s.run.node
	if total.moved() {
		n.commits.Add(1)
		s.run.engine.moves.Add(1)
	} else if s.changed {
		n.requeues.Add(1)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.totals.Add(total); total.Dropped > 0 {
		n.lastDrop = s.lastDrop
	}
	for _, c := range s.counts {
		n.counters[c.name] += c.delta
	}
}

// Status is a component's condition, and what it has done since it joined the engine.
type Status struct {
	*plan.Node
	Totals
	// Running is unset once it is told to stop, and Stopping set until it has.
	Running, Stopping bool
	// Sessions counts those under way.
	Sessions int
	// Blocked means that a connection ahead of it is full.
	Blocked bool
	// Holding means that it keeps FlowFiles in bins.
	Holding bool
	// LastError is the latest failure of any kind. LastDrop names one of the last
	// FlowFiles that were Dropped, with its reason if the host knows one.
	LastError, LastDrop string
	Counters            map[string]int64
}

// Status tells of every processor, port and funnel, in the flow's order.
func (e *Engine) Status() []Status {
	nodes := e.current.Load().nodes
	all := make([]Status, len(nodes))
	for i, n := range nodes {
		all[i] = n.status()
	}
	return all
}

// StatusOf tells of one processor, port or funnel. It gives the zero Status for
// any other ID.
func (e *Engine) StatusOf(id string) Status {
	if n := e.current.Load().byID[id]; n != nil {
		return n.status()
	}
	return Status{}
}

func (n *node) status() Status {
	w := n.wiring.Load()
	count, bytes, _ := w.room()
	status := Status{Node: w.plan, Blocked: len(w.outputs) > 0 && min(count, bytes) <= 0}
	if r := n.run.Load(); r != nil {
		status.Running, status.Sessions = r.active(), r.sessionCount()
		status.Stopping, status.Holding = !status.Running, r.bins.any()
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	status.Totals, status.LastError, status.LastDrop = n.totals, n.lastError, n.lastDrop
	if len(n.counters) > 0 {
		status.Counters = maps.Clone(n.counters)
	}
	return status
}

// ResetCounter sets one of a component's counters to zero.
func (e *Engine) ResetCounter(id, name string) {
	if n := e.current.Load().byID[id]; n != nil {
		n.mu.Lock()
		defer n.mu.Unlock()
		if _, counted := n.counters[name]; counted {
			n.counters[name] = 0
		}
	}
}

// QueueStatus is what waits in a connection, and what has passed through it.
type QueueStatus struct {
	Queued queue.Amount
	queue.Traffic
}

// QueueStatus tells of a connection. It gives the zero QueueStatus for any other ID.
func (e *Engine) QueueStatus(id string) (status QueueStatus) {
	if c := e.current.Load().queues[id]; c != nil {
		status.Queued.Count, status.Queued.Bytes = c.queue.Size()
		status.Traffic = c.queue.Traffic()
	}
	return status
}
