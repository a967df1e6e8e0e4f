package grant

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/sdk"
)

// OpenDir implements sdk.Env.
func (e *Env) OpenDir(path string, create bool) (sdk.Dir, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	resolved := resolve(path)
	var inside []string
	for _, protected := range e.Protected {
		if protected = resolve(protected); contains(protected, resolved) {
			return nil, denied(path)
		} else if contains(resolved, protected) {
			inside = append(inside, protected)
		}
	}
	if create {
		if err := disk.MakeDirectory(path, fs.ModePerm); err != nil {
			return nil, err
		}
	}
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	if len(inside) == 0 {
		return root, nil
	}
	return &guardedDir{root, inside}, nil
}

func denied(path string) error {
	return fmt.Errorf("%w: %s holds Runnel's own data", sdk.ErrDenied, path)
}

// resolve makes a path absolute, and follows the links in as much of it as exists.
func resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return followLinks(path)
}

func followLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent, name := filepath.Split(path)
	if name == "" {
		return path
	}
	return filepath.Join(followLinks(parent[:max(len(parent)-1, 1)]), name)
}

func contains(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// guardedDir is a directory that has protected ones somewhere inside it.
type guardedDir struct {
	root      *os.Root
	protected []string
}

// check refuses a name that leads into a protected directory.
func (d *guardedDir) check(name string) error {
	// Not Join: ".." after a link must be left for the links to decide.
	resolved := followLinks(d.root.Name() + string(filepath.Separator) + name)
	for _, protected := range d.protected {
		if contains(protected, resolved) {
			return denied(name)
		}
	}
	return nil
}

func (d *guardedDir) guard(err error, do func() error) error {
	if err != nil {
		return err
	}
	return do()
}

func (d *guardedDir) Name() string { return d.root.Name() }
func (d *guardedDir) Close() error { return d.root.Close() }

func (d *guardedDir) Stat(name string) (fs.FileInfo, error)  { return d.root.Stat(name) }
func (d *guardedDir) Lstat(name string) (fs.FileInfo, error) { return d.root.Lstat(name) }

func (d *guardedDir) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	if err := d.check(name); err != nil {
		return nil, err
	}
	return d.root.OpenFile(name, flag, perm)
}

func (d *guardedDir) Mkdir(name string, perm fs.FileMode) error {
	return d.guard(d.check(name), func() error { return d.root.Mkdir(name, perm) })
}

func (d *guardedDir) Rename(from, to string) error {
	return d.guard(cmp.Or(d.check(from), d.check(to)), func() error { return d.root.Rename(from, to) })
}

func (d *guardedDir) Link(from, to string) error {
	return d.guard(cmp.Or(d.check(from), d.check(to)), func() error { return d.root.Link(from, to) })
}

func (d *guardedDir) Remove(name string) error {
	return d.guard(d.check(name), func() error { return d.root.Remove(name) })
}

func (d *guardedDir) Chmod(name string, mode fs.FileMode) error {
	return d.guard(d.check(name), func() error { return d.root.Chmod(name, mode) })
}

func (d *guardedDir) Chown(name string, uid, gid int) error {
	return d.guard(d.check(name), func() error { return d.root.Chown(name, uid, gid) })
}

func (d *guardedDir) Chtimes(name string, accessed, modified time.Time) error {
	return d.guard(d.check(name), func() error { return d.root.Chtimes(name, accessed, modified) })
}
