package monitor

import (
	"time"

	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/workspace"
)

// Stats is what a component did in the last five minutes, with NiFi's meanings.
// Queued and Threads are as they are now.
type Stats struct {
	In, Out, Queued              queue.Amount  `json:",omitzero"`
	Received, Sent, Transferred  queue.Amount  `json:",omitzero"`
	Read, Written, Tasks, Errors int64         `json:",omitzero"`
	Busy                         time.Duration `json:",omitzero"`
	Threads                      int64         `json:",omitzero"`
}

// add adds other stats, or with a sign of -1 takes them away.
func (s *Stats) add(other Stats, sign int64) {
	for _, pair := range [...]struct {
		to   *queue.Amount
		from queue.Amount
	}{
		{&s.In, other.In}, {&s.Out, other.Out}, {&s.Queued, other.Queued},
		{&s.Received, other.Received}, {&s.Sent, other.Sent}, {&s.Transferred, other.Transferred},
	} {
		pair.to.Add(sign*pair.from.Count, sign*pair.from.Bytes)
	}
	s.Read, s.Written = s.Read+sign*other.Read, s.Written+sign*other.Written
	s.Tasks, s.Errors = s.Tasks+sign*other.Tasks, s.Errors+sign*other.Errors
	s.Busy, s.Threads = s.Busy+time.Duration(sign)*other.Busy, s.Threads+sign*other.Threads
}

func nodeTotals(s engine.Status) Stats {
	return Stats{Received: s.Received, Sent: s.Sent, Read: s.Read, Written: s.Written, Tasks: s.Totals.Tasks, Errors: s.Errors, Busy: s.Busy}
}

func queueTotals(s engine.QueueStatus) Stats { return Stats{In: s.In, Out: s.Out} }

// Reading gives the stats of one view's components, each as it was when first asked
// for. It is for one goroutine.
type Reading struct {
	monitor *Monitor
	view    *workspace.View
	since   time.Time
	known   map[string]Stats
}

// Read starts a reading.
func (m *Monitor) Read(view *workspace.View) *Reading {
	return &Reading{m, view, m.now().Add(-Window), map[string]Stats{}}
}

// ReadTotals starts a reading that counts from the server's start.
func (m *Monitor) ReadTotals(view *workspace.View) *Reading {
	return &Reading{m, view, time.Time{}, map[string]Stats{}}
}

// Of gives the stats of a group, a connection, or what a connection can join.
func (r *Reading) Of(id string) Stats {
	stats, known := r.known[id]
	if item := r.view.Item(id); !known && item != nil {
		switch item.Kind {
		case flow.KindGroup:
			stats = r.group(id)
		case flow.KindConnection:
			status := r.monitor.workspace.Engine.QueueStatus(id)
			stats = r.monitor.since(id, r.since, queueTotals(status))
			stats.Queued = status.Queued
		default:
			stats = r.node(item)
		}
		r.known[id] = stats
	}
	return stats
}

func (r *Reading) node(item *workspace.Item) Stats {
	n := r.view.Node(item.ID)
	if n == nil {
		return Stats{}
	}
	status := r.monitor.workspace.Engine.StatusOf(item.ID)
	stats := r.monitor.since(item.ID, r.since, nodeTotals(status))
	// Clients wait for no threads to know that a stop, or a single run, is over.
	if stats.Threads = int64(status.Sessions); status.Stopping || status.Running && n.State != flow.Running {
		stats.Threads = max(stats.Threads, 1)
	}
	for _, c := range n.Inputs {
		stats.add(Stats{In: r.Of(c.ID).Out}, 1)
	}
	for _, c := range n.Outputs {
		stats.add(Stats{Out: r.Of(c.ID).In}, 1)
	}
	return stats
}

func (r *Reading) group(id string) (total Stats) {
	for _, item := range r.view.In(id) {
		stats := r.Of(item.ID)
		in, out := stats.In, stats.Out
		stats.In, stats.Out = queue.Amount{}, queue.Amount{}
		switch item.Kind {
		case flow.KindInput:
			stats.In = in
		case flow.KindOutput:
			stats.Out = out
		case flow.KindConnection:
			stats.Transferred = in
		}
		total.add(stats, 1)
	}
	return total
}
