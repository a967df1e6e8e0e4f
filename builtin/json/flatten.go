package json

import (
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// notation is how a flat key spells a path.
type notation struct {
	mode, separator string
	ignoresReserved bool
	arena           *jsontree.Arena
	// path, from keyStart on, is the flat key of the value being written.
	path     []byte
	keyStart int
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

// appendFlat writes v flattened, without building it first.
func (n *notation) appendFlat(dst []byte, v jsonpath.Value) []byte {
	switch {
	case !n.isLeaf(v):
		// The keys of an object in an array that is kept start afresh, after those that lead to it.
		outer := n.keyStart
		n.keyStart = len(n.path)
		dst = n.appendMembers(append(dst, '{'), v)
		dst[len(dst)-1], n.keyStart = '}', outer
		return dst
	case v.Kind() == jsonpath.Array && !v.IsEmpty():
		dst = append(dst, '[')
		for element := range v.Elements() {
			dst = append(n.appendFlat(dst, element), ',')
		}
		dst[len(dst)-1] = ']'
		return dst
	case v.Kind() == jsonpath.Number && v.Text() == "-0.0": // as in NiFi
		return append(dst, "0.0"...)
	}
	return v.AppendJSON(dst)
}

// appendMembers ends each member with a comma.
func (n *notation) appendMembers(dst []byte, container jsonpath.Value) []byte {
	length, index := len(n.path), int64(0)
	for key, v := range container.Members() {
		n.path = n.appendKey(n.path[:length], key)
		dst = n.appendMember(dst, v)
	}
	for v := range container.Elements() {
		if n.mode == dotNotation {
			n.path = strconv.AppendInt(append(n.path[:length], n.separator...), index, 10)
		} else {
			n.path = append(strconv.AppendInt(append(n.path[:length], '['), index, 10), ']')
		}
		dst, index = n.appendMember(dst, v), index+1
	}
	n.path = n.path[:length]
	return dst
}

func (n *notation) appendMember(dst []byte, v jsonpath.Value) []byte {
	if !n.isLeaf(v) {
		return n.appendMembers(dst, v)
	}
	key := view(n.path[n.keyStart:])
	n.arena.Spend(len(key))
	return append(n.appendFlat(append(javatext.AppendQuoted(dst, key), ':'), v), ',')
}

func (n *notation) appendKey(path []byte, key string) []byte {
	hasSeparator := !n.ignoresReserved && strings.Contains(key, n.separator)
	switch {
	case hasSeparator && n.mode == dotNotation:
		jsontree.Fail("the key %.100q has the separator, which dot notation cannot write", key)
	case hasSeparator, !n.ignoresReserved && strings.ContainsAny(key, "[]"), key == "" && n.mode != dotNotation:
		return append(append(append(path, `["`...), key...), `"]`...)
	case len(path) > n.keyStart:
		path = append(path, n.separator...)
	}
	return append(path, key...)
}
