package file

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/builtin/internal/transfer"
	"github.com/runnelhq/runnel/sdk"
)

// completion moves or deletes a fetched file.
type completion struct {
	env  sdk.Env
	file source
	// destination is zero to delete it.
	destination location
	conflict    string
}

func unmarked() marks { return marks{uid: -1, gid: -1} }

func (c *completion) run() error {
	dir, err := c.env.OpenDir(c.file.root, false)
	inside, name := filepath.Split(c.file.name)
	if err == nil && inside != "" {
		defer dir.Close()
		dir, err = dir.OpenDir(inside)
	}
	if err != nil {
		return err
	}
	defer dir.Close()
	info, err := dir.Stat(name)
	if errors.Is(err, sdk.ErrDenied) {
		info, err = statAnywhere(c.env, c.file.path())
	}
	switch {
	case err != nil:
		return err
	case !isVersion(info, c.file.version):
		return errors.New("it has changed since it was read")
	case c.destination == location{}:
		return dir.Remove(name)
	}
	return c.move(dir, name, info)
}

func statAnywhere(env sdk.Env, path string) (fs.FileInfo, error) {
	file, err := env.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Stat()
}

func (c *completion) move(dir sdk.Dir, name string, info fs.FileInfo) error {
	to, err := openFolder(c.env, c.destination, true, unmarked())
	if err != nil {
		return err
	}
	defer to.close()
	moveAs := func(newName string) error {
		replace := c.conflict == "Replace File"
		if err := dir.MoveTo(name, to.dir, newName, replace); !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
		if err := c.copyAs(to, newName, info, replace); err != nil {
			return err
		}
		return dir.Remove(name)
	}
	switch err := moveAs(name); {
	case !errors.Is(err, fs.ErrExist) || c.conflict == "Fail" || c.conflict == "Replace File":
		return err
	case c.conflict == "Keep Existing":
		return dir.Remove(name)
	}
	extension := filepath.Ext(name)
	return moveAs(strings.TrimSuffix(name, extension) + "-" + uuid.NewString() + extension)
}

// copyAs returns once the copy is durable.
func (c *completion) copyAs(to *folder, name string, info fs.FileInfo, replace bool) error {
	if !replace && to.has(name) {
		return fs.ErrExist
	}
	in, err := c.env.Open(c.file.path())
	if err != nil {
		return err
	}
	defer in.Close()
	if opened, err := in.Stat(); err != nil || !os.SameFile(opened, info) {
		return cmp.Or(err, errors.New("it has been replaced since it was read"))
	}
	temporary := temporaryPrefix + uuid.NewString()
	out, err := to.create(temporary, info.Mode().Perm())
	if err != nil {
		return err
	}
	defer to.remove(temporary)
	_, err = io.Copy(out, in)
	if err = cmp.Or(err, to.dir.Chtimes(temporary, time.Time{}, info.ModTime()), out.Sync(), out.Close()); err != nil {
		return err
	}
	conflict := transfer.Fail
	if replace {
		conflict = transfer.Replace
	}
	if _, err := conflict.Publish(to, temporary, name); err != nil {
		return err
	}
	return to.dir.Sync()
}
