package meter_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tetratelabs/wazero"

	asm "github.com/runnelhq/runnel/host/sandbox/internal/assemble"
	"github.com/runnelhq/runnel/host/sandbox/meter"
)

func withCode(code asm.Code) []byte {
	m := &asm.Module{}
	m.Function("main", "", "", code)
	return m.Bytes()
}

func withSection(id, content asm.Code) []byte {
	return []byte("\x00asm\x01\x00\x00\x00" + id + asm.Number(len(content)) + content)
}

func TestRefusals(t *testing.T) {
	impostor := &asm.Module{}
	impostor.Import(meter.HostModule, meter.Refuel, "I", "")
	for want, binary := range map[string][]byte{
		"not a WebAssembly core module":  []byte("#!/bin/sh\nexit 0\n"),
		"over the limit of 64 MiB":       make([]byte, meter.MaxModuleBytes+1),
		"cut short":                      withCode("")[:30],
		"no global 1":                    withCode(asm.I64(1<<40) + "\x24\x01"),
		"no local 8":                     withCode(asm.I64(1<<40) + asm.Set(asm.Locals)),
		"no function 1":                  withCode(asm.Call(1)),
		"no type 1":                      withCode("\x02\x01\x0b"),
		`"runnel:meter" is the host's`:   impostor.Bytes(),
		"instruction 0x12":               withCode("\x12\x00"),
		"instruction 0x1f":               withCode("\x1f\x40\x00\x0b"),
		"instruction 0xfe":               withCode("\xfe\x03\x00"),
		"instruction 0xd2":               withCode("\xd2\x00\x1a"),
		"instruction 0xfc 15":            withCode("\xfc\x0f\x00"),
		"not in simd128":                 withCode("\xfd\x80\x02"),
		"goes on after its end":          withCode("\x0b"),
		"4294967295 types":               withSection("\x01", asm.Number(1<<32-1)),
		"100000000 table entries":        withSection("\x04", "\x01\x70\x00"+asm.Number(1e8)),
		"2 memories":                     withSection("\x05", "\x02\x00\x01\x00\x01"),
		"shared or 64-bit memory":        withSection("\x05", "\x01\x03\x01\x01"),
		"import that is not a function":  withSection("\x02", "\x01\x01a\x01b\x03\x7f\x01"),
		"section 13 is unknown":          withSection("\x0d", "\x00"),
		"no global 0":                    withSection("\x07", "\x01\x01g\x03\x00"),
		"4000000000 more table entries":  withSection("\x09", "\x01\x00\x41\x00\x0b"+asm.Number(4e9)),
		"bytes in a function, over the ": withCode(asm.Code(strings.Repeat("\x01", 4<<20))),
	} {
		_, err := meter.Parse(binary)
		require.ErrorContains(t, err, want)
	}
}

func TestValidateChecksTypes(t *testing.T) {
	module, err := meter.Parse(withCode(asm.I64(1) + asm.Set(0)))
	require.NoError(t, err)
	require.ErrorContains(t, module.Validate(t.Context()), "not valid")
}

// If the two differed on an instruction's length, a loop could hide in its operands.
func TestInstructionsAreAsLongAsWazeroTakesThem(t *testing.T) {
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter().WithCoreFeatures(meter.Features))
	defer runtime.Close(t.Context())
	wazeroTakes := func(binary []byte) (ok bool) {
		defer func() { _ = recover() }() // it reads past the end of some bodies
		_, err := runtime.CompileModule(t.Context(), binary)
		return err == nil
	}
	meterTakes := func(binary []byte) bool {
		_, err := meter.Parse(binary)
		return err == nil
	}
	// Zero is a valid operand of any instruction. The block after it is broken
	// if any of it is taken for an operand.
	fewestZeros := func(op asm.Code, takes func([]byte) bool) int {
		for zeros := 0; zeros <= 16; zeros++ {
			if takes(withCode(asm.Unreachable + op + asm.Code(make([]byte, zeros)) + "\x02\x40" + asm.Code(strings.Repeat("\x01", 16)) + "\x0b" + asm.Return)) {
				return zeros
			}
		}
		return -1
	}
	vectors := 0
	for n := range 256 {
		for _, op := range []asm.Code{asm.Code([]byte{byte(n)}), "\xfc" + asm.Number(n), "\xfd" + asm.Number(n)} {
			ours, theirs := fewestZeros(op, meterTakes), fewestZeros(op, wazeroTakes)
			if op[0] == 0xfd && len(op) > 1 && ours >= 0 {
				vectors++
				require.NotEqual(t, -1, theirs, "% x", op)
			}
			if ours >= 0 && theirs >= 0 {
				require.Equal(t, theirs, ours, "% x", op)
			}
		}
	}
	require.Equal(t, 236, vectors, "simd128 has this many instructions")
}
