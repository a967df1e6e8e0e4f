package meter_test

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"pgregory.net/rapid"

	asm "github.com/runnelhq/runnel/host/sandbox/internal/assemble"
	"github.com/runnelhq/runnel/host/sandbox/meter"
)

var errStopped = errors.New("out of fuel or stack")

// outcome is all that can be seen of a run.
type outcome struct {
	Result, Global uint64
	Trap           string
	Memory         []byte
}

// machine runs a module's start function and then its export "main".
type machine struct {
	config wazero.RuntimeConfig
	// slices is how many times it gives slice units of fuel.
	slices, slice int64
	used          int64
	stopped       bool
}

func (m *machine) refuel(_ context.Context, module api.Module, stack []uint64) {
	if m.slices--; m.slices < 0 || int64(stack[0]) < 0 {
		panic(errStopped)
	}
	fuel := module.ExportedGlobal(meter.Fuel).(api.MutableGlobal)
	m.used += m.slice - int64(fuel.Get())
	fuel.Set(uint64(m.slice))
}

func (m *machine) instantiate(t require.TestingT, binary []byte) (api.Module, func(), error) {
	ctx := context.Background()
	runtime := wazero.NewRuntimeWithConfig(ctx, m.config.WithCoreFeatures(meter.Features).WithMemoryLimitPages(16))
	_, err := runtime.NewHostModuleBuilder(meter.HostModule).NewFunctionBuilder().
		WithGoModuleFunction(api.GoModuleFunc(m.refuel), []api.ValueType{api.ValueTypeI64}, nil).Export(meter.Refuel).Instantiate(ctx)
	require.NoError(t, err)
	_, err = runtime.NewHostModuleBuilder("env").NewFunctionBuilder().WithFunc(func(n uint32) uint32 { return n*31 + 7 }).Export("mix").Instantiate(ctx)
	require.NoError(t, err)
	module, err := runtime.InstantiateWithConfig(ctx, binary, wazero.NewModuleConfig().WithStartFunctions())
	return module, func() { require.NoError(t, runtime.Close(ctx)) }, err
}

func (m *machine) run(t require.TestingT, binary []byte) (o outcome) {
	module, release, err := m.instantiate(t, binary)
	defer release()
	if err != nil {
		return outcome{Trap: "at the start"}
	}
	for _, name := range []string{meter.Start, "main"} {
		f := module.ExportedFunction(name)
		if f == nil {
			continue
		}
		if stack, metered := module.ExportedGlobal(meter.Stack).(api.MutableGlobal); metered {
			stack.Set(20_000)
		}
		results, err := f.Call(context.Background(), make([]uint64, len(f.Definition().ParamTypes()))...)
		if m.stopped = errors.Is(err, errStopped); err != nil && name == meter.Start {
			return outcome{Trap: "at the start"}
		} else if err != nil {
			o.Trap, _, _ = strings.Cut(err.Error(), "\n")
		} else if len(results) > 0 {
			o.Result = uint64(uint32(results[0]))
		}
	}
	if fuel := module.ExportedGlobal(meter.Fuel); fuel != nil {
		m.used -= int64(fuel.Get())
	}
	if global := module.ExportedGlobal("global"); global != nil {
		o.Global = uint64(uint32(global.Get()))
	}
	o.Memory = memoryOf(module)
	return o
}

func memoryOf(module api.Module) (memory []byte) {
	defer func() { _ = recover() }() // wazero gives a typed nil for a module without memory
	memory, _ = module.Memory().Read(0, module.Memory().Size())
	return slices.Clone(memory)
}

func rewrite(t require.TestingT, binary []byte) []byte {
	module, err := meter.Parse(binary)
	require.NoError(t, err)
	require.NoError(t, module.Validate(context.Background()))
	return module.Rewrite()
}

// tally adds to the global, in which a generated program counts its own work.
func tally(amount asm.Code) asm.Code { return "\x23\x00" + amount + asm.Add + "\x24\x00" }

// generator writes programs over locals 0 to 3, with loop counters above them.
type generator struct {
	*rapid.T
	// callable is how many functions, all from i32 to i32, may be called.
	callable int
}

func (g generator) number(limit int) int { return rapid.IntRange(0, limit).Draw(g.T, "n") }

func (g generator) value(depth int) asm.Code {
	if depth == 0 {
		return asm.Get(g.number(3)) + asm.I32(rapid.Int32().Draw(g.T, "constant")) + asm.Add
	}
	operand := g.value(depth - 1)
	switch callee := g.number(g.callable - 1); g.number(6) {
	case 0:
		return operand + asm.Call(callee)
	case 1:
		return operand + asm.I32(int32(callee)) + "\x11" + asm.Number(callee) + "\x00"
	case 2:
		return operand + asm.I32(0xfff) + asm.And + asm.Load
	case 3: // splat, absolute value, and a lane
		return operand + "\xfd\x11\xfd\xa0\x01\xfd\x1b\x03"
	case 4: // a loop that takes and gives a value
		return operand + "\x03\x00" + asm.I32(3) + asm.Add + "\x0b"
	}
	return operand + g.value(depth-1) + asm.Code([]byte{byte(0x6a + g.number(14))})
}

func (g generator) statements(depth int) (code asm.Code) {
	for range 1 + g.number(3) {
		statement := g.statement(depth)
		code += tally(asm.I32(5)) + statement
	}
	return code
}

func (g generator) statement(depth int) asm.Code {
	small := g.value(1) + asm.I32(0xfff) + asm.And
	switch kind := g.number(9); {
	case kind < 3 && depth > 0:
		return asm.Repeat(int32(1+g.number(6)), 4+depth, g.statements(depth-1))
	case kind == 3 && depth > 0:
		return asm.If(small+asm.I32(1)+asm.And, g.statements(depth-1))
	case kind == 4 && depth > 0: // a branch table over two blocks
		return "\x02\x40\x02\x40" + small + asm.I32(1) + asm.And + "\x0e\x01\x00\x01\x0b" + g.statements(depth-1) + "\x0b"
	case kind == 5:
		return small + asm.Set(0) + asm.Get(1) + asm.I32(0xfff) + asm.And + asm.I32(9) + asm.Get(0) +
			[]asm.Code{asm.Fill, asm.Copy}[g.number(1)] + tally(asm.Get(0))
	case kind == 6:
		return small + g.value(1) + asm.Store
	case kind == 7:
		return asm.If(small+asm.I32(7)+asm.And+asm.IsZero, asm.I32(1)+asm.Grow+asm.Return)
	}
	return g.value(2) + asm.Set(g.number(3))
}

func program(t *rapid.T) []byte {
	m := &asm.Module{}
	m.Import("env", "mix", "i", "i")
	function := func(name string) {
		g := generator{t, m.Next()}
		m.Function(name, "i", "i", g.statements(2)+g.value(1))
	}
	for range rapid.IntRange(0, 2).Draw(t, "functions") {
		function("")
	}
	function("main")
	if rapid.Bool().Draw(t, "start") {
		m.Start = m.Function("", "", "", asm.I32(1)+asm.Call(1)+asm.Drop)
	}
	return m.Bytes()
}

func TestRewritingKeepsBehaviourAndCountsAllWork(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		binary := rapid.Custom(program).Draw(t, "module")
		metered := &machine{config: wazero.NewRuntimeConfig(), slices: math.MaxInt64, slice: rapid.Int64Range(0, 5000).Draw(t, "slice")}
		got := metered.run(t, rewrite(t, binary))
		require.Equal(t, (&machine{config: wazero.NewRuntimeConfig()}).run(t, binary), got)
		if got.Memory != nil {
			require.Positive(t, got.Global)
			require.GreaterOrEqual(t, metered.used, int64(got.Global))
		}
	})
}

func runaways() map[string][]byte {
	modules := map[string][]byte{}
	for name, code := range map[string]asm.Code{
		"loop":               asm.Forever(""),
		"branch table":       "\x03\x40" + asm.I32(0) + "\x0e\x00\x00\x0b",
		"loop in else":       asm.I32(0) + "\x04\x40\x05" + asm.Forever("") + "\x0b",
		"recursion":          asm.Call(0),
		"indirect recursion": asm.I32(0) + "\x11\x00\x00",
		"one large fill":     asm.I32(0) + asm.I32(0) + asm.I32(1<<16) + asm.Fill + asm.I32(0) + asm.I32(0) + asm.I32(1<<16) + asm.Copy,
	} {
		m := &asm.Module{}
		m.Function("main", "", "", code)
		modules[name] = m.Bytes()
	}
	tree := &asm.Module{}
	for callee := tree.Function("", "", "", ""); callee < 60; {
		callee = tree.Function("", "", "", asm.Call(callee)+asm.Call(callee))
	}
	tree.Start = tree.Next() - 1
	modules["call tree in the start function"] = tree.Bytes()
	return modules
}

func TestRunawaysAreStopped(t *testing.T) {
	for name, binary := range runaways() {
		m := &machine{config: wazero.NewRuntimeConfig(), slices: 2, slice: 50_000}
		m.run(t, rewrite(t, binary))
		require.True(t, m.stopped, name)
	}
}

// A module that escaped metering would hang here, which the fuzzer reports.
func FuzzRewrite(f *testing.F) {
	for seed := range 12 {
		f.Add(rapid.Custom(program).Example(seed))
	}
	for _, binary := range runaways() {
		f.Add(binary)
	}
	f.Fuzz(func(t *testing.T, binary []byte) {
		module, err := meter.Parse(binary)
		if err != nil || module.Validate(t.Context()) != nil {
			return
		}
		interpreter := wazero.NewRuntimeConfigInterpreter()
		metered := &machine{config: interpreter, slices: 200, slice: 1000}
		got := metered.run(t, module.Rewrite())
		if !metered.stopped && module.MemoryBytes <= 16<<16 {
			require.Equal(t, (&machine{config: interpreter}).run(t, withoutCustomSections(binary)), got)
		}
	})
}

// withoutCustomSections leaves out what Parse skips, and wazero would read without limits.
func withoutCustomSections(module []byte) []byte {
	out := slices.Clone(module[:8])
	for rest := module[8:]; len(rest) > 0; {
		size, n := binary.Uvarint(rest[1:])
		if end := 1 + n + int(size); rest[0] == 0 {
			rest = rest[end:]
		} else {
			out, rest = append(out, rest[:end]...), rest[end:]
		}
	}
	return out
}

func BenchmarkFuel(b *testing.B) {
	// Each byte of 1 KiB is loaded, has its case bit cleared, and is stored.
	upper := asm.Get(0) + asm.Get(0) + "\x2d\x00\x00" + asm.I32(0xdf) + asm.And + "\x3a\x00\x00"
	for name, body := range map[string]asm.Code{"bare loop": "", "byte loop": upper, "calls": asm.Call(0)} {
		m := &asm.Module{}
		m.Function("", "", "", "")
		m.Function("main", "", "", asm.Repeat(100, 1, asm.Repeat(1024, 0, body)))
		for kind, binary := range map[string][]byte{"plain": m.Bytes(), "metered": rewrite(b, m.Bytes())} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				module, release, err := (&machine{config: wazero.NewRuntimeConfig(), slices: math.MaxInt64, slice: 2_000_000}).instantiate(b, binary)
				require.NoError(b, err)
				defer release()
				main := module.ExportedFunction("main")
				for b.Loop() {
					if stack, metered := module.ExportedGlobal(meter.Stack).(api.MutableGlobal); metered {
						stack.Set(1000)
					}
					require.NoError(b, main.CallWithStack(b.Context(), nil))
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/(100*1024), "ns/turn")
			})
		}
	}
}
