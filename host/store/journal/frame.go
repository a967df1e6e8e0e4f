package journal

import (
	"bytes"
	"encoding/binary"

	"github.com/runnelhq/runnel/host/store/wire"
)

// A segment is the file header and then frames:
//
//	| kind (2 bits), length (30 bits) | CRC-32C | payload |
//
// The checksum covers the first word and the payload. It is seeded with a secret
// of the store, so that users' data can never pass for a frame.
const (
	frameHeaderSize = 8
	lengthBits      = 30

	// MaxRecordSize is the longest record.
	MaxRecordSize = 1<<lengthBits - 1
)

type frameKind uint32

const (
	recordFrame frameKind = iota
	// syncedFrame holds its own position. It is written only when all before it
	// is synced, which is how damage is told from a torn tail.
	syncedFrame
	// endFrame closes a segment that has a successor.
	endFrame
)

// Position is a place in the journal: a segment, then an offset in it.
type Position uint64

// At gives the position of an offset in a segment.
func At(segment uint32, offset int) Position { return Position(segment)<<32 | Position(offset) }

// Segment is the number of the file that the position is in.
func (p Position) Segment() uint32 { return uint32(p >> 32) }

// Offset is the place in that file.
func (p Position) Offset() int { return int(uint32(p)) }

func frameHeader(seed uint32, kind frameKind, payload []byte) (header [frameHeaderSize]byte) {
	word := uint32(kind)<<lengthBits | uint32(len(payload))
	binary.LittleEndian.PutUint32(header[:], word)
	binary.LittleEndian.PutUint32(header[4:], wire.Checksum(seed^word, payload))
	return header
}

func syncedFrameAt(seed uint32, at Position) []byte {
	payload := binary.LittleEndian.AppendUint64(nil, uint64(at))
	header := frameHeader(seed, syncedFrame, payload)
	return append(header[:], payload...)
}

// readFrame reads the frame that data starts with, if it is whole and sound.
func readFrame(seed uint32, data []byte) (kind frameKind, payload []byte, ok bool) {
	if len(data) < frameHeaderSize {
		return 0, nil, false
	}
	word := binary.LittleEndian.Uint32(data)
	end := frameHeaderSize + int(word&MaxRecordSize)
	if end > len(data) {
		return 0, nil, false
	}
	kind, payload = frameKind(word>>lengthBits), data[frameHeaderSize:end]
	return kind, payload, frameHeader(seed, kind, payload) == [frameHeaderSize]byte(data)
}

// nextSyncedFrame finds the first synced frame after an index of data, which lies
// at start, or gives -1.
func nextSyncedFrame(seed uint32, start Position, data []byte, after int) int {
	firstWord := syncedFrameAt(seed, 0)[:4]
	for offset := after + 1; offset < len(data); offset++ {
		skip := bytes.Index(data[offset:], firstWord)
		if skip < 0 {
			break
		}
		offset += skip
		if bytes.HasPrefix(data[offset:], syncedFrameAt(seed, start+Position(offset))) {
			return offset
		}
	}
	return -1
}
