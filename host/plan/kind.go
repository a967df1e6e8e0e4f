package plan

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/units"
)

// checkValue checks a property's final text, and gives its usual spelling.
func checkValue(p *sdk.Property, text string) (string, error) {
	var err error
	if len(p.Allowed) > 0 {
		text, err = choose(p.Allowed, text)
	} else {
		text, err = checkKind(p.Kind, text)
	}
	if err != nil && p.Sensitive && text != "" {
		err = errors.New("has a value that is not valid") // the others quote it
	}
	return text, err
}

func choose(allowed []sdk.Choice, text string) (string, error) {
	var values []string
	for _, choice := range allowed {
		if text == choice.Value || slices.Contains(choice.Aliases, text) {
			return choice.Value, nil
		}
		values = append(values, choice.Value)
	}
	if i := slices.IndexFunc(values, func(value string) bool { return strings.EqualFold(value, text) }); i >= 0 {
		return values[i], nil
	}
	return text, fmt.Errorf("%q is not one of: %s", text, strings.Join(values, ", "))
}

func checkKind(kind sdk.Kind, text string) (_ string, err error) {
	if text == "" && kind != sdk.AnyText && kind != sdk.Regex {
		return text, errors.New("may not be empty")
	}
	switch kind {
	case sdk.Boolean:
		return choose(sdk.Choices("true", "false"), strings.TrimSpace(text))
	case sdk.Integer:
		err = checkRange(text, math.MinInt, math.MaxInt, "a whole number")
	case sdk.NonNegativeInteger:
		err = checkRange(text, 0, math.MaxInt, "a whole number, 0 or more")
	case sdk.PositiveInteger:
		err = checkRange(text, 1, math.MaxInt, "a whole number, 1 or more")
	case sdk.Port:
		err = checkRange(text, 0, math.MaxUint16, "a port, from 0 to 65535")
	case sdk.Duration:
		_, err = units.ParseDuration(text)
	case sdk.DataSize:
		_, err = units.ParseSize(text)
	case sdk.Regex:
		_, err = javaregex.Compile(text)
	case sdk.Charset:
		_, err = charset.Lookup(text)
	}
	return text, err
}

func checkRange(text string, low, high int, want string) error {
	if n, err := strconv.Atoi(strings.TrimSpace(text)); err != nil || n < low || n > high {
		return fmt.Errorf("%q is not %s", text, want)
	}
	return nil
}
