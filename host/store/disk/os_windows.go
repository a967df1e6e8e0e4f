package disk

import (
	"os"

	"golang.org/x/sys/windows"
)

// Space implements Disk.
func (d Directory) Space() (free, total int64, err error) {
	path, err := windows.UTF16PtrFromString(string(d))
	if err != nil {
		return 0, 0, err
	}
	var available, size uint64
	err = windows.GetDiskFreeSpaceEx(path, &available, &size, nil)
	return int64(available), int64(size), err
}

// SyncDirectory does nothing: Windows syncs a file's name with the file.
func SyncDirectory(string) error { return nil }

// SyncOpenDirectory does nothing either.
func SyncOpenDirectory(*os.File) error { return nil }
