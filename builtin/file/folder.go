package file

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// folder is a directory that files are written to. It implements transfer.Renamer.
type folder struct {
	dir sdk.Dir
	// handle serves only to name files in it.
	handle *os.File
	// names is its entries, once they have been counted.
	names   map[string]bool
	syncErr error
}

func openFolder(env sdk.Env, at location, create bool, m marks) (*folder, error) {
	dir, err := openRoot(env, at.root, create, m)
	if err == nil && at.inside != "." {
		defer dir.Close()
		dir, err = openInside(dir, at.inside, create, m)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the directory %s: %w", filepath.Join(at.root, at.inside), explainMissing(err, create))
	}
	handle, err := dir.OpenFile(".", onlyNames, 0)
	if err != nil {
		return nil, errors.Join(err, dir.Close())
	}
	return &folder{dir: dir, handle: handle}, nil
}

func explainMissing(err error, create bool) error {
	if errors.Is(err, fs.ErrNotExist) && !create {
		return fmt.Errorf("%w, and Create Missing Directories is false", err)
	}
	return err
}

// openRoot makes missing directories itself only when they are to be marked.
func openRoot(env sdk.Env, path string, create bool, m marks) (sdk.Dir, error) {
	dir, err := env.OpenDir(path, create && !m.marksDirectories())
	path = filepath.Clean(path)
	if !create || !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return dir, err
	}
	parent, err := openRoot(env, filepath.Dir(path), create, m)
	if err != nil {
		return nil, err
	}
	defer parent.Close()
	if err := makeDirectory(parent, filepath.Base(path), m); err != nil {
		return nil, err
	}
	return env.OpenDir(path, false)
}

func openInside(root sdk.Dir, path string, create bool, m marks) (sdk.Dir, error) {
	dir, err := root.OpenDir(path)
	if !create || !errors.Is(err, fs.ErrNotExist) || path == "." {
		return dir, err
	}
	parent, err := openInside(root, filepath.Dir(path), create, m)
	if err != nil {
		return nil, err
	}
	defer parent.Close()
	if err := makeDirectory(parent, filepath.Base(path), m); err != nil {
		return nil, err
	}
	return root.OpenDir(path)
}

func makeDirectory(parent sdk.Dir, name string, m marks) error {
	if err := parent.Mkdir(name, m.directoryMode()); errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	m.applyOwner(parent, name)
	return parent.Sync()
}

func openDirectory(dir sdk.Dir, name string) (*os.File, error) {
	return dir.OpenFile(name, os.O_RDONLY|onlyDirectory, 0)
}

func (f *folder) absolute(name string) string { return filepath.Join(f.dir.Name(), name) }

func (f *folder) has(name string) bool {
	_, err := f.dir.Lstat(name)
	return err == nil
}

// remove clears away a temporary file, which need not exist.
func (f *folder) remove(name string) { _ = f.dir.Remove(name) }

// create never writes through an existing name, which may be a link to a finished file.
func (f *folder) create(name string, mode fs.FileMode) (*os.File, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL | noBlock
	file, err := f.dir.OpenFile(name, flags, mode)
	if errors.Is(err, fs.ErrExist) {
		f.remove(name)
		return f.dir.OpenFile(name, flags, mode)
	}
	return file, err
}

func (f *folder) Rename(from, to string) error {
	return f.noteName(to, f.dir.Rename(from, to))
}

func (f *folder) RenameIfAbsent(from, to string) error {
	err := renameExclusively(f.handle, from, to)
	if errors.Is(err, errors.ErrUnsupported) {
		if err = f.dir.Link(from, to); err == nil {
			f.remove(from)
		}
	}
	return f.noteName(to, err)
}

func (f *folder) noteName(name string, renameErr error) error {
	if renameErr == nil && f.names != nil {
		f.names[name] = true
	}
	return renameErr
}

// countOthers counts the entries, less the one named and those being written.
func (f *folder) countOthers(name string) (int, error) {
	if f.names == nil {
		handle, err := openDirectory(f.dir, ".")
		if err != nil {
			return 0, fmt.Errorf("the Maximum File Count needs a directory that can be listed: %w", err)
		}
		defer handle.Close()
		names, err := handle.Readdirnames(-1)
		if err != nil {
			return 0, err
		}
		f.names = make(map[string]bool, len(names))
		for _, name := range names {
			if !strings.HasPrefix(name, temporaryPrefix) {
				f.names[name] = true
			}
		}
	}
	if f.names[name] {
		return len(f.names) - 1, nil
	}
	return len(f.names), nil
}

func (f *folder) close() {
	f.handle.Close()
	f.dir.Close()
}
