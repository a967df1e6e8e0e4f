package disk

import "golang.org/x/sys/unix"

func (f osFile) StartSync() {
	// Only a hint: an error in the write-out is reported by the next Sync.
	_ = unix.SyncFileRange(int(f.Fd()), 0, 0, unix.SYNC_FILE_RANGE_WRITE)
}
