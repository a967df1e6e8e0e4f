package file

import (
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/runnelhq/runnel/sdk"
)

const onlyNames = os.O_RDONLY

func renameExclusively(directory *os.File, from, to string) error {
	fd := int(directory.Fd())
	return os.NewSyscallError("rename", unix.RenameatxNp(fd, from, fd, to, unix.RENAME_EXCL))
}

func inodeOf(info fs.FileInfo) (inode, links uint64, changed int64) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Ino, uint64(stat.Nlink), stat.Ctimespec.Nano()
}

func timesOf(_ *os.File, info fs.FileInfo, _ sdk.Dialect) (accessed, created time.Time) {
	stat := info.Sys().(*syscall.Stat_t)
	return time.Unix(stat.Atimespec.Unix()), time.Unix(stat.Birthtimespec.Unix())
}
