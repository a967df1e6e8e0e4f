//go:build unix

package file

import (
	"io/fs"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	noBlock       = syscall.O_NONBLOCK
	onlyDirectory = syscall.O_DIRECTORY
)

// writeReceipt does what it can: without one, a crash can only cause a failure.
func writeReceipt(file *os.File, receipt string) {
	_ = unix.Fsetxattr(int(file.Fd()), receiptAttribute, []byte(receipt), 0)
}

// readReceipt gives errors.ErrUnsupported on a file system that keeps none.
func readReceipt(file *os.File) (string, error) {
	receipt := make([]byte, 64)
	n, err := unix.Fgetxattr(int(file.Fd()), receiptAttribute, receipt)
	return string(receipt[:max(n, 0)]), err
}

func ownerOf(info fs.FileInfo) (uid, gid string, ok bool) {
	stat := info.Sys().(*syscall.Stat_t)
	return strconv.FormatUint(uint64(stat.Uid), 10), strconv.FormatUint(uint64(stat.Gid), 10), true
}

// identityOf stays the same when a file is renamed.
func identityOf(info fs.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }
