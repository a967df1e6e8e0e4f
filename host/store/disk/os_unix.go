//go:build unix

package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// Space implements Disk.
func (d Directory) Space() (free, total int64, err error) {
	var stat unix.Statfs_t
	err = unix.Statfs(string(d), &stat)
	block := int64(stat.Bsize) //nolint:unconvert // its type differs between systems
	return int64(stat.Bavail) * block, int64(stat.Blocks) * block, err
}

// SyncDirectory makes a directory's entries durable.
func SyncDirectory(path string) error {
	dir, err := os.Open(path)
	if errors.Is(err, os.ErrPermission) {
		return syncUnreadable(path)
	} else if err != nil {
		return err
	}
	return errors.Join(SyncOpenDirectory(dir), dir.Close())
}

// SyncOpenDirectory is SyncDirectory for one that is open for reading.
func SyncOpenDirectory(dir *os.File) error { return dir.Sync() }
