package resource

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/namedfile"
	"github.com/runnelhq/runnel/sdk"
)

const checkEvery = time.Second

// Watched is what a file holds, read again when the file changes. Embed it in a
// processor, which it makes an [sdk.Starter].
type Watched[T any] struct {
	Host  sdk.Host
	Path  string
	Parse func(data []byte) (T, error)

	mutex   sync.Mutex
	current T
	info    fs.FileInfo
	checked time.Time
}

// Start reads the file for the first time.
func (w *Watched[T]) Start(context.Context) error { return w.refresh() }

// Current keeps to what it last read if the file has gone, or is now malformed.
func (w *Watched[T]) Current() T {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if time.Since(w.checked) >= checkEvery {
		if err := w.refresh(); err != nil {
			w.Host.Log().Warn("the file's earlier content stays in use", "error", err)
		}
	}
	return w.current
}

func (w *Watched[T]) refresh() error {
	w.checked = time.Now()
	info, err := namedfile.Stat(w.Host, w.Path)
	if err != nil || w.info != nil && os.SameFile(w.info, info) && w.info.ModTime().Equal(info.ModTime()) && w.info.Size() == info.Size() {
		return err
	}
	data, err := namedfile.Read(w.Host, w.Path, maxSize)
	if err != nil {
		return fmt.Errorf("%s: %w", w.Path, err)
	}
	w.info = info
	parsed, err := w.Parse(data)
	if err != nil {
		return fmt.Errorf("%s: %w", w.Path, err)
	}
	w.current = parsed
	return nil
}
