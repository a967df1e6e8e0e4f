package journal

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/runnelhq/runnel/host/store/disk"
)

// Segment is one file of the journal, read into memory.
type Segment struct {
	Number uint32
	Stretch
}

// ReadSegment reads a file of the journal.
func ReadSegment(folder disk.Folder, seed uint32, info disk.Info) (*Segment, error) {
	data, err := disk.ReadAll(folder, info)
	return &Segment{info.Number, Stretch{At(info.Number, 0), seed, data}}, err
}

// Visit is given each record in turn.
type Visit func(at Position, record []byte) error

// Scan visits the records from an offset on, up to the end or to a tail that was
// never synced. It says whether the segment is closed, and so has a successor.
// Damage to anything that is known to have been synced is an error.
func (s *Segment) Scan(offset int, visit Visit) (closed bool, err error) {
	if !bytes.HasPrefix(s.data, disk.Journal.Header()) {
		return false, s.checkTail(0)
	}
	if offset, closed, err = s.scanFrames(max(offset, disk.HeaderSize), visit); closed || err != nil {
		return closed, err
	}
	return false, s.checkTail(offset)
}

// Salvage is Scan for a damaged segment. It tells of each stretch that it cannot
// read, and goes on behind it.
func (s *Segment) Salvage(offset int, visit Visit, gap func(from, to int)) (closed bool, err error) {
	for offset = max(offset, disk.HeaderSize); ; {
		if offset, closed, err = s.scanFrames(offset, visit); closed || err != nil || offset >= len(s.data) {
			return closed, err
		}
		resume := nextSyncedFrame(s.seed, s.start, s.data, offset)
		if resume < 0 {
			return false, nil
		}
		// If only the frame's body is damaged, its length still leads to the next.
		if next := offset + frameHeaderSize + int(binary.LittleEndian.Uint32(s.data[offset:])&MaxRecordSize); next < resume {
			if _, _, ok := readFrame(s.seed, s.data[next:]); ok {
				resume = next
			}
		}
		gap(offset, resume)
		offset = resume
	}
}

// Record gives the record at an offset.
func (s *Segment) Record(offset int) ([]byte, bool) {
	kind, payload, ok := readFrame(s.seed, s.data[min(offset, len(s.data)):])
	return payload, ok && kind == recordFrame
}

// Replay visits every record from a position on. A position with an offset names
// a record that must be there; one without names a segment that may not exist
// yet. It gives the number for the next new segment.
func Replay(folder disk.Folder, seed uint32, from Position, visit Visit) (next uint32, err error) {
	files, err := folder.List()
	if err != nil {
		return 0, err
	}
	next, offset, closed := from.Segment(), from.Offset(), true
	for _, info := range files {
		if info.Number < from.Segment() {
			continue
		}
		if !closed {
			return 0, fmt.Errorf("%w: journal segment %d is cut short", disk.ErrDamaged, next-1)
		}
		if info.Number != next {
			return 0, missingSegment(next)
		}
		segment, err := ReadSegment(folder, seed, info)
		if err != nil {
			return 0, err
		}
		if _, ok := segment.Record(offset); offset > 0 && !ok {
			return 0, fmt.Errorf("%w: journal segment %d lacks the record at byte %d that the checkpoint names", disk.ErrDamaged, next, offset)
		}
		if closed, err = segment.Scan(offset, visit); err != nil {
			return 0, err
		}
		next, offset = next+1, 0
	}
	if offset > 0 {
		return 0, missingSegment(next)
	}
	return next, nil
}

func missingSegment(number uint32) error {
	return fmt.Errorf("%w: journal segment %d is missing", disk.ErrDamaged, number)
}
