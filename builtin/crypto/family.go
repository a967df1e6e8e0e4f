// Package crypto holds the processors that hash and encrypt.
package crypto

import "github.com/runnelhq/runnel/sdk"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType { return []sdk.ProcessorType{} }
