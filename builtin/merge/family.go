// Package merge holds the processors that join FlowFiles.
package merge

import "github.com/runnelhq/runnel/sdk"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType { return []sdk.ProcessorType{Content()} }
