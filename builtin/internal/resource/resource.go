// Package resource reads the files that properties name: schemas, patterns and dictionaries.
package resource

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/runnelhq/runnel/builtin/internal/namedfile"
	"github.com/runnelhq/runnel/sdk"
)

const maxSize = 256 << 20

// Path gives the file that a property names by a path or a file: URL. Other URLs are unsupported.
func Path(property, text string) (string, error) {
	text = strings.TrimSpace(text)
	switch address, _ := url.Parse(text); {
	case address == nil: // a path need not be a well-formed URL
	case address.Scheme == "file":
		return filepath.FromSlash(address.Opaque + address.Path), nil
	case address.Scheme != "" && address.Host != "":
		return "", sdk.Unsupported(property, "is a URL, and is not fetched; give a file or the text itself")
	}
	return text, nil
}

// ReadText gives a file's text. A byte order mark says if it is UTF-16.
func ReadText(env sdk.Env, path string) (string, error) {
	data, err := namedfile.Read(env, path, maxSize)
	if err != nil {
		return "", fmt.Errorf("reading %.200q: %w", path, err)
	}
	return Text(data)
}

// Text takes off a byte order mark, and decodes as that says.
func Text(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return string(text), err
}
