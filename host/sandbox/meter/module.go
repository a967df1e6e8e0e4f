// Package meter rewrites a WebAssembly module so that it counts its own work and
// stack, and calls the host when either runs out.
//
// It is a security boundary. It takes only what it fully understands, and bounds
// every count before wazero, which allocates by them, sees the module.
package meter

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// Version changes whenever the same module would be judged or rewritten differently.
const Version = 1

// Features is what a runtime must enable for the modules that Parse takes.
const Features = api.CoreFeaturesV2

// The limits that docs/abi.md states.
const (
	MaxModuleBytes = 64 << 20

	maxBodyBytes   = 4 << 20
	maxFunctions   = 200_000
	maxTypes       = 10_000
	maxParameters  = 128
	maxResults     = 16
	maxImports     = 256
	maxExports     = 10_000
	maxGlobals     = 256
	maxLocals      = 20_000
	maxTotalLocals = 4_000_000
	maxTableSize   = 250_000
	maxSegments    = 100_000
	maxNameBytes   = 512
	maxPages       = 1 << 16
)

const header = "\x00asm\x01\x00\x00\x00"

const (
	sectionCustom = iota
	sectionType
	sectionImport
	sectionFunction
	sectionTable
	sectionMemory
	sectionGlobal
	sectionExport
	sectionStart
	sectionElement
	sectionCode
	sectionData
	sectionDataCount
)

// sectionOrder is the order in which sections must stand.
const sectionOrder = "\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0c\x0a\x0b"

// Module is a module whose structure is known and within the limits.
type Module struct {
	// MemoryBytes is the size that its memory starts with.
	MemoryBytes int64

	sections [sectionDataCount + 1][]byte
	// parameters has each type's number of them, and functionTypes each
	// function's type, imports first.
	parameters    []uint32
	functionTypes []uint32
	imports       int
	globals       int
	totalLocals   int
	exports       []export
	start         uint32
	elements      []element
	bodies        []body
	names         []export
}

type export struct {
	name  []byte
	kind  byte
	index uint32
}

type element struct {
	offset    []byte
	functions []uint32
}

// Parse reads a module, and refuses one that it could not meter.
func Parse(binary []byte) (m *Module, err error) {
	if len(binary) > MaxModuleBytes {
		return nil, fmt.Errorf("the module is over the limit of %d MiB", MaxModuleBytes>>20)
	}
	if len(binary) < len(header) || string(binary[:len(header)]) != header {
		return nil, errors.New("it is not a WebAssembly core module")
	}
	err = attempt(func() { m = parseSections(&cursor{data: binary, at: len(header)}) })
	if err != nil {
		return nil, fmt.Errorf("the module is refused: %w", err)
	}
	return m, nil
}

func attempt(parse func()) (err error) {
	defer func() {
		cause := recover()
		if refused, ok := cause.(refusal); ok {
			err = refused.error
		} else if cause != nil {
			panic(cause)
		}
	}()
	parse()
	return nil
}

func parseSections(c *cursor) *Module {
	m, allowed := &Module{}, sectionOrder
	var names *cursor
	for !c.done() {
		id := c.byte()
		section := &cursor{data: c.sized()}
		if id == sectionCustom {
			if string(section.sized()) == "name" {
				names = section
			}
			continue
		}
		at := strings.IndexByte(allowed, id)
		if at < 0 {
			refuse("section %d is unknown, repeated or out of order", id)
		}
		allowed, m.sections[id] = allowed[at+1:], section.data
		if m.parseSection(id, section); !section.done() {
			refuse("section %d is longer than its content", id)
		}
	}
	if m.imports+len(m.bodies) != len(m.functionTypes) {
		refuse("its functions and their bodies differ in number")
	}
	// Names only improve stack traces, so faulty ones are left out.
	if names != nil && attempt(func() { m.parseNames(names) }) != nil {
		m.names = nil
	}
	return m
}

// Validate type-checks the module as it was written. Only a valid module keeps
// its meaning when it is rewritten.
func (m *Module) Validate(ctx context.Context) (err error) {
	// wazero validates only by compiling, and its interpreter compiles fastest.
	runtime := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter().WithCoreFeatures(Features))
	defer runtime.Close(ctx)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the module is not valid: %v", cause)
		}
	}()
	if _, err := runtime.CompileModule(ctx, join(m.sections)); err != nil {
		return fmt.Errorf("the module is not valid: %w", err)
	}
	return nil
}

// join makes a module of sections.
func join(sections [sectionDataCount + 1][]byte) []byte {
	out := []byte(header)
	for _, id := range []byte(sectionOrder + "\x00") {
		if len(sections[id]) > 0 {
			out = appendSized(append(out, id), sections[id])
		}
	}
	return out
}
