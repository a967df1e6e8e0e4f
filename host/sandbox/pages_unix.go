//go:build unix

package sandbox

import "golang.org/x/sys/unix"

// growPages keeps a guest's memory out of Go's heap. It then grows without a copy,
// costs only the pages that are touched, and leaves as soon as it is freed.
func growPages(data []byte, size, limit int) (grown []byte, err error) {
	reserved := data[:cap(data)]
	if data == nil {
		if reserved, err = unix.Mmap(-1, 0, limit, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON); err != nil {
			return nil, err
		}
	}
	if err = unix.Mprotect(reserved[len(data):size], unix.PROT_READ|unix.PROT_WRITE); err != nil && data == nil {
		freePages(reserved)
	}
	return reserved[:size], err
}

func freePages(data []byte) {
	if data != nil {
		_ = unix.Munmap(data[:cap(data)]) // it fails only for what is not a mapping
	}
}
