package json

import (
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// keyPart is one step of a flat key.
type keyPart struct {
	name string
	// index is -1 for a name.
	index int
}

func (n *notation) unflatten(v jsonpath.Value) jsontree.Value {
	if v.Kind() == jsonpath.Array {
		array := n.arena.NewArray()
		for element := range v.Elements() {
			array.Append(n.unflatten(element))
		}
		return array
	}
	if v.Kind() != jsonpath.Object || v.IsEmpty() {
		return n.arena.From(v)
	}
	var root jsontree.Value
	parts := make([]keyPart, 0, 8)
	for key, member := range v.Members() {
		leaf := n.arena.From(member)
		if member.Kind() != jsonpath.Object {
			leaf = n.unflatten(member)
		}
		parts = n.appendParts(parts[:0], key)
		slot := n.reach(&root, key, parts)
		if !slot.IsNil() {
			jsontree.Fail("the key %.100q names what another key has filled", key)
		}
		*slot = leaf
	}
	return root
}

func (n *notation) reach(slot *jsontree.Value, key string, parts []keyPart) *jsontree.Value {
	for _, part := range parts {
		kind := jsontree.Object
		if part.index >= 0 {
			kind = jsontree.Array
		}
		if slot.IsNil() {
			*slot = n.arena.New(kind)
		}
		switch {
		case slot.Kind != kind:
			jsontree.Fail("the key %.100q leads through what another key has made something else", key)
		case kind == jsontree.Array:
			slot = slot.SlotAt(part.index)
		default:
			slot = slot.Slot(part.name)
		}
	}
	return slot
}

func indexOf(digits string) int {
	if digits == "" || digits[0] > '9' {
		return -1
	}
	index, err := strconv.ParseUint(digits, 10, 31)
	if err != nil {
		return -1
	}
	return int(index)
}

func (n *notation) appendParts(parts []keyPart, key string) []keyPart {
	if n.mode == dotNotation {
		for name := range strings.SplitSeq(key, n.separator) {
			parts = append(parts, keyPart{name, indexOf(name)})
		}
		return parts
	}
	// Past these, no bracket can close, and looking for that again would be quadratic.
	lastQuoted, lastClosed := strings.LastIndex(key, `"]`), strings.LastIndexByte(key, ']')
	for at := 0; at < len(key); {
		rest := key[at:]
		length := strings.IndexFunc(rest, func(r rune) bool { return r == '[' || r == ']' || string(r) == n.separator })
		switch {
		case length != 0:
			if length < 0 {
				length = len(rest)
			}
			parts = append(parts, keyPart{rest[:length], -1})
		case strings.HasPrefix(rest, `["`) && at+2 <= lastQuoted:
			name, _, _ := strings.Cut(rest[2:], `"]`)
			parts, length = append(parts, keyPart{name, -1}), len(name)+4
		case rest[0] == '[' && at < lastClosed:
			inside := rest[1 : 1+strings.IndexAny(rest[1:], "[]")]
			if index := indexOf(strings.TrimSpace(inside)); index >= 0 && rest[1+len(inside)] == ']' {
				parts, length = append(parts, keyPart{index: index}), len(inside)+2
			}
		case strings.HasPrefix(rest, n.separator):
			length = len(n.separator)
		}
		at += max(length, 1)
	}
	if len(parts) == 0 {
		return append(parts, keyPart{key, -1})
	}
	return parts
}
