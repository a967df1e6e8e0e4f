package file

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// location is a directory: a root that the flow's author chose, and a path that
// attributes had a say in, which must stay inside it.
type location struct{ root, inside string }

// marker stands before each expression's result. No path can hold it.
const marker = "\x00"

func isSeparator(r rune) bool { return r == '/' || r == filepath.Separator }

func markResult(result string) string { return marker + strings.ReplaceAll(result, marker, "\uFFFD") }

// locate evaluates a directory. One that opens with an expression has no literal
// part to stay in, so that expression chooses the root, and only later ones are confined.
func locate(directory sdk.Value, ff sdk.Metadata) (location, error) {
	marked, err := directory.EvalWith(sdk.Inputs{FlowFile: ff, Escape: markResult})
	if err != nil {
		return location{}, err
	}
	literal, rest, _ := strings.Cut(strings.TrimPrefix(marked, marker), marker)
	if rest = strings.ReplaceAll(rest, marker, ""); literal+rest == "" {
		return location{}, errors.New("the Directory is empty for this FlowFile")
	}
	// In /data/out-${x} the root is /data, and the rest must go on starting with out-.
	root, stem := literal, ""
	if rest != "" && !os.IsPathSeparator(rest[0]) {
		root, stem = filepath.Split(literal)
	}
	inside := filepath.Clean(stem + strings.TrimLeftFunc(rest, isSeparator))
	if literal == "" && os.IsPathSeparator(rest[0]) {
		root = rest[:1]
	}
	if !filepath.IsLocal(inside) || !strings.HasPrefix(inside, stem) {
		return location{}, fmt.Errorf("the directory %.1000q leads out of %q", literal+rest, literal)
	}
	return location{cmp.Or(root, "."), inside}, nil
}

func checkFilename(name string) error {
	if name == "." || !filepath.IsLocal(name) || strings.ContainsFunc(name, isSeparator) {
		return fmt.Errorf("the filename %.255q is not the name of a file, without a directory", name)
	}
	return nil
}

// fileURI spells an absolute path as Java does.
func fileURI(path string) string {
	uri := append(make([]byte, 0, len(path)+8), "file:/"...)
	for _, b := range []byte(strings.TrimPrefix(filepath.ToSlash(path), "/")) {
		if b <= ' ' || b == 0x7F || strings.IndexByte("\"#%<>?[\\]^`{|}", b) >= 0 {
			uri = fmt.Appendf(uri, "%%%02X", b)
		} else {
			uri = append(uri, b)
		}
	}
	return string(uri)
}
