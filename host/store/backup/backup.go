// Package backup copies a data directory to a tar file, and back.
package backup

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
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
	file, err := os.Open(path)
	if err != nil {
		return store.Report{}, err
	}
	defer file.Close()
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
	var report store.Report
	if err = extract(file, staging); err == nil {
		report, err = store.Verify(store.Options{Dir: staging})
	}
	for i, finding := range report.Findings {
		report.Findings[i] = strings.ReplaceAll(finding, staging, dir)
	}
	if err != nil {
		return report, fmt.Errorf("cannot restore %s: %s", path, strings.ReplaceAll(err.Error(), staging, dir))
	}
	return report, publish(staging, dir)
}

var errCutShort = errors.New("it is cut short, or is not a backup")

// endMarkSize is that of the zeros that end a tar file. The library does not miss
// them in one that is cut between two entries.
const endMarkSize = 1024

func extract(file io.Reader, dir string) error {
	folders := map[string]bool{dir: true}
	counted := &io.LimitedReader{R: file, N: math.MaxInt64}
	for archive := tar.NewReader(counted); ; {
		before := counted.N
		header, err := archive.Next()
		if errors.Is(err, io.EOF) && before-counted.N >= endMarkSize {
			break
		}
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, tar.ErrHeader) {
			return errCutShort
		} else if err != nil {
			return err
		}
		if header.Typeflag != tar.TypeReg && header.Typeflag != tar.TypeDir || !filepath.IsLocal(header.Name) {
			return fmt.Errorf("it holds %q, which is not a file of a data directory", header.Name)
		}
		target := filepath.Join(dir, header.Name)
		folders[filepath.Dir(target)] = true
		if err := extractEntry(archive, header, target); errors.Is(err, io.ErrUnexpectedEOF) {
			return errCutShort
		} else if err != nil {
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

func extractEntry(content io.Reader, header *tar.Header, target string) error {
	// A Git repository needs even its empty folders.
	if header.Typeflag == tar.TypeDir {
		return disk.Directory(target).Make()
	}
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
