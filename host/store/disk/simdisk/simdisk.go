// Package simdisk is a disk in memory that can lose power, fill up and fail.
package simdisk

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
)

// Op is a kind of call that changes the disk.
type Op string

// The calls that a Hook sees.
const (
	Create     Op = "create"
	Write      Op = "write"
	Sync       Op = "sync"
	Remove     Op = "remove"
	SyncFolder Op = "sync folder"
)

// Hook is asked before each call, one at a time, and may fail it. It must not
// use the disk.
type Hook func(op Op, folder string) error

var (
	// ErrDead is the error of every call once the machine is down. From a Hook, it
	// brings the machine down.
	ErrDead = errors.New("the machine is down")
	// ErrSkip is how a Hook makes a sync report success and do nothing.
	ErrSkip = errors.New("skip this sync")
)

// Disk implements disk.Disk for one life of a process.
type Disk struct {
	mu       sync.Mutex
	hook     Hook
	dead     bool
	capacity int64
	used     int64
	folders  map[string]*folder
}

type folder struct {
	disk *Disk
	name string
	// files is what a process sees, and durable what the last sync left.
	files, durable map[uint32]*inode
}

type inode struct {
	data            []byte
	flushed, synced int
	modified        time.Time
	// lost is what a failed sync dropped. As on Linux, a later sync succeeds without it.
	lost [][2]int
}

// New gives an empty disk of a size.
func New(capacity int64) *Disk { return &Disk{capacity: capacity, folders: map[string]*folder{}} }

// SetHook replaces the hook.
func (d *Disk) SetHook(hook Hook) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.hook = hook
}

// Occupy takes up space, or frees it, as another program would.
func (d *Disk) Occupy(bytes int64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.used += bytes
}

// Kill ends this life, and gives the disk as the next process finds it. What was
// flushed is still there, though it may not be synced.
func (d *Disk) Kill() *Disk {
	next := d.end()
	for _, f := range next.folders {
		for _, n := range f.files {
			next.used -= int64(len(n.data) - n.flushed)
			n.data = n.data[:n.flushed]
		}
	}
	return next
}

func (d *Disk) end() *Disk {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.dead = true
	next := &Disk{capacity: d.capacity, used: d.used, folders: map[string]*folder{}}
	for name, f := range d.folders {
		next.folders[name] = &folder{next, name, maps.Clone(f.files), maps.Clone(f.durable)}
	}
	return next
}

// CutPower ends this life, and gives the disk as a restart finds it: all that was
// synced, and any part of the rest, names included.
func (d *Disk) CutPower(random *rand.Rand) *Disk {
	next := d.end()
	next.used = 0
	for _, name := range slices.Sorted(maps.Keys(next.folders)) {
		f := next.folders[name]
		all := maps.Clone(f.durable)
		maps.Copy(all, f.files)
		survivors := map[uint32]*inode{}
		for _, number := range slices.Sorted(maps.Keys(all)) {
			if f.files[number] == f.durable[number] || random.IntN(2) == 0 {
				survivors[number] = all[number].afterPowerCut(random)
				next.used += int64(len(survivors[number].data))
			}
		}
		f.files, f.durable = survivors, maps.Clone(survivors)
	}
	return next
}

// afterPowerCut loses the end of what was not synced, and any of its sectors.
func (n *inode) afterPowerCut(random *rand.Rand) *inode {
	data := bytes.Clone(n.data)
	for _, span := range n.lost {
		clear(data[span[0]:span[1]])
	}
	if random.IntN(2) == 0 {
		data = data[:n.synced+random.IntN(len(data)-n.synced+1)]
	}
	sector, share := 8<<random.IntN(7), random.Float64()*float64(random.IntN(2))
	for at := n.synced; at < len(data); at += sector {
		if random.Float64() < share {
			clear(data[at:min(at+sector, len(data))])
		}
	}
	return &inode{data: data, flushed: len(data), synced: len(data), modified: n.modified}
}

// Folder implements disk.Disk.
func (d *Disk) Folder(name string) (disk.Folder, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.folders[name] == nil {
		d.folders[name] = &folder{d, name, map[uint32]*inode{}, map[uint32]*inode{}}
	}
	return d.folders[name], nil
}

// Space implements disk.Disk.
func (d *Disk) Space() (free, total int64, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return max(d.capacity-d.used, 0), d.capacity, nil
}

// do runs a call under the disk's lock. failure is the hook's; a call with no Op
// changes nothing, and is not shown to it.
func (f *folder) do(op Op, call func(failure error) error) error {
	d := f.disk
	d.mu.Lock()
	defer d.mu.Unlock()
	var failure error
	if !d.dead && op != "" && d.hook != nil {
		failure = d.hook(op, f.name)
	}
	if d.dead = d.dead || errors.Is(failure, ErrDead); d.dead {
		return ErrDead
	}
	if errors.Is(failure, ErrSkip) {
		return nil
	}
	return call(failure)
}

func (f *folder) Create(number uint32) (disk.File, error) {
	created := &file{folder: f, number: number, inode: &inode{modified: time.Now()}, writing: true}
	err := f.do(Create, func(failure error) error {
		if f.files[number] != nil {
			return fs.ErrExist
		}
		if failure == nil {
			f.files[number] = created.inode
		}
		return failure
	})
	if err != nil {
		return nil, err
	}
	return created, nil
}

func (f *folder) Open(number uint32) (opened disk.Reader, err error) {
	err = f.do("", func(error) error {
		if f.files[number] == nil {
			return fs.ErrNotExist
		}
		opened = &file{folder: f, number: number, inode: f.files[number]}
		return nil
	})
	return opened, err
}

func (f *folder) Remove(number uint32) error {
	return f.do(Remove, func(failure error) error {
		if f.files[number] == nil {
			return fs.ErrNotExist
		}
		if failure == nil {
			f.disk.used -= int64(len(f.files[number].data))
			delete(f.files, number)
		}
		return failure
	})
}

func (f *folder) List() (infos []disk.Info, err error) {
	err = f.do("", func(error) error {
		for _, number := range slices.Sorted(maps.Keys(f.files)) {
			infos = append(infos, disk.Info{Number: number, Size: int64(f.files[number].flushed), Modified: f.files[number].modified})
		}
		return nil
	})
	return infos, err
}

func (f *folder) Sync() error {
	return f.do(SyncFolder, func(failure error) error {
		if failure == nil {
			f.durable = maps.Clone(f.files)
		}
		return failure
	})
}

type file struct {
	folder          *folder
	number          uint32
	inode           *inode
	writing, closed bool
}

func (f *file) do(op Op, call func(failure error) error) error {
	return f.folder.do(op, func(failure error) error {
		if f.closed {
			return fs.ErrClosed
		}
		return call(failure)
	})
}

func (f *file) ReadAt(into []byte, offset int64) (n int, err error) {
	err = f.do("", func(error) (err error) {
		n, err = bytes.NewReader(f.inode.data[:f.inode.flushed]).ReadAt(into, offset)
		if n == len(into) && errors.Is(err, io.EOF) {
			return nil
		}
		return err
	})
	return n, err
}

// Write takes half of the data before it fails.
func (f *file) Write(data []byte) (n int, err error) {
	err = f.do(Write, func(failure error) error {
		d := f.folder.disk
		if n = len(data); failure != nil {
			n /= 2
		} else if free := int(max(d.capacity-d.used, 0)); n > free {
			n, failure = free, syscall.ENOSPC
		}
		f.inode.data, f.inode.modified = append(f.inode.data, data[:n]...), time.Now()
		if f.folder.files[f.number] == f.inode {
			d.used += int64(n)
		}
		return failure
	})
	return n, err
}

func (f *file) Sync() error {
	return f.do(Sync, func(failure error) error {
		if failure != nil {
			f.inode.lost = append(f.inode.lost, [2]int{f.inode.synced, len(f.inode.data)})
		}
		f.inode.flushed, f.inode.synced = len(f.inode.data), len(f.inode.data)
		return failure
	})
}

func (f *file) Flush() error {
	return f.do("", func(error) error {
		f.inode.flushed = len(f.inode.data)
		return nil
	})
}

func (f *file) Close() error {
	return f.do("", func(error) error {
		if f.closed = true; f.writing {
			f.inode.flushed = len(f.inode.data)
		}
		return nil
	})
}
