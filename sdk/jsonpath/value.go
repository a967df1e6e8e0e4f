package jsonpath

import (
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/runnelhq/runnel/sdk/javatext"
)

// Value is a part of a Document, or the list of an indefinite path's results.
type Value struct {
	doc  *Document
	list *[]Value // an Array's elements in place of doc, or the result of keys()
	at   int32
	kind Kind
}

func listOf(values []Value) Value { return Value{list: &values, kind: Array} }

// computed makes a Value of JSON that this package wrote; anything else gives Undefined.
func computed(json string) Value {
	var doc Document
	if doc.index(json, math.MaxInt) != nil {
		return Value{}
	}
	return doc.Root()
}

func computedString(s string) Value { return computed(string(javatext.AppendQuoted(nil, s))) }

// Kind returns the value's type.
func (v Value) Kind() Kind { return v.kind }

// IsScalar reports whether the value is neither an array nor an object.
func (v Value) IsScalar() bool { return v.kind != Array && v.kind != Object }

// Text is the value as NiFi writes it to an attribute: a string without quotes, anything else as JSON.
func (v Value) Text() string {
	switch {
	case v.kind == String:
		return v.doc.decodedString(v.at)
	case v.kind == Number && v.isDecimal():
		if raw := v.doc.raw(v.at); printsAsWritten(raw) {
			return raw
		}
		return string(javatext.AppendFloat(make([]byte, 0, 32), v.float(), 64))
	case v.kind == Number || v.kind == Bool:
		if raw := v.doc.raw(v.at); raw != "-0" {
			return raw
		}
		return "0"
	}
	return string(v.AppendJSON(make([]byte, 0, 256)))
}

// Literal is a scalar as the document spells it.
func (v Value) Literal() string { return v.doc.raw(v.at) }

// Locate gives the offset of the value in what doc was loaded from, if it is spelled there as
// text is, and otherwise -1. A string starts after its quote.
func (v Value) Locate(doc *Document, text []byte) int {
	if v.doc != doc || v.list != nil {
		return -1
	}
	start := int(doc.tokens[v.at].start)
	if v.kind == String {
		start++
	}
	if end := start + len(text); end > len(doc.text) || doc.text[start:end] != string(text) {
		return -1
	}
	return doc.skipped + start
}

// Members yields an object's entries, and nothing for another kind. A repeated key keeps its
// first place and last value.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.kind != Object {
			return
		}
		for _, m := range v.members(make([]member, 0, fewMembers)) {
			if !yield(m.name, v.doc.value(m.at)) {
				return
			}
		}
	}
}

func (v Value) isDecimal() bool { return v.doc.tokens[v.at].encoded }

func (v Value) float() float64 {
	f, _ := strconv.ParseFloat(v.doc.raw(v.at), 64) // Out of range gives an infinity, as in Java.
	return f
}

// Elements yields an array's values, and nothing for another kind.
func (v Value) Elements() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for c := v.cursor(); c.next(); {
			if !yield(c.value) {
				return
			}
		}
	}
}

type cursor struct {
	value   Value
	array   Value
	at, end int32
}

func (v Value) cursor() cursor {
	switch {
	case v.kind != Array:
		return cursor{}
	case v.list != nil:
		return cursor{array: v, end: int32(len(*v.list))}
	}
	return cursor{array: v, at: v.at + 1, end: v.doc.after(v.at)}
}

func (c *cursor) next() bool {
	switch {
	case c.at >= c.end:
		return false
	case c.array.list != nil:
		c.value, c.at = (*c.array.list)[c.at], c.at+1
	default:
		c.value, c.at = c.array.doc.value(c.at), c.array.doc.after(c.at)
	}
	return true
}

// Len counts an array's elements or an object's distinct keys.
func (v Value) Len() int {
	if v.kind == Object {
		return len(v.members(nil))
	}
	n := 0
	for c := v.cursor(); c.next(); {
		n++
	}
	return n
}

// element counts from the end for a negative index, and is Undefined out of range.
func (v Value) element(index int) Value {
	if index < 0 {
		index += v.Len()
	}
	for c := v.cursor(); index >= 0 && c.next(); index-- {
		if index == 0 {
			return c.value
		}
	}
	return Value{}
}

// property returns the last value under the key, or Undefined.
func (v Value) property(name string) (found Value) {
	d := v.doc
	for key, end := v.at+1, d.after(v.at); key < end; key = d.after(key + 1) {
		if t := &d.tokens[key]; (t.encoded || int(t.end-t.start) == len(name)+2) && d.decodedString(key) == name {
			found = d.value(key + 1)
		}
	}
	return found
}

type member struct {
	name string
	at   int32
}

const fewMembers = 16

// members lists an object's entries in scratch. A repeated key keeps its first place and last value.
func (v Value) members(scratch []member) []member {
	d, members := v.doc, scratch[:0]
	var places map[string]int
	for key, end := v.at+1, d.after(v.at); key < end; key = d.after(key + 1) {
		name := d.decodedString(key)
		place := slices.IndexFunc(members[:min(len(members), fewMembers)], func(m member) bool { return m.name == name })
		if place < 0 && len(members) >= fewMembers {
			if places == nil {
				places = map[string]int{}
			}
			if place = places[name] - 1; place < 0 {
				places[name] = len(members) + 1
			}
		}
		if place < 0 {
			members = append(members, member{name, key + 1})
		} else {
			members[place].at = key + 1
		}
	}
	return members
}

// eachChild visits the values of an array or object, up to the first error.
func (v Value) eachChild(visit func(Value) error) error {
	if v.kind == Object {
		for _, m := range v.members(make([]member, 0, fewMembers)) {
			if err := visit(v.doc.value(m.at)); err != nil {
				return err
			}
		}
	}
	for c := v.cursor(); c.next(); {
		if err := visit(c.value); err != nil {
			return err
		}
	}
	return nil
}

// IsEmpty reports whether the value is an array or object that holds nothing.
func (v Value) IsEmpty() bool {
	if v.list != nil {
		return v.kind == Array && len(*v.list) == 0
	}
	return !v.IsScalar() && v.doc.after(v.at) == v.at+1
}
