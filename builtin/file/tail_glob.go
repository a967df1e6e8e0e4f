package file

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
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

// of fills in the name of a tailed file.
func (g glob) of(name string) glob {
	stem := globSyntax.ReplaceAllString(strings.TrimSuffix(name, filepath.Ext(name)), `\$0`)
	filled := make(glob, len(g))
	for i, text := range g {
		filled[i] = strings.ReplaceAll(text, stemMark, stem)
	}
	return filled
}

func (g glob) matches(name string) bool {
	return slices.ContainsFunc(g, func(text string) bool {
		matched, _ := path.Match(text, name) // newGlob has checked it
		return matched
	})
}
