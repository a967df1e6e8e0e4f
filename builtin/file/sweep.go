package file

import (
	"regexp"
	"time"
)

const (
	// temporaryPrefix and a FlowFile's uuid name its file until that is whole.
	temporaryPrefix = ".runnel-"
	// A temporary file that is untouched for this long has lost its writer.
	abandonedAfter = 10 * time.Minute
	// maxSwept is how many directories are swept between a start and a stop, once each.
	maxSwept = 4096
)

var temporaryName = regexp.MustCompile(`^` + regexp.QuoteMeta(temporaryPrefix) + `[0-9a-f-]{36}$`)

// sweep removes the temporary files of FlowFiles that never came again after a
// crash. It does what it can: they harm nothing.
func (f *folder) sweep(before time.Time) {
	handle, err := openDirectory(f.dir, ".")
	if err != nil {
		return
	}
	defer handle.Close()
	for err == nil {
		var names []string
		names, err = handle.Readdirnames(1024)
		for _, name := range names {
			if temporaryName.MatchString(name) && f.lastTouchedBefore(name, before) {
				f.remove(name)
			}
		}
	}
}

// lastTouchedBefore does not go by the modification time, which PutFile may set.
func (f *folder) lastTouchedBefore(name string, limit time.Time) bool {
	info, err := f.dir.Lstat(name)
	if err != nil {
		return false
	}
	_, _, changed := inodeOf(info)
	return changed < limit.UnixNano()
}
