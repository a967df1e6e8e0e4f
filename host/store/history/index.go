package history

import (
	"errors"
	"io/fs"
	"slices"
	"sync"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/record"
)

const (
	// blocksPerSegment sets how much of the journal one entry of the index covers.
	blocksPerSegment = 512
	// spansPerBlock keeps apart the IDs of flows that work on data of different ages.
	spansPerBlock = 8
)

// Index finds provenance events. It is safe for concurrent use, and costs nothing
// until it is first used.
type Index struct {
	folder    disk.Folder
	seed      uint32
	journal   *journal.Journal
	blockSize int

	mu       sync.Mutex
	upTo     journal.Position
	segments []*segment
	// committed has the partial records that a later one has made count.
	committed sync.Map
}

// segment is the index of one file. It is replaced, and never changed.
type segment struct {
	number uint32
	blocks []block
	// end is where reading goes on, unless the file is finished.
	end      int
	finished bool
	damage   error
}

// block sums up consecutive records.
type block struct {
	start, end     int
	ids, parents   spans
	oldest, newest int64
	kinds          record.Kinds
	components     componentSet
}

// componentSet may hold more than was added.
type componentSet [4]uint64

func (set *componentSet) add(number uint32) { set[number/64%4] |= 1 << (number % 64) }

func (set *componentSet) has(number uint32) bool { return set[number/64%4]&(1<<(number%64)) != 0 }

// NewIndex indexes the files that a journal writes to a folder, and their predecessors.
func NewIndex(j *journal.Journal, options journal.Options) *Index {
	return &Index{folder: options.Folder, seed: options.Seed, journal: j, blockSize: options.SegmentSize / blocksPerSegment}
}

// Refresh indexes what has been synced since the last call. Searches do so
// themselves; calling it now and then keeps them quick.
func (x *Index) Refresh() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.journal.Synced() == x.upTo {
		return nil
	}
	return x.refresh()
}

// current gives the index of every commit so far.
func (x *Index) current() ([]*segment, error) {
	_ = x.journal.WaitForAll() // what a failed store did sync is still worth reading
	x.mu.Lock()
	defer x.mu.Unlock()
	err := x.refresh()
	return x.segments, err
}

func (x *Index) refresh() error {
	synced := x.journal.Synced()
	files, err := x.folder.List()
	if err != nil {
		return err
	}
	segments := make([]*segment, 0, len(files))
	for _, info := range files {
		s := &segment{number: info.Number, end: disk.HeaderSize}
		if i, known := slices.BinarySearchFunc(x.segments, info.Number, byNumber); known {
			s = x.segments[i]
		}
		if !s.finished && info.Number <= synced.Segment() {
			if s, err = x.extend(*s, info, synced); errors.Is(err, fs.ErrNotExist) {
				continue
			} else if err != nil {
				return err
			}
		}
		segments = append(segments, s)
	}
	x.segments, x.upTo = segments, synced
	x.committed.Range(func(at, _ any) bool {
		if len(segments) == 0 || at.(journal.Position).Segment() < segments[0].number {
			x.committed.Delete(at)
		}
		return true
	})
	return nil
}

func byNumber(s *segment, number uint32) int { return int(int64(s.number) - int64(number)) }

func (x *Index) extend(s segment, info disk.Info, synced journal.Position) (*segment, error) {
	end := int(info.Size)
	if s.finished = info.Number < synced.Segment(); !s.finished {
		end = min(end, synced.Offset())
	}
	if end <= s.end {
		return &s, nil
	}
	stretch, err := journal.ReadStretch(x.folder, x.seed, journal.At(s.number, s.end), end-s.end)
	if err != nil {
		return nil, err
	}
	// The last block may grow, and searches may be reading it.
	s.blocks = slices.Clone(s.blocks)
	if n := len(s.blocks); n > 0 {
		s.blocks[n-1].ids, s.blocks[n-1].parents = slices.Clone(s.blocks[n-1].ids), slices.Clone(s.blocks[n-1].parents)
	}
	s.end, s.damage = stretch.Scan(func(at journal.Position, data []byte) error {
		head, err := record.ReadHead(data)
		for _, part := range head.Parts {
			x.committed.Store(part, true)
		}
		if err == nil && (!head.Taken.Empty() || !head.Made.Empty()) {
			s.add(&head, at.Offset(), at.Offset()+journal.FrameSize(data), x.blockSize)
		}
		return err
	})
	s.finished = s.finished || s.damage != nil
	return &s, nil
}

func (s *segment) add(head *record.Record, start, end, blockSize int) {
	if n := len(s.blocks); n == 0 || start-s.blocks[n-1].start >= blockSize {
		s.blocks = append(s.blocks, block{start: start, oldest: head.Time})
	}
	b := &s.blocks[len(s.blocks)-1]
	b.end, b.kinds = end, b.kinds|head.Kinds
	b.oldest, b.newest = min(b.oldest, head.Time), max(b.newest, head.Time)
	b.ids.addWithin(spansPerBlock, head.Taken)
	b.ids.addWithin(spansPerBlock, head.Made)
	b.parents.addWithin(spansPerBlock, head.Parents)
	b.components.add(head.Component)
}

// Oldest gives the time of the oldest event that was retained at the last search,
// or the zero time.
func (x *Index) Oldest() time.Time {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, s := range x.segments {
		if len(s.blocks) > 0 {
			return time.Unix(0, s.blocks[0].oldest)
		}
	}
	return time.Time{}
}
