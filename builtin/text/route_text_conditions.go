package text

import (
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

const (
	satisfiesExpression = "Satisfies Expression"
	matchesRegex        = "Matches Regular Expression"
	containsRegex       = "Contains Regular Expression"
)

// testedLine is valid only during its tests.
type testedLine struct {
	// text is whole without its ending, and perhaps trimmed.
	whole, text string
	number      int
}

type lineTest func(*testedLine) (bool, error)

// lineCondition gives the test for one FlowFile's lines.
type lineCondition func(sdk.Metadata) (lineTest, error)

func newLineCondition(value sdk.Value, strategy string, ignoreCase bool) (lineCondition, error) {
	switch strategy {
	case satisfiesExpression:
		return expressionCondition(value)
	case matchesRegex:
		return regexCondition(value, (*javaregex.Regexp).Matches, ignoreCase)
	case containsRegex:
		return regexCondition(value, (*javaregex.Regexp).Find, ignoreCase)
	}
	compare := map[string]func(line, wanted string) bool{
		"Starts With": strings.HasPrefix, "Ends With": strings.HasSuffix, "Contains": strings.Contains, "Equals": func(a, b string) bool { return a == b },
	}[strategy]
	return func(ff sdk.Metadata) (lineTest, error) {
		wanted, err := value.Eval(ff)
		if !ignoreCase {
			return func(line *testedLine) (bool, error) { return compare(line.text, wanted), nil }, err
		}
		lower := strings.ToLower(wanted)
		return func(line *testedLine) (bool, error) { return compare(strings.ToLower(line.text), lower), nil }, err
	}, nil
}

func regexCondition(value sdk.Value, matches func(*javaregex.Regexp, string) (bool, error), ignoreCase bool) (lineCondition, error) {
	var flags javaregex.Flags
	if ignoreCase {
		flags = javaregex.CaseInsensitive
	}
	property, err := pattern.NewWithFlags(value, nil, flags)
	return func(ff sdk.Metadata) (lineTest, error) {
		re, err := property.For(ff)
		return func(line *testedLine) (bool, error) { return matches(re, line.text) }, err
	}, err
}

func expressionCondition(value sdk.Value) (lineCondition, error) {
	if value.Expression == nil || !value.Expression.IsPredicate() {
		return nil, sdk.Invalid(value.Name, "must be one expression that gives true or false")
	}
	return func(ff sdk.Metadata) (lineTest, error) {
		inputs := sdk.Inputs{FlowFile: ff, Extra: map[string]string{}}
		return func(line *testedLine) (bool, error) {
			// A copy, as an expression may keep a pattern that it compiles from the line.
			inputs.Extra["line"], inputs.Extra["lineNo"] = strings.Clone(line.whole), strconv.Itoa(line.number)
			result, err := value.EvalWith(inputs)
			return result == "true", err
		}, nil
	}, nil
}
