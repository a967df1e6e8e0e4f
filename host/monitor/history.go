package monitor

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/store/meta"
)

const (
	collection = "status history"
	// minutesKept is the size of each component's ring of snapshots.
	minutesKept = 24 * 60
)

// Snapshot is a component's stats at one time.
type Snapshot struct {
	Time time.Time
	Stats
}

// SaveHistory stores this minute's snapshots. An idle component costs nothing: it has
// one snapshot of zeros, and then none. It must not be called during a Tick.
func (m *Monitor) SaveHistory() error {
	view, now := m.workspace.View(), m.now()
	reading, saved := m.Read(view), map[string]Stats{}
	var writes []meta.Write
	for _, item := range view.Below("", flow.KindGroup, flow.KindProcessor, flow.KindConnection) {
		stats := reading.Of(item.ID)
		if stats != (Stats{}) {
			saved[item.ID] = stats
		} else if m.saved[item.ID] == (Stats{}) {
			continue
		}
		key := fmt.Sprintf("%s %04d", item.ID, now.Unix()/60%minutesKept)
		writes = append(writes, meta.Write{Collection: collection, Key: key, Value: Snapshot{now, stats}})
	}
	m.saved = saved

	documents := m.workspace.Store.Documents()
	if now.Minute() == 0 {
		keys, err := documents.Keys(collection)
		if err != nil {
			return err
		}
		for _, key := range keys {
			if id, _, _ := strings.Cut(key, " "); view.Item(id) == nil {
				writes = append(writes, meta.Write{Collection: collection, Key: key})
			}
		}
	}
	if len(writes) == 0 {
		return nil
	}
	return documents.Save(writes...)
}

// History gives a component's snapshots of the last day, oldest first, and then the present.
func (m *Monitor) History(id string) (snapshots []Snapshot, err error) {
	now := m.now()
	err = meta.Within(m.workspace.Store.Documents(), collection, id+" ", func(_ string, s *Snapshot) {
		if now.Sub(s.Time) < minutesKept*time.Minute {
			snapshots = append(snapshots, *s)
		}
	})
	slices.SortFunc(snapshots, func(a, b Snapshot) int { return a.Time.Compare(b.Time) })
	return append(snapshots, Snapshot{now, m.Read(m.workspace.View()).Of(id)}), err
}
