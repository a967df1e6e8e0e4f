package file

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

func (t *tailer) noLongerTailed(state sdk.State) (paths []string) {
	for key := range state.All() {
		if path, ok := strings.CutPrefix(key, currentPrefix); ok {
			if _, found := slices.BinarySearch(t.paths, path); !found {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// lookUp leaves out old files, unless they have a place in the state or are to get one.
func (t *tailer) lookUp(ctx context.Context, state sdk.State, anyAge bool) error {
	text, err := t.files.Eval(nil)
	if err != nil || !t.multiple {
		t.paths, t.lookedUp = []string{text}, time.Now()
		return err
	}
	wanted, err := javaregex.Compile(text)
	if err != nil {
		return sdk.Invalid(t.files.Name, "%v", err)
	}
	dir, err := openInput(t.host, t.base)
	if err != nil {
		return err
	}
	defer dir.Close()
	var paths []string
	err = walk(ctx, dir, t.recurse, func(inside string, entry fs.DirEntry) {
		name := filepath.Join(inside, entry.Name())
		if ok, _ := wanted.Matches(name); !ok { // a name is too short to exhaust a search
			return
		}
		path := filepath.Join(dir.Name(), name)
		if _, known := state.Get(currentPrefix + path); known || anyAge || t.isRecent(path, entry) {
			paths = append(paths, path)
		}
	}, func(inside string, err error) bool {
		t.warnings.once("cannot list a directory, so it is skipped", filepath.Join(dir.Name(), inside), err)
		return true
	})
	if slices.Sort(paths); err == nil {
		t.paths, t.lookedUp = paths, time.Now()
	}
	return err
}

func (t *tailer) isRecent(path string, entry fs.DirEntry) bool {
	info, err := entry.Info()
	if entry.Type()&fs.ModeSymlink != 0 {
		info, err = statAnywhere(t.host, path)
	}
	t.warnings.once("cannot tail a file", path, err)
	return err == nil && time.Since(info.ModTime()) < t.maxAge
}
