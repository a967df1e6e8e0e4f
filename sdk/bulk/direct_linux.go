package bulk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// directly moves aligned data past the page cache, if the file system can.
func directly(file *os.File, transfer func([]byte, int64) (int, error), data []byte, offset int64) (int, error) {
	if _, err := unix.FcntlInt(file.Fd(), unix.F_SETFL, unix.O_DIRECT); err != nil {
		return 0, errors.ErrUnsupported
	}
	n, err := transfer(data, offset)
	if _, resetErr := unix.FcntlInt(file.Fd(), unix.F_SETFL, 0); resetErr != nil {
		return n, resetErr
	}
	if errors.Is(err, unix.EINVAL) {
		return 0, errors.ErrUnsupported // the disk wants a larger alignment
	}
	return n, err
}
