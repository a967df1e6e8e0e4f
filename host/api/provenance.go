package api

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

const (
	defaultEvents = 1000
	maxEvents     = 10_000
)

func provenanceRoutes() []*route {
	content := func(side string, of func(*history.Event) *flowfile.FlowFile) *route {
		return raw(http.MethodGet, "/provenance-events/{id}/content/"+side, auth.Operator, "Downloads the event's "+side, echo.MIMEOctetStream, func(c *call) error {
			e, err := c.pathEvent()
			if err != nil {
				return err
			} else if of(e) == nil {
				return refusal.NotFound.Errorf("The FlowFile began with this event, which has no input.")
			}
			return c.attachContent(of(e), c.idOf(e.Component))
		})
	}
	return append(resultRoutes[dto.ProvenanceEntity]("/provenance", auth.Operator, "a search's results"),
		post("/provenance", auth.Operator, "Searches provenance, newest first", searchProvenance).creates(),
		get("/provenance/search-options", auth.Operator, "Lists the fields to search by, beside any attribute", searchOptions),
		get("/provenance-events/{id}", auth.Operator, "Gets an event", func(c *call) (out dto.ProvenanceEventEntity, err error) {
			e, err := c.pathEvent()
			if err != nil {
				return out, err
			}
			return dto.ProvenanceEventEntity{ProvenanceEvent: detailEvent(c, *e)}, nil
		}),
		content("input", func(e *history.Event) *flowfile.FlowFile { return e.Before }),
		content("output", func(e *history.Event) *flowfile.FlowFile { return &e.FlowFile }),
		get("/provenance-events/latest/{id}", auth.Operator, "Gets a component's latest events", latestEvents).with("limit"),
		post("/provenance-events/replays", auth.Operator, "Queues an event's FlowFile again", replayEvent).creates(),
		post("/provenance-events/latest/replays", auth.Operator, "Replays a component's latest event", replayLatest),
	)
}

func (c *call) idOf(number uint32) string { return engine.IDOf(c.live.Store.Name(number).ID) }

func (c *call) event(id int64) (*history.Event, error) {
	e, err := c.live.Store.History.Event(c.ctx(), id)
	if errors.Is(err, history.ErrNotFound) {
		err = refusal.NotFound.Wrap(err)
	}
	return e, err
}

func (c *call) pathEvent() (*history.Event, error) {
	id, err := strconv.ParseInt(c.param("id"), 10, 64)
	if err != nil {
		return nil, refusal.NotFound.Wrap(history.ErrNotFound)
	}
	return c.event(id)
}

func (c *call) uuidsOf(ids ...uint64) []string {
	return each(c, ids, func(c *call, id uint64) string { return c.live.Store.IDs.UUID(id) })
}

func summarizeEvent(c *call, e history.Event) dto.ProvenanceEventDTO {
	name := c.live.Store.Name(e.Component)
	shown := dto.ProvenanceEventDTO{
		ID: strconv.FormatInt(e.ID, 10), EventID: e.ID, EventTime: formatTimestamp(e.Time), EventType: string(e.Type),
		FlowFileUUID: c.live.Store.IDs.UUID(e.Entry.ID), FileSize: formatSize(e.Content.Size), FileSizeBytes: e.Content.Size,
		LineageDuration: e.Time.UnixMilli() - e.LineageStart, ComponentID: engine.IDOf(name.ID), ComponentName: name.Label, ComponentType: flow.ShortName(name.Type),
		TransitURI: e.TransitURI, Details: e.Details,
	}
	if item := c.view.Item(shown.ComponentID); item != nil {
		shown.GroupID, shown.ComponentName = item.Parent, cmp.Or(item.Name(), name.Label)
		shown.ComponentType = cmp.Or(shown.ComponentType, workspace.Title(item.Kind))
	}
	if e.Type == sdk.AddInfo {
		shown.AlternateIdentifierURI, shown.TransitURI = shown.TransitURI, ""
	}
	if e.Fate == record.Transferred {
		shown.Relationship = e.Relationship
	}
	if e.Begets() {
		shown.ParentUUIDs, shown.ChildUUIDs = c.uuidsOf(e.Parents...), c.uuidsOf(e.Entry.ID)
	}
	return shown
}

func detailEvent(c *call, e history.Event) dto.ProvenanceEventDTO {
	shown := summarizeEvent(c, e)
	after, before := c.attributesOf(&e.FlowFile), map[string]string{}
	shown.OutputContentAvailable, shown.OutputContentClaimFileSizeBytes = new(c.live.Store.HasContent(e.Content)), new(e.Content.Size)
	shown.InputContentAvailable, shown.ContentEqual = new(false), new(false)
	if e.Before != nil {
		before, shown.SourceConnectionIdentifier = c.attributesOf(e.Before), c.idOf(e.From)
		shown.InputContentAvailable, shown.InputContentClaimFileSizeBytes = new(c.live.Store.HasContent(e.Before.Content)), new(e.Before.Content.Size)
		shown.ContentEqual = new(e.Before.Content == e.Content)
	}
	lookUp := func(attributes map[string]string, name string) *string {
		if value, ok := attributes[name]; ok {
			return &value
		}
		return nil
	}
	names := maps.Clone(after)
	maps.Copy(names, before)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		shown.Attributes = append(shown.Attributes, dto.AttributeDTO{Name: name, Value: lookUp(after, name), PreviousValue: lookUp(before, name)})
	}
	_, _, err := c.live.Engine.ReplayOf(e.Step)
	if shown.ReplayAvailable = new(err == nil); err != nil {
		shown.ReplayExplanation = err.Error()
	}
	return shown
}

// find gives the damage that it met apart from what it could read.
func (c *call) find(q history.Query) (events []history.Event, damage []string, err error) {
	if err := c.live.Store.Sync(); err != nil {
		return nil, nil, err
	}
	events, err = c.live.Store.History.Search(c.ctx(), q)
	return events, messagesOf(err), c.ctx().Err()
}

func messagesOf(err error) []string {
	if err == nil {
		return nil
	}
	return []string{err.Error()}
}

// search sets the request's MaxResults to the limit that it used.
func (c *call) search(request *dto.ProvenanceRequestDTO) (events []history.Event, damage []string, err error) {
	if request.MaxResults = min(cmp.Or(request.MaxResults, defaultEvents), maxEvents); request.MaxResults < 0 {
		return nil, nil, refusal.Invalid.Errorf("maxResults must be more than 0.")
	}
	q, err := c.provenanceQuery(request)
	if err != nil {
		return nil, nil, err
	}
	return c.find(q)
}

func searchProvenance(c *call, in *dto.ProvenanceEntity) (out dto.ProvenanceEntity, err error) {
	request := cmp.Or(cmp.Or(in.Provenance, &dto.ProvenanceDTO{}).Request, &dto.ProvenanceRequestDTO{})
	events, damage, err := c.search(request)
	if err != nil {
		return out, err
	}
	show := detailEvent
	if request.Summarize {
		show = summarizeEvent
	}
	results := &dto.ProvenanceResultsDTO{ProvenanceEvents: each(c, events, show), Total: strconv.Itoa(len(events)), TotalCount: int64(len(events)), Generated: c.now, Errors: damage}
	if results.TotalCount == request.MaxResults {
		results.Total += "+"
	}
	if oldest := c.live.Store.History.Oldest(); !oldest.IsZero() {
		results.OldestEvent = formatTimestamp(oldest)
	}
	out.Provenance = &dto.ProvenanceDTO{Job: c.newJob("provenance"), Request: request, Results: results}
	return keepRows(c, out.Provenance.ID, out, len(events)), nil
}

func (c *call) latest(componentID string, limit int64) ([]history.Event, error) {
	if _, err := c.view.Find(componentID); err != nil {
		return nil, err
	}
	events, _, err := c.find(history.Query{Components: c.live.Engine.NumbersOf(componentID), Limit: int(min(max(limit, 1), maxEvents))})
	return events, err
}

func latestEvents(c *call) (out dto.LatestProvenanceEventsEntity, err error) {
	limit, err := c.number("limit", 10)
	if err != nil {
		return out, err
	}
	events, err := c.latest(c.param("id"), limit)
	out.LatestProvenanceEvents = dto.LatestProvenanceEventsDTO{ComponentID: c.param("id"), ProvenanceEvents: each(c, events, detailEvent)}
	return out, err
}

func (c *call) replay(e *history.Event) (copyID uint64, err error) {
	if _, _, err := c.live.Engine.ReplayOf(e.Step); err != nil {
		return 0, refusal.Conflict.Errorf("The event cannot be replayed: %w.", err)
	}
	if copyID, err = c.live.Engine.Replay(e.Step, "Replay requested by "+c.who.User); err != nil {
		return 0, err
	}
	return copyID, c.record(c.actionOn(c.idOf(e.Component), "Replay", "FlowFile "+c.live.Store.IDs.UUID(e.Entry.ID)))
}

func replayEvent(c *call, in *dto.SubmitReplayRequestEntity) (out dto.ProvenanceEventEntity, err error) {
	if in.EventID == nil {
		return out, missing("The event's id")
	}
	e, err := c.event(*in.EventID)
	if err != nil {
		return out, err
	}
	copyID, err := c.replay(e)
	if err != nil {
		return out, err
	}
	replays, _, err := c.find(history.Query{FlowFiles: []uint64{copyID}, Kinds: record.KindOf(record.ReplayEvent), Limit: 1})
	if len(replays) > 0 {
		out.ProvenanceEvent = detailEvent(c, replays[0])
	}
	return out, err
}

func replayLatest(c *call, in *dto.ReplayLastEventRequestEntity) (out dto.ReplayLastEventResponseEntity, err error) {
	out = dto.ReplayLastEventResponseEntity{ComponentID: in.ComponentID, Nodes: "ALL"}
	events, err := c.latest(in.ComponentID, 1)
	if err != nil || len(events) == 0 {
		return out, err
	}
	out.AggregateSnapshot.EventAvailable = true
	if _, err = c.replay(&events[0]); refusal.KindOf(err) == refusal.Conflict {
		out.AggregateSnapshot.FailureExplanation, err = err.Error(), nil
	} else {
		out.AggregateSnapshot.EventsReplayed = []int64{events[0].ID}
	}
	return out, err
}
