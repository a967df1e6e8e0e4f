package json

import (
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// notation is how a flat key spells a path.
type notation struct {
	mode, separator string
	ignoresReserved bool
	arena           *jsontree.Arena
}

// isLeaf says whether a value stands under one flat key.
func (n *notation) isLeaf(v jsonpath.Value) bool {
	if v.Kind() == jsonpath.Object {
		return v.IsEmpty()
	}
	if n.mode == keepArrays {
		return true
	}
	for element := range v.Elements() {
		if n.mode != keepPrimitiveArrays || !element.IsScalar() {
			return false
		}
	}
	return true
}

func (n *notation) flatten(v jsonpath.Value) jsontree.Value {
	switch {
	case !n.isLeaf(v):
		flat := n.arena.New(jsontree.Object)
		n.addMembers(flat, make([]byte, 0, 64), v)
		return flat
	case v.Kind() == jsonpath.Array:
		array := n.arena.NewArray()
		for element := range v.Elements() {
			array.Append(n.flatten(element))
		}
		return array
	case v.Kind() == jsonpath.Number && v.Text() == "-0.0": // as in NiFi
		return jsontree.NewDouble(0)
	}
	return n.arena.From(v)
}

func (n *notation) addMembers(flat jsontree.Value, path []byte, container jsonpath.Value) {
	for key, v := range container.Members() {
		n.add(flat, n.appendKey(path, key), v)
	}
	index := int64(0)
	for v := range container.Elements() {
		if n.mode == dotNotation {
			n.add(flat, strconv.AppendInt(append(path, n.separator...), index, 10), v)
		} else {
			n.add(flat, append(strconv.AppendInt(append(path, '['), index, 10), ']'), v)
		}
		index++
	}
}

func (n *notation) add(flat jsontree.Value, path []byte, v jsonpath.Value) {
	if !n.isLeaf(v) {
		n.addMembers(flat, path, v)
		return
	}
	n.arena.Spend(len(path))
	leaf := n.flatten(v)
	*flat.Slot(string(path)) = leaf
}

func (n *notation) appendKey(path []byte, key string) []byte {
	hasSeparator := !n.ignoresReserved && strings.Contains(key, n.separator)
	switch {
	case hasSeparator && n.mode == dotNotation:
		jsontree.Fail("the key %.100q has the separator, which dot notation cannot write", key)
	case hasSeparator, !n.ignoresReserved && strings.ContainsAny(key, "[]"), key == "" && n.mode != dotNotation:
		return append(append(append(path, `["`...), key...), `"]`...)
	case len(path) > 0:
		path = append(path, n.separator...)
	}
	return append(path, key...)
}
