package grant

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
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
	d := &dir{name: path, resolved: resolve(path)}
	if e.Assets != "" && contains(resolve(e.Assets), d.resolved) {
		d.readOnly = true
		return d.openWithin(resolve(e.Assets), false)
	}
	for _, protected := range e.Protected {
		if protected = resolve(protected); contains(protected, d.resolved) {
			return nil, denied(path)
		} else if contains(d.resolved, protected) {
			d.protected = append(d.protected, protected)
		}
	}
	if e.Confined {
		return e.openGranted(d, create)
	}
	if create {
		if err := disk.MakeDirectory(path, fs.ModePerm); err != nil {
			return nil, err
		}
	}
	if d.root, err = os.OpenRoot(path); errors.Is(err, fs.ErrPermission) {
		d.root, err = openDropBox(path, ".", err)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

func (e *Env) openGranted(d *dir, create bool) (sdk.Dir, error) {
	var top string
	covers := func(g Grant) bool {
		granted := resolve(g.Target)
		if contains(granted, d.resolved) && len(granted) > len(top) {
			top = granted
		}
		return contains(granted, d.resolved)
	}
	d.readOnly = !e.allows(func(s Set) bool { return s.has(sdk.WriteFiles, covers) })
	if !e.allows(func(s Set) bool { return s.has(sdk.WriteFiles, covers) || s.has(sdk.ReadFiles, covers) }) {
		return nil, refuse("the directory %s", d.name)
	}
	return d.openWithin(top, create && !d.readOnly)
}

// openWithin goes by way of a directory above, so that no link made meanwhile leads out of that.
func (d *dir) openWithin(top string, create bool) (sdk.Dir, error) {
	inside, err := filepath.Rel(top, d.resolved)
	if err == nil && create {
		err = disk.MakeDirectory(top, fs.ModePerm)
	}
	if err != nil {
		return nil, err
	}
	above, err := os.OpenRoot(top)
	if err != nil {
		return nil, err
	}
	defer above.Close()
	if _, err := above.Stat(inside); create && errors.Is(err, fs.ErrNotExist) {
		err = above.MkdirAll(inside, fs.ModePerm)
		for made := inside; err == nil && made != "."; made = filepath.Dir(made) {
			err = disk.SyncDirectory(filepath.Join(top, filepath.Dir(made)))
		}
		if err != nil {
			return nil, err
		}
	}
	if d.root, err = above.OpenRoot(inside); err != nil {
		return nil, err
	}
	return d, nil
}

func denied(path string) error {
	return fmt.Errorf("%w: %s holds Runnel's own data", sdk.ErrDenied, path)
}

// root keeps names inside a directory, however its entries change meanwhile. It
// is an [os.Root], unless the directory may not be read.
type root interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Lstat(name string) (fs.FileInfo, error)
	Mkdir(name string, perm fs.FileMode) error
	Rename(from, to string) error
	Link(from, to string) error
	Remove(name string) error
	Lchown(name string, uid, gid int) error
	Chtimes(name string, accessed, modified time.Time) error
	Close() error
}

// dir implements sdk.Dir.
type dir struct {
	root
	// resolved is the name with its links followed.
	name, resolved string
	// protected is the protected directories that lie inside it.
	protected []string
	readOnly  bool
}

// path does not use Join: ".." after a link must be left for the links to decide.
func (d *dir) path(name string) string { return d.resolved + string(filepath.Separator) + name }

// check refuses a name that leads into a protected directory.
func (d *dir) check(name string) error {
	for _, protected := range d.protected {
		if contains(protected, followLinks(d.path(name))) {
			return denied(name)
		}
	}
	return nil
}

// checkChange is check for a name that is to be made, changed or removed.
func (d *dir) checkChange(name string) error {
	if d.readOnly {
		return refuse("writing in %s", d.name)
	}
	for _, protected := range d.protected {
		if contains(followLinks(d.path(name)), protected) {
			return denied(name) // or it could be moved to where it is not protected
		}
	}
	return d.check(name)
}

// withoutLinks gives the name that another leads to, if that is inside too.
func (d *dir) withoutLinks(name string) (string, error) {
	target, err := filepath.EvalSymlinks(d.path(name))
	if err != nil {
		return "", err
	}
	if !contains(d.resolved, target) {
		return "", fmt.Errorf("%w: %q leads out of %s, by a symbolic link or \"..\"", sdk.ErrDenied, name, d.name)
	}
	return filepath.Rel(d.resolved, target)
}

// following tries again when the root refuses a link by itself, and not at the
// system's word. It does that to every absolute one, wherever it leads.
func following[T any](d *dir, name string, do func(name string) (T, error)) (T, error) {
	result, err := do(name)
	if _, fromSystem := errors.AsType[syscall.Errno](err); err == nil || fromSystem {
		return result, err
	}
	if name, err = d.withoutLinks(name); err != nil {
		return result, err
	}
	return do(name)
}

func guard(err error, do func() error) error {
	if err != nil {
		return err
	}
	return do()
}

func (d *dir) Name() string { return d.name }

func (d *dir) OpenDir(name string) (sdk.Dir, error) {
	inside, err := d.withoutLinks(name)
	if err = cmp.Or(d.check(name), err); err != nil {
		return nil, err
	}
	sub := &dir{name: filepath.Join(d.name, name), resolved: filepath.Join(d.resolved, inside), readOnly: d.readOnly}
	sub.protected = slices.DeleteFunc(slices.Clone(d.protected), func(path string) bool { return !contains(sub.resolved, path) })
	err = fs.ErrPermission
	if readable, ok := d.root.(*os.Root); ok {
		sub.root, err = readable.OpenRoot(inside)
	}
	if errors.Is(err, fs.ErrPermission) {
		sub.root, err = openDropBox(d.resolved, inside, err)
	}
	if err != nil {
		return nil, err
	}
	return sub, nil
}

func (d *dir) Sync() error {
	handle, err := d.root.OpenFile(".", os.O_RDONLY, 0)
	if errors.Is(err, fs.ErrPermission) {
		return disk.SyncDirectory(d.resolved)
	} else if err != nil {
		return err
	}
	defer handle.Close()
	return disk.SyncOpenDirectory(handle)
}

func (d *dir) Stat(name string) (fs.FileInfo, error) { return following(d, name, d.root.Stat) }

func (d *dir) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	check := d.check
	if flag&(os.O_WRONLY|os.O_RDWR|os.O_CREATE|os.O_TRUNC|os.O_APPEND) != 0 {
		check = d.checkChange
	}
	if err := check(name); err != nil {
		return nil, err
	}
	return following(d, name, func(name string) (*os.File, error) { return d.root.OpenFile(name, flag, perm) })
}

func (d *dir) Mkdir(name string, perm fs.FileMode) error {
	check := d.check // it leaves alone a directory that is there
	if d.readOnly {
		check = d.checkChange
	}
	return guard(check(name), func() error { return d.root.Mkdir(name, perm) })
}

func (d *dir) Rename(from, to string) error {
	return guard(cmp.Or(d.checkChange(from), d.checkChange(to)), func() error { return d.root.Rename(from, to) })
}

func (d *dir) Link(from, to string) error {
	return guard(cmp.Or(d.checkChange(from), d.checkChange(to)), func() error { return d.root.Link(from, to) })
}

func (d *dir) Remove(name string) error {
	return guard(d.checkChange(name), func() error { return d.root.Remove(name) })
}

func (d *dir) Lchown(name string, uid, gid int) error {
	return guard(d.checkChange(name), func() error { return d.root.Lchown(name, uid, gid) })
}

func (d *dir) Chtimes(name string, accessed, modified time.Time) error {
	return guard(d.checkChange(name), func() error { return d.root.Chtimes(name, accessed, modified) })
}
