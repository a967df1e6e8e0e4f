package sandbox

import (
	"cmp"
	"fmt"
	"time"
)

// Limits are those that a caller may choose. A zero field has its default.
type Limits struct {
	// Memory is the most bytes that one instance's memory may have.
	Memory int64
	// Time is what a guest may spend on a FlowFile, beside what it earns by streaming.
	Time time.Duration
	// Output is the content that a guest may write for a FlowFile, beside a
	// multiple of that FlowFile's size.
	Output int64
	// Created is how many FlowFiles it may make for one, beside one for each few
	// bytes of it.
	Created int64
	// Handles is how many FlowFiles, or readers, it may have at a time.
	Handles int
	// State is the size of a processor's state in one scope.
	State int64
	// Wait is how long a guest may wait on HTTP for a FlowFile, beside what it earns
	// by the bytes that move.
	Wait time.Duration
	// Traffic is the bytes of HTTP bodies that it may send and receive for one, beside
	// a multiple of that FlowFile's size.
	Traffic int64
	// Idle is how long an unused instance is kept, and then the unused machine code.
	Idle time.Duration
	// CompileTime and CompileMemory bound the [Options.Compiler].
	CompileTime   time.Duration
	CompileMemory int64
	// Cache is the size of all the code in [Options.CacheDir].
	Cache int64
}

func (l Limits) withDefaults() Limits {
	return Limits{
		Memory:  cmp.Or(l.Memory, 256<<20),
		Time:    cmp.Or(l.Time, 10*time.Second),
		Output:  cmp.Or(l.Output, 1<<30),
		Created: cmp.Or(l.Created, 1_000_000),
		Handles: min(cmp.Or(l.Handles, 250_000), maxSlots),
		State:   cmp.Or(l.State, 64<<20),
		Wait:    cmp.Or(l.Wait, time.Minute),
		Traffic: cmp.Or(l.Traffic, 1<<30),
		Idle:    cmp.Or(l.Idle, time.Minute),

		CompileTime:   cmp.Or(l.CompileTime, time.Minute),
		CompileMemory: cmp.Or(l.CompileMemory, 1<<30),
		Cache:         cmp.Or(l.Cache, 1<<30),
	}
}

// The other limits that docs/abi.md states.
const (
	stackUnits = 2_000_000

	timePerByte     = time.Microsecond
	timePerFlowFile = time.Millisecond
	// stopGrace lets a guest finish its FlowFile and callbacks after a stop.
	stopGrace = 250 * time.Millisecond

	outputPerInputByte = 100
	inputBytesPerChild = 16

	maxNameBytes        = 1 << 10 // of an attribute, key, bin, counter or relationship
	maxValueBytes       = 4 << 20 // of an attribute or state value, an event or an expression's inputs
	maxWriters          = 256
	maxCounters         = 1000
	maxJoinedAttributes = 25_000_000
	maxCallbacks        = 250_000
	// maxKeptBytes bounds all that the host keeps in memory for one call.
	maxKeptBytes = 256 << 20
	// keptPerEntry is the host's own part of each thing kept.
	keptPerEntry = 32
	// keptPerFlowFile is the engine's record of one.
	keptPerFlowFile = 512
	// stagedPerFlowFile is the most that a transferred FlowFile gives back. The
	// engine moves them to disk by their number, not their size.
	stagedPerFlowFile = 16 << 10
	// streamBuffer is the most that the store buffers for a reader or writer.
	streamBuffer = 1 << 20

	maxExpressions     = 1000
	maxExpressionBytes = 1 << 20 // in all
	maxInputPairs      = 10_000

	maxPatternBytes = 64 << 10 // of a regex or a path
	// maxBuiltBytes bounds the result of a regex or a path.
	maxBuiltBytes    = 64 << 20
	maxDocuments     = 64
	maxDocumentBytes = 32 << 20 // in all

	maxExchanges   = 16
	maxDials       = 64
	maxURLBytes    = 64 << 10
	maxHeaderBytes = 256 << 10
	maxRedirects   = 10
	httpTimeout    = 30 * time.Second
	waitPerByte    = 10 * time.Microsecond

	maxMessageBytes = 4 << 10
	maxErrors       = 100
	logsPerSecond   = 100
	maxLogPairs     = 32
)

// violation is the panic with which a host function ends a guest. wazero turns
// it into the call's error.
type violation struct{ reason string }

func (v *violation) Error() string { return v.reason }

func violate(format string, args ...any) { panic(&violation{fmt.Sprintf(format, args...)}) }

func sizeText(bytes int64) string {
	switch {
	case bytes >= 1<<20:
		return fmt.Sprintf("%d MiB", bytes>>20)
	case bytes >= 1<<10:
		return fmt.Sprintf("%d KiB", bytes>>10)
	}
	return fmt.Sprintf("%d bytes", bytes)
}
