package meter

import "slices"

// reserved starts the names that the rewriter adds, and that no module may use.
const reserved = "runnel:"

// What a rewritten module imports and exports.
const (
	// Refuel, of HostModule, is called with one i64 when the fuel is below zero,
	// or with a negative one when the stack is used up.
	HostModule = reserved + "meter"
	Refuel     = "refuel"
	// Fuel is a mutable i64 global. A unit is an instruction or a byte moved.
	Fuel = reserved + "fuel"
	// Stack is a mutable i64 global, which the host sets before each call.
	Stack = reserved + "stack"
	// Start is the start function, if there was one. The host calls it, so that
	// it runs under the same limits as all else.
	Start = reserved + "start"
)

// Rewrite gives the metered module. Call Validate first.
func (m *Module) Rewrite() []byte {
	out := m.sections
	const mutable = 1
	counter := []byte{typeI64, mutable, opI64Const, 0, opEnd}
	refuel := appendSized(appendSized(nil, HostModule), Refuel)
	out[sectionType] = extend(out[sectionType], []byte{typeFunction, 1, typeI64, 0})
	out[sectionImport] = extend(out[sectionImport], appendU32(append(refuel, kindFunction), uint32(len(m.parameters))))
	out[sectionGlobal] = extend(extend(out[sectionGlobal], counter), counter)
	out[sectionExport], out[sectionStart] = m.rewriteExports(), nil
	out[sectionElement], out[sectionCode], out[sectionCustom] = m.rewriteElements(), m.rewriteCode(), m.rewriteNames()
	return join(out)
}

// extend adds an entry to a section, which may be absent.
func extend(section, entry []byte) []byte {
	c, count := &cursor{data: section}, uint32(0)
	if !c.done() {
		count = c.u32()
	}
	return slices.Concat(appendU32(nil, count+1), section[c.at:], entry)
}

// The added function is the last import, and the added globals are the last ones.
func (m *Module) refuel() uint32 { return uint32(m.imports) }
func (m *Module) fuel() uint32   { return uint32(m.globals) }
func (m *Module) stack() uint32  { return uint32(m.globals) + 1 }

// moved gives a function's new index.
func (m *Module) moved(function uint32) uint32 {
	if function >= m.refuel() {
		return function + 1
	}
	return function
}

func (m *Module) rewriteExports() []byte {
	exports := append(slices.Clone(m.exports), export{[]byte(Fuel), kindGlobal, m.fuel()}, export{[]byte(Stack), kindGlobal, m.stack()})
	if m.sections[sectionStart] != nil {
		exports = append(exports, export{[]byte(Start), kindFunction, m.start})
	}
	out := appendU32(nil, uint32(len(exports)))
	for _, e := range exports {
		if e.kind == kindFunction {
			e.index = m.moved(e.index)
		}
		out = appendU32(append(appendSized(out, e.name), e.kind), e.index)
	}
	return out
}

func (m *Module) rewriteElements() []byte {
	out := appendU32(nil, uint32(len(m.elements)))
	for _, e := range m.elements {
		out = appendU32(append(append(out, 0), e.offset...), uint32(len(e.functions)))
		for _, function := range e.functions {
			out = appendU32(out, m.moved(function))
		}
	}
	return out
}

func (m *Module) rewriteNames() []byte {
	names := appendU32(nil, uint32(len(m.names)))
	for _, n := range m.names {
		names = appendSized(appendU32(names, m.moved(n.index)), n.name)
	}
	return appendSized(append(appendSized(nil, "name"), functionNames), names)
}

func (m *Module) rewriteCode() []byte {
	out := appendU32(make([]byte, 0, len(m.sections[sectionCode])*5/4), uint32(len(m.bodies)))
	e := &emitter{Module: m}
	for i := range m.bodies {
		e.function(&m.bodies[i])
		out = appendSized(out, e.code)
	}
	return out
}

// emitter writes one metered function at a time.
type emitter struct {
	*Module
	code []byte
}

func (e *emitter) plain(ops ...byte)          { e.code = append(e.code, ops...) }
func (e *emitter) with(op byte, index uint32) { e.code = appendU32(append(e.code, op), index) }
func (e *emitter) constant(n uint32)          { e.code = appendSigned(append(e.code, opI64Const), n) }

// function meters a body. It keeps the stack that is left in a local, and hands
// that to each callee through the global, so nothing is undone on the way out.
func (e *emitter) function(b *body) {
	stackLeft, length := b.locals, b.locals+1
	e.code = append(appendU32(e.code[:0], b.groups+2), b.declarations...)
	e.plain(1, typeI64, 1, typeI32)
	copied := uint32(0)
	for _, s := range b.sites {
		e.plain(b.code[copied:s.from]...)
		copied = s.to
		switch s.kind {
		case siteEntry:
			e.enter(b, s.value, stackLeft)
		case siteLoop:
			e.with(opGlobalGet, e.fuel())
			e.constant(s.value)
			e.pay()
			e.refuelIfNegative(stackLeft)
		case siteCall, siteIndirectCall:
			e.with(opLocalGet, stackLeft)
			e.with(opGlobalSet, e.stack())
			if s.kind == siteCall {
				e.with(opCall, e.moved(s.value))
			}
		case siteBulk, siteGrow:
			e.with(opLocalTee, length)
			e.measure(s.kind, length)
			e.pay()
			e.refuelIfNegative(stackLeft)
		}
	}
	e.plain(b.code[copied:]...)
}

// enter weighs a frame by its code too. That code was paid for on the way in, so
// this is what bounds the time that returning from a deep recursion can take.
func (e *emitter) enter(b *body, cost, stackLeft uint32) {
	const frame, instructionsPerUnit = 16, 8
	e.with(opGlobalGet, e.fuel())
	e.constant(cost + b.locals)
	e.pay()
	e.with(opGlobalGet, e.stack())
	e.constant(frame + b.locals + b.instructions/instructionsPerUnit)
	e.plain(opI64Sub)
	e.with(opLocalTee, stackLeft)
	e.plain(opI64Or)
	e.refuelIfNegative(stackLeft)
}

// measure pushes the fuel, and the cost of a bulk instruction or of new pages.
func (e *emitter) measure(kind siteKind, length uint32) {
	const call, pageBits = 16, 16
	e.with(opGlobalGet, e.fuel())
	e.with(opLocalGet, length)
	e.plain(opI64ExtendU)
	if kind == siteGrow {
		e.constant(pageBits)
		e.plain(opI64Shl)
	}
	e.constant(call)
	e.plain(opI64Add)
}

// pay takes the fuel and a cost from the operand stack, and leaves the new fuel.
func (e *emitter) pay() {
	e.plain(opI64Sub)
	e.with(opGlobalSet, e.fuel())
	e.with(opGlobalGet, e.fuel())
}

func (e *emitter) refuelIfNegative(stackLeft uint32) {
	e.plain(opI64Const, 0, opI64LtS, opIf, typeEmpty)
	e.with(opLocalGet, stackLeft)
	e.with(opCall, e.refuel())
	e.plain(opEnd)
}
