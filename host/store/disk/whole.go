package disk

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// WriteWhole durably makes or replaces a file that only its owner can read, and the
// directories that lead to it. A failure leaves the old file as it was.
func WriteWhole(path string, content io.Reader) error {
	dir := filepath.Dir(path)
	if err := Directory(dir).Make(); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, ".runnel-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	return SyncDirectory(dir)
}
