// Package codec holds the processors that compress, unpack, encode and identify content.
package codec

import "github.com/runnelhq/runnel/sdk"

const (
	standard = "org.apache.nifi.processors.standard."
	bundle   = "nifi-standard-nar"

	mimeType    = "mime.type"
	byMimeType  = "use mime.type attribute"
	octetStream = "application/octet-stream"
)

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{Base64EncodeContent(), CompressContent(), EncodeContent(), IdentifyMimeType(), UnpackContent()}
}
