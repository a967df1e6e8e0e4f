package xml

import (
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

const maxSourceFile = 32 << 20

var remote = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]+:/`)

// localPath reads a path or a file: URL.
func localPath(reference string) (string, error) {
	if u, err := url.Parse(reference); err == nil && u.Scheme == "file" && (u.Host == "" || u.Host == "localhost") {
		return u.Path + u.Opaque, nil
	} else if remote.MatchString(reference) {
		return "", fmt.Errorf("%s is not fetched: save it as a file, and name that", reference)
	}
	return reference, nil
}

// loader reads stylesheets and schemas, within the tenant's grants.
func loader(env sdk.Env) tree.Loader {
	return func(reference, base string) (tree.Source, error) {
		path, err := localPath(reference)
		if err != nil {
			return tree.Source{}, err
		} else if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(base), path)
		}
		text, err := readFile(env, path)
		if err != nil {
			err = fmt.Errorf("cannot read %s: %w", path, err)
		}
		return tree.Source{Text: text, Location: filepath.Clean(path)}, err
	}
}

func readFile(env sdk.Env, path string) ([]byte, error) {
	dir, err := env.OpenDir(filepath.Dir(path), false)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	if info, err := dir.Stat(filepath.Base(path)); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Size() > maxSourceFile { // opening a pipe would wait for ever
		return nil, fmt.Errorf("it is not a regular file of at most %d MB", maxSourceFile>>20)
	}
	file, err := dir.OpenFile(filepath.Base(path), os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxSourceFile))
}
