package flowrun

import (
	"os"
	"runtime"
)

// AddDiskThread lets Go run one more thread than there are cores, unless GOMAXPROCS
// is set. One is mostly waiting for the disk, and Go is slow to give its core away.
// A program calls it once, before it runs flows.
func AddDiskThread() {
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
	}
}
