package sandbox

import (
	"context"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
	asm "github.com/runnelhq/runnel/host/sandbox/internal/assemble"
	"github.com/runnelhq/runnel/sdk"
)

const tinyBytes = 2 << 20

func loadWith(t testing.TB, module []byte, options Options) (*Plugin, *flowtest.Test) {
	plugin, err := Load(t.Context(), module, options)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, plugin.Close()) })
	return plugin, flowtest.New(t, flowtest.Setup{Type: plugin.Processors()[0]})
}

func TestBudgetStopsGrowthAndStarts(t *testing.T) {
	var limit atomic.Int64
	budget := NewBudget(limit.Load)
	limit.Store(2 * tinyBytes)
	plugin, test := loadWith(t, newTiny().finish(asm.Forever(asm.I32(1)+asm.Grow+asm.Drop)), Options{Budget: budget})
	requireOnlyTheMiddleFails(t, test.Enqueue("").Enqueue("bad").Enqueue("").Process(), "the tenant's quota of plugin memory, 4 MiB, is used up")

	limit.Store(tinyBytes / 2)
	require.ErrorContains(t, test.Enqueue("").Start(), "cannot start: the tenant's quota of plugin memory, 1 MiB, is used up")
	require.EqualValues(t, 1, test.Queued())
	limit.Store(tinyBytes)
	require.NoError(t, test.Start())
	require.EqualValues(t, tinyBytes, budget.Used())
	require.EqualValues(t, tinyBytes, plugin.Usage().Memory)
	require.NoError(t, test.Stop())
	require.Zero(t, budget.Used())
	usage := plugin.Usage()
	require.Positive(t, usage.CPU)
	require.Equal(t, Usage{CPU: usage.CPU, Traps: 1}, usage)
}

func TestIdleInstancesMakeRoom(t *testing.T) {
	options := Options{Budget: NewBudget(func() int64 { return tinyBytes })}
	first, waiting := loadWith(t, newTiny().finish(""), options)
	_, working := loadWith(t, newTiny().finish(""), options)
	require.NoError(t, waiting.Start())
	require.Equal(t, 1, first.Usage().Instances)
	require.Len(t, working.Enqueue("").Process(), 1)
	require.Zero(t, first.Usage().Instances)
	require.Len(t, waiting.Enqueue("").Process(), 1)
}

func TestIdleInstancesAreStoppedAndReplaced(t *testing.T) {
	plugin := specimenWith(t, Options{Limits: Limits{Idle: time.Millisecond}})
	setup := flowtest.Setup{Type: typeNamed(plugin.Processors(), "Lifecycle")}
	log := logOf(&setup)
	test := flowtest.New(t, setup)
	require.NoError(t, test.Start())
	require.Eventually(t, func() bool { return plugin.Usage().Instances == 0 }, time.Minute, time.Millisecond)
	require.Len(t, test.Enqueue("", "name", "late").Process(), 1)
	require.Contains(t, log.String(), "after late: <nil>", "an instance stays for its callbacks")
	require.GreaterOrEqual(t, strings.Count(log.String(), "msg=started"), 2)
	require.Equal(t, strings.Count(log.String(), "msg=started"), strings.Count(log.String(), "msg=stopped"))
	require.Zero(t, plugin.Usage().Memory)
}

func TestUnusedCodeLeavesMemoryAndComesBack(t *testing.T) {
	cache := t.TempDir()
	plugin, test := loadWith(t, newTiny().finish(""), Options{CacheDir: cache, Limits: Limits{Idle: time.Millisecond}})
	for range 2 {
		require.Eventually(t, func() bool {
			plugin.code.mu.Lock()
			defer plugin.code.mu.Unlock()
			return plugin.code.machine == nil
		}, time.Minute, time.Millisecond)
		require.Len(t, test.Enqueue("").Process(), 1)
		require.NoError(t, os.RemoveAll(cache), "it can do without the cache too")
	}
}

func TestPausesAreNotTheGuestsTime(t *testing.T) {
	var pauses atomic.Int64
	plugin, test := loadWith(t, newTiny().finish(asm.Repeat(2e7, 1, "")), Options{Limits: Limits{Time: shortTime}, Pause: func(context.Context) {
		if pauses.Add(1) <= 5 {
			time.Sleep(shortTime / 3)
		}
	}})
	require.Equal(t, []string{sdk.Success}, column(test.Enqueue("x").Process(), relationship))
	require.Greater(t, pauses.Load(), int64(3))
	require.Zero(t, plugin.Usage().Traps)
}

func TestSleepingIsBlockedAndUsesNoCPU(t *testing.T) {
	var blocked atomic.Int64
	g := newTiny()
	plugin, test := loadWith(t, g.finish(sleepForAges(g)), Options{Limits: Limits{Time: shortTime}, Blocked: func(context.Context) func() {
		blocked.Add(1)
		return func() {}
	}})
	require.Contains(t, failureOf(t, test.Enqueue("x").Process()), "time limit")
	require.Positive(t, blocked.Load())
	require.Less(t, plugin.Usage().CPU, shortTime)
}

func TestCompilingInAChild(t *testing.T) {
	self, err := os.Executable()
	require.NoError(t, err)
	module, dir := newTiny().finish(""), t.TempDir()
	options := Options{Compiler: []string{self, compilerArgument}, CacheDir: dir}
	refused := func(module []byte, options Options, want string) {
		_, err := Load(t.Context(), module, options)
		require.ErrorContains(t, err, want)
		left, err := os.ReadDir(dir)
		require.NoError(t, err)
		require.Empty(t, left)
	}
	invalid := newTiny()
	invalid.Function("", "", "", asm.Drop)
	refused(invalid.finish(""), options, "the module is not valid")
	large, err := specimenModule()
	require.NoError(t, err)
	refused(large, Options{Compiler: options.Compiler, CacheDir: dir, Limits: Limits{CompileTime: 20 * time.Millisecond}}, "longer to compile than the limit of 20ms")
	refused(large, Options{Compiler: options.Compiler, CacheDir: dir, Limits: Limits{CompileMemory: 16 << 20}}, "more memory to compile than the limit of 16 MiB")
	missing := Options{Compiler: []string{dir + "/absent"}, CacheDir: dir}
	refused(module, missing, "the compiler cannot be run")

	for _, options := range []Options{options, missing, {Compiler: options.Compiler}} {
		_, test := loadWith(t, module, options)
		require.Len(t, test.Enqueue("").Process(), 1)
	}
}
