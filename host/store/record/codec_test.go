package record_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

// told is an entry in terms that do not depend on what is shared.
type told struct {
	Route              record.Route
	Parents            []uint64
	Events             []sdk.Event
	Numbers            []int64
	Attributes, Before []flowfile.Change
}

func tell(e *record.Entry) told {
	result := told{e.Route, e.Parents, e.Events, []int64{
		int64(e.ID), e.Entered, e.LineageStart, e.Queued, e.PenalizedUntil, int64(e.Retries), e.Content.Offset, e.Content.Size,
	}, e.Attributes.List(), nil}
	if extent := e.Content.Extent; extent != nil {
		result.Numbers = append(result.Numbers, int64(extent.Segment), extent.Start, extent.Length)
	}
	if e.Before != nil {
		result.Before = e.Before.Attributes.List()
	}
	return result
}

// drawEntry changes one of the FlowFiles so far, or makes a child of one.
func drawEntry(t *rapid.T, id uint64, queued map[uint64]*flowfile.FlowFile, recent *flowfile.Attributes) *record.Entry {
	word, small := rapid.SampledFrom([]string{"", "a", "b", "żółć", "\x00"}), rapid.Int64Range(0, 3)
	e := &record.Entry{Route: record.Route{Fate: record.Transferred, Queue: uint32(small.Draw(t, "queue")), Relationship: word.Draw(t, "relationship")}}
	if before := queued[id]; before != nil {
		e.FlowFile, e.Before = *before, before
	} else if parent := queued[id-1]; parent != nil {
		e.FlowFile, e.Origin, e.Parents = *parent, record.Forked, []uint64{id - 1}
	} else {
		e.Origin, e.Entered, e.LineageStart = record.Created, small.Draw(t, "entered"), small.Draw(t, "lineage")
	}
	e.ID, e.Queued, e.PenalizedUntil, e.Retries = id, small.Draw(t, "queued"), small.Draw(t, "penalty"), uint32(small.Draw(t, "retries"))
	for range small.Draw(t, "layers") {
		var draft flowfile.Draft
		for range 1 + small.Draw(t, "changes") {
			draft.Put(flowfile.Change{Name: word.Draw(t, "name"), Value: word.Draw(t, "value"), Deleted: small.Draw(t, "deleted") == 0})
		}
		e.Attributes = draft.Apply(e.Attributes, recent)
	}
	if rapid.Bool().Draw(t, "content") {
		extent := &content.Extent{Segment: 1 + uint32(small.Draw(t, "segment")), Start: 8, Length: 10}
		e.Content = content.Claim{Extent: extent, Size: 10}.Slice(small.Draw(t, "offset"), small.Draw(t, "size"))
	}
	if rapid.Bool().Draw(t, "event") {
		e.Events = []sdk.Event{{Type: sdk.Send, TransitURI: word.Draw(t, "uri")}}
	}
	return e
}

func TestRecordsReadBackFromTheirOwnSegmentAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		written, read, segment := map[uint64]*flowfile.FlowFile{}, map[uint64]*flowfile.FlowFile{}, uint32(1)
		for range rapid.IntRange(1, 20).Draw(t, "records") {
			if rapid.IntRange(0, 5).Draw(t, "roll") == 0 {
				segment++
				clear(read)
			}
			rec := &record.Record{Component: 7, Time: 99, State: []record.StateChange{{Key: "k", Value: "v"}, {Key: "gone", Deleted: true}}}
			var recent *flowfile.Attributes
			for _, id := range rapid.SliceOfNDistinct(rapid.Uint64Range(1, 8), 1, 8, rapid.ID).Draw(t, "ids") {
				e := drawEntry(t, id, written, recent)
				rec.Entries, recent = append(rec.Entries, e), e.Attributes
			}

			got, err := record.Read(rec.Append(nil, segment), func(id uint64) *flowfile.FlowFile { return read[id] })
			require.NoError(t, err)
			require.Equal(t, rec.State, got.State)
			require.Len(t, got.Entries, len(rec.Entries))
			for i, e := range rec.Entries {
				require.Equal(t, tell(e), tell(got.Entries[i]))
				e.Described = segment
				written[e.ID], read[e.ID] = &e.FlowFile, &got.Entries[i].FlowFile
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	var draft flowfile.Draft
	draft.Put(flowfile.Change{Name: "k", Value: "v"})
	file := flowfile.FlowFile{ID: 1, Attributes: draft.Apply(nil, nil), Content: content.Claim{Extent: &content.Extent{Segment: 1, Length: 5}, Size: 5}}
	entry := &record.Entry{FlowFile: file, Before: &file, Parents: []uint64{3}, Events: []sdk.Event{{Type: sdk.Send}}}
	f.Add((&record.Record{Entries: []*record.Entry{entry}, State: []record.StateChange{{Key: "k"}}, Pages: []record.Pages{{}}}).Append(nil, 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		rec, err := record.Read(data, func(uint64) *flowfile.FlowFile { return nil })
		if err != nil {
			return
		}
		for _, e := range rec.Entries {
			if c := e.Content; c.Size > 0 {
				require.LessOrEqual(t, c.Offset+c.Size, c.Extent.Length)
			}
		}
	})
}
