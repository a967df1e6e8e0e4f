// Package monitor watches a workspace: it keeps five-minute statistics, their
// history, and the provenance index up to date.
package monitor

import (
	"errors"
	"log/slog"
	"sort"
	"sync"
	"time"

	"github.com/runnelhq/runnel/host/workspace"
)

const (
	// Window is the time that Stats cover.
	Window = 5 * time.Minute
	// sampleInterval is by how much they may cover more.
	sampleInterval = 5 * time.Second
)

// sample is a component's totals, which held until its next.
type sample struct {
	time   time.Time
	totals Stats
}

// Monitor is safe for concurrent use.
type Monitor struct {
	workspace *workspace.Workspace
	now       func() time.Time

	mu      sync.Mutex
	samples map[string][]sample

	// These belong to Tick.
	sampled time.Time
	minute  int64
	saved   map[string]Stats
}

// New gives a monitor that tells the time by a clock. Call Tick or Run to keep it current.
func New(w *workspace.Workspace, now func() time.Time) *Monitor {
	return &Monitor{workspace: w, now: now, samples: map[string][]sample{}, minute: now().Unix() / 60}
}

// Run ticks every second until stop is closed.
func (m *Monitor) Run(stop <-chan struct{}, log *slog.Logger) {
	ticker, lastError := time.NewTicker(time.Second), ""
	defer ticker.Stop()
	for {
		select {
		case <-stop:
			return
		case <-ticker.C:
		}
		if err := m.Tick(); err != nil && err.Error() != lastError {
			lastError = err.Error()
			log.Warn("could not keep the flow's history", "error", err)
		}
	}
}

// Tick does what is due.
func (m *Monitor) Tick() error {
	now := m.now()
	err := errors.Join(m.workspace.Store.History.Refresh(), m.workspace.Bulletins.Save())
	if now.Sub(m.sampled) >= sampleInterval-time.Second/2 {
		m.sampled = now
		m.sample(now)
	}
	if minute := now.Unix() / 60; minute != m.minute {
		m.minute = minute
		err = errors.Join(err, m.SaveHistory())
	}
	return err
}

func (m *Monitor) sample(now time.Time) {
	engine, view := m.workspace.Engine, m.workspace.View()
	m.mu.Lock()
	defer m.mu.Unlock()
	note := func(id string, totals Stats) {
		kept := m.samples[id]
		if len(kept) == 0 && totals != (Stats{}) || len(kept) > 0 && kept[len(kept)-1].totals != totals {
			m.samples[id] = append(kept, sample{now, totals})
		}
	}
	for _, n := range view.Plan.Nodes {
		note(n.ID, nodeTotals(engine.StatusOf(n.ID)))
	}
	for _, c := range view.Plan.Connections {
		note(c.ID, queueTotals(engine.QueueStatus(c.ID)))
	}
	for id, kept := range m.samples {
		if m.samples[id] = kept[max(countUntil(kept, now.Add(-Window))-1, 0):]; view.Item(id) == nil {
			delete(m.samples, id)
		}
	}
}

func countUntil(samples []sample, t time.Time) int {
	return sort.Search(len(samples), func(i int) bool { return samples[i].time.After(t) })
}

// since takes from a component's totals what they were at a time.
func (m *Monitor) since(id string, t time.Time, totals Stats) Stats {
	m.mu.Lock()
	defer m.mu.Unlock()
	if count := countUntil(m.samples[id], t); count > 0 {
		totals.add(m.samples[id][count-1].totals, -1)
	}
	return totals
}
