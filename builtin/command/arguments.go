package command

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk"
)

// fence stands around each expression's result. No argument can hold it.
const fence = "\x00"

// argumentList is a property that holds several arguments.
type argumentList struct {
	value     sdk.Value
	delimiter rune
}

func newArgumentList(c sdk.Config) (argumentList, error) {
	delimiter := c.Get("Argument Delimiter")
	if utf8.RuneCountInString(delimiter.Text) != 1 {
		return argumentList{}, sdk.Invalid(delimiter.Name, "must be one character")
	}
	return argumentList{c.Get("Command Arguments"), []rune(delimiter.Text)[0]}, nil
}

// eval gives the property's text and its arguments. What an expression gives
// stays within its argument, unless that expression is the whole list.
func (l argumentList) eval(ff sdk.Metadata) (text string, arguments []string, err error) {
	if !l.value.IsSet {
		return "", nil, nil
	}
	hasNUL := strings.Contains(l.value.Text, fence)
	fenced, err := l.value.EvalWith(sdk.Inputs{FlowFile: ff, Escape: func(result string) string {
		hasNUL = hasNUL || strings.Contains(result, fence)
		return fence + result + fence
	}})
	if hasNUL {
		return "", nil, errors.New("an argument may not hold a NUL character")
	}
	if text = strings.ReplaceAll(fenced, fence, ""); fenced == fence+text+fence {
		fenced = text
	}
	return text, split(fenced, l.delimiter), err
}

// split also cuts at tabs and line ends. Double quotes protect all of these, and are dropped.
func split(text string, delimiter rune) (arguments []string) {
	var argument strings.Builder
	var quoted, fenced bool
	for _, r := range text {
		separates := r == delimiter || r == '\t' || r == '\r' || r == '\n'
		switch {
		case r == 0:
			fenced = !fenced
		case fenced, separates && quoted:
			argument.WriteRune(r)
		case separates:
			arguments = append(arguments, argument.String())
			argument.Reset()
		case r == '"':
			quoted = !quoted
		default:
			argument.WriteRune(r)
		}
	}
	return append(arguments, argument.String())
}
