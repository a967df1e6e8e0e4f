package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/runnelhq/runnel/sdk/bulk"
)

// Directory is a Disk on the real file system.
type Directory string

// Make durably makes the directory, for its owner alone.
func (d Directory) Make() error { return MakeDirectory(string(d), 0o700) }

// MakeDirectory durably makes a directory and its missing parents.
func MakeDirectory(path string, perm fs.FileMode) error {
	path = filepath.Clean(path)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	parent := filepath.Dir(path)
	if err := MakeDirectory(parent, perm); err != nil {
		return err
	}
	if err := os.Mkdir(path, perm); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return SyncDirectory(parent)
}

// Folder implements Disk.
func (d Directory) Folder(name string) (Folder, error) {
	path := filepath.Join(string(d), name)
	return &osFolder{dir: path}, Directory(path).Make()
}

// buffers serves every folder, or each of a server's tenants would keep spare ones.
var buffers bulk.Buffers

type osFolder struct{ dir string }

func (f *osFolder) path(number uint32) string {
	return filepath.Join(f.dir, fmt.Sprintf("%010d", number))
}

func (f *osFolder) Create(number uint32) (File, error) {
	file, err := os.OpenFile(f.path(number), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	return bulk.NewAppender(file, &buffers), nil
}

func (f *osFolder) Open(number uint32) (Reader, error) {
	file, err := os.Open(f.path(number))
	if err != nil {
		return nil, err
	}
	return &osReader{file: file}, nil
}

func (f *osFolder) Remove(number uint32) error { return os.Remove(f.path(number)) }
func (f *osFolder) Sync() error                { return SyncDirectory(f.dir) }

func (f *osFolder) List() ([]Info, error) {
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return nil, err
	}
	files := make([]Info, 0, len(entries))
	for _, entry := range entries {
		number, err := strconv.ParseUint(entry.Name(), 10, 32)
		if err != nil {
			continue // not ours: a file manager's or a backup tool's
		}
		info, err := entry.Info()
		if errors.Is(err, fs.ErrNotExist) {
			continue // reclaimed since the listing
		} else if err != nil {
			return nil, err
		}
		files = append(files, Info{uint32(number), info.Size(), info.ModTime()})
	}
	return files, nil
}

// osReader takes one read at a time, since a direct one changes the file's mode.
type osReader struct {
	mu   sync.Mutex
	file *os.File
}

func (r *osReader) ReadAt(into []byte, offset int64) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return bulk.ReadAt(r.file, into, offset)
}

func (r *osReader) Close() error { return r.file.Close() }
