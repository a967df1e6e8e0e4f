package engine_test

import (
	"context"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/sdk"
)

// rig is a flow under construction, on a real engine and data directory. A
// component's name is also its ID and its type.
type rig struct {
	*engine.Engine
	t       *testing.T
	flow    *flow.Flow
	group   *flow.Group // where components are added
	catalog *plan.Catalog
	options store.Options
	hosts   sync.Map

	mu       sync.Mutex
	received map[string][]item
}

type item struct {
	content    string
	attributes map[string]string
	info       sdk.Info
}

// smallTuning reaches spilling, staging, new segments and checkpoints with little data.
func smallTuning() store.Tuning {
	return store.Tuning{
		SegmentSize: 32 << 10, LargeContent: 16 << 10, ContentCache: 8 << 10,
		Queue:          queue.Limits{Head: 16, Run: 16, Page: 4, Weight: 1 << 20},
		CheckpointWork: 500, Interval: 20 * time.Millisecond, CompactAfter: time.Millisecond, Stage: 10,
	}
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	root := flow.NewGroup("root", "root")
	r := &rig{t: t, flow: &flow.Flow{Root: root}, group: root, catalog: &plan.Catalog{}, received: map[string][]item{}}
	r.options = store.Options{Dir: t.TempDir(), Tuning: smallTuning()}
	r.open()
	t.Cleanup(r.close)
	return r
}

func (r *rig) open() {
	s, err := store.Open(r.options)
	require.NoError(r.t, err)
	r.Engine = engine.New(engine.Options{Store: s, Env: &grant.Env{}, Log: slog.New(slog.DiscardHandler)})
}

func (r *rig) close() {
	r.Close()
	require.NoError(r.t, r.Store.Close())
}

func (r *rig) restart() {
	r.close()
	r.open()
}

func (r *rig) addType(name string, d sdk.Descriptor, build func(sdk.Config) (sdk.Processor, error)) *flow.Processor {
	d.Type = name
	if d.Relationships == nil {
		d.Relationships = []sdk.Relationship{{Name: sdk.Success, AutoTerminated: true}, {Name: sdk.Failure, AutoTerminated: true}}
	}
	require.NoError(r.t, r.catalog.AddProcessors(sdk.ProcessorType{Descriptor: d, New: build}))
	p := flow.NewProcessor(name, name, name)
	r.group.Processors = append(r.group.Processors, p)
	return p
}

func (r *rig) add(name string, d sdk.Descriptor, p sdk.Processor) *flow.Processor {
	return r.addType(name, d, func(config sdk.Config) (sdk.Processor, error) {
		if config.Host != nil {
			r.hosts.Store(name, config.Host)
		}
		return p, nil
	})
}

func (r *rig) step(name string, fn func(s sdk.Session, ff sdk.FlowFile) (string, error)) *flow.Processor {
	return r.add(name, sdk.Descriptor{}, sdk.Each(func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		return fn(s, ff)
	}))
}

func succeed(sdk.Session, sdk.FlowFile) (string, error) { return sdk.Success, nil }

// listener adds the source "in", for feed.
func (r *rig) listener() {
	r.add("in", sdk.Descriptor{Input: sdk.InputForbidden, Listener: true}, sdk.TriggerFunc(nil))
}

func (r *rig) transact(fn func(sdk.Session) error) error {
	host, _ := r.hosts.Load("in")
	return host.(sdk.Host).Transact(r.t.Context(), fn)
}

// feed sends one FlowFile for each content, which may be followed by " name=value".
func (r *rig) feed(contents ...string) {
	require.NoError(r.t, r.transact(func(s sdk.Session) error {
		for _, text := range contents {
			ff := s.Create()
			content, attribute, _ := strings.Cut(text, " ")
			if name, value, ok := strings.Cut(attribute, "="); ok {
				ff.Set(name, value)
			}
			if err := ff.SetBytes([]byte(content)); err != nil {
				return err
			}
			s.Transfer(ff, sdk.Success)
		}
		return nil
	}))
}

func contentOf(ff sdk.FlowFile) string {
	data, _ := io.ReadAll(ff.Reader())
	return string(data)
}

func (r *rig) sink(name string) {
	r.add(name, sdk.Descriptor{Effects: true}, sdk.Each(func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		data, err := io.ReadAll(ff.Reader())
		if err != nil {
			return "", err
		}
		got := item{string(data), map[string]string{}, ff.Info()}
		for name, value := range ff.Attributes() {
			got.attributes[name] = value
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		r.received[name] = append(r.received[name], got)
		return sdk.Success, nil
	}))
}

func (r *rig) items(sink string) []item {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.received[sink])
}

func (r *rig) contents(sink string) (contents []string) {
	for _, got := range r.items(sink) {
		contents = append(contents, got.content)
	}
	return contents
}

// connect joins two components, by success unless relationships are given.
func (r *rig) connect(from, to string, relationships ...string) *flow.Connection {
	isProcessor := false
	for g := range r.flow.Root.Walk() {
		isProcessor = isProcessor || slices.ContainsFunc(g.Processors, func(p *flow.Processor) bool { return p.ID == from })
	}
	if isProcessor && len(relationships) == 0 {
		relationships = []string{sdk.Success}
	}
	c := flow.NewConnection(from+">"+to, from, to, relationships...)
	r.group.Connections = append(r.group.Connections, c)
	return c
}

// line adds the listener "in" and the sink "out", with the named steps between.
func (r *rig) line(steps ...string) (connections []*flow.Connection) {
	r.listener()
	r.sink("out")
	names := slices.Concat([]string{"in"}, steps, []string{"out"})
	for i := range names[1:] {
		connections = append(connections, r.connect(names[i], names[i+1]))
	}
	return connections
}

func (r *rig) compile() *plan.Plan {
	cache, err := expr.NewCache()
	require.NoError(r.t, err)
	defer cache.Close()
	p := (&plan.Compiler{Catalog: r.catalog, Expressions: cache}).Compile(r.flow)
	require.Empty(r.t, p.Blocking)
	return p
}

// start applies the flow, and starts all of it but the named components.
func (r *rig) start(except ...string) {
	p := r.compile()
	require.NoError(r.t, r.Apply(p))
	for _, n := range p.Nodes {
		if !slices.Contains(except, n.ID) {
			require.NoError(r.t, r.Start(n.ID))
		}
	}
}

func (r *rig) drain() {
	ctx, cancel := context.WithTimeout(r.t.Context(), time.Minute)
	defer cancel()
	require.NoError(r.t, r.Drain(ctx))
}

func (r *rig) eventually(condition func() bool) {
	require.Eventually(r.t, condition, time.Minute, time.Millisecond)
}

func (r *rig) status(name string) engine.Status {
	all := r.Status()
	return all[slices.IndexFunc(all, func(s engine.Status) bool { return s.ID == name })]
}

func (r *rig) queued(connection string) (count int64) {
	for _, backlog := range r.Store.Backlogs() {
		if strings.HasSuffix(backlog.ID, " "+connection) {
			count += backlog.Count
		}
	}
	return count
}

// events gives a component's provenance events, in order.
func (r *rig) events(component string) (types []sdk.EventType) {
	require.NoError(r.t, r.Store.Steps(func(step history.Step) error {
		for _, event := range step.AppendEvents(nil) {
			if r.Store.Name(step.Component).Label == component {
				types = append(types, event.Type)
			}
		}
		return nil
	}))
	return types
}
