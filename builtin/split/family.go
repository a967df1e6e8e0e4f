// Package split holds the processors that cut content into parts.
package split

import "github.com/runnelhq/runnel/sdk"

const splits = "splits"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{SegmentContent(), Content(), Text()}
}
