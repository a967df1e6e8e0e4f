package content

import (
	"cmp"
	"errors"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/sdk/bulk"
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
	Cache     *Cache
	// Wrote is told of every write, and may refuse more of a large content.
	Wrote func(bytes int) error
	// Admit, if set, may refuse more large content to a batch that has so much. See [ErrTooLarge].
	Admit func(own int64) error
}

// Store is the set of segments.
type Store struct {
	options   Options
	unsettled atomic.Int64
	buffers   sync.Pool // of *[]byte, LargeSize long
	// readBuffers are longer by the room to align a read.
	readBuffers sync.Pool

	syncing sync.Mutex

	mu       sync.Mutex
	segments map[uint32]*segment
	next     uint32
	active   *segment
	dirty    bool       // file has unsynced bytes
	created  bool       // the folder has unsynced entries
	finished []*segment // to be synced and closed
	err      error      // after one, offsets and synced bytes cannot be trusted
}

type segment struct {
	disk.Info
	// file is set until all of the segment is synced.
	file disk.File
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
	s.buffers.New = func() any { return new(make([]byte, options.LargeSize)) }
	s.readBuffers.New = func() any { return new(make([]byte, options.LargeSize+bulk.Alignment)) }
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

// Unsettled is the size of the large content that sessions under way have written.
func (s *Store) Unsettled() int64 { return s.unsettled.Load() }

// append places an extent, given with its checksums, and pins its segment.
func (s *Store) append(extent *Extent, stored []byte) (*segment, error) {
	defer s.options.Wrote(len(stored)) //nolint:errcheck // small writes may use the reserve
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.active == nil && s.err == nil {
		s.active, s.err = s.create()
	}
	if s.err != nil {
		return nil, s.err
	}
	in := s.active
	extent.Segment, extent.Start = in.Number, in.Size
	in.Size += int64(len(stored))
	_, s.err = in.file.Write(stored)
	s.dirty = true
	if in.Size >= s.options.SegmentSize {
		s.finishActive()
	}
	if s.err != nil {
		return nil, s.err
	}
	in.pins.Add(1)
	return in, nil
}

func (s *Store) create() (*segment, error) {
	number := s.next
	s.next++
	file, err := disk.Content.Create(s.options.Folder, number)
	if err != nil {
		return nil, err
	}
	created := &segment{Info: disk.Info{Number: number, Size: disk.HeaderSize, Modified: time.Now()}, file: file, used: unsurveyed}
	s.segments[number], s.created = created, true
	return created, nil
}

func (s *Store) finishActive() {
	s.active.Modified = time.Now()
	s.finished = append(s.finished, s.active)
	s.active, s.dirty = nil, false
}

// flush makes all that was appended to a segment readable.
func (s *Store) flush(number uint32) error {
	s.mu.Lock()
	seg, err := s.segments[number], s.err
	var file disk.File
	if seg != nil {
		file = seg.file
	}
	s.mu.Unlock()
	if file == nil || err != nil {
		return err
	}
	if err := file.Flush(); !errors.Is(err, fs.ErrClosed) {
		return err
	}
	return s.flush(number) // Sync has just closed it
}

// Sync makes all content so far durable. Once it fails, it always does.
func (s *Store) Sync() error {
	s.syncing.Lock()
	defer s.syncing.Unlock()

	s.mu.Lock()
	finished, active, dirty, created, err := s.finished, s.active, s.dirty, s.created, s.err
	s.finished, s.dirty, s.created = nil, false, false
	s.mu.Unlock()

	for _, seg := range finished {
		if err == nil {
			err = seg.file.Sync()
		}
	}
	if dirty && err == nil {
		err = active.file.Sync()
	}
	if created && err == nil {
		err = s.options.Folder.Sync()
	}
	s.closeFiles(finished, err)
	return err
}

func (s *Store) closeFiles(segments []*segment, failure error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = cmp.Or(s.err, failure)
	for _, seg := range segments {
		seg.file.Close()
		seg.file = nil
	}
}

// Close releases the open files, without syncing them.
func (s *Store) Close() {
	s.DropCache()
	if s.active != nil {
		s.finishActive()
	}
	s.closeFiles(s.finished, errors.New("the content store is closed"))
	s.finished = nil
}
