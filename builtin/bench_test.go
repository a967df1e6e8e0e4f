package builtin_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

// step is a processor, and the relationship that leads on from it.
type step struct {
	name, relationship string
	properties         settings
}

func chain(b *testing.B, steps []step) *plan.Plan {
	catalog, root := &plan.Catalog{}, flow.NewGroup("root", "root")
	require.NoError(b, catalog.AddProcessors(builtin.Processors()...))
	types := map[string]string{}
	for _, p := range builtin.Processors() {
		types[p.Name()] = p.Type
	}
	for i, s := range steps {
		p := flow.NewProcessor(s.name, s.name, types[s.name])
		p.Schedule, p.AutoTerminated = "0 sec", []string{sdk.Failure, "unmatched"}
		for name, value := range s.properties {
			p.Properties[name] = &value
		}
		if i+1 < len(steps) {
			root.Connections = append(root.Connections, flow.NewConnection("from "+s.name, s.name, steps[i+1].name, s.relationship))
		} else {
			p.AutoTerminated = append(p.AutoTerminated, s.relationship)
		}
		root.Processors = append(root.Processors, p)
	}
	expressions, err := expr.NewCache()
	require.NoError(b, err)
	b.Cleanup(expressions.Close)
	compiler := plan.Compiler{Catalog: catalog, Expressions: expressions}
	p := compiler.Compile(&flow.Flow{Root: root})
	require.Empty(b, p.Blocking)
	return p
}

// run times the steps on the real engine and disk, until the last has sent on b.N FlowFiles.
func run(b *testing.B, steps ...step) {
	log := slog.New(slog.DiscardHandler)
	s, err := store.Open(store.Options{Dir: b.TempDir(), Log: log})
	require.NoError(b, err)
	e := engine.New(engine.Options{Store: s, Env: &grant.Env{}, Log: log})
	require.NoError(b, e.Apply(chain(b, steps)))
	b.ReportAllocs()
	b.ResetTimer()
	for _, s := range steps {
		require.NoError(b, e.Start(s.name))
	}
	var last engine.Status
	for ; last.Out < int64(b.N); time.Sleep(time.Millisecond) {
		last = e.Status()[len(steps)-1]
		require.Empty(b, last.LastError)
	}
	b.StopTimer()
	b.ReportMetric(float64(last.Out)/b.Elapsed().Seconds(), "FlowFiles/s")
	e.Close()
	require.NoError(b, s.Close())
}

func generate(size int) step {
	const sentence = "The order id-48213 left the warehouse on Tuesday and should reach the customer within three days or. "
	return step{"GenerateFlowFile", sdk.Success, settings{"Custom Text": strings.Repeat(sentence, size/len(sentence)+1)[:size]}}
}

func BenchmarkReferenceFlow(b *testing.B) {
	for _, size := range []int{100, 1024} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			run(b, generate(size),
				step{"UpdateAttribute", sdk.Success, settings{"kind": "order", "region": "north"}},
				step{"RouteOnAttribute", "orders", settings{"orders": "${kind:equals('order')}"}},
				step{"ReplaceText", sdk.Success, settings{"Search Value": "id-[0-9]+", "Replacement Value": "id-XXXX"}})
		})
	}
}

func BenchmarkExtractText(b *testing.B) {
	run(b, generate(1024), step{"ExtractText", "matched", settings{"id": "id-([0-9]+)"}})
}

func BenchmarkPutFile(b *testing.B) {
	run(b, generate(1024), step{"PutFile", sdk.Success, settings{"Directory": b.TempDir()}})
}

func BenchmarkGetFile(b *testing.B) {
	dir, content := b.TempDir(), make([]byte, 1024)
	for i := range b.N {
		require.NoError(b, os.WriteFile(filepath.Join(dir, strconv.Itoa(i)), content, 0o644))
	}
	run(b, step{"GetFile", sdk.Success, settings{"Input Directory": dir}})
}
