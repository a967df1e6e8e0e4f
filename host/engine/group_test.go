package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

// inGroup adds a group with the ports "NAME in" and "NAME out", and builds its inside.
func (r *rig) inGroup(name string, concurrency flow.Concurrency, outbound flow.OutboundPolicy, build func()) {
	parent, g := r.group, flow.NewGroup(name, name)
	g.Concurrency, g.Outbound = concurrency, outbound
	g.Inputs = []*flow.Port{{Component: flow.Component{ID: name + " in", Name: "in"}, State: flow.Stopped}}
	g.Outputs = []*flow.Port{{Component: flow.Component{ID: name + " out", Name: "out"}, State: flow.Stopped}}
	parent.Groups, r.group = append(parent.Groups, g), g
	build()
	r.group = parent
}

// gated builds in → group(step) → out.
func (r *rig) gated(concurrency flow.Concurrency, outbound flow.OutboundPolicy, step func(sdk.Session, sdk.FlowFile) (string, error)) {
	r.listener()
	r.sink("out")
	r.inGroup("g", concurrency, outbound, func() {
		r.step("step", step)
		r.connect("g in", "step").MaxCount = 5
		r.connect("step", "g out")
	})
	r.connect("in", "g in")
	r.connect("g out", "out")
}

func TestFlowFilesCrossNestedGroupsAndFunnels(t *testing.T) {
	r := newRig(t)
	r.listener()
	r.sink("out")
	r.inGroup("outer", flow.Unbounded, flow.StreamWhenAvailable, func() {
		r.group.Funnels = []*flow.Funnel{{Component: flow.Component{ID: "funnel"}}}
		r.inGroup("inner", flow.Unbounded, flow.StreamWhenAvailable, func() { r.connect("inner in", "inner out") })
		r.connect("outer in", "inner in")
		r.connect("inner out", "funnel")
		r.connect("funnel", "outer out")
	})
	r.connect("in", "outer in")
	r.connect("outer out", "out")
	r.start()
	r.feed(numbers(100)...)
	r.drain()
	require.Equal(t, numbers(100), r.contents("out"))
}

func TestSingleFlowFileLetsInOneAtATime(t *testing.T) {
	r := newRig(t)
	r.gated(flow.SingleFlowFile, flow.StreamWhenAvailable, succeed)
	r.start("step")
	r.feed(numbers(20)...)
	r.drain()
	require.EqualValues(t, 1, r.queued("g in>step"))
	r.start()
	r.drain()
	require.Equal(t, numbers(20), r.contents("out"))
}

func TestSingleBatchLetsInAllThatWaitsAndThenNoMore(t *testing.T) {
	r := newRig(t)
	r.gated(flow.SingleBatch, flow.StreamWhenAvailable, succeed)
	r.start("step")
	r.feed(numbers(40)...)
	r.drain()
	r.feed("late")
	r.drain()
	require.EqualValues(t, 40, r.queued("g in>step"), "back pressure must not cut a batch")
	require.EqualValues(t, 1, r.queued("in>g in"))
	r.start()
	r.drain()
	require.Len(t, r.contents("out"), 41)
}

func TestBatchOutputReleasesWholeBatchesWithTheirCounts(t *testing.T) {
	r := newRig(t)
	r.gated(flow.SingleFlowFile, flow.BatchOutput, func(s sdk.Session, ff sdk.FlowFile) (string, error) {
		splitLines(s, ff)
		s.Remove(ff)
		return sdk.Handled, nil
	})
	r.start()
	r.feed("a,b,c", strings.Join(numbers(50), ","), "z")
	r.drain()
	counts := map[string]int{}
	for _, got := range r.items("out") {
		counts[got.attributes["batch.output.out"]]++
	}
	require.Equal(t, map[string]int{"3": 3, "50": 50, "1": 1}, counts)
}

func TestBatchesStayApartFromGroupToGroup(t *testing.T) {
	r := newRig(t)
	r.listener()
	r.sink("out")
	r.inGroup("first", flow.SingleFlowFile, flow.BatchOutput, func() {
		r.step("split", func(s sdk.Session, ff sdk.FlowFile) (string, error) {
			splitLines(s, ff)
			s.Remove(ff)
			return sdk.Handled, nil
		})
		r.connect("first in", "split")
		r.connect("split", "first out")
	})
	r.inGroup("second", flow.SingleBatch, flow.BatchOutput, func() { r.connect("second in", "second out") })
	r.connect("in", "first in")
	r.connect("first out", "second in")
	r.connect("second out", "out")
	r.start()
	total := 0
	for _, size := range []int{70, 2, 31, 1, 9} {
		r.feed(fmt.Sprint(strings.Join(numbers(size), ","), " size=", size))
		total += size
	}
	r.drain()
	require.Len(t, r.items("out"), total)
	for _, got := range r.items("out") {
		require.Equal(t, got.attributes["size"], got.attributes["batch.output.out"])
	}
}
