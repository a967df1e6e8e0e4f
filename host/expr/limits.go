package expr

import "time"

// The limits that docs/expressions.md states.
const (
	maxDepth         = 100              // expressions within expressions
	maxCalls         = 10_000           // expressions and functions in one value
	maxResult        = 64 << 20         // bytes in any text that an expression builds
	maxLoopValues    = 1 << 20          // values that an any… or all… visits, with those within it
	maxDynamicDepth  = 16               // evaluateELString within evaluateELString
	maxDynamicCalls  = 10_000           // evaluateELString calls within one outer call or loop
	maxMappings      = 1000             // in replaceByPattern
	maxTime          = 10 * time.Second // to compile a value, or evaluate it
	maxParameterName = 1024             // bytes; anything longer is not a reference
)

// fits fails when a text of size bytes would be too long.
func (at *site) fits(size int64) {
	if size > maxResult {
		at.fail("the result would be over the limit of %d MiB", maxResult>>20)
	}
}

// budget counts the work of loops and dynamic expressions, which multiplies when
// they nest.
type budget struct{ loopValues, dynamicCalls int }
