package file

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// glob is a Rolling Filename Pattern, with its {a,b} spelled out.
type glob []string

const (
	stemMark    = "\x00"
	maxPatterns = 1000
)

var (
	alternatives = regexp.MustCompile(`\{[^{}]*\}`)
	globSyntax   = regexp.MustCompile(`[*?\[\\]`)
)

func newGlob(value sdk.Value) (g glob, _ error) {
	if !value.IsSet {
		return nil, nil
	}
	pending := []string{strings.NewReplacer("${filename}", stemMark, "[!", "[^").Replace(value.Text)}
	for ; len(pending) > 0; pending = pending[1:] {
		text := pending[0]
		at := alternatives.FindStringIndex(text)
		if _, err := path.Match(text, ""); err != nil || len(g)+len(pending) > maxPatterns {
			return nil, sdk.Invalid(value.Name, "is not a pattern of names, such as app.*.log")
		} else if at == nil {
			g = append(g, text)
			continue
		}
		for option := range strings.SplitSeq(text[at[0]+1:at[1]-1], ",") {
			pending = append(pending, text[:at[0]]+option+text[at[1]:])
		}
	}
	return g, nil
}

// of gives the test for the names that a tailed file is rotated to.
func (g glob) of(tailed string) func(name string) bool {
	stem := globSyntax.ReplaceAllString(strings.TrimSuffix(tailed, filepath.Ext(tailed)), `\$0`)
	patterns, starts := make([]string, len(g)), make([]string, len(g))
	for i, text := range g {
		patterns[i] = strings.ReplaceAll(text, stemMark, stem)
		starts[i] = globSyntax.Split(patterns[i], 2)[0]
	}
	return func(name string) bool {
		for i, start := range starts {
			if strings.HasPrefix(name, start) {
				if matched, _ := path.Match(patterns[i], name); matched { // newGlob has checked it
					return true
				}
			}
		}
		return false
	}
}
