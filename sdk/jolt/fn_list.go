package jolt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

func size(_ call, arguments []value) value {
	switch {
	case len(arguments) > 1:
		return jsontree.NewInteger(int64(len(arguments)))
	case are(arguments, jsontree.String):
		return jsontree.NewInteger(int64(javatext.Length(arguments[0].Text)))
	case len(arguments) == 1 && arguments[0].IsContainer():
		return jsontree.NewInteger(int64(arguments[0].Len()))
	}
	return value{}
}

// firstElement and the like do not spread an array, as they are often called once for each of its elements.
func firstElement(_ call, v value) value {
	if v.Kind != jsontree.Array {
		return value{}
	}
	return v.At(0)
}

func lastElement(_ call, v value) value {
	if v.Kind != jsontree.Array {
		return value{}
	}
	return v.At(v.Len() - 1)
}

func elementAt(_ call, arguments []value) value {
	if are(arguments, jsontree.Int, jsontree.Array) {
		return arguments[1].At(arrayIndex(arguments[0].Text))
	}
	first, list, ok := leading(jsontree.Int, arguments)
	if index := arrayIndex(first.Text); ok && index >= 0 && index < len(list) {
		return list[index]
	}
	return value{}
}

func toList(c call, v value) value {
	if v.Kind == jsontree.Array {
		return v
	}
	return c.NewArray(v)
}

// sortValues orders scalars, if all are of one kind.
func sortValues(c call, v value) value {
	if v.Kind != jsontree.Array {
		return v
	}
	list := elements(v)
	if len(list) > 1 && slices.ContainsFunc(list, func(v value) bool { return v.IsNil() || v.IsContainer() || v.Kind != list[0].Kind }) {
		return value{}
	}
	slices.SortStableFunc(list, func(a, b value) int {
		if a.IsNumber() {
			return compareNumbers(a, b)
		}
		return strings.Compare(a.Text, b.Text)
	})
	return c.NewArray(list...)
}

// whole makes a function of one value that is neither null nor an empty array. Several make an array.
func whole(f func(c call, v value) value) function {
	return func(c call, arguments []value) value {
		switch {
		case len(arguments) > 1:
			return f(c, c.NewArray(arguments...))
		case len(arguments) == 0, arguments[0].IsNil(), arguments[0].Kind == jsontree.Array && arguments[0].Len() == 0:
			return value{}
		}
		return f(c, arguments[0])
	}
}

func dropNulls(container value) {
	container.DeleteFunc(func(_ int, m jsontree.Member) bool { return m.Value.IsNil() })
}

func squashNulls(_ call, v value) value {
	dropNulls(v)
	return v
}

func squashAllNulls(c call, v value) value {
	c.descend(v, 0, dropNulls)
	return v
}

func squashDuplicates(c call, v value) value {
	if v.Kind != jsontree.Array {
		return v
	}
	distinct, seen := c.NewArray(), map[string]bool{}
	var identity []byte
	for _, m := range v.Members() {
		if identity = c.appendIdentity(identity[:0], m.Value, 0); !seen[string(identity)] {
			seen[string(identity)] = true
			distinct.Append(m.Value)
		}
	}
	return distinct
}

// appendIdentity gives the same bytes for values that Java calls equal, whatever the order of their keys.
func (c call) appendIdentity(dst []byte, v value, depth int) []byte {
	jsontree.CheckDepth(depth)
	c.Spend(len(v.Text) + 4)
	dst = strconv.AppendQuote(append(dst, byte(v.Kind)), v.Text)
	members := v.Members()
	if v.Kind == jsontree.Object {
		members = slices.SortedFunc(slices.Values(members), compareMembers)
	}
	for _, m := range members {
		dst = c.appendIdentity(strconv.AppendQuote(dst, m.Key), m.Value, depth+1)
	}
	return append(dst, ';')
}
