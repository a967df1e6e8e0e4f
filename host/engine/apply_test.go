package engine_test

import (
	"context"
	"fmt"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

type lifecycle struct {
	sdk.Processor
	starts, stops *atomic.Int32
}

func (l lifecycle) Start(context.Context) error { l.starts.Add(1); return nil }
func (l lifecycle) Stop(context.Context) error  { l.stops.Add(1); return nil }

// tagger adds a step that sets an attribute of its own name to its Value.
func (r *rig) tagger(name, value string, starts *atomic.Int32) {
	d := sdk.Descriptor{Properties: []sdk.Property{{Name: "Value", Expressions: sdk.FlowFileScope}}}
	p := r.addType(name, d, func(config sdk.Config) (sdk.Processor, error) {
		return lifecycle{sdk.Each(func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
			value, err := config.Get("Value").Eval(ff)
			ff.Set(name, value)
			return sdk.Success, err
		}), starts, new(atomic.Int32)}, nil
	})
	p.Properties["Value"] = &value
}

func TestApplyRestartsOnlyWhatChanged(t *testing.T) {
	r := newRig(t)
	var steadyStarts, changingStarts atomic.Int32
	r.tagger("steady", "same", &steadyStarts)
	r.tagger("changing", "#{version}", &changingStarts)
	connections := r.line("steady", "changing")
	r.flow.SetParameter("version", "0")
	r.start()

	var fed []string
	for version := 1; version <= 20; version++ {
		for i := range 20 {
			fed = append(fed, fmt.Sprint(version, "-", i))
		}
		r.feed(fed[len(fed)-20:]...)
		r.flow.SetParameter("version", strconv.Itoa(version))
		connections[1].MaxCount++
		require.NoError(t, r.Apply(r.compile()))
	}
	r.feed("last")
	r.drain()

	require.Equal(t, append(fed, "last"), r.contents("out"))
	require.Equal(t, "20", r.items("out")[len(fed)].attributes["changing"])
	require.EqualValues(t, 1, steadyStarts.Load())
	require.EqualValues(t, 21, changingStarts.Load())
}

func TestAComponentCanBeAddedWhileTheRestRuns(t *testing.T) {
	r := newRig(t)
	r.line()
	r.start()
	r.feed("before")
	r.sink("added")
	r.connect("in", "added")
	require.NoError(t, r.Apply(r.compile()))
	r.feed("after")
	r.drain()
	require.False(t, r.status("added").Running)
	require.NoError(t, r.Start("added"))
	r.drain()
	require.Equal(t, []string{"before", "after"}, r.contents("out"))
	require.Equal(t, []string{"after"}, r.contents("added"))
}

func TestAnEditThatWouldOrphanDataIsRefusedByName(t *testing.T) {
	r := newRig(t)
	connection := r.line()[0]
	r.start("out")
	r.feed("a", "b")
	id := connection.ID
	connection.ID = "another"
	for range 2 {
		err := r.Apply(r.compile())
		require.ErrorIs(t, err, engine.ErrOrphans)
		require.ErrorContains(t, err, "2 (2 B) wait in in → out (success)")
		r.restart()
	}

	connection.ID = id
	r.start()
	r.drain()
	require.Equal(t, []string{"a", "b"}, r.contents("out"))
	connection.ID = "another"
	require.NoError(t, r.Apply(r.compile()))
}

// tickets is a service whose state commits with its users' sessions.
type tickets struct {
	lifecycle
	host sdk.Host
}

func (t tickets) next(s sdk.Session) string {
	state := t.host.State(s, sdk.NodeState)
	last, _ := state.Get("last")
	state.Set("last", last+"|")
	return last + "|"
}

func TestAServiceIsSharedAndRunsWhileItIsUsed(t *testing.T) {
	r := newRig(t)
	var starts, stops atomic.Int32
	require.NoError(t, r.catalog.AddServices(sdk.ServiceType{
		Descriptor: sdk.Descriptor{Type: "Tickets"}, Provides: []string{"TicketService"},
		New: func(config sdk.Config) (any, error) {
			return tickets{lifecycle{nil, &starts, &stops}, config.Host}, nil
		},
	}))
	r.group.Services = []*flow.Service{flow.NewService("id", "desk", "Tickets")}
	for _, name := range []string{"first", "second"} {
		d := sdk.Descriptor{Properties: []sdk.Property{{Name: "Desk", Service: "TicketService", Required: true}}}
		r.addType(name, d, func(config sdk.Config) (sdk.Processor, error) {
			desk := config.Get("Desk").Service.(tickets)
			return sdk.Each(func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
				ff.Set(name, desk.next(s))
				return sdk.Success, nil
			}), nil
		}).Properties["Desk"] = new("desk")
	}
	r.line("first", "second")
	r.start()
	r.feed("a")
	r.drain()
	require.Equal(t, "|", r.items("out")[0].attributes["first"])
	require.Equal(t, "||", r.items("out")[0].attributes["second"])

	require.NoError(t, r.Stop("first"))
	require.Equal(t, []int32{1, 0}, []int32{starts.Load(), stops.Load()})
	require.NoError(t, r.Stop("second"))
	require.Equal(t, []int32{1, 1}, []int32{starts.Load(), stops.Load()})
}
