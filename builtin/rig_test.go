package builtin_test

import (
	"context"
	"io"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/sdk"
)

// rig runs a flow of several built-in processors on the real engine. The flow's ends are
// of the types In, which the test feeds, and Out, which keeps what it gets.
type rig struct {
	*engine.Engine
	t    *testing.T
	dir  string
	plan *plan.Plan

	mu       sync.Mutex
	hosts    map[string]sdk.Host
	received map[string][]item
}

type item struct {
	content    string
	attributes settings
}

func newRig(t *testing.T, yaml string) *rig {
	r := &rig{t: t, dir: t.TempDir(), hosts: map[string]sdk.Host{}, received: map[string][]item{}}
	r.open(yaml)
	t.Cleanup(r.close)
	return r
}

func (r *rig) ends() []sdk.ProcessorType {
	in := func(c sdk.Config) (sdk.Processor, error) {
		r.hosts[c.ID] = c.Host
		return sdk.TriggerFunc(nil), nil
	}
	out := func(c sdk.Config) (sdk.Processor, error) {
		return sdk.Each(func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
			content, err := io.ReadAll(ff.Reader())
			r.mu.Lock()
			defer r.mu.Unlock()
			r.received[c.ID] = append(r.received[c.ID], item{string(content), maps.Collect(ff.Attributes())})
			s.Remove(ff)
			return sdk.Handled, err
		}), nil
	}
	return []sdk.ProcessorType{
		{New: in, Descriptor: sdk.Descriptor{Type: "In", Input: sdk.InputForbidden, Listener: true, Relationships: []sdk.Relationship{{Name: sdk.Success}}}},
		{New: out, Descriptor: sdk.Descriptor{Type: "Out"}},
	}
}

// open starts every processor but those whose names end in "stopped".
func (r *rig) open(yaml string) {
	f, err := flowformat.Read(strings.NewReader(yaml))
	require.NoError(r.t, err)
	catalog := &plan.Catalog{}
	require.NoError(r.t, catalog.AddProcessors(append(builtin.Processors(), r.ends()...)...))
	require.NoError(r.t, catalog.AddServices(builtin.Services()...))
	expressions, err := expr.NewCache()
	require.NoError(r.t, err)
	r.t.Cleanup(expressions.Close)
	r.plan = (&plan.Compiler{Catalog: catalog, Expressions: expressions}).Compile(f)
	require.Empty(r.t, r.plan.Blocking)

	log := slog.New(slog.DiscardHandler)
	s, err := store.Open(store.Options{Dir: r.dir, Log: log})
	require.NoError(r.t, err)
	r.Engine = engine.New(engine.Options{Store: s, Env: &grant.Env{Bind: "127.0.0.1"}, Log: log})
	require.NoError(r.t, r.Apply(r.plan))
	for _, n := range r.plan.Nodes {
		if !strings.HasSuffix(n.Name, "stopped") {
			require.NoError(r.t, r.Start(n.ID))
		}
	}
}

func (r *rig) close() {
	r.Close()
	require.NoError(r.t, r.Store.Close())
}

func (r *rig) reopen(yaml string) {
	r.close()
	r.open(yaml)
}

func (r *rig) status(name string) engine.Status {
	all := r.Status()
	return all[slices.IndexFunc(all, func(s engine.Status) bool { return s.Name == name })]
}

// feed sends each content, with the attributes, in one session.
func (r *rig) feed(in string, attributes settings, contents ...string) {
	require.NoError(r.t, r.hosts[r.status(in).ID].Transact(r.t.Context(), func(s sdk.Session) error {
		for _, content := range contents {
			ff := s.Create()
			for name, value := range attributes {
				ff.Set(name, strings.ReplaceAll(value, "@", content))
			}
			if err := ff.SetBytes([]byte(content)); err != nil {
				return err
			}
			s.Transfer(ff, sdk.Success)
		}
		return nil
	}))
}

func (r *rig) items(out string) []item {
	id := r.status(out).ID
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.received[id])
}

func (r *rig) contents(out string) (all []string) {
	for _, got := range r.items(out) {
		all = append(all, got.content)
	}
	return all
}

// drained gives what has come out once nothing more can move.
func (r *rig) drained() []string {
	require.NoError(r.t, r.Drain(r.t.Context()))
	return r.contents("Out")
}

func (r *rig) await(count int) []item {
	require.Eventually(r.t, func() bool { return len(r.items("Out")) >= count }, 30*time.Second, time.Millisecond)
	return r.items("Out")
}
