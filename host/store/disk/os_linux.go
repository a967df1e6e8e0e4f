package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// writeDirect writes aligned data past the page cache, if the file system can.
func writeDirect(file *os.File, data []byte, offset int64) error {
	if _, err := unix.FcntlInt(file.Fd(), unix.F_SETFL, unix.O_DIRECT); err != nil {
		return errors.ErrUnsupported
	}
	_, err := file.WriteAt(data, offset)
	if _, resetErr := unix.FcntlInt(file.Fd(), unix.F_SETFL, 0); resetErr != nil {
		return resetErr
	}
	if errors.Is(err, unix.EINVAL) {
		return errors.ErrUnsupported // the disk wants a larger alignment
	}
	return err
}
