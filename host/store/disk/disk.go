// Package disk is the one seam between the repositories and the file system, so
// that tests can put a disk that loses power in its place.
package disk

import (
	"errors"
	"fmt"
	"io"
	"time"
)

// Disk is a data directory.
type Disk interface {
	// Folder opens a folder, durably making it if it is missing.
	Folder(name string) (Folder, error)
	// Space gives the bytes that may still be written, and the disk's size.
	Space() (free, total int64, err error)
}

// Folder holds numbered, append-only files.
type Folder interface {
	// Create makes a file that must not exist yet.
	Create(number uint32) (File, error)
	Open(number uint32) (Reader, error)
	Remove(number uint32) error
	// List gives the files in ascending order.
	List() ([]Info, error)
	// Sync makes the creations and removals so far durable.
	Sync() error
}

// File is a file that is being written, and is safe for concurrent use. Write may
// keep its data in memory, and its failure may show only in a later call.
type File interface {
	io.WriteCloser
	// Flush makes what was written readable, and safe from the end of the process.
	Flush() error
	// Sync also makes it safe from a loss of power.
	Sync() error
}

// Reader is a file that is open for reading.
type Reader interface {
	io.ReaderAt
	io.Closer
}

// Info describes a file.
type Info struct {
	Number   uint32
	Size     int64
	Modified time.Time
}

// ErrDamaged is wrapped by every report of bytes that are not as they were written.
var ErrDamaged = errors.New("damaged data")

// Version is the format of every file in a data directory.
const Version = 1

// HeaderSize is the length of the header that starts every file.
const HeaderSize = 8

// Kind says what a file holds.
type Kind byte

// The kinds of file.
const (
	Journal    Kind = 'J'
	Content    Kind = 'C'
	Checkpoint Kind = 'K'
)

// Header is the start of a file of this kind.
func (k Kind) Header() []byte { return append([]byte("RUNNEL"), byte(k), Version) }

// Create makes a file and writes its header.
func (k Kind) Create(folder Folder, number uint32) (File, error) {
	file, err := folder.Create(number)
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(k.Header()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// ReadAll gives a whole file, header included.
func ReadAll(folder Folder, info Info) ([]byte, error) {
	file, err := folder.Open(info.Number)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, info.Size)
	if _, err := io.ReadFull(io.NewSectionReader(file, 0, info.Size), data); err != nil {
		return nil, fmt.Errorf("reading file %d: %w", info.Number, err)
	}
	return data, nil
}
