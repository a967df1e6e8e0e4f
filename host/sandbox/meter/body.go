package meter

import "strings"

const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opTypedSelect  = 0x1c
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstAccess  = 0x28
	opLastAccess   = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opFirstNumeric = 0x45
	opI64LtS       = 0x53
	opI64Add       = 0x7c
	opI64Sub       = 0x7d
	opI64Or        = 0x84
	opI64Shl       = 0x86
	opI64ExtendU   = 0xad
	opLastNumeric  = 0xc4
	prefixMisc     = 0xfc
	prefixVector   = 0xfd

	miscLastTruncate = 7
	miscMemoryInit   = 8
	miscDataDrop     = 9
	miscMemoryCopy   = 10
	miscMemoryFill   = 11

	vectorConst = 0x0c
	// vectorGaps are the numbers that no vector instruction has.
	vectorGaps = "\x9a\xa2\xa5\xa6\xaf\xb0\xb2\xb3\xb4\xbb\xc2\xc5\xc6\xcf\xd0\xd2\xd3\xd4\xe2\xee"
)

// body is a function's code, and the places where it must be changed.
type body struct {
	// declarations are those of its locals, of which there are groups.
	declarations []byte
	groups       uint32
	// locals includes the parameters.
	locals       uint32
	instructions uint32
	code         []byte
	// sites starts with the function's entry.
	sites []site
}

type site struct {
	kind siteKind
	// from and to are the code that is replaced, which may be none.
	from, to uint32
	// value is a direct call's function. For an entry or a loop it counts the
	// instructions within, but for those of inner loops: none of them can run
	// twice without passing the site again.
	value uint32
}

type siteKind uint8

const (
	siteEntry siteKind = iota
	siteLoop
	siteCall
	siteIndirectCall
	siteBulk
	siteGrow
)

func (m *Module) parseBody(section *cursor) {
	c := &cursor{data: section.take(section.count(maxBodyBytes, "bytes in a function"))}
	b := body{locals: m.parameters[m.functionTypes[m.imports+len(m.bodies)]], groups: c.count(maxLocals, "locals in a function")}
	from := c.at
	for range b.groups {
		if b.locals += c.count(maxLocals, "locals in a function"); b.locals > maxLocals {
			refuse("a function is over the limit of %d locals", maxLocals)
		}
		c.valueType()
	}
	if m.totalLocals += int(b.locals); m.totalLocals > maxTotalLocals {
		refuse("its functions are over the limit of %d locals in all", maxTotalLocals)
	}
	b.declarations, b.code, b.sites = c.data[from:c.at], c.data[c.at:], []site{{kind: siteEntry}}
	m.parseCode(&cursor{data: b.code}, &b)
	m.bodies = append(m.bodies, b)
}

func (m *Module) parseCode(c *cursor, b *body) {
	// payers has, for each open block, the site that pays for its instructions.
	for payers := []int{0}; len(payers) > 0; {
		payer, at := payers[len(payers)-1], uint32(c.at)
		b.sites[payer].value++
		b.instructions++
		switch op := c.byte(); op {
		case opBlock, opIf:
			m.skipBlockType(c)
			payers = append(payers, payer)
		case opLoop:
			m.skipBlockType(c)
			payers = append(payers, len(b.sites))
			b.sites = append(b.sites, site{kind: siteLoop, from: uint32(c.at), to: uint32(c.at)})
		case opEnd:
			payers = payers[:len(payers)-1]
		case opCall:
			callee := c.index(len(m.functionTypes), "function")
			b.sites = append(b.sites, site{siteCall, at, uint32(c.at), callee})
		case opCallIndirect:
			c.index(len(m.parameters), "type")
			c.index(1, "table")
			b.sites = append(b.sites, site{kind: siteIndirectCall, from: at, to: at})
		case opMemoryGrow:
			c.expect(0, "a second memory")
			b.sites = append(b.sites, site{kind: siteGrow, from: at, to: at})
		case prefixMisc:
			if skipMisc(c) {
				b.sites = append(b.sites, site{kind: siteBulk, from: at, to: at})
			}
		case opLocalGet, opLocalSet, opLocalTee:
			c.index(int(b.locals), "local")
		case opGlobalGet, opGlobalSet:
			c.index(m.globals, "global")
		default:
			skipPlain(c, op)
		}
	}
	if !c.done() {
		refuse("a function goes on after its end")
	}
}

func (m *Module) skipBlockType(c *cursor) {
	first := c.byte()
	if first == typeEmpty {
		return
	}
	if c.at--; first > typeEmpty && first <= typeI32 {
		c.valueType()
	} else {
		c.index(len(m.parameters), "type")
	}
}

// skipPlain skips the operands of an instruction that needs no metering of its own.
func skipPlain(c *cursor, op byte) {
	switch {
	case op >= opFirstNumeric && op <= opLastNumeric, skipConstant(c, op):
	case op >= opFirstAccess && op <= opLastAccess:
		skipAddress(c)
	case op == opUnreachable, op == opNop, op == opElse, op == opReturn, op == opDrop, op == opSelect:
	case op == opBr, op == opBrIf:
		c.u32()
	case op == opBrTable:
		for range c.count(maxBodyBytes, "branch targets") + 1 {
			c.u32()
		}
	case op == opTypedSelect:
		c.expect(1, "a select of several values")
		c.valueType()
	case op == opMemorySize:
		c.expect(0, "a second memory")
	case op == prefixVector:
		skipVector(c)
	default:
		refuse("it uses the instruction %#02x, which is not supported", op)
	}
}

func skipConstant(c *cursor, op byte) (isConstant bool) {
	switch op {
	case opI32Const:
		c.skipSigned(5)
	case opI64Const:
		c.skipSigned(10)
	case opF32Const:
		c.take(4)
	case opF64Const:
		c.take(8)
	default:
		return false
	}
	return true
}

func skipAddress(c *cursor) {
	c.index(5, "alignment")
	c.u32()
}

// skipMisc says whether the instruction's work grows with its last operand.
func skipMisc(c *cursor) (bulk bool) {
	switch op := c.u32(); {
	case op <= miscLastTruncate:
		return false
	case op == miscDataDrop:
		c.u32()
		return false
	case op == miscMemoryInit:
		c.u32()
	case op == miscMemoryCopy:
		c.expect(0, "a second memory")
	case op != miscMemoryFill:
		refuse("it uses the instruction 0xfc %d, which is not supported", op)
	}
	c.expect(0, "a second memory")
	return true
}

func skipVector(c *cursor) {
	// wazero reads one byte of the number, and takes a second for an instruction.
	// Only the shortest encoding, whose second byte is a nop, reads the same to both.
	op := c.byte()
	if op >= 0x80 && (c.byte() != opNop || strings.IndexByte(vectorGaps, op) >= 0) {
		refuse("it uses a vector instruction that is not in simd128")
	}
	switch {
	case op <= 0x0b, op == 0x5c, op == 0x5d: // loads and stores
		skipAddress(c)
	case op == vectorConst, op == 0x0d: // and shuffle
		c.take(16)
	case op >= 0x15 && op <= 0x22: // one lane
		c.byte()
	case op >= 0x54 && op <= 0x5b: // one lane, in memory
		skipAddress(c)
		c.byte()
	}
}
