package file

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"time"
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
	dir, err := openInput(g.host, g.directory)
	if err != nil {
		return err
	}
	defer dir.Close()

	g.warnings.newListing()
	l := listing{root: dir.Name(), made: time.Now()}
	err = walk(ctx, dir, g.filter.Recurse, func(inside string, entry fs.DirEntry) {
		name := filepath.Join(inside, entry.Name())
		switch ok, err := g.filter.AcceptsName(inside, entry.Name()); {
		case ok && entry.Type()&fs.ModeSymlink != 0:
			l.links = append(l.links, name)
		case ok:
			l.names = append(l.names, name)
		default:
			g.warnings.once("cannot test a file's name, so it is skipped", filepath.Join(l.root, name), err)
		}
	}, func(inside string, err error) bool {
		g.warnings.once("cannot list a directory, so it is skipped", filepath.Join(l.root, inside), err)
		return true
	})
	if err != nil {
		return fmt.Errorf("the Input Directory: %w", err)
	}
	slices.Sort(l.links)
	slices.Sort(l.names)
	g.listing = l
	return nil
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
