package file

import (
	"context"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// source is a file that GetFile has taken, as it was then.
type source struct{ root, name, version string }

func (f source) path() string { return filepath.Join(f.root, f.name) }

// key is its entry in the state. No path holds the separator.
func (f source) key() string { return f.root + "\x00" + f.name }

// versionOf gives text that differs once a file is changed or replaced.
func versionOf(info fs.FileInfo) string {
	version, changed := stamps(info)
	return version + changed
}

func isVersion(info fs.FileInfo, version string) bool {
	current, changed := stamps(info)
	return version == current || version == current+changed
}

// stamps leaves out the time of the inode's last change if the file has several
// names, since deleting one of them would make the others look changed.
func stamps(info fs.FileInfo) (content, changed string) {
	inode, links, changeTime := inodeOf(info)
	content = strconv.FormatInt(info.Size(), 36) + " " + strconv.FormatInt(info.ModTime().UnixNano(), 36) + " " + strconv.FormatUint(inode, 36)
	if links <= 1 {
		changed = " " + strconv.FormatInt(changeTime, 36)
	}
	return content, changed
}

// remover deletes the files that GetFile has taken.
//
// A file enters the state in the same commit as its FlowFile, is deleted once
// that is synced, and leaves the state once the deletion is synced. Wherever a
// crash falls, the file is therefore neither lost nor taken twice.
type remover struct {
	host     sdk.Host
	warnings *warnings
	// removed is gone from the disk, but still in the state. Only After callbacks
	// and Stop use it, and those run one at a time.
	removed []source
}

// forgetAt is how many deletions share their syncs.
const forgetAt = 4096

func (r *remover) record(s sdk.Session, files []source) {
	for _, file := range files {
		s.State(sdk.NodeState).Set(file.key(), file.version)
	}
}

// removeAfterSync records the files. last says that no more follow soon.
func (r *remover) removeAfterSync(s sdk.Session, files []source, last bool) {
	r.record(s, files)
	s.After(func(err error) {
		if err == nil {
			r.remove(files)
		}
		if last || len(r.removed) >= forgetAt {
			r.forget()
		}
	})
}

// retry sees to the files that are still in the state.
func (r *remover) retry(s sdk.Session) {
	var files []source
	for key, version := range s.State(sdk.NodeState).All() {
		root, name, _ := strings.Cut(key, "\x00")
		files = append(files, source{root, name, version})
	}
	if len(files) > 0 {
		r.removeAfterSync(s, files, false)
	}
}

func (r *remover) remove(files []source) {
	dirs := openDirs{env: r.host}
	defer dirs.close()
	for _, file := range files {
		dir, err := dirs.open(file.root)
		if err == nil {
			err = removeUnchanged(dir, file)
		}
		if err == nil || isGone(err) {
			r.removed = append(r.removed, file)
		}
		r.warnings.once("cannot delete a file; it is not taken again unless it changes", file.path(), err)
	}
}

func removeUnchanged(dir sdk.Dir, file source) error {
	info, err := dir.Stat(file.name)
	if isGone(err) {
		// A link is left dangling when its target is taken too.
		if info, err = dir.Lstat(file.name); err != nil || info.Mode()&fs.ModeSymlink == 0 {
			return err
		}
	} else if err != nil || !isVersion(info, file.version) {
		return err
	}
	return dir.Remove(file.name)
}

// forget takes deleted files out of the state. What it cannot, a later listing retries.
func (r *remover) forget() {
	files := r.synced(r.removed)
	if r.removed = nil; len(files) == 0 {
		return
	}
	_ = r.host.Transact(context.Background(), func(s sdk.Session) error {
		state := s.State(sdk.NodeState)
		for _, file := range files {
			// A newer file of the same name may have been taken since.
			if version, _ := state.Get(file.key()); version == file.version {
				state.Delete(file.key())
			}
		}
		return nil
	})
}

// synced syncs the files' directories, and gives the files for which that worked.
func (r *remover) synced(files []source) (durable []source) {
	dirs := openDirs{env: r.host}
	defer dirs.close()
	results := map[source]error{}
	for _, file := range files {
		parent := source{root: file.root, name: filepath.Dir(file.name)}
		if _, tried := results[parent]; !tried {
			dir, err := dirs.open(parent.root)
			if err == nil {
				err = syncInside(dir, parent.name)
			}
			results[parent] = err
			r.warnings.once("cannot sync a directory", parent.path(), err)
		}
		if err := results[parent]; err == nil || isGone(err) {
			durable = append(durable, file)
		}
	}
	return durable
}

func syncInside(root sdk.Dir, name string) error {
	dir, err := root.OpenDir(name)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}

// openDirs keeps the last directory open, since the next file is likely in it too.
type openDirs struct {
	env  sdk.Env
	last sdk.Dir
}

func (o *openDirs) open(root string) (_ sdk.Dir, err error) {
	if o.last == nil || o.last.Name() != root {
		o.close()
		o.last, err = o.env.OpenDir(root, false)
	}
	return o.last, err
}

func (o *openDirs) close() {
	if o.last != nil {
		o.last.Close()
	}
}
