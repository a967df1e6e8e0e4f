package api

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/record"
)

func lineageRoutes() []*route {
	return append(resultRoutes[dto.LineageEntity]("/provenance/lineage", auth.Operator, "a lineage"),
		post("/provenance/lineage", auth.Operator, "Traces a FlowFile, with all that it came from and led to", traceLineage).creates())
}

func (c *call) lineageStart(in *dto.LineageRequestDTO) ([]uint64, error) {
	if !slices.Contains([]string{"", "FLOWFILE", "PARENTS", "CHILDREN"}, in.LineageRequestType) {
		return nil, refusal.Invalid.Errorf("The type of a lineage request is FLOWFILE, PARENTS or CHILDREN.")
	}
	if in.EventID == nil && in.UUID == "" {
		return nil, missing("A FlowFile's uuid or an event's id")
	} else if in.EventID == nil {
		id, _ := c.live.Store.IDs.Find(strings.ToLower(in.UUID))
		return []uint64{id}, nil
	}
	e, err := c.event(*in.EventID)
	if err != nil {
		return nil, err
	} else if in.LineageRequestType == "PARENTS" && len(e.Parents) > 0 {
		return e.Parents, nil
	}
	return []uint64{e.Entry.ID}, nil
}

func (c *call) lineage(in *dto.LineageRequestDTO) ([]history.Event, *dto.LineageResultsDTO, error) {
	if err := c.live.Store.Sync(); err != nil {
		return nil, nil, err
	}
	ids, err := c.lineageStart(in)
	if err != nil {
		return nil, nil, err
	}
	events, complete, damage := c.live.Store.History.Lineage(c.ctx(), ids, defaultEvents)
	graph := c.lineageGraph(events)
	if graph.Errors = messagesOf(damage); !complete {
		graph.Errors = append(graph.Errors, fmt.Sprintf("The lineage has over %d events, so the most distant are left out.", defaultEvents))
	}
	return events, graph, c.ctx().Err()
}

func traceLineage(c *call, in *dto.LineageEntity) (out dto.LineageEntity, err error) {
	if in.Lineage == nil || in.Lineage.Request == nil {
		return out, missing("The lineage request")
	}
	events, graph, err := c.lineage(in.Lineage.Request)
	if err != nil {
		return out, err
	}
	out.Lineage = &dto.LineageDTO{Job: c.newJob("provenance/lineage"), Request: in.Lineage.Request, Results: graph}
	return keepRows(c, out.Lineage.ID, out, len(events)), nil
}

// lineageGraph has a node for each event and, after its first event, for each FlowFile.
func (c *call) lineageGraph(events []history.Event) *dto.LineageResultsDTO {
	graph := &dto.LineageResultsDTO{}
	// latest has each FlowFile's last node, and living its last but for a DROP, which
	// may come just before the events of its children.
	latest, living := map[uint64]string{}, map[uint64]string{}
	for _, e := range events {
		id, uuid := e.Entry.ID, c.live.Store.IDs.UUID(e.Entry.ID)
		node := dto.ProvenanceNodeDTO{
			ID: strconv.FormatInt(e.ID, 10), Type: "EVENT", FlowFileUUID: uuid, EventType: string(e.Type), Millis: e.Time.UnixMilli(), Timestamp: formatTimestamp(e.Time),
		}
		link := func(from, to string) {
			if from != "" {
				graph.Links = append(graph.Links, dto.ProvenanceLinkDTO{SourceID: from, TargetID: to, FlowFileUUID: uuid, Millis: node.Millis, Timestamp: node.Timestamp})
			}
		}
		if e.Begets() {
			node.ParentUUIDs, node.ChildUUIDs = c.uuidsOf(e.Parents...), []string{uuid}
			for _, parent := range e.Parents {
				link(living[parent], node.ID)
			}
		}
		first := latest[id] == ""
		link(latest[id], node.ID)
		graph.Nodes, latest[id] = append(graph.Nodes, node), node.ID
		if first {
			link(node.ID, uuid)
			graph.Nodes, latest[id] = append(graph.Nodes, dto.ProvenanceNodeDTO{ID: uuid, Type: "FLOWFILE", FlowFileUUID: uuid, Millis: node.Millis, Timestamp: node.Timestamp}), uuid
		}
		if first || e.Type != record.DropEvent {
			living[id] = latest[id]
		}
	}
	return graph
}
