// Package assemble writes tiny WebAssembly modules for tests.
package assemble

import (
	"encoding/binary"
	"slices"
)

// Code is instructions. A string literal of their bytes is one.
type Code string

// The instructions without operands that tests use most.
const (
	Unreachable Code = "\x00"
	Return      Code = "\x0f"
	Drop        Code = "\x1a"
	Grow        Code = "\x40\x00"
	IsZero      Code = "\x45"
	Add         Code = "\x6a"
	Sub         Code = "\x6b"
	And         Code = "\x71"
	Wrap        Code = "\xa7"
	Load        Code = "\x28\x02\x00"
	Store       Code = "\x36\x02\x00"
	Copy        Code = "\xfc\x0a\x00\x00"
	Fill        Code = "\xfc\x0b\x00"
)

// Number is n in the unsigned encoding.
func Number(n int) Code { return Code(binary.AppendUvarint(nil, uint64(n))) }

func signed(n int64) Code {
	if -0x40 <= n && n < 0x40 {
		return Code([]byte{byte(n) & 0x7f})
	}
	return Code([]byte{byte(n) | 0x80}) + signed(n>>7)
}

// I32 pushes a constant.
func I32(n int32) Code { return "\x41" + signed(int64(n)) }

// I64 pushes a constant.
func I64(n int64) Code { return "\x42" + signed(n) }

// Get pushes a local.
func Get(local int) Code { return "\x20" + Number(local) }

// Set pops into a local.
func Set(local int) Code { return "\x21" + Number(local) }

// Call calls a function.
func Call(function int) Code { return "\x10" + Number(function) }

// If runs then if condition gives other than zero.
func If(condition, then Code) Code { return condition + "\x04\x40" + then + "\x0b" }

// Forever repeats its body.
func Forever(body Code) Code { return "\x03\x40" + body + "\x0c\x00\x0b" }

// Repeat runs its body n times, counting in a local.
func Repeat(n int32, local int, body Code) Code {
	return I32(n) + Set(local) + "\x03\x40" + body + Get(local) + I32(1) + Sub + Set(local) + Get(local) + "\x0d\x00\x0b"
}

// Locals is how many i32 locals each function has after its parameters.
const Locals = 8

// dataStart is where texts are put. The memory below it is the test's own.
const dataStart = 1 << 15

// Module has one memory, one mutable i32 global, and a table of its functions.
// Each function has a type of its own, with the same index.
type Module struct {
	// Pages is the memory that it starts with beyond the first page.
	Pages int
	// Start is the start function, unless it is 0.
	Start int

	types, imports, functions, exports, bodies []Code
	data                                       Code
}

func sized(c Code) Code { return Number(len(c)) + c }

func vector(entries ...Code) Code {
	out := []byte(Number(len(entries)))
	for _, entry := range entries {
		out = append(out, entry...)
	}
	return Code(out)
}

// addType reads signatures in which i is an i32 and I an i64.
func (m *Module) addType(parameters, results string) (index int) {
	entry := Code("\x60")
	for _, signature := range []string{parameters, results} {
		entry += Number(len(signature))
		for _, letter := range signature {
			entry += map[rune]Code{'i': "\x7f", 'I': "\x7e"}[letter]
		}
	}
	m.types = append(m.types, entry)
	return len(m.types) - 1
}

// Import must come before any Function.
func (m *Module) Import(module, name, parameters, results string) (index int) {
	index = m.addType(parameters, results)
	m.imports = append(m.imports, sized(Code(module))+sized(Code(name))+"\x00"+Number(index))
	return index
}

// Next is the index that the next function will have.
func (m *Module) Next() int { return len(m.types) }

// Function adds one, and exports it if it has a name.
func (m *Module) Function(name, parameters, results string, code Code) (index int) {
	index = m.addType(parameters, results)
	m.functions = append(m.functions, Number(index))
	m.bodies = append(m.bodies, sized(vector(Number(Locals)+"\x7f")+code+"\x0b"))
	if name != "" {
		m.exports = append(m.exports, sized(Code(name))+"\x00"+Number(index))
	}
	return index
}

// Text puts text in memory, and gives code that pushes its address and length.
func (m *Module) Text(text string) Code {
	m.data += Code(text)
	return I32(int32(dataStart+len(m.data)-len(text))) + I32(int32(len(text)))
}

// Bytes gives the module's binary form.
func (m *Module) Bytes() []byte {
	var all []Code
	for i := range m.types {
		all = append(all, Number(i))
	}
	var start Code
	if m.Start != 0 {
		start = "\x08" + sized(Number(m.Start))
	}
	return []byte("\x00asm\x01\x00\x00\x00" +
		"\x01" + sized(vector(m.types...)) +
		"\x02" + sized(vector(m.imports...)) +
		"\x03" + sized(vector(m.functions...)) +
		"\x04" + sized(vector("\x70\x00"+Number(len(all)))) +
		"\x05" + sized(vector("\x00"+Number(1+m.Pages))) +
		"\x06" + sized(vector("\x7f\x01"+I32(0)+"\x0b")) +
		"\x07" + sized(vector(slices.Concat(m.exports, []Code{sized("global") + "\x03\x00"})...)) +
		start +
		"\x09" + sized(vector("\x00"+I32(0)+"\x0b"+vector(all...))) +
		"\x0a" + sized(vector(m.bodies...)) +
		"\x0b" + sized(vector("\x00"+I32(dataStart)+"\x0b"+sized(m.data))))
}
