package file

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// recognizes is holds for a file that may be anyone's, and so need not be readable.
func (f *follower) recognizes(file *logFile, p place) bool {
	earlier := f.fault
	held := f.holds(file, p)
	if earlier == nil && (errors.Is(f.fault, fs.ErrPermission) || errors.Is(f.fault, sdk.ErrDenied)) {
		f.fault = nil
	}
	return held
}

// holds says whether a file has the bytes that were taken up to a place.
func (f *follower) holds(file *logFile, p place) bool {
	if p.Position == 0 || p.Position > file.info.Size() || !f.open(file) {
		return p.Position == 0
	}
	sum, err := file.checksumAt(p.Position)
	f.fault = cmp.Or(f.fault, err)
	return sum == p.Checksum
}

func (f *follower) moveTo(file *logFile, position int64) {
	if file != nil && (position == 0 || f.open(file)) {
		var err error
		file.place, err = file.placeAt(position)
		f.fault = cmp.Or(f.fault, err)
	}
}

// passOver gives a file the place at its end. One that cannot be read can only be known by its size and time.
func (f *follower) passOver(file *logFile) {
	if f.fault != nil {
		return
	}
	if f.moveTo(file, file.info.Size()); f.fault != nil {
		f.fault, file.place = nil, place{Position: file.info.Size(), Inode: file.inode(), Modified: file.modified()}
	}
}

// begin gives the files their first places.
func (f *follower) begin(start string) {
	for _, file := range f.rolled {
		if f.moveTo(file, 0); start != beginningOfTime {
			f.passOver(file)
		}
	}
	if f.moveTo(f.current, 0); f.current != nil && start == currentTime {
		f.moveTo(f.current, f.current.info.Size())
	}
}

// recognize gives each file the place that it had, under whatever name.
func (f *follower) recognize() {
	heir := f.renamed()
	continues := f.current != nil && heir == nil && f.holds(f.current, f.was)
	if f.moveTo(f.current, 0); continues {
		f.moveTo(f.current, f.was.Position)
	} else if heir == nil {
		heir = f.copied()
	}
	newest := f.was.Modified
	if heir != nil {
		f.moveTo(heir, f.was.Position)
		newest = max(newest, heir.modified())
	}
	for _, file := range f.rolled {
		if file == heir {
			continue
		}
		switch known, found := f.placeOf(file); {
		case found && !known.Copy:
			file.place, file.Inode, file.Modified = known, file.inode(), file.modified()
		case continues && f.was.Position > 0 && f.isStartOfCurrent(file):
			file.Copy = true
		case found:
			f.moveTo(file, known.Position)
		case file.modified() < f.was.Modified, file.modified() <= newest && isCompressed(file.path):
			f.passOver(file)
		default:
			f.moveTo(file, 0)
		}
	}
	if i := slices.Index(f.rolled, heir); i > 0 {
		// Of files that changed at the same time, it was the first to be rotated.
		for ; i > 0 && f.rolled[i-1].modified() == heir.modified(); i-- {
			f.rolled[i-1], f.rolled[i] = heir, f.rolled[i-1]
		}
	}
}

// renamed finds the file that was tailed, if that has lost its name, and adds it to the rolled ones.
func (f *follower) renamed() *logFile {
	isIt := func(file *logFile) bool { return file.inode() == f.was.Inode && f.recognizes(file, f.was) }
	if f.was.Inode == 0 || f.current != nil && f.current.inode() == f.was.Inode {
		return nil
	}
	if i := slices.IndexFunc(f.rolled, isIt); i >= 0 {
		return f.rolled[i]
	}
	// With no bytes to know it by, a stranger that was given its inode must not pass for it.
	stem, _, _ := strings.Cut(filepath.Base(f.path), ".")
	candidates := f.siblings(f.look(true), func(info fs.FileInfo) bool {
		return identityOf(info) == f.was.Inode && (f.was.Position > 0 || strings.HasPrefix(info.Name(), stem))
	})
	if handle := f.held[f.path]; handle != nil {
		// A deleted file whose successor starts with all its bytes was only saved anew.
		if deleted, err := describeLog(f.path, handle); err == nil && !f.isStartOfCurrent(deleted) {
			candidates = append(candidates, deleted)
		}
	}
	i := slices.IndexFunc(candidates, isIt)
	if i < 0 {
		return nil
	}
	f.rolled = append(f.rolled, candidates[i])
	sortByAge(f.rolled)
	return candidates[i]
}

// copied finds a copy of what the tailed file held before it was truncated.
func (f *follower) copied() *logFile {
	for _, file := range f.rolled {
		if known, _ := f.placeOf(file); f.was.Position > 0 && (known.Copy || known.Position == 0) && f.holds(file, f.was) {
			return file
		}
	}
	return nil
}

func (f *follower) placeOf(file *logFile) (place, bool) {
	for _, fits := range []func(place) bool{
		file.isDoneAt,
		func(p place) bool { return p.Inode == file.inode() && f.holds(file, p) },
		// Inodes may have other numbers after a mount or a restore.
		func(p place) bool {
			return p.Modified == file.modified() && p.Position > 0 && !slices.ContainsFunc(f.rolled, func(other *logFile) bool { return other.inode() == p.Inode }) && f.holds(file, p)
		},
	} {
		if i := slices.IndexFunc(f.known, fits); i >= 0 {
			return f.known[i], true
		}
	}
	return place{}, false
}

// isStartOfCurrent leaves the file with the place at its end.
func (f *follower) isStartOfCurrent(file *logFile) bool {
	f.passOver(file)
	return f.current != nil && f.holds(f.current, file.place)
}

func isCompressed(path string) bool {
	return slices.Contains([]string{".gz", ".bz2", ".xz", ".zst", ".lz4", ".zip", ".Z"}, filepath.Ext(path))
}
