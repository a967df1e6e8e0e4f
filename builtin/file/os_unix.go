//go:build unix

package file

import (
	"io/fs"
	"os"
	"strconv"
	"syscall"
)

const (
	noBlock       = syscall.O_NONBLOCK
	onlyDirectory = syscall.O_DIRECTORY
)

func syncDirectory(handle *os.File) error { return handle.Sync() }

func ownerOf(info fs.FileInfo) (uid, gid string, ok bool) {
	stat := info.Sys().(*syscall.Stat_t)
	return strconv.FormatUint(uint64(stat.Uid), 10), strconv.FormatUint(uint64(stat.Gid), 10), true
}
