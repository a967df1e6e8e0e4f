package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// syncUnreadable syncs the whole file system of a directory that may only be
// written to, since a directory must be read to be synced alone.
func syncUnreadable(path string) error {
	nameless, err := os.OpenFile(path, os.O_WRONLY|unix.O_TMPFILE, 0o600)
	if errors.Is(err, errors.ErrUnsupported) {
		unix.Sync()
		return nil
	} else if err != nil {
		return err
	}
	defer nameless.Close()
	return os.NewSyscallError("syncfs", unix.Syncfs(int(nameless.Fd())))
}
