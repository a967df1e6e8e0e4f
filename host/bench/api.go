//go:build linux

package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
)

const (
	eventsSearched = 10_000_000
	requestRounds  = 21
)

// timeRequests adds a target for the slowest of some requests, and tells the median too.
func (b *bench) timeRequests(ctx context.Context, work string, limit time.Duration, request func(round int) error) error {
	var times []time.Duration
	for round := range requestRounds {
		began := time.Now()
		if err := request(round); err != nil {
			return err
		}
		times = append(times, time.Since(began))
		if err := sleep(ctx, 100*time.Millisecond); err != nil {
			return err
		}
	}
	median, slowest := percentile(times, 50), percentile(times, 100)
	b.target(work, limit.String(), fmt.Sprintf("%s at the slowest (median %s)", slowest.Round(time.Millisecond), median.Round(time.Millisecond)), slowest <= limit)
	return nil
}

// wideFlow is a chain of several types with different settings, behind a source that seldom runs.
func wideFlow(processors int) flowFile {
	steps := []step{{Name: "Generate", Type: "GenerateFlowFile", Schedule: "1 hour"}}
	for i := 1; i < processors; i++ {
		name := fmt.Sprint("Step ", i)
		steps = append(steps, []step{
			{Name: name, Type: "ExtractText", Properties: map[string]string{"id": fmt.Sprintf(`(id-%d\d+)?`, i)}, Terminate: []string{"matched", "unmatched"}},
			setAttributes(name),
			{Name: name, Type: "ReplaceText", Properties: map[string]string{"Search Value": fmt.Sprintf(`id-%d\d+`, i)}, Terminate: "failure"},
		}[i%3])
	}
	f := chain(steps...)
	for i := range f.Connections {
		if steps[i].Type == "ExtractText" {
			f.Connections[i].On = "matched"
		}
	}
	f.last().Terminate = []string{"matched", "unmatched"}
	return f
}

func (b *bench) api(ctx context.Context) error {
	reference, err := os.ReadFile(b.Reference)
	if err != nil {
		return err
	}
	return b.whileServing(ctx, func(ctx context.Context, s server) error {
		wide, err := s.start(ctx, "wide", wideFlow(1000))
		if err != nil {
			return err
		}
		busy, err := s.start(ctx, "reference", reference)
		if err != nil {
			return err
		}
		if err := b.timeQueries(ctx, s, busy); err != nil {
			return err
		}
		if err := b.timeRequests(ctx, "Beside the reference flow: load a group of 1,000 processors", 100*time.Millisecond, func(int) error {
			_, err := client.Do[[]byte](ctx, s.Client, http.MethodGet, "/nifi-api/flow/process-groups/"+wide, nil)
			return err
		}); err != nil {
			return err
		}
		return b.timeRequests(ctx, "Beside the reference flow: add a processor to that group", 100*time.Millisecond, func(int) error {
			_, err := client.Do[[]byte](ctx, s.Client, http.MethodPost, "/nifi-api/process-groups/"+wide+"/processors", dto.ProcessorEntity{
				Entity: dto.Entity{Revision: &dto.RevisionDTO{Version: new(int64)}}, Component: &dto.ProcessorDTO{Extension: dto.Extension{Type: "ReplaceText"}},
			})
			return err
		})
	})
}

// timeQueries looks for FlowFiles that are at least so many events old.
func (b *bench) timeQueries(ctx context.Context, s server, groupID string) error {
	search := func(field, value string, limit int64) ([]dto.ProvenanceEventDTO, error) {
		found, err := client.Do[dto.ProvenanceEntity](ctx, s.Client, http.MethodPost, "/nifi-api/provenance", dto.ProvenanceEntity{Provenance: &dto.ProvenanceDTO{
			Request: &dto.ProvenanceRequestDTO{MaxResults: limit, SearchTerms: map[string]dto.ProvenanceSearchValueDTO{field: {Value: value}}},
		}})
		if err != nil {
			return nil, err
		}
		return found.Provenance.Results.ProvenanceEvents, nil
	}
	var uuids []string
	if err := await(ctx, "FlowFiles to look for", 50*time.Millisecond, func() (bool, error) {
		events, err := search("EventType", "CONTENT_MODIFIED", 1)
		if len(events) > 0 {
			uuids = append(uuids, events[0].FlowFileUUID)
		}
		return len(uuids) == 2*requestRounds, err
	}); err != nil {
		return err
	}
	earlier, err := s.taken(ctx, groupID)
	if err != nil {
		return err
	}
	if err := await(ctx, "the events", 100*time.Millisecond, func() (bool, error) {
		steps, err := s.taken(ctx, groupID)
		return steps-earlier >= eventsSearched, err
	}); err != nil {
		return err
	}

	// Its five events are CREATE, ATTRIBUTES_MODIFIED, ROUTE, CONTENT_MODIFIED and DROP.
	expect := func(what string, got, want int) error {
		if got != want {
			return fmt.Errorf("the query found %d %s, and not %d", got, what, want)
		}
		return nil
	}
	if err := b.timeRequests(ctx, "Beside the reference flow: find a uuid, 10 million events back", 200*time.Millisecond, func(round int) error {
		events, err := search("FlowFileUUID", uuids[round], 1000)
		if err != nil {
			return err
		}
		return expect("events", len(events), 5)
	}); err != nil {
		return err
	}
	return b.timeRequests(ctx, "Beside the reference flow: trace a lineage, 10 million events back", 200*time.Millisecond, func(round int) error {
		traced, err := client.Do[dto.LineageEntity](ctx, s.Client, http.MethodPost, "/nifi-api/provenance/lineage",
			dto.LineageEntity{Lineage: &dto.LineageDTO{Request: &dto.LineageRequestDTO{UUID: uuids[requestRounds+round]}}})
		if err != nil {
			return err
		}
		return expect("nodes", len(traced.Lineage.Results.Nodes), 6)
	})
}
