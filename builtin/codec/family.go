// Package codec holds the processors that compress, unpack, encode and identify content.
package codec

import "github.com/runnelhq/runnel/sdk"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType { return []sdk.ProcessorType{} }
