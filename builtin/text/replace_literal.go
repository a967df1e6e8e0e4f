package text

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

const (
	// maxGrowth bounds what attributes can add to one text, or one line.
	maxGrowth = 256 << 20
	// An attribute's value may itself hold variables, this deep and this many in all.
	maxVariableDepth   = 100
	maxNestedVariables = 1_000_000
)

var errGrowth = fmt.Errorf("the replacements would add more than %d MB to the text", maxGrowth>>20)

func literalEditor(search, value sdk.Value) (editor, error) {
	if search.Text == "" {
		return nil, sdk.Invalid(search.Name, "may not be empty")
	}
	return prepared(func(ff sdk.FlowFile) (edit, error) {
		searched, searchErr := search.Eval(ff)
		replacement, valueErr := value.Eval(ff)
		old := []byte(searched)
		return func(dst, text []byte) ([]byte, error) {
			if most := (len(text) + 1) * len(replacement); most > maxGrowth && bytes.Count(text, old)*(len(replacement)-len(old)) > maxGrowth {
				return dst, errGrowth
			}
			if len(old) == 0 {
				return append(dst, bytes.ReplaceAll(text, old, []byte(replacement))...), nil
			}
			for {
				before, after, found := bytes.Cut(text, old)
				if dst = append(dst, before...); !found {
					return dst, nil
				}
				dst, text = append(dst, replacement...), after
			}
		}, errors.Join(searchErr, valueErr)
	}, search, value)
}

func variableEditor(ff sdk.FlowFile) (edit, error) {
	return func(dst, text []byte) ([]byte, error) {
		s := substitution{attributes: ff, out: dst, limit: len(dst) + len(text) + maxGrowth}
		err := s.expand(string(text), nil)
		return s.out, err
	}, nil
}

// substitution fills in ${name} and ${name:-default}, as Apache Commons Text
// does. $${name} stands for ${name}, and an unknown name is left as written.
type substitution struct {
	attributes    sdk.Metadata
	out           []byte
	limit, nested int
}

// expand adds text to the output. within names the variables whose value it is.
func (s *substitution) expand(text string, within []string) error {
	for {
		before, rest, _ := strings.Cut(text, "${")
		reference, after, closed := strings.Cut(rest, "}")
		if !closed {
			s.out = append(s.out, text...)
			return nil
		}
		if s.out = append(s.out, before...); strings.HasSuffix(before, "$") {
			s.out, text = append(s.out, '{'), rest
			continue
		}
		if err := s.fill(reference, within); err != nil {
			return err
		}
		text = after
	}
}

func (s *substitution) fill(reference string, within []string) error {
	name, value, hasDefault := strings.Cut(reference, ":-")
	if strings.Contains(name, "${") {
		name, hasDefault = reference, false
	}
	if len(within) > 0 {
		s.nested++
	}
	switch {
	case slices.Contains(within, name):
		return fmt.Errorf("the attribute %q refers to itself", name)
	case len(within) > maxVariableDepth || s.nested > maxNestedVariables:
		return fmt.Errorf("attributes refer to others more than %d deep or %d times", maxVariableDepth, maxNestedVariables)
	case len(s.out) > s.limit:
		return errGrowth
	}
	if found, ok := s.attributes.Lookup(name); ok {
		value = found
	} else if !hasDefault {
		s.out = append(s.out, "${"+reference+"}"...)
		return nil
	}
	return s.expand(value, append(within, name))
}
