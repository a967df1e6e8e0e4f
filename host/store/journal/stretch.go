package journal

import (
	"fmt"

	"github.com/runnelhq/runnel/host/store/disk"
)

// Stretch is part of a segment, read into memory. It starts at a frame.
type Stretch struct {
	start Position
	seed  uint32
	data  []byte
}

// ReadStretch reads size bytes from the position of a frame on.
func ReadStretch(folder disk.Folder, seed uint32, start Position, size int) (*Stretch, error) {
	file, err := folder.Open(start.Segment())
	if err != nil {
		return nil, err
	}
	defer file.Close()
	s := &Stretch{start, seed, make([]byte, size)}
	if n, err := file.ReadAt(s.data, int64(start.Offset())); n < size {
		return nil, fmt.Errorf("journal segment %d: %w", start.Segment(), err)
	}
	return s, nil
}

// FrameSize is the room that a record takes in its segment.
func FrameSize(record []byte) int { return frameHeaderSize + len(record) }

// Scan visits the records, and gives the offset in the segment at which they end.
// Damage to anything that is known to have been synced is an error.
func (s *Stretch) Scan(visit Visit) (end int, err error) {
	end, closed, err := s.scanFrames(0, visit)
	if !closed && err == nil {
		err = s.checkTail(end)
	}
	return s.start.Offset() + end, err
}

// scanFrames gives the index of the first frame that it cannot read.
func (s *Stretch) scanFrames(index int, visit Visit) (end int, closed bool, err error) {
	for index < len(s.data) {
		kind, payload, ok := readFrame(s.seed, s.data[index:])
		if !ok || kind == endFrame {
			return index, ok, nil
		}
		if at := s.start + Position(index); kind == recordFrame {
			if err := visit(at, payload); err != nil {
				return index, false, fmt.Errorf("journal segment %d at byte %d: %w", at.Segment(), at.Offset(), err)
			}
		}
		index += FrameSize(payload)
	}
	return index, false, nil
}

func (s *Stretch) checkTail(index int) error {
	// A synced frame that comes first speaks for the last segment, not for this header.
	if nextSyncedFrame(s.seed, s.start, s.data, max(index, disk.HeaderSize-s.start.Offset())) >= 0 {
		return fmt.Errorf("%w: journal segment %d fails its checksum at byte %d, before its end", disk.ErrDamaged, s.start.Segment(), s.start.Offset()+index)
	}
	return nil
}
