package file

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

const noBlock, onlyDirectory, onlyNames = 0, 0, os.O_RDONLY

func writeReceipt(*os.File, string) {}

func readReceipt(*os.File) (string, error) { return "", errors.ErrUnsupported }

func renameExclusively(*os.File, string, string) error { return errors.ErrUnsupported }

func ownerOf(fs.FileInfo) (uid, gid string, ok bool) { return "", "", false }

// inodeOf lets the creation time tell a file from its successor.
func inodeOf(info fs.FileInfo) (inode, links uint64, changed int64) {
	return 0, 1, info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds()
}

func timesOf(_ *os.File, info fs.FileInfo, _ sdk.Dialect) (accessed, created time.Time) {
	data := info.Sys().(*syscall.Win32FileAttributeData)
	return time.Unix(0, data.LastAccessTime.Nanoseconds()), time.Unix(0, data.CreationTime.Nanoseconds())
}

// identityOf stays the same when a file is renamed.
func identityOf(info fs.FileInfo) uint64 {
	_, _, created := inodeOf(info)
	return uint64(created)
}
