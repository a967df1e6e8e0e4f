package jsonpath

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

var errNoElement = errors.New("the array has no such element")

func (e *evaluation) function(s *step, rest []step, v Value) error {
	arguments := make([]Value, len(s.arguments))
	for i, argument := range s.arguments {
		var err error
		if arguments[i], err = e.resolve(argument, e.root); err != nil {
			return err
		}
	}
	if isLength(s.function) && len(arguments) > 0 && s.arguments[0].path != nil {
		return e.walk(rest, computed(strconv.Itoa(countChildren(arguments[0], s.arguments[0].path.definite))))
	}
	if s.function == "concat" || s.function == "append" {
		if err := e.spendOnCopies(append(slices.Clip(arguments), v)...); err != nil {
			return err
		}
	}
	result, err := call(s.function, v, arguments)
	if err != nil {
		return fmt.Errorf("%s(): %w", s.function, err)
	}
	return e.walk(rest, result)
}

func isLength(function string) bool { return function == "length" || function == "size" }

// countChildren is length(path), and so $..x.length(): it counts what lies inside everything found.
func countChildren(found Value, definite bool) int {
	if definite {
		return found.Len()
	}
	count := 0
	for element := range found.Elements() {
		count += element.Len()
	}
	return count
}

func call(function string, v Value, arguments []Value) (Value, error) {
	switch function {
	case "length", "size":
		if v.IsScalar() {
			return computed("null"), nil
		}
		return computed(strconv.Itoa(v.Len())), nil
	case "min", "max", "sum", "avg", "stddev":
		return aggregate(function, numbers(append(slices.Collect(v.Elements()), flatten(arguments)...)))
	case "first":
		return pick(v, []float64{0})
	case "last":
		return pick(v, []float64{-1})
	case "index":
		return pick(v, numbers(flatten(arguments)))
	case "keys":
		return keys(v), nil
	case "concat":
		return concat(v, flatten(arguments)), nil
	case "append":
		if v.kind != Array {
			return v, nil
		}
		return listOf(append(slices.Collect(v.Elements()), arguments...)), nil
	}
	return Value{}, fmt.Errorf("%w: no such function", errMisapplied)
}

func flatten(arguments []Value) (values []Value) {
	for _, argument := range arguments {
		if argument.kind == Array {
			values = slices.AppendSeq(values, argument.Elements())
		} else {
			values = append(values, argument)
		}
	}
	return values
}

func numbers(values []Value) (found []float64) {
	for _, v := range values {
		if v.kind == Number {
			found = append(found, v.float())
		}
	}
	return found
}

func aggregate(function string, values []float64) (Value, error) {
	if len(values) == 0 {
		return Value{}, errors.New("there are no numbers to work on")
	}
	// The conversions forbid fused multiply-adds, which would round differently from Java.
	var sum, squares float64
	for _, f := range values {
		sum, squares = sum+f, squares+float64(f*f)
	}
	result, count := sum, float64(len(values))
	switch function {
	case "min":
		result = slices.Min(values)
	case "max":
		result = slices.Max(values)
	case "avg":
		result = sum / count
	case "stddev":
		result = math.Sqrt(squares/count - float64(sum*sum)/count/count)
	}
	return computed(string(appendJSONDouble(nil, result))), nil
}

func pick(v Value, indexes []float64) (Value, error) {
	if len(indexes) > 0 {
		if element := v.element(int(indexes[0])); element.kind != Undefined {
			return element, nil
		}
	}
	return Value{}, errNoElement
}

// keys is an array inside a larger result. On its own it is a string such as "[a, b]", as in NiFi.
func keys(v Value) Value {
	if v.kind != Object {
		return computed("null")
	}
	var names []string
	var values []Value
	for _, m := range v.members(nil) {
		names, values = append(names, m.name), append(values, v.doc.value(m.at-1))
	}
	text := computedString("[" + strings.Join(names, ", ") + "]")
	text.list = &values
	return text
}

func concat(v Value, arguments []Value) Value {
	var text strings.Builder
	for element := range v.Elements() {
		if element.kind == String {
			text.WriteString(element.Text())
		}
	}
	for _, argument := range arguments {
		if argument.kind != Null {
			text.WriteString(argument.Text())
		}
	}
	return computedString(text.String())
}
