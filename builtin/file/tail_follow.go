package file

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/transfer"
	"github.com/runnelhq/runnel/sdk"
)

// The state has a place for each tailed path, and a list of places for its rotated files.
const (
	currentPrefix = "tailed:"
	rolledPrefix  = "rolled:"
)

// follower takes what is new at one tailed path, in one trigger.
type follower struct {
	*tailer
	ctx       context.Context
	session   sdk.Session
	state     sdk.State
	claims    *claims
	snapshots map[string]*snapshot
	path      string

	// current is nil while there is no such file. rolled is oldest first.
	current *logFile
	rolled  []*logFile
	// was and known are the places in the state.
	was   place
	known []place

	opened   []*os.File
	fruitful bool
	// fault is the first error in working out the places, none of which then counts.
	fault error
}

func placesOf(state sdk.State, path string) (current place, rolled []place, found bool, err error) {
	text, found := state.Get(currentPrefix + path)
	if found {
		list, _ := state.Get(rolledPrefix + path)
		err = cmp.Or(json.Unmarshal([]byte(text), &current), json.Unmarshal([]byte(list), &rolled))
	}
	return current, rolled, found, err
}

func (f *follower) follow(first bool) error {
	defer f.release()
	var tailedBefore bool
	f.was, f.known, tailedBefore, f.fault = placesOf(f.state, f.path)
	// It is opened first, so that a rotation meanwhile cannot hide a file.
	f.openCurrent()
	if f.multiple && !first && f.isAnothers() {
		f.current = nil
	}
	f.listRolled()
	switch {
	case tailedBefore:
		f.recognize()
	case first:
		f.begin(f.start)
	case f.start == currentTime: // the file is newer than that time
		f.begin(beginningOfFile)
	default:
		f.begin(f.start)
	}
	if f.fault != nil {
		return f.fault
	}
	defer f.save()
	if f.current == nil && len(f.rolled) == 0 && !f.multiple {
		return errors.New("there is no such file yet")
	}
	for _, file := range f.rolled {
		deleted := file.path == f.path
		finished := f.grace == 0 || deleted || time.Since(file.info.ModTime()) >= f.grace
		if err := f.take(file, finished); err != nil || !finished && file == f.rolled[len(f.rolled)-1] {
			return err
		}
	}
	return f.take(f.current, false)
}

func (f *follower) openCurrent() {
	handle, err := f.host.Open(f.path)
	if err == nil {
		f.opened = append(f.opened, handle)
		f.current, err = describeLog(f.path, handle)
	}
	if !isGone(err) {
		f.fault = cmp.Or(f.fault, err)
	}
}

func describeLog(path string, handle *os.File) (*logFile, error) {
	info, err := handle.Stat()
	if err != nil {
		return nil, err
	}
	return &logFile{path: path, info: info, handle: handle}, nil
}

// open says whether a file can be read, and is still the one that was listed.
func (f *follower) open(file *logFile) bool {
	if file.handle != nil || f.fault != nil {
		return f.fault == nil
	}
	if file.handle, f.fault = f.host.Open(file.path); f.fault != nil {
		return false
	}
	f.opened = append(f.opened, file.handle)
	if info, err := file.handle.Stat(); err != nil || identityOf(info) != file.inode() {
		f.fault = cmp.Or(err, errMoved)
	}
	return f.fault == nil
}

// release keeps the tailed file open, except on Windows, where that would block its rotation.
func (f *follower) release() {
	unread := func(file *logFile) bool { return file.handle == f.held[f.path] && file.Position < file.info.Size() }
	if f.fault == nil && !slices.ContainsFunc(f.rolled, unread) {
		var kept *os.File
		if c := f.current; c != nil && runtime.GOOS != "windows" && time.Since(c.info.ModTime()) < f.maxAge {
			kept, f.opened = c.handle, f.opened[1:]
		}
		f.hold(f.path, kept)
	}
	for _, handle := range f.opened {
		handle.Close()
	}
}

func (f *follower) forget() {
	f.hold(f.path, nil)
	f.state.Delete(currentPrefix + f.path)
	f.state.Delete(rolledPrefix + f.path)
}

func (f *follower) save() {
	var now place
	if f.current != nil {
		now = f.current.place
	}
	// Files that were passed over must stay so, even when those that were newer are gone.
	now.Modified = max(now.Modified, f.was.Modified)
	places := make([]place, len(f.rolled))
	for i, file := range f.rolled {
		places[i] = file.place
		places[i].Name = filepath.Base(file.path)
	}
	f.claims.add(f.path, places)
	for prefix, value := range map[string]any{currentPrefix: now, rolledPrefix: places} {
		text, _ := json.Marshal(value) // it holds only numbers and text
		f.state.Set(prefix+f.path, string(text))
	}
}

// take makes a FlowFile of a file's new lines, and moves its place.
func (f *follower) take(file *logFile, finished bool) error {
	if file == nil || file.Position == file.info.Size() || !f.open(file) {
		return f.fault
	}
	from := file.Position
	end, err := f.lines.end(file.handle, from, file.info.Size(), finished)
	if err != nil || end == from {
		return err
	}
	next, err := file.placeAt(end)
	if err != nil {
		return err
	}
	ff := f.session.Create()
	err = transfer.Import(f.ctx, ff, io.NewSectionReader(file.handle, from, end-from))
	if err == nil && (ff.Size() != end-from || !f.holds(file, file.place) || !f.holds(file, next)) {
		err = errMoved
	}
	if err != nil {
		f.session.Remove(ff)
		return err
	}
	file.place, f.fruitful = next, true

	name := filepath.Base(file.path)
	if extension := filepath.Ext(name); file == f.current {
		name = fmt.Sprintf("%s.%d-%d%s", strings.TrimSuffix(name, extension), from, end, extension)
	}
	absolute, _ := filepath.Abs(file.path) // opening it has done the same
	ff.Set(sdk.Filename, name)
	ff.Set("mime.type", "text/plain")
	ff.Set("tailfile.original.path", f.path)
	f.session.Report(ff, sdk.Event{Type: sdk.Receive, TransitURI: fileURI(absolute), Details: fmt.Sprintf("FlowFile contains bytes %d through %d of source file", from, end)})
	f.session.Transfer(ff, sdk.Success)
	return nil
}
