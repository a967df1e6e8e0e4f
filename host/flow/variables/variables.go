// Package variables reads NiFi 1.x's custom properties files.
package variables

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/magiconair/properties"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/runnelhq/runnel/host/flow/internal/tree"
)

// ReadFile reads a Java properties file in UTF-8.
func ReadFile(path string) (map[string]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	values, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return values, nil
}

func parse(data []byte) (map[string]string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	if err := tree.CheckUTF8(data); err != nil {
		return nil, err
	}
	// Its ${…} are NiFi's expressions, and not the library's to expand.
	file, err := (&properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}).LoadBytes([]byte(simplify(string(data))))
	if err != nil {
		return nil, err
	}
	return file.Map(), nil
}

var (
	// logicalLine is a comment, which is never continued, or else a line with its continuations.
	logicalLine = regexp.MustCompile(`[ \t\f]*[#!].*\n|(?:[^\\\n]|\\(?s:.))*\n?`)
	escape      = regexp.MustCompile(`\\(?:\n[ \t\f]*|u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}|.)`)
)

// simplify joins continued lines and surrogate pairs, which the library misreads.
// Lines keep their numbers.
func simplify(text string) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text) + "\n"
	return logicalLine.ReplaceAllStringFunc(text, func(line string) string {
		joined := escape.ReplaceAllStringFunc(line, func(sequence string) string {
			if sequence[1] == '\n' {
				return ""
			}
			var pair string
			if sequence[1] == 'u' && json.Unmarshal([]byte(`"`+sequence+`"`), &pair) == nil {
				return pair
			}
			return sequence
		})
		return strings.TrimSuffix(joined, "\n") + strings.Repeat("\n", strings.Count(line, "\n"))
	})
}
