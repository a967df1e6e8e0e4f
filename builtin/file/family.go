package file

import "github.com/runnelhq/runnel/sdk"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{FetchFile(), GetFile(), ListFile(), PutFile(), TailFile()}
}
