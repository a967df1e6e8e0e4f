package sandbox

import (
	"context"
	"log/slog"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/flowtest"
	asm "github.com/runnelhq/runnel/host/sandbox/internal/assemble"
	"github.com/runnelhq/runnel/sdk"
)

const tinyManifest = `{"abi":1,"processors":[{"type":"Tiny","relationships":[{"name":"success"},{"name":"failure"}]}]}`

// tiny is a guest in the making, which imports every host function.
type tiny struct {
	asm.Module
	imported map[string]int
}

func newTiny() *tiny {
	g := &tiny{imported: map[string]int{}}
	g.Pages = 31
	for module, functions := range map[string]map[string]hostFunction{abiModule: abiFunctions(), wasiModule: wasiFunctions()} {
		for name, f := range functions {
			g.imported[name] = g.Import(module, name, f.parameters, f.result)
		}
	}
	return g
}

func (g *tiny) call(name string, arguments ...asm.Code) (code asm.Code) {
	for _, argument := range arguments {
		code += argument
	}
	return code + asm.Call(g.imported[name])
}

// taken pushes the FlowFile that the guest is working on.
var taken = asm.Get(0)

// finish gives a plugin that passes FlowFiles on, but first runs code on any that has content.
func (g *tiny) finish(code asm.Code) []byte {
	g.Function(exportDescribe, "", "", g.call("declare", g.Text(tinyManifest)))
	g.Function(exportAfter, "Ii", "", "")
	g.Function(exportTrigger, "", "", asm.Forever(g.call("next")+asm.Set(0)+asm.If(taken+asm.IsZero, asm.Return)+
		g.call("attribute_set", taken, g.Text("touched"), g.Text("yes"))+
		asm.If(g.call("content_size", taken)+asm.Wrap, code)+
		g.call("transfer", taken, g.Text(sdk.Success))+g.call("settle")))
	return g.Bytes()
}

func load(t testing.TB, module []byte, limits Limits) flowtest.Setup {
	plugin, err := Load(t.Context(), module, Options{Limits: limits})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, plugin.Close()) })
	return flowtest.Setup{Type: plugin.Processors()[0]}
}

func span(pointer, length int32) asm.Code { return asm.I32(pointer) + asm.I32(length) }

// counter changes the four bytes at address 0, and pushes them as a text.
var counter = asm.I32(0) + asm.I32(0) + asm.Load + asm.I32(1) + asm.Add + asm.Store + span(0, 4)

func sleepForAges(g *tiny) asm.Code {
	return asm.I32(28) + asm.I32(-1) + asm.Store + g.call("poll_oneoff", span(0, 64), span(1, 128)) + asm.Drop
}

// openRequest sends nothing.
func openRequest(g *tiny) asm.Code {
	return g.call("http_open", g.Text("GET"), g.Text("http://127.0.0.1/"), span(0, 0), asm.I32(0))
}

type misbehaviour struct {
	reason string
	limits Limits
	code   func(g *tiny) asm.Code
}

func misbehaviours() map[string]misbehaviour {
	const megabyte = 1 << 20
	quick := Limits{Time: shortTime}
	return map[string]misbehaviour{
		"endless loop": {"time limit", quick, func(*tiny) asm.Code { return asm.Forever("") }},
		"loop-free recursion": {"time limit", quick, func(g *tiny) asm.Code {
			callee := g.Function("", "", "", "")
			for range 60 {
				callee = g.Function("", "", "", asm.Call(callee)+asm.Call(callee))
			}
			return asm.Call(callee)
		}},
		"filling memory": {"time limit", quick, func(*tiny) asm.Code { return asm.Forever(span(0, 0) + asm.I32(1<<15) + asm.Fill) }},
		"sleeping":       {"time limit", quick, sleepForAges},
		"random bytes":   {"time limit", quick, func(g *tiny) asm.Code { return asm.Forever(g.call("random_get", span(megabyte, megabyte)) + asm.Drop) }},
		"rereading": {"time limit", quick, func(g *tiny) asm.Code {
			return asm.Forever(g.call("reader_read", g.call("reader_open", taken), asm.I64(0), span(0, 100)) + asm.Drop)
		}},
		"slow regex": {"time limit", quick, func(g *tiny) asm.Code {
			return g.call("regex_match", g.Text(`(\x00|\x00\x00){1,900}y`), span(megabyte, megabyte), asm.I32(0)) + asm.Drop
		}},
		"slow path": {"time limit", quick, func(g *tiny) asm.Code {
			document := g.call("json_open", g.Text("["+strings.Repeat("1,", 100_000)+"1]"))
			return g.call("json_read", document, g.Text("$[?(2 in $)]"), asm.I32(0), span(0, 0)) + asm.Drop
		}},
		"slow expression": {"time limit", quick, func(g *tiny) asm.Code {
			slow := "${allDelineatedValues(${literal('a,'):repeat(1000000)}, ','):repeat(1000000):toUpper():isEmpty():not()}"
			return g.call("evaluate", g.call("compile", g.Text(slow)), taken, span(0, 0), span(0, 0)) + asm.Drop
		}},
		"flood of documents":  {"64 document handles", Limits{}, func(g *tiny) asm.Code { return asm.Forever(g.call("json_open", g.Text("1")) + asm.Drop) }},
		"flood of requests":   {"16 HTTP handles", Limits{}, func(g *tiny) asm.Code { return asm.Forever(openRequest(g) + asm.Drop) }},
		"reading no response": {"response that it does not have", Limits{}, func(g *tiny) asm.Code { return g.call("http_read", openRequest(g), span(0, 1)) + asm.Drop }},
		"deep recursion":      {"stack depth", Limits{}, func(g *tiny) asm.Code { return asm.Call(g.Function("", "", "", asm.Call(g.Next()))) }},
		"memory growth":       {"memory limit of 8 MiB", Limits{Memory: 8 * megabyte}, func(*tiny) asm.Code { return asm.Forever(asm.I32(1) + asm.Grow + asm.Drop) }},
		"trap":                {"crashed: unreachable", Limits{}, func(*tiny) asm.Code { return asm.Unreachable }},
		"wild load":           {"out of bounds memory access", Limits{}, func(*tiny) asm.Code { return asm.I32(-8) + asm.Load + asm.Drop }},
		"exit":                {"exited with status 0", Limits{}, func(g *tiny) asm.Code { return g.call("proc_exit", asm.I32(0)) }},
		"abort":               {"crashed: gave up [1m", Limits{}, func(g *tiny) asm.Code { return g.call("abort", g.Text("gave up\x1b[1m")) }},
		"bad pointer":         {"outside its memory", Limits{}, func(g *tiny) asm.Code { return g.call("content_set", taken, span(-1, 2)) + asm.Drop }},
		"bad length":          {"outside its memory", Limits{}, func(g *tiny) asm.Code { return g.call("content_get", taken, span(1, -1)) + asm.Drop }},
		"bad handle":          {"not one of its FlowFile handles", Limits{}, func(g *tiny) asm.Code { return g.call("remove", taken+asm.I32(1)+asm.Add) }},
		"closed writer": {"not one of its writer handles", Limits{}, func(g *tiny) asm.Code {
			return g.call("writer_open", taken) + asm.Set(1) + asm.Forever(g.call("writer_close", asm.Get(1))+asm.Drop)
		}},
		"bad slice":  {"not within content", Limits{}, func(g *tiny) asm.Code { return g.call("content_slice", taken, asm.I64(1), asm.I64(1<<63-1)) }},
		"bad record": {"cut short", Limits{}, func(g *tiny) asm.Code { return g.call("create", span(0, 3)) + asm.Drop }},
		"flood of output": {"output limit of 8 MiB", Limits{Output: 8 * megabyte}, func(g *tiny) asm.Code {
			return g.call("writer_open", taken) + asm.Set(1) + asm.Forever(g.call("writer_write", asm.Get(1), span(0, megabyte))+asm.Drop)
		}},
		"flood of FlowFiles": {"limit of 5000 new FlowFiles", Limits{Created: 5000}, func(g *tiny) asm.Code {
			return asm.Forever(g.call("transfer", g.call("clone", taken), g.Text(sdk.Success)))
		}},
		"flood of handles": {"100 FlowFile handles", Limits{Handles: 100}, func(g *tiny) asm.Code { return asm.Forever(g.call("clone", taken) + asm.Drop) }},
		"flood of writers": {"256 writer handles", Limits{}, func(g *tiny) asm.Code { return asm.Forever(g.call("writer_open", taken) + asm.Drop) }},
		"flood of attributes": {"limit of 256 MiB", Limits{}, func(g *tiny) asm.Code {
			return asm.Forever(g.call("attribute_set", taken, g.Text("a"), span(0, megabyte)))
		}},
		"flood of inherited attributes": {"limit of 256 MiB", Limits{}, func(g *tiny) asm.Code {
			return asm.Repeat(2000, 1, g.call("attribute_set", taken, counter, span(0, 0))) + asm.Forever(g.call("clone", taken)+asm.Drop)
		}},
		"huge join": {"a join of 20000 FlowFiles", Limits{}, func(g *tiny) asm.Code {
			list := asm.Repeat(20_000, 1, asm.Get(1)+asm.I32(3)+"\x74"+asm.I32(megabyte-8)+asm.Add+taken+asm.Store)
			return asm.Repeat(2000, 1, g.call("attribute_set", taken, counter, span(0, 0))) + list + g.call("create", span(megabyte, 160_000)) + asm.Drop
		}},
		"flood of state": {"state went over the limit of 64 KiB", Limits{State: 64 << 10}, func(g *tiny) asm.Code {
			return asm.Forever(g.call("state_set", asm.I32(0), counter, span(0, 100)))
		}},
		"flood of counters":  {"1000 counters", Limits{}, func(g *tiny) asm.Code { return asm.Forever(g.call("count", counter, asm.I64(1))) }},
		"flood of callbacks": {"waiting callbacks", Limits{}, func(g *tiny) asm.Code { return asm.Forever(g.call("after", asm.I64(1))) }},
		"long name":          {"name is over the limit of 1 KiB", Limits{}, func(g *tiny) asm.Code { return g.call("hold", taken, span(0, 1025)) }},
	}
}

func TestMisbehavingGuests(t *testing.T) {
	for name, c := range misbehaviours() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := newTiny()
			test := flowtest.New(t, load(t, g.finish(c.code(g)), c.limits))
			requireOnlyTheMiddleFails(t, test.Enqueue("").Enqueue("bad").Enqueue("").Process(), c.reason)
			require.EqualValues(t, 1, test.Status().Errors, "it counts as a crash")
		})
	}
}

func TestSettleAloneRenewsNothing(t *testing.T) {
	for name, turn := range map[string]func(*tiny) asm.Code{
		"settling": func(g *tiny) asm.Code { return g.call("settle") },
		"releasing": func(g *tiny) asm.Code {
			return g.call("release", g.Text("bin"), span(0, 8)) + asm.Drop + asm.Repeat(1e5, 1, "") +
				g.call("hold", asm.I32(0)+asm.Load, g.Text("bin")) + g.call("settle")
		},
	} {
		g := newTiny()
		test := flowtest.New(t, load(t, g.finish(g.call("hold", taken, g.Text("bin"))+asm.Forever(turn(g))), Limits{Time: shortTime}))
		require.NoError(t, test.Enqueue("bad").Start())
		require.Eventually(t, func() bool { return strings.Contains(test.Status().LastError, "time limit") }, time.Minute, time.Millisecond, name)
		require.NoError(t, test.Stop())
		require.EqualValues(t, 1, test.Queued()+int64(len(test.Results())), "nothing is lost")
	}
}

func TestSplitOutgrowsWhatTheHostKeeps(t *testing.T) {
	const valueBytes = 8 << 10
	const parts = maxKeptBytes/valueBytes + 1
	g := newTiny()
	part := g.call("clone", taken) + asm.Set(2) + g.call("attribute_set", asm.Get(2), g.Text("a"), span(0, valueBytes)) +
		g.call("transfer", asm.Get(2), g.Text(sdk.Success))
	test := flowtest.New(t, load(t, g.finish(asm.Repeat(parts, 1, part)), Limits{}))
	require.NoError(t, test.Enqueue("whole").Run(t.Context()))
	require.EqualValues(t, parts+1, test.Status().Out)
}

func TestStaleHandleIsRefused(t *testing.T) {
	g := newTiny()
	test := flowtest.New(t, load(t, g.finish(asm.If(asm.I32(0)+asm.Load, g.call("remove", asm.I32(0)+asm.Load))+asm.I32(0)+taken+asm.Store), Limits{}))
	requireOnlyTheMiddleFails(t, test.Enqueue("first").Enqueue("bad").Enqueue("third").Process(), "not one of its FlowFile handles")
}

// Two instances that run at once give out the same numbers, each for its own FlowFile.
func TestAnothersHandleIsRefused(t *testing.T) {
	const secondHandle = 2<<slotBits | 1
	g := newTiny()
	holder := load(t, g.finish(g.call("clone", taken)+asm.Set(1)+
		asm.If(asm.Get(1)+asm.I32(secondHandle)+asm.Sub+asm.IsZero, g.call("log", asm.I32(0), g.Text("busy"), span(0, 0)))+sleepForAges(g)), Limits{Time: time.Hour})
	busy := make(signal, 10)
	holder.Log = slog.New(slog.NewTextHandler(busy, nil))
	holding := flowtest.New(t, holder)
	require.NoError(t, holding.Enqueue("secret").Start())
	<-busy

	g = newTiny()
	thief := flowtest.New(t, load(t, g.finish(g.call("content_get", asm.I32(secondHandle), span(0, 100))+asm.Drop), Limits{}))
	require.Contains(t, failureOf(t, thief.Enqueue("bad").Process()), "not one of its FlowFile handles")
	require.NoError(t, holding.Stop())
	require.EqualValues(t, 1, holding.Queued())
}

// BenchmarkStopping gives the longest that a guest went on past its time limit. For any
// other limit it gives the whole trigger: reaching the limit, and being stopped there.
func BenchmarkStopping(b *testing.B) {
	for name, c := range misbehaviours() {
		b.Run(name, func(b *testing.B) {
			g := newTiny()
			setup := load(b, g.finish(c.code(g)), c.limits)
			var longest time.Duration
			build := setup.Type.New
			setup.Type.New = func(config sdk.Config) (sdk.Processor, error) {
				p, err := build(config)
				running, _ := p.(*processor)
				return timed{running, &longest}, err
			}
			for test := flowtest.New(b, setup); b.Loop(); {
				require.Contains(b, test.Enqueue("bad").Process()[0].Attributes[sdk.ErrorAttribute], c.reason)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric((longest-c.limits.Time).Seconds()*1000, map[bool]string{true: "ms-late", false: "ms-in-all"}[c.limits.Time > 0])
		})
	}
	b.Run("spinning start function", func(b *testing.B) {
		g, longest := newTiny(), time.Duration(0)
		g.Start = g.Function("", "", "", asm.Forever(""))
		for module := g.finish(""); b.Loop(); {
			start := time.Now()
			_, err := Load(b.Context(), module, Options{Limits: Limits{Time: shortTime}})
			longest = max(longest, time.Since(start))
			require.ErrorContains(b, err, "time limit")
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric((longest-shortTime).Seconds()*1000, "ms-late")
	})
}

type timed struct {
	*processor
	longest *time.Duration
}

func (t timed) Trigger(ctx context.Context, s sdk.Session) error {
	defer func(start time.Time) { *t.longest = max(*t.longest, time.Since(start)) }(time.Now())
	return t.processor.Trigger(ctx, s)
}

func TestReadingEarnsTime(t *testing.T) {
	for size, want := range map[int]string{1 << 20: sdk.Success, 1: sdk.Failure} {
		g := newTiny()
		nap := asm.I32(24) + asm.I32(int32(2*shortTime/3)) + asm.Store + g.call("poll_oneoff", span(0, 64), span(1, 128)) + asm.Drop
		module := g.finish(g.call("content_get", taken, span(1<<20, 1<<20)) + asm.Drop + nap)
		results := flowtest.New(t, load(t, module, Limits{Time: shortTime / 2})).Enqueue(strings.Repeat("x", size)).Process()
		require.Equal(t, []string{want}, column(results, relationship))
	}
}

func TestStopInterruptsAGuestAndLosesNothing(t *testing.T) {
	for _, code := range []func(*tiny) asm.Code{sleepForAges, func(*tiny) asm.Code { return asm.Forever("") }} {
		g := newTiny()
		setup := load(t, g.finish(g.call("log", asm.I32(0), g.Text("busy"), span(0, 0))+code(g)), Limits{Time: time.Hour})
		busy := make(signal, 10)
		setup.Log = slog.New(slog.NewTextHandler(busy, nil))
		test := flowtest.New(t, setup)
		require.NoError(t, test.Enqueue("bad").Start())
		<-busy
		runtime.GC() // it would wait for ever on a guest that did not yield
		require.NoError(t, test.Stop())
		require.Empty(t, test.Results())
		require.EqualValues(t, 1, test.Queued())
		require.Zero(t, test.Status().Errors)
	}
}

// signal is a log that says when the guest has written to it.
type signal chan struct{}

func (s signal) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "busy") {
		s <- struct{}{}
	}
	return len(line), nil
}

func TestLogFloodIsDropped(t *testing.T) {
	const records = 50_000
	g := newTiny()
	setup := load(t, g.finish(asm.Repeat(records, 1, g.call("log", asm.I32(8), g.Text("noise\nforged"), span(0, 0)))), Limits{})
	log := logOf(&setup)
	require.Equal(t, []string{sdk.Success}, column(flowtest.New(t, setup).Enqueue("x").Process(), relationship))
	require.InDelta(t, 10*logsPerSecond, strings.Count(log.String(), `"noise forged"`), 9*logsPerSecond)
	require.Contains(t, log.String(), "went over its log rate")
}

func TestStateStaysWithinItsLimitAcrossSessions(t *testing.T) {
	g := newTiny()
	module := g.finish(g.call("state_set", asm.I32(1), asm.I32(0), g.call("content_get", taken, span(0, 8)), span(0, 400)))
	test := flowtest.New(t, load(t, module, Limits{State: 1000}))
	for i, key := range []string{"a", "b", "a", "c", "b"} {
		want := map[bool]string{true: sdk.Failure, false: sdk.Success}[key == "c"]
		require.Equal(t, []string{want}, column(test.Enqueue(key).Process(), relationship), i)
	}
}

// Whatever a guest passes to whichever function, in or out of a session, the
// host's code does not fault and no FlowFile is lost.
func TestArbitraryHostCalls(t *testing.T) {
	functions := abiFunctions()
	maps.Copy(functions, wasiFunctions())
	delete(functions, "poll_oneoff") // these only make the test wait
	delete(functions, "yield")
	delete(functions, "requeue")
	names := slices.Sorted(maps.Keys(functions))
	numbers := rapid.SampledFrom([]int32{0, 0, 1, 2, 8, 40, 1 << 15, 2<<20 - 1, 2 << 20, 1<<31 - 1, -1 << 31, -1})
	rapid.Check(t, func(rt *rapid.T) {
		g := newTiny()
		var code asm.Code
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(names), 1, 4).Draw(rt, "calls") {
			for i, letter := range functions[name].parameters {
				switch n := numbers.Draw(rt, "argument"); {
				case letter == 'I':
					code += asm.I64(int64(n) << 32 >> rapid.IntRange(0, 32).Draw(rt, "shift"))
				case i == 0 && rapid.Bool().Draw(rt, "handle"):
					code += asm.Get(rapid.IntRange(0, 1).Draw(rt, "which"))
				default:
					code += asm.I32(n)
				}
			}
			code += g.call(name) + map[string]asm.Code{"i": asm.Set(1), "I": asm.Drop}[functions[name].result]
		}
		early := rapid.SampledFrom([]string{"", "", "", exportInitialize, exportNew, exportStop}).Draw(rt, "also in")
		g.Function(early, map[string]string{exportNew: "i"}[early], "", code)
		plugin, err := Load(context.Background(), g.finish(code), Options{})
		var runner *flowtest.Runner
		if err == nil {
			defer plugin.Close()
			runner, err = flowtest.Open(flowtest.Setup{Type: plugin.Processors()[0]})
		}
		if err != nil {
			require.NotContains(rt, err.Error(), "runtime error")
			return
		}
		defer runner.Close()
		require.NoError(rt, runner.Feed(strings.NewReader("content"), nil))
		require.NoError(rt, runner.Run(t.Context()))
		require.NotContains(rt, runner.Status().LastError, "runtime error")
		require.EqualValues(rt, 1, runner.Status().In+runner.Queued())
	})
}
