//go:build unix && !linux

package disk

import "io/fs"

func syncUnreadable(path string) error {
	return &fs.PathError{Op: "sync", Path: path, Err: fs.ErrPermission}
}
