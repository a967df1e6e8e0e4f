package api

import (
	"time"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/monitor"
	"github.com/runnelhq/runnel/host/workspace"
)

// rateTicks is how many of a stream's events a rate looks back over.
const rateTicks = 5

type tick struct {
	time  time.Time
	moved map[string]int64
}

// activityMeter tells what a canvas's components are doing. It takes rates from one call to the next.
type activityMeter struct{ ticks []tick }

func (m *activityMeter) read(c *call, group *workspace.Item) dto.GroupActivity {
	now, totals := tick{time.Now(), map[string]int64{}}, c.live.Monitor.ReadTotals(c.view)
	m.ticks = append(m.ticks[max(len(m.ticks)-rateTicks, 0):], now)
	shown := dto.GroupActivity{Components: map[string]dto.Activity{}}
	for _, item := range append(c.view.In(group.ID), group) {
		activity, total := activityOf(c, item), totals.Of(item.ID)
		now.moved[item.ID] = max(total.In.Count, total.Out.Count)
		if before, ok := m.ticks[0].moved[item.ID]; ok && now.moved[item.ID] > before {
			activity.Rate = float64(now.moved[item.ID]-before) / now.time.Sub(m.ticks[0].time).Seconds()
		}
		if activity != (dto.Activity{}) {
			shown.Components[item.ID] = activity
		}
	}
	return shown
}

func activityOf(c *call, item *workspace.Item) dto.Activity {
	s := c.reading.Of(item.ID)
	activity := dto.Activity{
		In: s.In.Count, BytesIn: s.In.Bytes, Out: s.Out.Count, BytesOut: s.Out.Bytes, Tasks: s.Tasks, BusyMillis: s.Busy.Milliseconds(),
		Queued: s.Queued.Count, QueuedBytes: s.Queued.Bytes, Threads: s.Threads,
	}
	if planned := c.view.Queue(item.ID); planned != nil {
		activity.PercentFull = max(percent(s.Queued.Count, planned.MaxCount), percent(s.Queued.Bytes, planned.MaxBytes))
	}
	bulletins := c.latestBulletins(c.live.Bulletins.Of(item.ID, time.Now().Add(-monitor.Window)))
	if item.Kind == flow.KindGroup {
		bulletins = c.groupBulletins(item)
	}
	if len(bulletins) > 0 {
		activity.Bulletin = bulletins[len(bulletins)-1].Bulletin
	}
	return activity
}
