// Package store keeps a flow's FlowFiles, content, state and provenance, and
// brings them back after a crash.
//
// A commit is one journal record. A checkpoint is a copy of every queue and all
// state at one place in the journal; recovery is the last checkpoint and the
// records after it. The order of writes is what makes that safe:
//
//  1. Content is synced before a record or checkpoint that names it is written.
//  2. A commit is in the journal before any other session can see its results.
//  3. The journal is synced up to a checkpoint before that is written.
//  4. Files are deleted only once a durable checkpoint has no use for them.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/history"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/meta"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/record"
)

// Options configure a Store. Only Dir is needed.
type Options struct {
	Dir string
	// Disk holds all but the metadata. It is Dir unless a test says otherwise.
	Disk disk.Disk
	Log  *slog.Logger
	// Provenance limits the journal that recovery no longer needs, and Archive
	// the content that no FlowFile does.
	Provenance, Archive Retention
	Tuning              Tuning
	// Cache, if set, is shared with other stores, in place of one of its own.
	Cache *content.Cache
	// Quota, if it gives more than zero, is the Cost at which sources pause.
	Quota func() int64
}

// Retention limits history. A zero field has its default.
type Retention struct {
	Size int64
	Age  time.Duration
}

// Tuning is the sizes at which the store changes gear. Tests shrink them to
// reach every path with little data; the zero Tuning has the defaults.
type Tuning struct {
	SegmentSize int
	// LargeContent is the length above which content gets a file of its own.
	LargeContent int
	ContentCache int64
	Queue        queue.Limits
	// CheckpointWork is about how many journal entries recovery may have to read.
	CheckpointWork int64
	// Interval is how often housekeeping is done when nothing hurries it.
	Interval time.Duration
	// CompactAfter is how long a mostly unused segment is left to empty by itself.
	CompactAfter time.Duration
	// Stage is how many new FlowFiles a session keeps in memory.
	Stage int
}

func defaultTuning() Tuning {
	return Tuning{
		SegmentSize:    32 << 20,
		LargeContent:   1 << 20,
		ContentCache:   48 << 20,
		Queue:          queue.Limits{Head: 20_000, Run: 16_384, Page: 512, Weight: 32 << 20},
		CheckpointWork: 2_000_000,
		Interval:       10 * time.Second,
		CompactAfter:   time.Minute,
		Stage:          8192,
	}
}

// Store is an open data directory.
type Store struct {
	// IDs names the FlowFiles.
	IDs *flowfile.Identities
	// History searches the provenance.
	History *history.Index

	options Options
	meta    *meta.DB
	folders folders
	content *content.Store
	journal *journal.Journal
	names   names
	space   space
	quota   quota

	// gate is shared by commits, and held alone to see the store at one moment.
	gate   sync.RWMutex
	queues map[uint32]*queue.Queue
	states sync.Map // record.StateKey to *state

	// work is what recovery would have to do, in entries; due is the work at
	// which a checkpoint is worth its cost.
	work, due      atomic.Int64
	checkpointing  sync.Mutex
	lastCheckpoint uint32
	replayFrom     journal.Position
	hurry          chan struct{}
	stop, stopped  chan struct{}
}

type folders struct{ journal, content, checkpoints disk.Folder }

// Open locks a data directory, making it if needed, and recovers what it holds.
func Open(options Options) (*Store, error) {
	s, err := open(options, (*Store).recover)
	if err != nil {
		return nil, err
	}
	go s.keepHouse()
	return s, nil
}

func open(options Options, load func(*Store) error) (*Store, error) {
	s := &Store{
		options: options,
		queues:  map[uint32]*queue.Queue{},
		hurry:   make(chan struct{}, 1),
		stop:    make(chan struct{}),
		stopped: make(chan struct{}),
	}
	err := s.prepare()
	if err == nil {
		err = load(s)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("data directory %s: %w", options.Dir, err), s.release())
	}
	return s, nil
}

func (s *Store) prepare() (err error) {
	o := &s.options
	o.Tuning = cmp.Or(o.Tuning, defaultTuning())
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	if o.Disk == nil {
		o.Disk = disk.Directory(o.Dir)
	}
	if err := disk.Directory(o.Dir).Make(); err != nil {
		return err
	}
	if s.meta, err = meta.Open(o.Dir); err != nil {
		return err
	}
	if s.folders.journal, err = o.Disk.Folder("journal"); err != nil {
		return err
	}
	if s.folders.content, err = o.Disk.Folder("content"); err != nil {
		return err
	}
	if s.folders.checkpoints, err = o.Disk.Folder("checkpoints"); err != nil {
		return err
	}
	return errors.Join(s.names.load(s.meta), s.sizeForDisk())
}

// Close makes all commits durable and releases the directory. No Txn may be in use.
func (s *Store) Close() error {
	close(s.stop)
	<-s.stopped
	err := s.Err()
	if err == nil {
		err = s.Checkpoint()
	}
	if errors.Is(err, syscall.ENOSPC) {
		_ = s.prune() // recovery needs room, and the failure is reported already
	}
	return errors.Join(err, s.release())
}

func (s *Store) release() error {
	if s.journal != nil {
		s.journal.Close()
	}
	if s.content != nil {
		s.content.Close()
	}
	if s.meta == nil {
		return nil
	}
	return s.meta.Close()
}

// Documents keeps whatever else belongs with the data, such as a server's flow.
func (s *Store) Documents() meta.Documents { return s.meta.Documents() }

// Failed is closed when a write or sync fails. The store then takes no more
// commits, and only opening it again does.
func (s *Store) Failed() <-chan struct{} { return s.journal.Failed() }

// Err is why the store has failed, or nil.
func (s *Store) Err() error { return s.journal.Err() }

// fail stops the store, since it is no longer known what the disk holds.
func (s *Store) fail(err error) error {
	if err != nil {
		s.journal.Fail(fmt.Errorf("writing to the data directory: %w", err))
	}
	return err
}

// OnSync hurries the commit at a position to disk, and calls notify when it is
// there or never will be. notify must not block.
func (s *Store) OnSync(at journal.Position, notify func(error)) { s.journal.OnSync(at, notify) }

// WaitForSync returns when the commit at a position is durable.
func (s *Store) WaitForSync(at journal.Position) error { return s.journal.Wait(at) }

// Sync returns when every commit so far is durable.
func (s *Store) Sync() error { return s.journal.WaitForAll() }

// Queue gives the queue with a number from Register, making it if needed.
func (s *Store) Queue(number uint32) *queue.Queue {
	s.gate.Lock()
	defer s.gate.Unlock()
	if s.queues[number] == nil {
		s.queues[number] = queue.New(number, pager{s, s.content.Append}, s.options.Tuning.Queue)
		all := append(*cmp.Or(s.quota.queues.Load(), &[]*queue.Queue{}), s.queues[number])
		s.quota.queues.Store(&all)
	}
	return s.queues[number]
}

// Backlog is what waits in one queue.
type Backlog struct {
	meta.Name
	Count, Bytes int64
}

// Backlogs lists the queues that are not empty, at one moment.
func (s *Store) Backlogs() (backlogs []Backlog) {
	s.gate.Lock()
	defer s.gate.Unlock()
	for _, q := range s.sortedQueues() {
		if count, bytes := q.Size(); count > 0 {
			backlogs = append(backlogs, Backlog{s.Name(q.Number), count, bytes})
		}
	}
	return backlogs
}

// Still runs fn while no commit is under way, so that it can compare queues.
func (s *Store) Still(fn func()) {
	s.gate.Lock()
	defer s.gate.Unlock()
	fn()
}

// log appends a record, and gives its position.
func (s *Store) log(rec *record.Record, buffer *[]byte) (journal.Position, error) {
	for {
		segment := s.journal.Segment()
		*buffer = rec.Append((*buffer)[:0], segment)
		at, err := s.journal.Append(segment, *buffer)
		if !errors.Is(err, journal.ErrRolled) {
			s.addWork(int64(1 + len(rec.Entries) + len(*buffer)/bytesPerWork))
			_ = s.wrote(len(*buffer)) // records may use the reserve
			return at, err
		}
	}
}
