package file

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

// listing is the files that GetFile has yet to look at. It holds only names, as
// sizes and ages may change before their turn comes.
type listing struct {
	root  string
	names []string
	// links come first, and nothing is deleted until all are read, since each may
	// lead to, or through, another entry.
	links    []string
	made     time.Time
	accounts accounts
	// fruitful is set once a file has been taken from it.
	fruitful bool
}

func (l *listing) done() bool { return len(l.links)+len(l.names) == 0 }

func (l *listing) next() (name string) {
	if len(l.links) > 0 {
		name, l.links = l.links[0], l.links[1:]
	} else {
		name, l.names = l.names[0], l.names[1:]
	}
	return name
}

func (g *getter) list(ctx context.Context) error {
	root, err := g.directory.Eval(nil)
	if err != nil {
		return err
	}
	if root == "" {
		return errors.New("the Input Directory is empty text")
	}
	dir, err := g.host.OpenDir(root, false)
	if err != nil {
		return fmt.Errorf("the Input Directory: %w", err)
	}
	defer dir.Close()

	g.warnings.newListing()
	l := listing{root: dir.Name(), made: time.Now()}
	for pending := []string{"."}; len(pending) > 0; pending = pending[1:] {
		subdirectories, err := g.listOne(ctx, dir, pending[0], &l)
		if err != nil && (pending[0] == "." || ctx.Err() != nil) {
			return fmt.Errorf("the Input Directory: %w", err)
		}
		g.warnings.once("cannot list a directory, so it is skipped", filepath.Join(l.root, pending[0]), err)
		pending = append(pending, subdirectories...)
	}
	slices.Sort(l.links)
	slices.Sort(l.names)
	g.listing = l
	return nil
}

// listOne does not follow links to directories, which could only lead to files
// that it lists anyway.
func (g *getter) listOne(ctx context.Context, dir sdk.Dir, inside string, l *listing) (subdirectories []string, _ error) {
	handle, err := openDirectory(dir, inside)
	if err != nil {
		return nil, err
	}
	defer handle.Close()
	for ctx.Err() == nil {
		entries, err := handle.ReadDir(1024)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return subdirectories, err
		}
		for _, entry := range entries {
			name := filepath.Join(inside, entry.Name())
			if entry.IsDir() {
				if g.filter.Recurse {
					subdirectories = append(subdirectories, name)
				}
			} else if ok, err := g.filter.AcceptsName(inside, entry.Name()); ok && entry.Type()&fs.ModeSymlink != 0 {
				l.links = append(l.links, name)
			} else if ok {
				l.names = append(l.names, name)
			} else {
				g.warnings.once("cannot test a file's name, so it is skipped", filepath.Join(l.root, name), err)
			}
		}
	}
	return subdirectories, ctx.Err()
}

// warnings logs a problem with a path once, for as long as listings keep finding it.
type warnings struct {
	log *slog.Logger

	mu              sync.Mutex
	current, before map[[2]string]bool
}

func (w *warnings) newListing() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.before, w.current = w.current, map[[2]string]bool{}
}

// once passes over a nil error, and a file that is merely gone.
func (w *warnings) once(message, path string, err error) {
	if err == nil || isGone(err) {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	key := [2]string{message, path}
	if !w.current[key] && !w.before[key] {
		w.log.Warn(message, "path", path, "error", err)
	}
	w.current[key] = true
}
