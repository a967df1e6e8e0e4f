package file

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/runnelhq/runnel/sdk"
)

// onlyNames opens a directory without the right to read it.
const onlyNames = unix.O_PATH

func renameExclusively(directory *os.File, from, to string) error {
	fd := int(directory.Fd())
	switch err := unix.Renameat2(fd, from, fd, to, unix.RENAME_NOREPLACE); {
	case errors.Is(err, unix.EINVAL): // as on NFS
		return errors.ErrUnsupported
	case err != nil:
		return fmt.Errorf("naming the file %.255q: %w", to, err)
	}
	return nil
}

func inodeOf(info fs.FileInfo) (inode, links uint64, changed int64) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Ino, uint64(stat.Nlink), stat.Ctim.Nano() //nolint:unconvert // Nlink is narrower on arm64
}

// timesOf gives NiFi 1 the modification time for the creation time, as its Java does.
func timesOf(file *os.File, info fs.FileInfo, dialect sdk.Dialect) (accessed, created time.Time) {
	accessed, created = time.Unix(info.Sys().(*syscall.Stat_t).Atim.Unix()), info.ModTime()
	var stat unix.Statx_t
	if dialect == sdk.NiFi2 && unix.Statx(int(file.Fd()), "", unix.AT_EMPTY_PATH, unix.STATX_BTIME, &stat) == nil && stat.Mask&unix.STATX_BTIME != 0 {
		created = time.Unix(stat.Btime.Sec, 0)
	}
	return accessed, created
}
