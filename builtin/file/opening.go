package file

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// opening is the expression that a Directory starts with. No text before it can
// confine it, so it has rules of its own.
type opening struct {
	sdk.Value
	// variable gives the variable whose name is in Extra, under variableName.
	variable sdk.Expression
}

const variableName = "runnel.variable"

// findOpening gives nil if the Directory starts with text.
func findOpening(c sdk.Config, directory sdk.Value) (*opening, error) {
	text := directory.Text
	if directory.Expression == nil || !strings.HasPrefix(text, "${") {
		return nil, nil
	}
	for end, r := range text {
		if r != '}' {
			continue
		}
		// Only up to the brace that closes it can it stand as an argument.
		if probe, err := c.Compile("${literal(" + text[:end+1] + "):isNull()}"); err == nil && probe.IsPredicate() {
			first, firstErr := c.Compile(text[:end+1])
			variable, variableErr := c.Compile("${${" + variableName + "}}")
			return &opening{sdk.Value{Name: directory.Name, Text: text[:end+1], Expression: first}, variable}, errors.Join(firstErr, variableErr)
		}
	}
	return nil, sdk.Invalid(directory.Name, "cannot tell where its first expression ends")
}

func (o *opening) eval(ff sdk.Metadata) (string, error) {
	if o == nil {
		return "", nil
	}
	watched := &watchedAttributes{Metadata: ff}
	result, err := o.Eval(watched)
	if err != nil {
		return "", err
	}
	if strings.TrimSpace(result) == "" {
		return "", fmt.Errorf("the %s starts with %s, which is empty for this FlowFile", o.Name, o.Text)
	}
	for _, name := range watched.read {
		variable, err := o.variable.Eval(sdk.Inputs{Extra: map[string]string{variableName: name}})
		if err != nil {
			return "", err
		}
		if attribute, _ := ff.Lookup(name); variable != "" && variable != attribute {
			return "", fmt.Errorf("the attribute %.255q may not override the variable that the %s starts with", name, o.Name)
		}
	}
	if len(watched.read) > 0 && slices.Contains(strings.FieldsFunc(result, isSeparator), "..") {
		return "", fmt.Errorf("the directory %.1000q comes from attributes, so it may not hold \"..\"", result)
	}
	return result, nil
}

// watchedAttributes notes which attributes an expression finds.
type watchedAttributes struct {
	sdk.Metadata
	read []string
}

func (w *watchedAttributes) Lookup(name string) (string, bool) {
	value, found := w.Metadata.Lookup(name)
	if found {
		w.read = append(w.read, name)
	}
	return value, found
}
