package sandbox

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/runnelhq/runnel/host/sandbox/meter"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/jsonpath"
)

// instance is one running copy of a module. A crash closes it.
type instance struct {
	*processor
	// turn keeps a trigger and a callback from entering the guest together.
	turn   sync.Mutex
	closed bool

	module         api.Module
	memory         linearMemory
	fuel, stack    api.MutableGlobal
	trigger, after api.Function
	// self is how host functions find the instance.
	self context.Context
	born time.Time
	// idleSince is when its last trigger ended.
	idleSince time.Time

	allowance allowance
	pulse     func() error
	work      work
	console   console
	// result is the bytes that did not fit the guest's buffer, or a failure's reason.
	result []byte
	// scratch is where results are made.
	scratch  []byte
	problems []error
	manifest []byte

	expressions expressions
	regexes     recent[*javaregex.Regexp]
	paths       recent[*jsonpath.Path]
	documents   documents
	exchanges   table[*exchange]
	// callbacks counts those that are still to run, and callbackTime is the time
	// that they share until the next trigger.
	callbacks    int
	callbackTime time.Duration
}

type instanceKey struct{}

func (p *processor) instantiate(ctx context.Context) (in *instance, err error) {
	in = &instance{processor: p, born: time.Now()}
	in.allowance, in.console.log = allowance{plugin: p.plugin, grace: stopGrace}, &p.log
	in.pulse = in.allowance.pulse
	in.documents.table = table[*document]{kind: "document", limit: maxDocuments}
	in.exchanges = table[*exchange]{kind: "HTTP", limit: maxExchanges}
	// One that only describes or validates is brief, and its answer must not depend on the load.
	in.memory = linearMemory{plugin: p.plugin, limit: p.plugin.limits.Memory, overdraws: p.config.Host == nil}
	if err := in.open(ctx); err != nil {
		in.memory.release()
		return nil, err
	}
	p.plugin.usage.instances.Add(1)
	in.fuel = in.module.ExportedGlobal(meter.Fuel).(api.MutableGlobal)
	in.stack = in.module.ExportedGlobal(meter.Stack).(api.MutableGlobal)
	in.trigger, in.after = in.module.ExportedFunction(exportTrigger), in.module.ExportedFunction(exportAfter)
	for _, name := range []string{meter.Start, exportInitialize} {
		if err := in.call(ctx, in.module.ExportedFunction(name)); err != nil {
			in.close()
			return nil, err
		}
	}
	return in, nil
}

func (in *instance) open(ctx context.Context) error {
	if err := in.memory.grow(in.plugin.startBytes); err != nil {
		return fmt.Errorf("the plugin cannot start: %w", err)
	}
	machine, err := in.plugin.code.use(ctx)
	if err != nil {
		return err
	}
	in.self = context.WithValue(context.Background(), instanceKey{}, in)
	allocator := experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory { return &in.memory })
	in.module, err = machine.runtime.InstantiateModule(experimental.WithMemoryAllocator(in.self, allocator),
		machine.compiled, wazero.NewModuleConfig().WithName("").WithStartFunctions())
	if err != nil {
		in.plugin.code.done()
		return fmt.Errorf("the module cannot be instantiated: %s", printable(err.Error()))
	}
	return nil
}

func (in *instance) close() {
	if !in.closed {
		in.closed = true
		_ = in.module.Close(context.Background()) // it has no files, whose closing could fail
		in.memory.release()
		in.plugin.usage.instances.Add(-1)
		in.plugin.code.done()
	}
}

// call runs one of the guest's functions, if it has it, and gives the errors
// that the guest reported or the cause of its crash.
func (in *instance) call(ctx context.Context, f api.Function, arguments ...uint64) error {
	return in.callWithin(ctx, in.plugin.limits.Time, f, arguments...)
}

func (in *instance) callWithin(ctx context.Context, allowed time.Duration, f api.Function, arguments ...uint64) error {
	if f == nil {
		return nil
	}
	in.allowance.begin(ctx, allowed)
	in.fuel.Set(fuelPerSlice)
	in.stack.Set(stackUnits)
	err := f.CallWithStack(in.self, arguments)
	in.allowance.account()
	in.documents.closeAll()
	in.closeExchanges()
	problems := in.problems
	in.problems, in.result = nil, nil
	if err != nil {
		in.close()
		return in.explain(err)
	}
	in.console.flush()
	return errors.Join(problems...)
}

// crash is the end of a guest that trapped or broke a limit. The engine logs its stack.
type crash struct{ reason, stack string }

func (c *crash) Error() string { return fmt.Sprintf("%v: %s", sdk.ErrCrashed, c.reason) }
func (c *crash) Unwrap() error { return sdk.ErrCrashed }
func (c *crash) Stack() string { return c.stack }

// explain gives the error for a guest that was ended.
func (in *instance) explain(err error) error {
	if in.callbacks > 0 {
		in.log.warn("callbacks of a plugin instance that has ended will not run", "count", in.callbacks)
	}
	if errors.Is(err, errInterrupted) {
		return errInterrupted
	}
	reason, stack, _ := strings.Cut(err.Error(), "\nwasm stack trace:")
	reason = strings.TrimSuffix(strings.TrimPrefix(reason, "wasm error: "), " (recovered by wazero)")
	if words := in.console.lastWords(); words != "" {
		reason, stack, _ = strings.Cut(words, "\n\n")
	}
	in.console.flush()
	in.plugin.usage.traps.Add(1)
	crashed := &crash{printable(reason), printableLines(strings.TrimSpace(stack))}
	if in.work.session == nil { // the engine sees only a trigger's stack
		in.log.warn("the plugin crashed", "reason", crashed.reason, "stack", crashed.stack)
	}
	return crashed
}

// runCallback runs what the guest gave to After, on the instance that gave it.
func (in *instance) runCallback(token uint64, cause error) {
	in.turn.Lock()
	defer in.turn.Unlock()
	if in.closed {
		return
	}
	in.callbacks--
	var undone uint64
	if cause != nil {
		undone, in.result = 1, []byte(cause.Error())
	}
	err := in.callWithin(in.running, in.callbackTime, in.after, token, undone)
	if in.callbackTime = in.allowance.left(); err != nil {
		in.log.error("a plugin's callback failed", "error", err)
	}
}
