package jolt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// count is a key of a cardinality specification.
type count struct {
	key
	// wanted is ONE or MANY: its own value, or that of the @ below it.
	wanted string
	below  []*count
}

func (c *compiler) cardinality(spec jsonpath.Value) stage {
	root := parseCount("root", spec)
	return func(w *walk, input value) value {
		if root.wanted == "" {
			root.adjustMembers(w, input)
		} else if root.wanted == "MANY" || input.Kind == jsontree.Array {
			jsontree.Fail("the cardinality of the root cannot change")
		}
		return input
	}
}

func parseCount(name string, spec jsonpath.Value) *count {
	c := &count{key: parseStars(name)}
	if strings.Contains(name, "@") && (name != "@" || spec.Kind() == jsonpath.Object) {
		badKey(name, "@ stands alone, and takes ONE or MANY")
	}
	if spec.Kind() != jsonpath.Object || spec.Len() == 0 {
		if c.wanted = spec.Text(); c.wanted != "ONE" && c.wanted != "MANY" {
			badKey(name, "its value is not ONE, MANY or an object with keys")
		}
	}
	for key, inner := range spec.Members() {
		if child := parseCount(key, inner); key == "@" {
			c.wanted = child.wanted
		} else {
			c.below = append(c.below, child)
		}
	}
	rank := func(c *count) int { return -min(len(c.pieces), 1) }
	slices.SortStableFunc(c.below, func(a, b *count) int {
		if rank(a) != rank(b) {
			return rank(b) - rank(a)
		}
		return compareKeys(&a.key, &b.key)
	})
	return c
}

func (c *count) childFor(parent value, name string) *count {
	at := slices.IndexFunc(c.below, func(child *count) bool { return child.matches(name, nil) })
	if at < 0 {
		return nil
	}
	if c.below[at].wanted != "" && parent.Kind != jsontree.Object {
		jsontree.Fail("the cardinality of %q cannot change, as it is not an object's member", name)
	}
	return c.below[at]
}

func (c *count) adjustMembers(w *walk, parent value) {
	if len(c.below) == 0 || !parent.IsContainer() {
		return
	}
	var wrapped []int
	for place := range parent.Len() {
		m := &parent.Members()[place]
		name := m.Key
		if parent.Kind == jsontree.Array {
			name = strconv.Itoa(place)
		}
		child := c.childFor(parent, name)
		switch isArray := m.Value.Kind == jsontree.Array; {
		case child == nil, child.wanted == "ONE" && !isArray:
			continue
		case child.wanted == "ONE":
			m.Value = m.Value.At(0).OrNull()
		case child.wanted == "MANY" && m.Value.IsNil():
			m.Value = w.NewArray()
		case child.wanted == "MANY" && !isArray:
			m.Value, wrapped = w.NewArray(m.Value), append(wrapped, place)
		}
		child.adjustMembers(w, m.Value)
	}
	moveToEnd(parent, wrapped)
}

// moveToEnd does as Jolt does with the members that it wraps in an array.
func moveToEnd(object value, places []int) {
	if len(places) == 0 {
		return
	}
	moved := make([]jsontree.Member, 0, len(places))
	object.DeleteFunc(func(place int, m jsontree.Member) bool {
		moves := len(moved) < len(places) && places[len(moved)] == place
		if moves {
			moved = append(moved, m)
		}
		return moves
	})
	for _, m := range moved {
		*object.Slot(m.Key) = m.Value
	}
}
