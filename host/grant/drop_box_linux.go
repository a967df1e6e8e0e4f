package grant

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// dropBox is a directory that may be entered but not read, or lies below one,
// which os.Root cannot open. It follows no links.
type dropBox struct {
	fd   int
	name string
}

var errLink = errors.New("is a symbolic link")

const enterOnly = unix.O_PATH | unix.O_DIRECTORY | unix.O_CLOEXEC

// openDropBox opens a name, which has no links in it, inside a path.
func openDropBox(path, name string, _ error) (root, error) {
	fd, err := unix.Open(path, enterOnly, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	box := &dropBox{name: filepath.Join(path, name)}
	top := dropBox{fd, path}
	defer top.Close()
	return box, top.at("open", name, func(parent int, base string) (err error) {
		box.fd, err = unix.Openat(parent, base, enterOnly|unix.O_NOFOLLOW, 0)
		return err
	})
}

// at calls do with a name's directory and its last part.
func (b *dropBox) at(op, name string, do func(parent int, base string) error) error {
	if !filepath.IsLocal(name) {
		return &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	var descend func(parent int, rest string) error
	descend = func(parent int, rest string) error {
		first, rest, deeper := strings.Cut(rest, "/")
		if !deeper {
			return do(parent, first)
		}
		child, err := unix.Openat(parent, first, enterOnly|unix.O_NOFOLLOW, 0)
		if err != nil {
			return err
		}
		defer unix.Close(child)
		return descend(child, rest)
	}
	err := descend(b.fd, filepath.Clean(name))
	for errors.Is(err, unix.EINTR) {
		err = descend(b.fd, filepath.Clean(name))
	}
	if err != nil {
		return &fs.PathError{Op: op, Path: filepath.Join(b.name, name), Err: err}
	}
	return nil
}

func (b *dropBox) OpenFile(name string, flag int, perm fs.FileMode) (file *os.File, _ error) {
	err := b.at("open", name, func(parent int, base string) error {
		fd, err := unix.Openat(parent, base, flag|unix.O_NOFOLLOW|unix.O_CLOEXEC, uint32(perm.Perm()))
		if errors.Is(err, unix.ELOOP) {
			return errLink
		} else if err == nil {
			file = os.NewFile(uintptr(fd), filepath.Join(b.name, name))
		}
		return err
	})
	return file, err
}

func (b *dropBox) Lstat(name string) (fs.FileInfo, error) {
	file, err := b.OpenFile(name, unix.O_PATH, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Stat()
}

func (b *dropBox) Stat(name string) (fs.FileInfo, error) {
	info, err := b.Lstat(name)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: errLink}
	}
	return info, err
}

func (b *dropBox) Mkdir(name string, perm fs.FileMode) error {
	return b.at("mkdir", name, func(parent int, base string) error { return unix.Mkdirat(parent, base, uint32(perm.Perm())) })
}

func (b *dropBox) Rename(from, to string) error {
	return b.at("rename", from, func(fromParent int, fromBase string) error {
		return b.at("to", to, func(parent int, base string) error { return unix.Renameat(fromParent, fromBase, parent, base) })
	})
}

func (b *dropBox) Link(from, to string) error {
	return b.at("link", from, func(fromParent int, fromBase string) error {
		return b.at("to", to, func(parent int, base string) error { return unix.Linkat(fromParent, fromBase, parent, base, 0) })
	})
}

func (b *dropBox) Remove(name string) error {
	return b.at("remove", name, func(parent int, base string) error {
		if err := unix.Unlinkat(parent, base, 0); !errors.Is(err, unix.EISDIR) {
			return err
		}
		return unix.Unlinkat(parent, base, unix.AT_REMOVEDIR)
	})
}

func (b *dropBox) Lchown(name string, uid, gid int) error {
	return b.at("chown", name, func(parent int, base string) error {
		return unix.Fchownat(parent, base, uid, gid, unix.AT_SYMLINK_NOFOLLOW)
	})
}

func (b *dropBox) Chtimes(name string, accessed, modified time.Time) error {
	times := []unix.Timespec{{Nsec: unix.UTIME_OMIT}, {Nsec: unix.UTIME_OMIT}}
	for i, t := range []time.Time{accessed, modified} {
		if !t.IsZero() {
			times[i] = unix.NsecToTimespec(t.UnixNano())
		}
	}
	return b.at("chtimes", name, func(parent int, base string) error {
		return unix.UtimesNanoAt(parent, base, times, unix.AT_SYMLINK_NOFOLLOW)
	})
}

func (b *dropBox) Close() error {
	fd := b.fd
	b.fd = -1 // a second Close must not reach another's file
	return unix.Close(fd)
}
