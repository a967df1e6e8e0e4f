package api

import (
	"slices"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/monitor"
	"github.com/runnelhq/runnel/host/workspace"
)

type metric struct {
	field, label, formatter string
	of                      func(monitor.Stats) int64
}

// metricsOf has NiFi's names for the fields.
func metricsOf(kind flow.Kind) []metric {
	traffic := []metric{
		{"inputCount", "FlowFiles In (5 mins)", "COUNT", func(s monitor.Stats) int64 { return s.In.Count }},
		{"inputBytes", "Bytes In (5 mins)", "DATA_SIZE", func(s monitor.Stats) int64 { return s.In.Bytes }},
		{"outputCount", "FlowFiles Out (5 mins)", "COUNT", func(s monitor.Stats) int64 { return s.Out.Count }},
		{"outputBytes", "Bytes Out (5 mins)", "DATA_SIZE", func(s monitor.Stats) int64 { return s.Out.Bytes }},
	}
	queued := []metric{
		{"queuedCount", "Queued Count", "COUNT", func(s monitor.Stats) int64 { return s.Queued.Count }},
		{"queuedBytes", "Queued Bytes", "DATA_SIZE", func(s monitor.Stats) int64 { return s.Queued.Bytes }},
	}
	work := []metric{
		{"bytesRead", "Bytes Read (5 mins)", "DATA_SIZE", func(s monitor.Stats) int64 { return s.Read }},
		{"bytesWritten", "Bytes Written (5 mins)", "DATA_SIZE", func(s monitor.Stats) int64 { return s.Written }},
		{"taskCount", "Tasks (5 mins)", "COUNT", func(s monitor.Stats) int64 { return s.Tasks }},
		{"taskMillis", "Total Task Duration (5 mins)", "DURATION", func(s monitor.Stats) int64 { return s.Busy.Milliseconds() }},
		{"errorCount", "Errors (5 mins)", "COUNT", func(s monitor.Stats) int64 { return s.Errors }},
	}
	switch kind {
	case flow.KindConnection:
		return slices.Concat(traffic, queued)
	case flow.KindProcessor:
		return slices.Concat(traffic, work)
	}
	return slices.Concat(traffic, queued, work)
}

func historyRoute(kind flow.Kind) *route {
	return get("/flow/"+pathOf(kind)+"/{id}/status/history", auth.Viewer, "Gets a day of the status of the "+workspace.Noun(kind), about(kind, statusHistory))
}

func statusHistory(c *call, item *workspace.Item) (dto.StatusHistoryEntity, error) {
	snapshots, err := c.live.Monitor.History(item.ID)
	metrics := metricsOf(item.Kind)
	return dto.StatusHistoryEntity{CanRead: true, StatusHistory: dto.StatusHistoryDTO{
		Generated: c.now, ComponentDetails: map[string]string{"Id": item.ID, "Group Id": item.Parent, "Name": item.Name()},
		FieldDescriptors: each(c, metrics, func(_ *call, m metric) dto.StatusDescriptorDTO {
			return dto.StatusDescriptorDTO{Field: m.field, Label: m.label, Description: m.label, Formatter: m.formatter}
		}),
		AggregateSnapshots: each(c, snapshots, func(_ *call, s monitor.Snapshot) dto.StatusSnapshotDTO {
			values := map[string]int64{}
			for _, m := range metrics {
				values[m.field] = m.of(s.Stats)
			}
			return dto.StatusSnapshotDTO{Timestamp: s.Time.UnixMilli(), StatusMetrics: values}
		}),
	}}, err
}
