// Package content stores FlowFiles' bytes in append-only segment files.
//
// A segment is the file header and then extents. An extent is data, followed by
// a CRC-32C for each of its blocks:
//
//	| block 0 | block 1 | ... | crc 0 | crc 1 | ... |
//
// The small contents of one session share an extent, and a large content has a
// segment to itself. Nothing counts references: each checkpoint tells which
// segments are still in use.
package content

import (
	"encoding/binary"
	"sync/atomic"

	"github.com/runnelhq/runnel/host/store/wire"
)

const (
	blockSize    = 16 << 10
	checksumSize = 4
)

// Extent is bytes that were written together.
type Extent struct {
	Segment       uint32
	Start, Length int64

	// recent holds the data while it is young enough to be served from memory.
	recent atomic.Pointer[[]byte]
}

// Claim is a FlowFile's content: a range of an extent. The zero Claim is empty.
type Claim struct {
	Extent       *Extent
	Offset, Size int64
}

// Slice narrows a claim.
func (c Claim) Slice(offset, size int64) Claim {
	if size == 0 {
		return Claim{}
	}
	return Claim{c.Extent, c.Offset + offset, size}
}

// Overlaps says whether two claims on one Extent value share a byte.
func (c Claim) Overlaps(other Claim) bool {
	return c.Extent == other.Extent && c.Offset < other.Offset+other.Size && other.Offset < c.Offset+c.Size
}

// Usage is the bytes in use in each segment.
type Usage map[uint32]int64

// Add counts a claim.
func (u Usage) Add(c Claim) {
	if c.Size > 0 {
		u[c.Extent.Segment] += c.Size
	}
}

func appendChecksums(sums, data []byte) []byte {
	for len(data) > 0 {
		n := min(len(data), blockSize)
		sums = binary.LittleEndian.AppendUint32(sums, wire.Checksum(0, data[:n]))
		data = data[n:]
	}
	return sums
}
