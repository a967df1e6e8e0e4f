package plan_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/plan"
)

func TestRecompilingGivesWhatCompilingDoes(t *testing.T) {
	cache, err := expr.NewCache()
	require.NoError(t, err)
	defer cache.Close()
	compiler := plan.Compiler{Catalog: &plan.Catalog{}, Expressions: cache}
	require.NoError(t, errors.Join(compiler.Catalog.AddProcessors(builtin.Processors()...), compiler.Catalog.AddServices(builtin.Services()...)))
	outcome := func(p *plan.Plan) (all []any) {
		for _, n := range p.Nodes {
			all = append(all, n.Label, n.Fingerprint, n.Problems, n.Relationships, n.Period, n.Parameters, len(n.Services))
		}
		return append(all, p.Problems, p.Parameters)
	}

	rapid.Check(t, func(t *rapid.T) {
		f, err := flowformat.Read(strings.NewReader(`
parameters: {size: "1", pace: 1 sec}
services: [{name: Reader, type: CSVReader}, {name: Writer, type: JsonRecordSetWriter}]
processors:
  - {name: Make, type: GenerateFlowFile, schedule: "#{pace}", properties: {Batch Size: "#{size}", File Size: "${bytes} B"}}
  - {name: Convert, type: ConvertRecord, properties: {Record Reader: Reader, Record Writer: Writer}, terminate: [success, failure]}
connections: [{from: Make, to: Convert}]`))
		require.NoError(t, err)
		earlier, connections := compiler.Compile(f), f.Root.Connections
		for range 6 {
			value := rapid.SampledFrom([]string{"1", "2", "x", "2 sec"}).Draw(t, "value")
			switch rapid.IntRange(0, 6).Draw(t, "edit") {
			case 0:
				f.SetParameter(rapid.SampledFrom([]string{"size", "pace"}).Draw(t, "name"), value)
			case 1:
				f.Root.Variables = map[string]string{"bytes": value}
			case 2:
				f.Root.Services[0].Properties = map[string]*string{"Value Separator": &value}
			case 3:
				f.Root.Services[0].State = rapid.SampledFrom([]flow.RunState{flow.Running, flow.Disabled}).Draw(t, "state")
			case 4:
				f.Root.Connections = connections[:rapid.IntRange(0, 1).Draw(t, "connections")]
			case 5:
				f.ParameterContexts[0].Parameters = nil
			case 6:
				f.Root.Processors[1] = flow.Clone(f.Root.Processors[1])
				f.Root.Processors[1].Name = value
			}
			earlier = compiler.Recompile(f, earlier)
			require.Equal(t, outcome(compiler.Compile(f)), outcome(earlier))
		}
	})
}
