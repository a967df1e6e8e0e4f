package xml

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"

	"github.com/runnelhq/runnel/builtin/internal/namedfile"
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
		text, err := namedfile.Read(env, path, maxSourceFile)
		if err != nil {
			err = fmt.Errorf("cannot read %s: %w", path, err)
		}
		return tree.Source{Text: text, Location: filepath.Clean(path)}, err
	}
}
