package grant

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/runnelhq/runnel/sdk"
)

// Open implements sdk.Env.
func (e *Env) Open(path string) (*os.File, error) {
	parent, name := filepath.Split(resolve(path))
	d, err := e.OpenDir(parent, false)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	// Even opening a device can block or have effects, so it looks first.
	if info, err := d.Stat(cmp.Or(name, ".")); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return d.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (d *dir) MoveTo(name string, to sdk.Dir, newName string, replace bool) error {
	other, ok := to.(*dir)
	if !ok || !isEntry(name) || !isEntry(newName) {
		return refuse("moving %q to %q", name, newName)
	}
	return guard(cmp.Or(d.checkChange(name), other.checkChange(newName)), func() error { return move(d, name, other, newName, replace) })
}

func isEntry(name string) bool {
	return name != "." && filepath.IsLocal(name) && filepath.Base(name) == name
}
