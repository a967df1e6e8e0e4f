//go:build unix

package grant

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

func move(from *dir, name string, to *dir, newName string, replace bool) error {
	var descriptors [2]int
	for i, d := range []*dir{from, to} {
		handle, err := d.root.OpenFile(".", os.O_RDONLY, 0)
		if err != nil {
			return errors.Join(errors.ErrUnsupported, err)
		}
		defer handle.Close()
		descriptors[i] = int(handle.Fd())
	}
	var err error
	if replace {
		err = unix.Renameat(descriptors[0], name, descriptors[1], newName)
	} else if err = unix.Linkat(descriptors[0], name, descriptors[1], newName, 0); err == nil {
		return from.root.Remove(name)
	}
	// Linux refuses links to others' files, and some file systems all links.
	if errors.Is(err, unix.EXDEV) || !replace && errors.Is(err, unix.EPERM) {
		return errors.ErrUnsupported
	} else if err != nil {
		return &fs.PathError{Op: "move", Path: name, Err: err}
	}
	return nil
}
