package api

import (
	"slices"
	"strings"
	"time"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/workspace"
)

func flowStatus(c *call) (out dto.FlowStatus, err error) {
	group, err := c.queryGroup()
	if err != nil {
		return out, err
	}
	out = dto.FlowStatus{GroupID: group.ID, GroupName: group.Name()}
	for _, item := range c.view.Below(group.ID, flow.KindProcessor, flow.KindInput, flow.KindOutput, flow.KindService) {
		if c.view.Planned(item.ID) != nil {
			out.Components = append(out.Components, c.componentStatus(item))
		}
	}
	for _, item := range c.view.Below(group.ID, flow.KindConnection) {
		if planned := c.view.Queue(item.ID); planned != nil {
			queued := c.live.Engine.QueueStatus(item.ID).Queued
			out.Queued += queued.Count
			out.Queues = append(out.Queues, dto.QueueStatus{ID: item.ID, Connection: planned.Label, Count: queued.Count, Bytes: queued.Bytes})
		}
	}
	return out, nil
}

func (c *call) componentStatus(item *workspace.Item) dto.ComponentStatus {
	status := c.live.Engine.StatusOf(item.ID)
	shown := dto.ComponentStatus{
		ID: item.ID, Name: c.view.Planned(item.ID).Label, Type: workspace.Title(item.Kind), State: strings.ToLower(stateName(item)), In: status.In, Out: status.Out,
	}
	if e := item.Extension(); e != nil {
		shown.Type = flow.ShortName(e.Type)
	}
	switch service := item.Kind == flow.KindService; {
	case item.State() == flow.Disabled && !service:
	case !c.view.Valid(item.ID):
		shown.State, shown.Problems = "invalid", c.view.Problems(item.ID)
	case item.State() != flow.Running && status.Stopping:
		shown.State = "stopping"
	case item.State() == flow.Running && !service && !status.Running:
		shown.State, shown.Problems = "failing", []string{c.lastError(item.ID)}
	}
	return shown
}

func (c *call) lastError(id string) string {
	for _, b := range slices.Backward(c.live.Bulletins.Of(id, time.Time{})) {
		if b.Level == "ERROR" {
			return b.Message
		}
	}
	return "it has not started; the server's log says why"
}
