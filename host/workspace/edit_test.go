package workspace_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/host/workspace/workspacetest"
)

func BenchmarkAddingAProcessor(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		b.Run(fmt.Sprint("beside ", size), func(b *testing.B) {
			f := &flow.Flow{Root: flow.NewGroup("root", "root")}
			for i := range size {
				id := fmt.Sprint(i)
				f.Root.Processors = append(f.Root.Processors, flow.NewProcessor(id, id, "UpdateAttribute"))
				f.Root.Connections = append(f.Root.Connections, flow.NewConnection("from "+id, id, fmt.Sprint((i+1)%size), "success"))
			}
			w := workspacetest.Open(b, builtin.Processors(), f)
			for b.Loop() {
				_, err := w.Edit(workspace.Author{}, func(d *workspace.Draft) error {
					d.Add(flow.KindProcessor, d.Root, flow.NewProcessor("", "new", "UpdateAttribute"))
					return nil
				})
				require.NoError(b, err)
			}
		})
	}
}
