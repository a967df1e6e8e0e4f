// Package namedfile reads the files that properties name.
package namedfile

import (
	"fmt"
	"io"
	"io/fs"

	"github.com/runnelhq/runnel/sdk"
)

// Stat tells of a regular file.
func Stat(env sdk.Env, path string) (fs.FileInfo, error) {
	file, err := env.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Stat()
}

// Read gives the whole of a regular file of up to limit bytes, which is whole megabytes.
func Read(env sdk.Env, path string, limit int64) ([]byte, error) {
	file, err := env.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil {
		return nil, err
	} else if info.Size() > limit {
		return nil, fmt.Errorf("it is over %d MB", limit>>20)
	}
	return io.ReadAll(io.LimitReader(file, limit))
}
