// Package backup copies a data directory to a tar file, and back.
package backup

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/runnelhq/runnel/host/store"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/meta"
)

// Write copies a data directory that is not in use, damaged or not, to a new file.
func Write(dir, path string) error {
	if err := mustBeNew(path); err != nil {
		return err
	}
	if within(dir, path) {
		return fmt.Errorf("%s is inside the data directory", path)
	}
	if _, err := os.Stat(filepath.Join(dir, meta.FileName)); err != nil {
		return fmt.Errorf("%s is not a data directory: %w", dir, err)
	}
	lock, err := meta.Open(dir)
	if err != nil {
		return fmt.Errorf("data directory %s: %w", dir, err)
	}
	defer lock.Close()

	file, err := os.CreateTemp(filepath.Dir(path), ".runnel-backup-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	archive := tar.NewWriter(file)
	if err := errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close(), file.Sync(), file.Close()); err != nil {
		return err
	}
	return publish(file.Name(), path)
}

// Restore makes a new data directory from a backup, and reports as store.Verify does.
func Restore(path, dir string) (store.Report, error) {
	dir = filepath.Clean(dir)
	// Removing succeeds only for an empty directory, which is as good as none.
	if info, err := os.Lstat(dir); err == nil && (!info.IsDir() || os.Remove(dir) != nil) {
		return store.Report{}, fmt.Errorf("%s is not empty", dir)
	}
	if err := disk.Directory(filepath.Dir(dir)).Make(); err != nil {
		return store.Report{}, err
	}
	staging, err := os.MkdirTemp(filepath.Dir(dir), ".runnel-restore-")
	if err != nil {
		return store.Report{}, err
	}
	defer os.RemoveAll(staging)
	if err := extract(path, staging); err != nil {
		return store.Report{}, fmt.Errorf("%s is not a whole backup: %w", path, err)
	}
	report, err := store.Verify(store.Options{Dir: staging})
	if err != nil {
		return report, fmt.Errorf("%s is not a whole backup: %w", path, err)
	}
	return report, publish(staging, dir)
}

func extract(path, dir string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	folders := map[string]bool{dir: true}
	for archive := tar.NewReader(file); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if header.Typeflag == tar.TypeDir {
			continue
		}
		if header.Typeflag != tar.TypeReg || !filepath.IsLocal(header.Name) {
			return fmt.Errorf("it holds %q, which is not a file of a data directory", header.Name)
		}
		target := filepath.Join(dir, header.Name)
		folders[filepath.Dir(target)] = true
		if err := extractFile(archive, header, target); err != nil {
			return err
		}
	}
	for folder := range folders {
		if err := disk.SyncDirectory(folder); err != nil {
			return err
		}
	}
	return nil
}

func extractFile(content io.Reader, header *tar.Header, target string) error {
	if err := disk.Directory(filepath.Dir(target)).Make(); err != nil {
		return err
	}
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	// Retention goes by the files' times.
	return errors.Join(err, os.Chtimes(target, header.ModTime, header.ModTime), file.Sync(), file.Close())
}

func mustBeNew(path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s already exists", path)
	}
	return nil
}

func within(dir, path string) bool {
	dir, _ = filepath.Abs(dir)
	path, _ = filepath.Abs(path)
	return strings.HasPrefix(path, dir+string(filepath.Separator))
}

func publish(staged, path string) error {
	if err := os.Rename(staged, path); err != nil {
		return err
	}
	return disk.SyncDirectory(filepath.Dir(path))
}
