package api

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

const (
	// defaultListed is NiFi's.
	defaultListed = 100
	maxListed     = 10_000
)

func queueRoutes() []*route {
	const path, emptyAll = "/flowfile-queues/{id}", "/process-groups/{id}/empty-all-connections-requests"
	return slices.Concat(
		resultRoutes[dto.ListingRequestEntity](path+"/listing-requests", auth.Operator, "a listing"),
		resultRoutes[dto.DropRequestEntity](path+"/drop-requests", auth.Operator, "the result of emptying a queue"),
		resultRoutes[dto.DropRequestEntity](emptyAll, auth.Operator, "the result of emptying a group's queues"),
		[]*route{
			ask(http.MethodPost, path+"/listing-requests", auth.Operator, "Lists the first FlowFiles of a queue", about(flow.KindConnection, listQueue)).
				answers(http.StatusAccepted).with("limit"),
			ask(http.MethodPost, path+"/drop-requests", auth.Operator, "Empties a queue", about(flow.KindConnection,
				func(c *call, item *workspace.Item) (dto.DropRequestEntity, error) {
					return c.empty([]*workspace.Item{item}, c.newJob("flowfile-queues", item.ID, "drop-requests"))
				})).answers(http.StatusAccepted),
			ask(http.MethodPost, emptyAll, auth.Operator, "Empties every queue in a group", about(flow.KindGroup,
				func(c *call, group *workspace.Item) (dto.DropRequestEntity, error) {
					return c.empty(c.view.Below(group.ID, flow.KindConnection), c.newJob("process-groups", group.ID, "empty-all-connections-requests"))
				})).answers(http.StatusAccepted),
			get(path+"/flowfiles/{uuid}", auth.Operator, "Gets a queued FlowFile's attributes", showFlowFile),
			raw(http.MethodGet, path+"/flowfiles/{uuid}/content", auth.Operator, "Downloads a queued FlowFile's content", echo.MIMEOctetStream, func(c *call) error {
				connection, f, _, err := c.queued()
				if err != nil {
					return err
				}
				return c.attachContent(f, connection.ID)
			}),
		})
}

// peek finds nothing in a connection that leads to a remote port.
func (c *call) peek(connectionID string, limit int) ([]flowfile.FlowFile, error) {
	if c.view.Queue(connectionID) == nil {
		return nil, nil
	}
	return c.live.Engine.Peek(connectionID, limit)
}

func (c *call) summarize(connectionID string, f *flowfile.FlowFile, index int) dto.FlowFileSummaryDTO {
	ids, now := c.live.Store.IDs, time.Now().UnixMilli()
	filename, _ := ids.Lookup(f, sdk.Filename)
	mimeType, _ := ids.Lookup(f, "mime.type")
	return dto.FlowFileSummaryDTO{
		URI: c.uri("flowfile-queues", connectionID, "flowfiles", ids.UUID(f.ID)), UUID: ids.UUID(f.ID), Filename: filename, MimeType: mimeType,
		Position: int64(index + 1), Size: f.Content.Size, QueuedDuration: now - f.Queued/int64(time.Millisecond), LineageDuration: now - f.LineageStart,
		Penalized: f.PenalizedUntil > now, PenaltyExpiresIn: max(f.PenalizedUntil-now, 0),
	}
}

func listQueue(c *call, item *workspace.Item) (out dto.ListingRequestEntity, err error) {
	limit, err := c.number("limit", defaultListed)
	if err != nil {
		return out, err
	}
	limit = min(limit, maxListed)
	files, err := c.peek(item.ID, int(limit))
	if err != nil {
		return out, err
	}
	model, size := item.Value.(*flow.Connection), c.reading.Of(item.ID).Queued
	out.ListingRequest = dto.ListingRequestDTO{
		Job: c.newJob("flowfile-queues", item.ID, "listing-requests"), State: "Completed successfully", MaxResults: limit,
		QueueSize:     dto.QueueSizeDTO{ObjectCount: size.Count, ByteCount: size.Bytes},
		SourceRunning: c.connectable(model.From, "").Running, DestinationRunning: c.connectable(model.To, "").Running,
	}
	for i := range files {
		out.ListingRequest.FlowFileSummaries = append(out.ListingRequest.FlowFileSummaries, c.summarize(item.ID, &files[i], i))
	}
	return keepRows(c, out.ListingRequest.ID, out, len(files)), nil
}

func (c *call) queued() (connection *workspace.Item, f *flowfile.FlowFile, index int, err error) {
	if connection, err = c.item(flow.KindConnection); err != nil {
		return nil, nil, 0, err
	}
	f, index, err = c.queuedIn(connection.ID, c.param("uuid"))
	return connection, f, index, err
}

func (c *call) queuedIn(connectionID, uuid string) (f *flowfile.FlowFile, index int, err error) {
	id, _ := c.live.Store.IDs.Find(uuid)
	for _, limit := range []int{defaultListed, maxListed} {
		files, err := c.peek(connectionID, limit)
		if err != nil {
			return nil, 0, err
		}
		if i := slices.IndexFunc(files, func(f flowfile.FlowFile) bool { return f.ID == id }); i >= 0 {
			return &files[i], i, nil
		}
	}
	return nil, 0, refusal.NotFound.Errorf("The FlowFile with UUID %s is no longer in the active queue.", uuid)
}

func (c *call) attributesOf(f *flowfile.FlowFile) map[string]string {
	attributes := map[string]string{}
	for _, attribute := range c.live.Store.IDs.List(f) {
		attributes[attribute.Name] = attribute.Value
	}
	return attributes
}

func showFlowFile(c *call) (out dto.FlowFileEntity, err error) {
	connection, f, index, err := c.queued()
	if err != nil {
		return out, err
	}
	return dto.FlowFileEntity{FlowFile: dto.FlowFileDTO{FlowFileSummaryDTO: c.summarize(connection.ID, f, index), Attributes: c.attributesOf(f)}}, nil
}

func (c *call) attachContent(f *flowfile.FlowFile, componentID string) error {
	content, err := c.live.Store.OpenContent(f.Content)
	if errors.Is(err, store.ErrContentGone) {
		return refusal.NotFound.Wrap(err)
	} else if err != nil {
		return err
	}
	defer content.Close()
	filename, _ := c.live.Store.IDs.Lookup(f, sdk.Filename)
	if err := c.record(c.actionOn(componentID, "Download", "FlowFile "+c.live.Store.IDs.UUID(f.ID))); err != nil {
		return err
	}
	return c.attach(filename, echo.MIMEOctetStream, content)
}

func (c *call) empty(connections []*workspace.Item, job dto.Job) (out dto.DropRequestEntity, err error) {
	var before, dropped, left queue.Amount
	for _, item := range connections {
		queued := c.live.Engine.QueueStatus(item.ID).Queued
		if before.Add(queued.Count, queued.Bytes); queued.Count == 0 {
			continue
		}
		gone, err := c.live.Engine.Empty(context.WithoutCancel(c.ctx()), item.ID, "FlowFile Queue emptied by "+c.who.User)
		if err := errors.Join(err, c.record(item.Action("", "Empty Queue", formatAmount(gone)))); err != nil {
			return out, err
		}
		queued = c.live.Engine.QueueStatus(item.ID).Queued
		dropped.Add(gone.Count, gone.Bytes)
		left.Add(queued.Count, queued.Bytes)
	}
	return keep(c, job.ID, dto.DropRequestEntity{DropRequest: dto.DropRequestDTO{
		Job: job, State: "Completed successfully", OriginalCount: before.Count, OriginalSize: before.Bytes, Original: formatPair(before),
		CurrentCount: left.Count, CurrentSize: left.Bytes, Current: formatPair(left), DroppedCount: dropped.Count, DroppedSize: dropped.Bytes, Dropped: formatPair(dropped),
	}}), nil
}
