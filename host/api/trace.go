package api

import (
	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/store/history"
)

// traceRoutes give provenance as a screen shows it, in one request each.
func traceRoutes() []*route {
	return []*route{
		post("/provenance/search", auth.Operator, "Searches provenance, newest first, with times in milliseconds", findEvents),
		get("/provenance/trace/{uuid}", auth.Operator, "Traces a FlowFile, with a summary of each event", traceEvents),
	}
}

func timeEvent(c *call, e history.Event) dto.TimedEvent {
	return dto.TimedEvent{ProvenanceEventDTO: summarizeEvent(c, e), Millis: e.Time.UnixMilli()}
}

func findEvents(c *call, in *dto.ProvenanceRequestDTO) (out dto.FoundEvents, err error) {
	events, damage, err := c.search(in)
	out = dto.FoundEvents{Events: each(c, events, timeEvent), More: int64(len(events)) == in.MaxResults, Errors: damage}
	if oldest := c.live.Store.History.Oldest(); !oldest.IsZero() {
		out.OldestMillis = oldest.UnixMilli()
	}
	return out, err
}

func traceEvents(c *call) (out dto.Trace, err error) {
	events, graph, err := c.lineage(&dto.LineageRequestDTO{UUID: c.param("uuid")})
	if err != nil {
		return out, err
	}
	out = dto.Trace{Events: each(c, events, timeEvent), Errors: graph.Errors}
	// A FlowFile's own node follows its first event, which takes its place.
	firstEvent := map[string]string{}
	for _, link := range graph.Links {
		if link.TargetID == link.FlowFileUUID {
			firstEvent[link.TargetID] = link.SourceID
		} else if first, ok := firstEvent[link.SourceID]; ok {
			out.Links = append(out.Links, dto.TraceLink{From: first, To: link.TargetID})
		} else {
			out.Links = append(out.Links, dto.TraceLink{From: link.SourceID, To: link.TargetID})
		}
	}
	return out, nil
}
