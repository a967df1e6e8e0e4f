// Package journal is an append-only, checksummed log with group commit.
//
// Append only copies to memory. One goroutine writes and syncs all that has
// gathered: at once if someone waits for it, and otherwise after a short delay.
// After one failed write or sync nothing more is written or reported as synced.
package journal

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/runnelhq/runnel/host/store/disk"
)

// maxUnwritten bounds the memory that a slow disk can tie up.
const maxUnwritten = 16 << 20

var (
	// ErrRolled means that the record was meant for a segment that has ended.
	ErrRolled = errors.New("the journal has moved to a new segment")
	// ErrClosed is the error of a journal that was closed.
	ErrClosed = errors.New("the store is closed")
)

// Options configure a Journal.
type Options struct {
	Folder disk.Folder
	// Seed is the store's secret for checksums.
	Seed uint32
	// Segment is the number of the first segment to write, which must be new.
	Segment     uint32
	SegmentSize int
	// BeforeWrite must make durable all that the records appended so far name.
	BeforeWrite func() error
}

// Journal is the writing end of the log.
type Journal struct {
	options Options
	segment atomic.Uint32
	synced  atomic.Uint64

	mu        sync.Mutex
	end, last Position // last is that of the last record
	unwritten []chunk
	size      int // of unwritten
	spare     []byte
	waiters   []waiter
	room      *sync.Cond
	err       error

	dirty, urgent chan struct{}
	failed, done  chan struct{}
}

// chunk is consecutive bytes of one segment.
type chunk struct {
	segment uint32
	data    []byte
}

type waiter struct {
	position Position
	notify   func(error)
}

// Open starts a journal. Its first file is made with the first record.
func Open(options Options) *Journal {
	j := &Journal{
		options: options,
		end:     At(options.Segment, disk.HeaderSize),
		dirty:   make(chan struct{}, 1),
		urgent:  make(chan struct{}, 1),
		failed:  make(chan struct{}),
		done:    make(chan struct{}),
	}
	j.room = sync.NewCond(&j.mu)
	j.segment.Store(options.Segment)
	j.synced.Store(uint64(j.end))
	go j.flushUntilStopped()
	return j
}

// Segment is the segment that the next record goes to.
func (j *Journal) Segment() uint32 { return j.segment.Load() }

// Synced is the position below which every record is durable.
func (j *Journal) Synced() Position { return Position(j.synced.Load()) }

// Append adds a record to a segment, or fails with ErrRolled: records may lean
// on earlier ones of their segment, so the caller must encode it again.
func (j *Journal) Append(segment uint32, record []byte) (Position, error) {
	if len(record) > MaxRecordSize {
		return 0, fmt.Errorf("a commit of %d bytes is over the limit of %d", len(record), MaxRecordSize)
	}
	header := frameHeader(j.options.Seed, recordFrame, record)

	j.mu.Lock()
	defer j.mu.Unlock()
	if j.err != nil {
		return 0, j.err
	}
	if segment != j.end.Segment() {
		return 0, ErrRolled
	}
	if j.size == 0 {
		signal(j.dirty)
	}
	at := j.end
	j.last = at
	j.add(header[:], record)
	if j.end.Offset() >= j.options.SegmentSize {
		end := frameHeader(j.options.Seed, endFrame, nil)
		j.add(end[:], nil)
		j.end = At(segment+1, disk.HeaderSize)
		j.segment.Store(segment + 1)
	}
	return at, nil
}

func (j *Journal) add(header, payload []byte) {
	if n := len(j.unwritten); n == 0 || j.unwritten[n-1].segment != j.end.Segment() {
		j.unwritten = append(j.unwritten, chunk{j.end.Segment(), j.spare[:0]})
		j.spare = nil
	}
	last := &j.unwritten[len(j.unwritten)-1]
	last.data = append(append(last.data, header...), payload...)
	j.end += Position(len(header) + len(payload))
	j.size += len(header) + len(payload)
}

// Throttle waits while the disk is far behind. Call it with no lock held.
func (j *Journal) Throttle() {
	j.mu.Lock()
	defer j.mu.Unlock()
	for j.size > maxUnwritten && j.err == nil {
		signal(j.urgent)
		j.room.Wait()
	}
}

// OnSync hurries the record at a position to disk, and calls notify when it is
// there or never will be. notify must not block.
func (j *Journal) OnSync(position Position, notify func(error)) {
	j.mu.Lock()
	synced, err := position < j.Synced(), j.err
	if !synced && err == nil {
		j.waiters = append(j.waiters, waiter{position, notify})
		signal(j.urgent)
	}
	j.mu.Unlock()
	if synced {
		notify(nil)
	} else if err != nil {
		notify(err)
	}
}

// Wait returns when the record at a position is durable.
func (j *Journal) Wait(position Position) error {
	result := make(chan error, 1)
	j.OnSync(position, func(err error) { result <- err })
	return <-result
}

// WaitForAll returns when every record so far is durable.
func (j *Journal) WaitForAll() error {
	j.mu.Lock()
	last := j.last
	j.mu.Unlock()
	return j.Wait(last)
}

// Fail stops the journal for good. The first cause is kept.
func (j *Journal) Fail(cause error) {
	j.mu.Lock()
	waiters := j.waiters
	j.waiters = nil
	if j.err == nil {
		j.err = cause
		close(j.failed)
		j.room.Broadcast()
	}
	j.mu.Unlock()
	for _, w := range waiters {
		w.notify(cause)
	}
}

// Failed is closed when the journal stops, and Err then gives the cause.
func (j *Journal) Failed() <-chan struct{} { return j.failed }

// Err is why the journal has stopped, or nil.
func (j *Journal) Err() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.err
}

// Close stops the journal. Records that nobody waited for may be left unwritten.
func (j *Journal) Close() {
	j.Fail(ErrClosed)
	<-j.done
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
