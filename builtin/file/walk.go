package file

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/runnelhq/runnel/sdk"
)

// walk visits all but the directories in a tree, each with its relative directory.
// It does not follow links to directories, which could only lead to files that it
// visits anyway. skip says whether to go on without a subdirectory that cannot be read.
func walk(ctx context.Context, dir sdk.Dir, recurse bool, visit func(inside string, entry fs.DirEntry), skip func(inside string, err error) bool) error {
	for pending := []string{"."}; len(pending) > 0; pending = pending[1:] {
		inside := pending[0]
		err := readDirectory(ctx, dir, inside, func(entry fs.DirEntry) {
			if !entry.IsDir() {
				visit(inside, entry)
			} else if recurse {
				pending = append(pending, filepath.Join(inside, entry.Name()))
			}
		})
		if err != nil && (inside == "." || ctx.Err() != nil || !skip(inside, err)) {
			return err
		}
	}
	return nil
}

func readDirectory(ctx context.Context, dir sdk.Dir, inside string, visit func(fs.DirEntry)) error {
	handle, err := openDirectory(dir, inside)
	if err != nil {
		return err
	}
	defer handle.Close()
	for ctx.Err() == nil {
		entries, err := handle.ReadDir(1024)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		for _, entry := range entries {
			visit(entry)
		}
	}
	return ctx.Err()
}

// openInput opens the directory that a property names now.
func openInput(env sdk.Env, directory sdk.Value) (sdk.Dir, error) {
	path, err := directory.Eval(nil)
	if err != nil {
		return nil, err
	}
	if path == "" {
		return nil, fmt.Errorf("the %s is empty text", directory.Name)
	}
	dir, err := env.OpenDir(path, false)
	if err != nil {
		return nil, fmt.Errorf("the %s: %w", directory.Name, err)
	}
	return dir, nil
}
