package content

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
)

const (
	// Extents smaller than this gather in memory and share one write.
	gatherSize = 64 << 10
	// extentOverhead stands for a cached extent's bookkeeping.
	extentOverhead = 128
)

// Options configure a Store.
type Options struct {
	Folder disk.Folder
	// NextSegment is above every segment number that was ever referred to.
	NextSegment uint32
	SegmentSize int64
	// LargeSize is the length above which content gets a segment of its own. It
	// is rounded up to whole blocks.
	LargeSize int
	// CacheSize bounds the recent content that is kept in memory.
	CacheSize int64
	// Wrote is told of every write, and may refuse more of a large content.
	Wrote func(bytes int) error
}

// Store is the set of segments.
type Store struct {
	options Options
	buffers sync.Pool // of *[]byte, LargeSize long
	cache   cache

	syncing sync.Mutex

	mu       sync.Mutex
	segments map[uint32]*segment
	next     uint32
	active   *segment
	file     disk.File // the active segment's
	gathered []byte
	dirty    bool        // file has unsynced bytes
	created  bool        // the folder has unsynced entries
	finished []disk.File // to be synced and closed
	err      error       // after one, offsets and synced bytes cannot be trusted
}

type segment struct {
	disk.Info
	// pins counts the sessions whose uncommitted FlowFiles are in it.
	pins atomic.Int32
	// used is the bytes in use at the last survey, or unsurveyed.
	used int64
}

const unsurveyed = -1

// Open opens the store. It never appends to a file of an earlier run.
func Open(options Options) (*Store, error) {
	files, err := options.Folder.List()
	if err != nil {
		return nil, err
	}
	options.LargeSize = int(roundUp(int64(options.LargeSize)))
	s := &Store{options: options, segments: map[uint32]*segment{}, next: max(options.NextSegment, 1)}
	s.cache.limit = options.CacheSize
	s.buffers.New = func() any { return new(make([]byte, options.LargeSize)) }
	for _, info := range files {
		s.segments[info.Number] = &segment{Info: info, used: unsurveyed}
		s.next = max(s.next, info.Number+1)
	}
	return s, nil
}

// Append stores data in an extent of its own, which is not cached. The caller
// must make the claim visible to checkpoints before another survey can finish.
func (s *Store) Append(data []byte) (Claim, error) {
	extent := &Extent{Length: int64(len(data))}
	in, err := s.append(extent, appendChecksums(data, data))
	if err != nil {
		return Claim{}, err
	}
	in.pins.Add(-1)
	return Claim{extent, 0, extent.Length}, nil
}

// append places an extent, given with its checksums, and pins its segment.
func (s *Store) append(extent *Extent, stored []byte) (*segment, error) {
	defer s.options.Wrote(len(stored)) //nolint:errcheck // small writes may use the reserve
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.active == nil && s.err == nil {
		s.active, s.file, s.err = s.create()
	}
	if s.err != nil {
		return nil, s.err
	}
	in := s.active
	extent.Segment, extent.Start = in.Number, in.Size
	in.Size += int64(len(stored))
	if len(stored) < gatherSize {
		s.gathered = append(s.gathered, stored...)
		stored = nil
	}
	if len(stored) > 0 || len(s.gathered) >= gatherSize {
		s.write(stored)
	}
	if in.Size >= s.options.SegmentSize {
		s.finishActive()
	}
	if s.err != nil {
		return nil, s.err
	}
	in.pins.Add(1)
	return in, nil
}

func (s *Store) create() (*segment, disk.File, error) {
	number := s.next
	s.next++
	file, err := disk.Content.Create(s.options.Folder, number)
	if err != nil {
		return nil, nil, err
	}
	created := &segment{Info: disk.Info{Number: number, Size: disk.HeaderSize, Modified: time.Now()}, used: unsurveyed}
	s.segments[number], s.created = created, true
	return created, file, nil
}

// write puts the gathered extents in the active segment, and then more.
func (s *Store) write(more []byte) {
	for _, data := range [][]byte{s.gathered, more} {
		if len(data) > 0 && s.err == nil {
			_, s.err = s.file.Write(data)
			s.dirty = true
		}
	}
	s.gathered = s.gathered[:0]
}

func (s *Store) finishActive() {
	s.write(nil)
	s.active.Modified = time.Now()
	s.finished = append(s.finished, s.file)
	s.active, s.file, s.dirty = nil, nil, false
}

// writeGathered makes all that was appended readable from its file.
func (s *Store) writeGathered() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(nil)
	return s.err
}

// Sync makes all content so far durable. Once it fails, it always does.
func (s *Store) Sync() error {
	s.syncing.Lock()
	defer s.syncing.Unlock()

	s.mu.Lock()
	s.write(nil)
	finished, active, dirty, created, err := s.finished, s.file, s.dirty, s.created, s.err
	s.finished, s.dirty, s.created = nil, false, false
	s.mu.Unlock()

	for _, file := range finished {
		if err == nil {
			err = file.Sync()
		}
		file.Close()
	}
	if dirty && err == nil {
		err = active.Sync()
	}
	if created && err == nil {
		err = s.options.Folder.Sync()
	}
	if err != nil {
		s.mu.Lock()
		s.err = err
		s.mu.Unlock()
	}
	return err
}

// Close releases the open files, without syncing them.
func (s *Store) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file != nil {
		s.finished = append(s.finished, s.file)
	}
	for _, file := range s.finished {
		file.Close()
	}
	s.active, s.file, s.finished, s.gathered = nil, nil, nil, nil
	s.err = errors.New("the content store is closed")
}

// cache keeps the newest extents' data in memory.
type cache struct {
	mu          sync.Mutex
	extents     []*Extent
	size, limit int64
}

func (c *cache) add(extent *Extent, data []byte) {
	extent.recent.Store(&data)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.extents = append(c.extents, extent)
	c.size += extent.Length + extentOverhead
	for c.size > c.limit {
		oldest := c.extents[0]
		oldest.recent.Store(nil)
		c.size -= oldest.Length + extentOverhead
		c.extents[0], c.extents = nil, c.extents[1:]
	}
}
