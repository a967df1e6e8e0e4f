package file

import (
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
)

// place is how far one file has been taken, and how to know that file under any name.
type place struct {
	Position int64 `json:"position"`
	// Checksum covers the bytes at the start, and those before the Position.
	Checksum uint32 `json:"checksum"`
	Inode    uint64 `json:"inode"`
	// Modified is in Unix nanoseconds.
	Modified int64 `json:"modified"`
	// Name is a rotated file's, which is followed even if no pattern matches it.
	Name string `json:"name,omitempty"`
	// Copy marks a copy of the tailed file, which stands in once that is truncated.
	Copy bool `json:"copy,omitempty"`
}

// logFile is a tailed file, or one that it was rotated to.
type logFile struct {
	path string
	info fs.FileInfo
	// handle is nil until the content is needed.
	handle *os.File
	place
}

func (f *logFile) inode() uint64 { return identityOf(f.info) }

func (f *logFile) modified() int64 { return f.info.ModTime().UnixNano() }

var errMoved = errors.New("it was rotated or truncated while it was read, and is tried again")

func (f *logFile) checksumAt(position int64) (sum uint32, _ error) {
	var sample [2048]byte
	size := min(position, int64(len(sample)))
	for _, at := range []int64{0, position - size} {
		if _, err := f.handle.ReadAt(sample[:size], at); errors.Is(err, io.EOF) {
			return 0, errMoved
		} else if err != nil {
			return 0, err
		}
		sum = crc32.Update(sum, crc32.IEEETable, sample[:size])
	}
	return sum, nil
}

// placeAt needs the handle, unless the position is 0.
func (f *logFile) placeAt(position int64) (p place, err error) {
	p = place{Position: position, Inode: f.inode(), Modified: f.modified()}
	if position > 0 {
		p.Checksum, err = f.checksumAt(position)
	}
	return p, err
}

// isDoneAt says that a place is the end of this file, which has not changed since.
func (f *logFile) isDoneAt(p place) bool {
	return p.Inode == f.inode() && p.Modified == f.modified() && p.Position == f.info.Size()
}
