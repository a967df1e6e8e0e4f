package text

import "github.com/runnelhq/runnel/sdk"

const (
	matched   = "matched"
	unmatched = "unmatched"
	// byteOrderMark starts some files, and is no part of their text.
	byteOrderMark = "\ufeff"
)

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{
		ConvertCharacterSet(), CountText(), ExtractGrok(), ExtractText(), ModifyBytes(), ReplaceText(),
		RouteOnContent(), RouteText(), ScanAttribute(), ScanContent(),
	}
}
