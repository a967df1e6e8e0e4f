package file

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// settled is how long a time must lie back for no later change to have the same one.
const settled = 2 * time.Second

// snapshot is a directory's regular files. The followers of one trigger share it while they can.
type snapshot struct {
	files          []fs.FileInfo
	taken, changed time.Time
}

// look takes a new snapshot of the tailed file's directory, unless it is to keep one that still holds.
func (f *follower) look(keep bool) *snapshot {
	parent, s := filepath.Dir(f.path), &snapshot{taken: time.Now()}
	dir, err := f.host.OpenDir(parent, false)
	if err == nil {
		defer dir.Close()
		if info, err := dir.Stat("."); err == nil {
			s.changed = info.ModTime()
		}
		if old := f.snapshots[parent]; keep && old != nil && old.changed.Equal(s.changed) && old.taken.Sub(old.changed) > settled {
			return old
		}
		err = readDirectory(f.ctx, dir, ".", func(entry fs.DirEntry) {
			if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
				s.files = append(s.files, info)
			}
		})
	}
	if err != nil && !isGone(err) {
		f.fault = cmp.Or(f.fault, err)
		return s
	}
	f.snapshots[parent] = s
	return s
}

// siblings gives the chosen files beside the tailed one, oldest first.
func (f *follower) siblings(s *snapshot, chosen func(fs.FileInfo) bool) (files []*logFile) {
	parent, name := filepath.Dir(f.path), filepath.Base(f.path)
	for _, info := range s.files {
		if info.Name() != name && (f.current == nil || identityOf(info) != f.current.inode()) && chosen(info) {
			files = append(files, &logFile{path: filepath.Join(parent, info.Name()), info: info})
		}
	}
	sortByAge(files)
	return files
}

func sortByAge(files []*logFile) {
	slices.SortStableFunc(files, func(a, b *logFile) int {
		return cmp.Or(cmp.Compare(a.modified(), b.modified()), strings.Compare(a.path, b.path))
	})
}

// listRolled finds the files that the pattern matches, and those that were rotated to before.
func (f *follower) listRolled() {
	if f.rolling == nil && len(f.known) == 0 {
		return
	}
	rolling, names, byInode := f.rolling.of(filepath.Base(f.path)), map[string]bool{}, map[uint64]place{}
	for _, p := range f.known {
		if names[p.Name] = true; p.Position > 0 {
			byInode[p.Inode] = p
		}
	}
	isNamed := func(name string) bool { return names[name] || rolling(name) }
	chosen := func(info fs.FileInfo) bool { return byInode[identityOf(info)].Position > 0 || isNamed(info.Name()) }

	if s := f.snapshots[filepath.Dir(f.path)]; s != nil && f.current != nil && f.was.Position > 0 && f.current.inode() == f.was.Inode {
		if f.rolled = f.siblings(s, chosen); slices.EqualFunc(f.rolled, f.known, (*logFile).isDoneAt) && f.holds(f.current, f.was) {
			return
		}
	}
	// A listing can miss a file that is renamed meanwhile.
	s := f.look(true)
	f.rolled = f.siblings(s, chosen)
	busy := len(f.rolled) > 0 && s.taken.Sub(f.rolled[len(f.rolled)-1].info.ModTime()) <= settled
	first := f.rolled
	if f.rolled = f.siblings(f.look(!busy), chosen); !slices.EqualFunc(first, f.rolled, func(a, b *logFile) bool { return a.inode() == b.inode() }) {
		f.fault = cmp.Or(f.fault, errMoved)
	}
	// A stranger may have been given the inode of a file that is gone.
	f.rolled = slices.DeleteFunc(f.rolled, func(file *logFile) bool {
		return !isNamed(filepath.Base(file.path)) && !f.recognizes(file, byInode[file.inode()])
	})
	// The files that came after one that has been rotated since it was opened must wait their turn.
	if f.current != nil && !slices.EqualFunc(f.rolled, f.known, (*logFile).isDoneAt) {
		if now, err := statAnywhere(f.host, f.path); err != nil || identityOf(now) != f.current.inode() || now.Size() < f.current.info.Size() {
			f.fault = cmp.Or(f.fault, errMoved)
		}
	}
}
