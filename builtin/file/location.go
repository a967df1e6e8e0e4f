package file

import (
	"cmp"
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

func withoutMarker(result string) string { return strings.ReplaceAll(result, marker, "\uFFFD") }
func markResult(result string) string    { return marker + withoutMarker(result) }

// locator evaluates a Directory. Its root is all that comes before the first
// expression or, if it opens with one, before the second.
type locator struct {
	// opening is nil if the Directory starts with text.
	opening *opening
	rest    sdk.Value
}

func newLocator(c sdk.Config, directory sdk.Value) (l locator, err error) {
	l.rest = directory
	if l.opening, err = findOpening(c, directory); l.opening != nil && err == nil {
		l.rest.Text = directory.Text[len(l.opening.Text):]
		l.rest.Expression, err = c.Compile(l.rest.Text)
	}
	return l, err
}

func (l locator) locate(ff sdk.Metadata) (location, error) {
	start, openingErr := l.opening.eval(ff)
	marked, restErr := l.rest.EvalWith(sdk.Inputs{FlowFile: ff, Escape: markResult})
	if err := cmp.Or(openingErr, restErr); err != nil {
		return location{}, err
	}
	literal, rest, _ := strings.Cut(withoutMarker(start)+marked, marker)
	if rest = strings.ReplaceAll(rest, marker, ""); literal == "" {
		return location{}, fmt.Errorf("the %s is empty for this FlowFile", l.rest.Name)
	}
	// In /data/out-${x} the root is /data, and the rest must go on starting with out-.
	root, stem := literal, ""
	if rest != "" && !os.IsPathSeparator(rest[0]) {
		root, stem = filepath.Split(literal)
	}
	inside := filepath.Clean(stem + strings.TrimLeftFunc(rest, isSeparator))
	if !filepath.IsLocal(inside) || !strings.HasPrefix(inside, stem) {
		return location{}, fmt.Errorf("the path %.1000q leads out of %q", literal+rest, literal)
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
