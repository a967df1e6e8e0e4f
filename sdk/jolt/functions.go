package jolt

import (
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/javatime"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// function gives an absent value for arguments that it cannot use. It must not keep the slice.
type function func(c call, arguments []value) value

type call struct {
	*walk
	*site
}

// site keeps what one call in a specification compiled last.
type site struct {
	regex                  memo[*javaregex.Regexp]
	fromPattern, toPattern memo[*javatime.Pattern]
	fromZone, toZone       memo[*javatime.Zone]
}

type memo[T any] struct{ last atomic.Pointer[compiled[T]] }

type compiled[T any] struct {
	text   string
	result T
	ok     bool
}

func (m *memo[T]) get(v value, compile func(string) (T, error)) (result T, ok bool) {
	last := m.last.Load()
	if last == nil || last.text != v.Text {
		text := string([]byte(v.Text)) // it outlives the document
		result, err := compile(text)
		last = &compiled[T]{text, result, err == nil}
		m.last.Store(last)
	}
	return last.result, last.ok && v.Kind == jsontree.String
}

func stockFunctions() map[string]function {
	return map[string]function{
		"toLower": each(onText(toLower)), "toUpper": each(onText(toUpper)), "trim": each(onText(javatext.Trim)),
		"concat": overList(concat), "substring": overList(substring), "replace": overList(replace), "replaceAll": overList(replaceAll),
		"join": join, "split": split, "leftPad": pad(true), "rightPad": pad(false),

		"min": extreme(-1), "max": extreme(1), "abs": each(abs), "avg": overList(average),
		"intSum": overList(wholeSum(jsontree.NewInteger)), "longSum": overList(wholeSum(jsontree.NewLong)), "doubleSum": overList(doubleSum),
		"intSubtract": overList(subtract(jsontree.Int)), "longSubtract": overList(subtract(jsontree.Long)),
		"doubleSubtract": overList(subtract(jsontree.Double)),
		"divide":         overList(divide), "divideAndRound": overList(rounded(divide, exactly)),
		"multiply": overList(multiply), "multiplyAndRound": overList(rounded(multiply, asPrinted)),

		"toInteger": each(toWhole(jsontree.NewInteger)), "toLong": each(toWhole(jsontree.NewLong)), "toDouble": each(toDouble),
		"toBoolean": each(toBoolean), "toString": toString,

		"size": size, "firstElement": whole(firstElement), "lastElement": whole(lastElement), "elementAt": elementAt,
		"toList": whole(toList), "sort": whole(sortValues),
		"squashNulls": whole(squashNulls), "recursivelySquashNulls": whole(squashAllNulls), "squashDuplicates": whole(squashDuplicates),

		"noop":      func(call, []value) value { return value{} },
		"isPresent": firstIf(func(value) bool { return true }), "isNull": firstIf(value.IsNil),
		"notNull": firstIf(func(v value) bool { return !v.IsNil() }),
		"uuid":    func(call, []value) value { return jsontree.NewString(uuid.NewString()) },

		"now": overList(now), "nowEpochMillis": func(call, []value) value { return jsontree.NewLong(time.Now().UnixMilli()) },
		"fromEpochMilli": fromEpochMilli, "toEpochMilli": overList(toEpochMilli), "formatDate": overList(formatDate),
		"dateAdd": overList(shiftDate(1)), "dateSubstract": overList(shiftDate(-1)),
	}
}

// spread takes a lone array as the arguments. It reports whether they are a list, and not one value or none.
func spread(arguments []value) (list []value, isList bool) {
	if len(arguments) == 1 && arguments[0].Kind == jsontree.Array {
		list = elements(arguments[0])
		return list, len(list) > 0
	}
	return arguments, len(arguments) > 1
}

func elements(array value) []value {
	list := make([]value, array.Len())
	for i, m := range array.Members() {
		list[i] = m.Value
	}
	return list
}

// overList makes a function that needs a list.
func overList(f function) function {
	return func(c call, arguments []value) value {
		if list, ok := spread(arguments); ok {
			return f(c, list)
		}
		return value{}
	}
}

// each makes a function that converts one value, or those of a list that it can.
func each(convert func(value) value) function {
	return func(c call, arguments []value) value {
		list, isList := spread(arguments)
		switch {
		case isList:
			return c.convertAll(list, convert)
		case len(list) == 0 || list[0].IsNil():
			return value{}
		}
		return convert(list[0])
	}
}

func (c call) convertAll(list []value, convert func(value) value) value {
	array := c.NewArray(list...)
	for i, v := range list {
		if converted := convert(v); converted.Kind != jsontree.Absent {
			*array.SlotAt(i) = converted
		}
	}
	return array
}

// leading splits off a first argument of a kind. What follows it is a list, unless it is one
// value and no array. With no such first argument, first is absent.
func leading(kind jsontree.Kind, arguments []value) (first value, rest []value, isList bool) {
	arguments, _ = spread(arguments)
	if len(arguments) < 2 || arguments[0].Kind != kind {
		return value{}, nil, false
	}
	rest, isList = spread(arguments[1:])
	return arguments[0], rest, isList || len(rest) == 0
}

// are reports whether the list has just these kinds.
func are(list []value, kinds ...jsontree.Kind) bool {
	for i := range min(len(list), len(kinds)) {
		if list[i].Kind != kinds[i] {
			return false
		}
	}
	return len(list) == len(kinds)
}

func firstIf(test func(value) bool) function {
	return func(_ call, arguments []value) value {
		if len(arguments) > 0 && test(arguments[0]) {
			return arguments[0]
		}
		return value{}
	}
}
