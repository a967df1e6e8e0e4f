// Package command holds the processors that run other programs.
package command

import "github.com/runnelhq/runnel/sdk"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{ExecuteProcess(), ExecuteStreamCommand()}
}
