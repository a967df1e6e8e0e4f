// Package control holds the processors that pace, order, repeat and watch FlowFiles.
package control

import "github.com/runnelhq/runnel/sdk"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType { return []sdk.ProcessorType{} }
