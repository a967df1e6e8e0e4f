package jsonpath

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

type operator func(left, right operand) (bool, error)

// operatorNamed returns nil for an unknown name.
func operatorNamed(name string) operator {
	switch name {
	case "==":
		return plain(equal)
	case "!=":
		return plain(func(a, b Value) bool { return !equal(a, b) })
	case "===":
		return plain(func(a, b Value) bool { return a.kind == b.kind && equal(a, b) })
	case "!==":
		return plain(func(a, b Value) bool { return a.kind != b.kind || !equal(a, b) })
	case "<":
		return ordered(-1, -1)
	case "<=":
		return ordered(-1, 0)
	case ">":
		return ordered(1, 1)
	case ">=":
		return ordered(1, 0)
	case "=~":
		return matchesRegex
	case "in":
		return isIn
	case "nin":
		return func(left, right operand) (bool, error) {
			in, err := isIn(left, right)
			return !in, err
		}
	case "subsetof":
		return comparingSets(func(shared, total int) bool { return shared == total })
	case "anyof":
		return comparingSets(func(shared, _ int) bool { return shared > 0 })
	case "noneof":
		return comparingSets(func(shared, _ int) bool { return shared == 0 })
	case "contains":
		return plain(contains)
	case "size":
		return plain(func(a, b Value) bool { return b.kind == Number && hasSize(a) && size(a) == int(b.float()) })
	case "empty":
		return isEmpty
	case "exists":
		return sameBoolean
	case "all", "type", "matches":
		// These parse, but only Jayway's Java API can supply their right side.
		return func(_, _ operand) (bool, error) { return false, errMisapplied }
	}
	return nil
}

func plain(test func(a, b Value) bool) operator {
	return func(left, right operand) (bool, error) { return test(left.value, right.value), nil }
}

// ordered compares two numbers or two strings, and accepts either of two outcomes.
func ordered(outcome, orOutcome int) operator {
	return plain(func(a, b Value) bool {
		var order int
		switch {
		case a.kind == Number && b.kind == Number:
			order = compareNumbers(a, b)
		case a.kind == String && b.kind == String:
			order = strings.Compare(a.Text(), b.Text())
		default:
			return false
		}
		return order == outcome || order == orOutcome
	})
}

func compareNumbers(a, b Value) int {
	const exactDigits = 15
	if a.isDecimal() || b.isDecimal() || len(a.Text()) <= exactDigits {
		return cmp.Compare(a.float(), b.float())
	}
	var x, y big.Int
	x.SetString(a.Text(), 10)
	y.SetString(b.Text(), 10)
	return x.Cmp(&y)
}

// equal is lopsided, as in Jayway: the left side decides whether a number and a string compare as numbers or as text.
func equal(a, b Value) bool {
	switch {
	case a.kind == Number && b.kind == Number:
		return compareNumbers(a, b) == 0
	case a.kind == Number && b.kind == String:
		if number := computed(b.Text()); number.kind == Number && number.doc.raw(0) == b.Text() {
			return compareNumbers(a, number) == 0
		}
		f, err := strconv.ParseFloat(b.Text(), 64)
		return err == nil && f == a.float() && strings.Trim(b.Text(), "0123456789+-.eE") == ""
	case a.kind == String && b.kind == Number:
		return a.Text() == b.Text()
	}
	return identical(a, b)
}

// identical compares without conversions, so [1] differs from [1.0]. The order of keys does not matter.
func identical(a, b Value) bool {
	switch {
	case a.kind != b.kind || a.kind == Undefined || a.kind == regexLiteral:
		return false
	case a.kind == Array:
		return slices.EqualFunc(slices.Collect(a.Elements()), slices.Collect(b.Elements()), identical)
	case a.kind == Object:
		byName := func(x, y member) int { return strings.Compare(x.name, y.name) }
		left, right := a.members(nil), b.members(nil)
		slices.SortFunc(left, byName)
		slices.SortFunc(right, byName)
		return slices.EqualFunc(left, right, func(x, y member) bool {
			return x.name == y.name && identical(a.doc.value(x.at), b.doc.value(y.at))
		})
	}
	return a.kind == Null || a.Text() == b.Text()
}

func holds(array, wanted Value) bool {
	for c := array.cursor(); c.next(); {
		if equal(wanted, c.value) {
			return true
		}
	}
	return false
}

func isIn(left, right operand) (bool, error) {
	if right.value.IsScalar() {
		return false, errMisapplied
	}
	return holds(right.value, left.value), nil
}

func comparingSets(test func(shared, total int) bool) operator {
	return func(left, right operand) (bool, error) {
		for _, side := range []Value{right.value, left.value} {
			if side.IsScalar() {
				return false, errMisapplied
			}
			if side.kind == Object {
				return false, nil
			}
		}
		shared := 0
		for element := range left.value.Elements() {
			if err := left.read.checkTime(); err != nil {
				return false, err
			}
			if holds(right.value, element) {
				shared++
			}
		}
		return test(shared, left.value.Len()), nil
	}
}

func contains(a, b Value) bool {
	if a.kind == String && b.kind == String {
		return strings.Contains(a.Text(), b.Text())
	}
	return holds(a, b)
}

func hasSize(v Value) bool { return v.kind == String || v.kind == Array }

// size counts a string in UTF-16 units, as Java does.
func size(v Value) int {
	if v.kind == String {
		return len(utf16.Encode([]rune(v.Text())))
	}
	return v.Len()
}

func isEmpty(left, right operand) (bool, error) {
	if left.value.IsScalar() && left.value.kind != String {
		return false, nil
	}
	if right.value.kind != Bool {
		return false, errMisapplied
	}
	return (size(left.value) == 0) == (right.value.Text() == "true"), nil
}

func sameBoolean(left, right operand) (bool, error) {
	if left.value.kind != Bool || right.value.kind != Bool {
		return false, errMisapplied
	}
	return identical(left.value, right.value), nil
}

// matchesRegex tests a value, or any element of an array. What has no text, such as null, counts as "".
func matchesRegex(left, right operand) (bool, error) {
	if left.regex != nil {
		left, right = right, left
	}
	if left.regex != nil || right.regex == nil {
		return false, nil
	}
	matches := func(v Value) (bool, error) {
		if err := left.read.checkTime(); err != nil {
			return false, err
		} else if v.kind != String && v.kind != Number && v.kind != Bool {
			return right.regex.Matches("")
		}
		const untimedText = 64 << 10
		re, text := right.regex, v.Text()
		if len(text) > untimedText {
			re = re.WithPulse(left.read.checkTime)
		}
		return re.Matches(text)
	}
	if left.value.kind != Array {
		return matches(left.value)
	}
	for c := left.value.cursor(); c.next(); {
		if ok, err := matches(c.value); ok || err != nil {
			return ok, err
		}
	}
	return false, nil
}
