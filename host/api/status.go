package api

import (
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/monitor"
	"github.com/runnelhq/runnel/host/workspace"
)

func statusRoute[Out any](kind flow.Kind, show func(*call, *workspace.Item) Out) *route {
	return get("/flow/"+pathOf(kind)+"/{id}/status", auth.Viewer, "Gets the status of the "+workspace.Noun(kind), showing(kind, show))
}

func statusRoutes() []*route {
	port := func(c *call, item *workspace.Item) dto.PortStatusEntity {
		return dto.PortStatusEntity{CanRead: true, PortStatus: portStatus(c, item)}
	}
	return []*route{
		get("/flow/status", auth.Viewer, "Gets the status of the whole flow", func(c *call) (dto.ControllerStatusEntity, error) {
			stats := c.reading.Of(c.view.Root)
			return dto.ControllerStatusEntity{ControllerStatus: dto.ControllerStatusDTO{
				Counts: c.counts(c.view.Item(c.view.Root)), ActiveThreadCount: stats.Threads,
				FlowFilesQueued: stats.Queued.Count, BytesQueued: stats.Queued.Bytes, Queued: formatPair(stats.Queued),
			}}, nil
		}),
		statusRoute(flow.KindGroup, func(c *call, item *workspace.Item) dto.ProcessGroupStatusEntity {
			depth := 1
			if c.flag("recursive", false) {
				depth += workspace.MaxDepth
			}
			return dto.ProcessGroupStatusEntity{CanRead: true, ProcessGroupStatus: groupStatus(c, item, depth)}
		}).with("recursive"),
		statusRoute(flow.KindProcessor, func(c *call, item *workspace.Item) dto.ProcessorStatusEntity {
			return dto.ProcessorStatusEntity{CanRead: true, ProcessorStatus: processorStatus(c, item)}
		}),
		statusRoute(flow.KindConnection, func(c *call, item *workspace.Item) dto.ConnectionStatusEntity {
			return dto.ConnectionStatusEntity{CanRead: true, ConnectionStatus: connectionStatus(c, item)}
		}),
		statusRoute(flow.KindInput, port), statusRoute(flow.KindOutput, port),
		historyRoute(flow.KindGroup), historyRoute(flow.KindProcessor), historyRoute(flow.KindConnection),
	}
}

func (c *call) runStatus(item *workspace.Item) string {
	switch {
	case item.State() == flow.Disabled:
		return "Disabled"
	case !c.view.Valid(item.ID):
		return "Invalid"
	case item.State() == flow.Running:
		return "Running"
	}
	return "Stopped"
}

func named(item *workspace.Item) dto.Named {
	return dto.Named{ID: item.ID, GroupID: item.Parent, Name: item.Name()}
}

func flowOf(s monitor.Stats) dto.Flow {
	return dto.Flow{FlowFilesIn: s.In.Count, BytesIn: s.In.Bytes, Input: formatAmount(s.In), FlowFilesOut: s.Out.Count, BytesOut: s.Out.Bytes, Output: formatAmount(s.Out)}
}

func queuedOf(s monitor.Stats) dto.Queued {
	q := s.Queued
	return dto.Queued{FlowFilesQueued: q.Count, BytesQueued: q.Bytes, Queued: formatAmount(q), QueuedCount: humanize.Comma(q.Count), QueuedSize: formatSize(q.Bytes)}
}

func workOf(s monitor.Stats) dto.Work {
	return dto.Work{BytesRead: s.Read, Read: formatSize(s.Read), BytesWritten: s.Written, Written: formatSize(s.Written), ActiveThreadCount: s.Threads}
}

func processorStatus(c *call, item *workspace.Item) *dto.ProcessorStatusDTO {
	p, s := item.Value.(*flow.Processor), c.reading.Of(item.ID)
	snapshot := dto.ProcessorStatusSnapshotDTO{
		Named: named(item), Flow: flowOf(s), Work: workOf(s), Type: flow.ShortName(p.Type), RunStatus: c.runStatus(item), ExecutionNode: string(p.ExecutionNode),
		TaskCount: s.Tasks, Tasks: humanize.Comma(s.Tasks), TasksDurationNanos: int64(s.Busy), TasksDuration: formatDuration(s.Busy),
	}
	return &dto.ProcessorStatusDTO{Named: snapshot.Named, Type: snapshot.Type, RunStatus: snapshot.RunStatus, StatsLastRefreshed: c.now, AggregateSnapshot: snapshot}
}

func percent(used, limit int64) int64 {
	if limit <= 0 {
		return 0
	}
	return int64(min(100*float64(used)/float64(limit), 100))
}

func connectionStatus(c *call, item *workspace.Item) *dto.ConnectionStatusDTO {
	model, s := item.Value.(*flow.Connection), c.reading.Of(item.ID)
	snapshot := dto.ConnectionStatusSnapshotDTO{
		Named: named(item), Flow: flowOf(s), Queued: queuedOf(s),
		Ends: dto.Ends{SourceID: model.From, SourceName: c.connectable(model.From, "").Name, DestinationID: model.To, DestinationName: c.connectable(model.To, "").Name},
	}
	if snapshot.Name == "" {
		snapshot.Name = strings.Join(model.Relationships, ", ")
	}
	if planned := c.view.Queue(item.ID); planned != nil {
		snapshot.PercentUseCount, snapshot.PercentUseBytes = percent(s.Queued.Count, planned.MaxCount), percent(s.Queued.Bytes, planned.MaxBytes)
	}
	return &dto.ConnectionStatusDTO{Named: snapshot.Named, Ends: snapshot.Ends, StatsLastRefreshed: c.now, AggregateSnapshot: snapshot}
}

func portStatus(c *call, item *workspace.Item) *dto.PortStatusDTO {
	s := c.reading.Of(item.ID)
	snapshot := dto.PortStatusSnapshotDTO{Named: named(item), Flow: flowOf(s), RunStatus: c.runStatus(item), ActiveThreadCount: s.Threads}
	return &dto.PortStatusDTO{Named: snapshot.Named, RunStatus: snapshot.RunStatus, StatsLastRefreshed: c.now, AggregateSnapshot: snapshot}
}

// groupStatus includes what is in the group, to a depth.
func groupStatus(c *call, group *workspace.Item, depth int) *dto.ProcessGroupStatusDTO {
	s := c.reading.Of(group.ID)
	status := &dto.ProcessGroupStatusDTO{ID: group.ID, Name: group.Name(), StatsLastRefreshed: c.now, AggregateSnapshot: dto.ProcessGroupStatusSnapshotDTO{
		ID: group.ID, Name: group.Name(), Flow: flowOf(s), Queued: queuedOf(s), Work: workOf(s), VersionedFlowState: c.versionedState(group), ProcessingNanos: int64(s.Busy),
		FlowFilesReceived: s.Received.Count, BytesReceived: s.Received.Bytes, Received: formatAmount(s.Received),
		FlowFilesSent: s.Sent.Count, BytesSent: s.Sent.Bytes, Sent: formatAmount(s.Sent),
		FlowFilesTransferred: s.Transferred.Count, BytesTransferred: s.Transferred.Bytes, Transferred: formatAmount(s.Transferred),
	}}
	if depth == 0 {
		return status
	}
	port := func(c *call, item *workspace.Item) dto.PortStatusSnapshotEntity {
		return dto.PortStatusSnapshotEntity{ID: item.ID, CanRead: true, PortStatusSnapshot: portStatus(c, item).AggregateSnapshot}
	}
	snapshot := &status.AggregateSnapshot
	snapshot.InputPortStatusSnapshots, snapshot.OutputPortStatusSnapshots = each(c, c.view.In(group.ID, flow.KindInput), port), each(c, c.view.In(group.ID, flow.KindOutput), port)
	snapshot.ProcessorStatusSnapshots = each(c, c.view.In(group.ID, flow.KindProcessor), func(c *call, item *workspace.Item) dto.ProcessorStatusSnapshotEntity {
		return dto.ProcessorStatusSnapshotEntity{ID: item.ID, CanRead: true, ProcessorStatusSnapshot: processorStatus(c, item).AggregateSnapshot}
	})
	snapshot.ConnectionStatusSnapshots = each(c, c.view.In(group.ID, flow.KindConnection), func(c *call, item *workspace.Item) dto.ConnectionStatusSnapshotEntity {
		return dto.ConnectionStatusSnapshotEntity{ID: item.ID, CanRead: true, ConnectionStatusSnapshot: connectionStatus(c, item).AggregateSnapshot}
	})
	snapshot.ProcessGroupStatusSnapshots = each(c, c.view.In(group.ID, flow.KindGroup), func(c *call, item *workspace.Item) dto.ProcessGroupStatusSnapshotEntity {
		return dto.ProcessGroupStatusSnapshotEntity{ID: item.ID, CanRead: true, ProcessGroupStatusSnapshot: groupStatus(c, item, depth-1).AggregateSnapshot}
	})
	return status
}
