package meter

import (
	"bytes"
	"unicode/utf8"
)

const (
	kindFunction = 0
	kindGlobal   = 3

	typeI32      = 0x7f
	typeI64      = 0x7e
	typeV128     = 0x7b
	typeFuncref  = 0x70
	typeFunction = 0x60
	typeEmpty    = 0x40

	functionNames = 1
)

func (m *Module) parseSection(id byte, c *cursor) {
	each := func(limit uint32, what string, parse func(*cursor)) {
		for range c.count(limit, what) {
			parse(c)
		}
	}
	switch id {
	case sectionType:
		each(maxTypes, "types", m.parseType)
	case sectionImport:
		each(maxImports, "imports", m.parseImport)
	case sectionFunction:
		each(maxFunctions, "functions", m.parseFunction)
	case sectionTable:
		each(1, "tables", parseTable)
	case sectionMemory:
		each(1, "memories", func(c *cursor) { m.MemoryBytes = int64(parseLimits(c, maxPages, "memory pages")) << 16 })
	case sectionGlobal:
		each(maxGlobals, "globals", m.parseGlobal)
	case sectionExport:
		each(maxExports, "exports", m.parseExport)
	case sectionStart:
		m.start = c.index(len(m.functionTypes), "function")
	case sectionElement:
		room := uint32(maxTableSize)
		each(maxSegments, "element segments", func(c *cursor) { room -= m.parseElement(c, room) })
	case sectionDataCount:
		c.count(maxSegments, "data segments")
	case sectionCode:
		each(uint32(len(m.functionTypes)-m.imports), "function bodies", m.parseBody)
	case sectionData:
		each(maxSegments, "data segments", parseData)
	}
}

func (m *Module) parseType(c *cursor) {
	c.expect(typeFunction, "a type that is not a function's")
	parameters := c.count(maxParameters, "parameters in a function")
	for range parameters {
		c.valueType()
	}
	for range c.count(maxResults, "results in a function") {
		c.valueType()
	}
	m.parameters = append(m.parameters, parameters)
}

func parseName(c *cursor) []byte {
	name := c.take(c.count(maxNameBytes, "bytes in a name"))
	if bytes.HasPrefix(name, []byte(reserved)) {
		refuse("the name %q is the host's", name)
	}
	return name
}

func (m *Module) parseImport(c *cursor) {
	parseName(c)
	parseName(c)
	c.expect(kindFunction, "an import that is not a function")
	m.parseFunction(c)
	m.imports++
}

func (m *Module) parseFunction(c *cursor) {
	m.functionTypes = append(m.functionTypes, c.index(len(m.parameters), "type"))
}

func parseTable(c *cursor) {
	c.expect(typeFuncref, "a table of anything but functions")
	parseLimits(c, maxTableSize, "table entries")
}

func parseLimits(c *cursor, limit uint32, what string) (minimum uint32) {
	flags := c.byte()
	if flags > 1 {
		refuse("it uses shared or 64-bit memory, which is not supported")
	}
	if minimum = c.count(limit, what); flags == 1 {
		c.u32()
	}
	return minimum
}

func (m *Module) parseGlobal(c *cursor) {
	c.valueType()
	c.byte()
	parseConstant(c)
	m.globals++
}

func parseConstant(c *cursor) []byte {
	from := c.at
	if op := c.byte(); op == prefixVector {
		c.expect(vectorConst, "a computed initial value")
		c.take(16)
	} else if !skipConstant(c, op) {
		refuse("it uses a computed initial value, which is not supported")
	}
	c.expect(opEnd, "a computed initial value")
	return c.data[from:c.at]
}

func (m *Module) parseExport(c *cursor) {
	e := export{name: parseName(c), kind: c.byte()}
	switch e.kind {
	case kindFunction:
		e.index = c.index(len(m.functionTypes), "function")
	case kindGlobal:
		e.index = c.index(m.globals, "global")
	default:
		e.index = c.u32()
	}
	m.exports = append(m.exports, e)
}

func (m *Module) parseElement(c *cursor, room uint32) (entries uint32) {
	c.expect(0, "an element segment other than an active list of functions")
	e := element{offset: parseConstant(c)}
	entries = c.count(room, "more table entries")
	for range entries {
		e.functions = append(e.functions, c.index(len(m.functionTypes), "function"))
	}
	m.elements = append(m.elements, e)
	return entries
}

func parseData(c *cursor) {
	const active, passive = 0, 1
	if mode := c.byte(); mode == active {
		parseConstant(c)
	} else if mode != passive {
		refuse("it uses a data segment of kind %d, which is not supported", mode)
	}
	c.sized()
}

func (m *Module) parseNames(c *cursor) {
	for !c.done() {
		id, part := c.byte(), &cursor{data: c.sized()}
		if id != functionNames {
			continue
		}
		for range part.count(uint32(len(m.functionTypes)), "names") {
			index, name := part.index(len(m.functionTypes), "function"), part.sized()
			if len(name) <= maxNameBytes && utf8.Valid(name) {
				m.names = append(m.names, export{name: name, index: index})
			}
		}
		return
	}
}
