package workloads_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/bench/workloads"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

// fed gives the workloads that take FlowFiles.
func fed() []workloads.Workload {
	return slices.DeleteFunc(workloads.All(), func(w workloads.Workload) bool { return w.Send != "" })
}

// open queues a workload's input so many times.
func open(t testing.TB, w workloads.Workload, input []byte, count int) *flowtest.Test {
	place, err := w.Prepare(t.Context(), t.TempDir())
	require.NoError(t, err)
	all := builtin.Processors()
	processor := all[slices.IndexFunc(all, func(p sdk.ProcessorType) bool { return p.Name() == w.Processor })]
	test := flowtest.New(t, flowtest.Setup{Type: processor, Properties: place.Properties, Services: builtin.Services(), Fed: true})
	require.NoError(t, test.FeedCopies(bytes.NewReader(input), w.Attributes, count))
	return test
}

func TestWorkloadsDoTheirWork(t *testing.T) {
	for _, w := range fed() {
		t.Run(w.Name(), func(t *testing.T) {
			t.Parallel()
			test := open(t, w, w.Content(workloads.Small), 200)
			require.NoError(t, test.Run(t.Context()))
			require.Empty(t, test.Status().LastError)
			require.Positive(t, test.Status().In)
			require.NoError(t, test.Outputs(func(o flowtest.Output, _ io.ReadSeeker) error {
				require.NotEqual(t, sdk.Failure, o.Relationship, o.Attributes[sdk.ErrorAttribute])
				return nil
			}))
		})
	}
}

func TestEveryProcessorHasAWorkload(t *testing.T) {
	var timed []string
	for _, w := range workloads.All() {
		timed = append(timed, w.Processor)
		for _, stage := range w.Then {
			timed = append(timed, stage.Processor)
		}
	}
	for _, p := range builtin.Processors() {
		require.Contains(t, timed, p.Name())
	}
}

func BenchmarkWorkloads(b *testing.B) {
	for _, w := range fed() {
		for _, size := range w.Sizes() {
			b.Run(fmt.Sprint(w.Name(), "/", size), func(b *testing.B) {
				input := w.Content(size)
				test := open(b, w, input, b.N)
				b.SetBytes(int64(len(input)))
				b.ReportAllocs()
				b.ResetTimer()
				require.NoError(b, test.Run(b.Context()))
				b.StopTimer()
				require.Empty(b, test.Status().LastError)
			})
		}
	}
}
