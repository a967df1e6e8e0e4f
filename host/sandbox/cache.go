package sandbox

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/runnelhq/runnel/host/sandbox/meter"
)

// UserCacheDir is the user's own place for compiled code, or "" if there is none.
func UserCacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "runnel", "plugins")
}

// cacheEntry is the directory of a module's compiled code. It exists only for a
// module that was found valid, and compiled to the end.
func cacheEntry(dir string, binary []byte) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, fmt.Sprintf("%x-%d", sha256.Sum256(binary), meter.Version))
}

var entryName = regexp.MustCompile(`^[0-9a-f]{64}-\d+$`)

const draftPrefix = "runnel-compiling-"

// newDraft makes the directory that may become an entry. Where the cache cannot
// be written, it is a temporary one.
func newDraft(cacheDir string) (string, error) {
	if cacheDir != "" && os.MkdirAll(cacheDir, 0o700) == nil {
		if draft, err := os.MkdirTemp(cacheDir, draftPrefix); err == nil {
			return draft, nil
		}
	}
	return os.MkdirTemp("", draftPrefix)
}

// PruneCache removes the code of all modules but those whose SHA-256, in hex, is kept.
func PruneCache(dir string, kept func(digest string) bool) (err error) {
	listing, _ := os.ReadDir(dir) // there may be none yet
	for _, entry := range listing {
		if digest, _, _ := strings.Cut(entry.Name(), "-"); entryName.MatchString(entry.Name()) && !kept(digest) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}

// trimCache removes the entries unused for longest, and the drafts of processes
// that died. A failure only leaves the cache larger.
func trimCache(dir string, limit int64) {
	listing, _ := os.ReadDir(dir)
	var entries []fs.FileInfo
	for _, entry := range listing {
		switch info, err := entry.Info(); {
		case err != nil:
		case entryName.MatchString(entry.Name()):
			entries = append(entries, info)
		case strings.HasPrefix(entry.Name(), draftPrefix) && time.Since(info.ModTime()) > 24*time.Hour:
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if limit -= treeSize(path); limit < 0 {
			_ = os.RemoveAll(path)
		}
	}
}

func treeSize(dir string) (size int64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += info.Size()
		}
		return err
	})
	return size
}
