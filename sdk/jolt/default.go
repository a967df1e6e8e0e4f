package jolt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// fallback is a key of a default specification.
type fallback struct {
	raw string
	// names is empty for a star. Only a single name is added to input that lacks it.
	names        []string
	alternatives bool
	// kind is that of the container that below applies to; otherwise constant is the default.
	kind     jsontree.Kind
	below    []*fallback
	constant jsonpath.Value
}

func (c *compiler) defaults(spec jsonpath.Value) stage {
	object := c.fallback("root", spec)
	array := &fallback{kind: jsontree.Array, below: object.below}
	return func(w *walk, input value) value {
		switch {
		case input.IsNil():
			input = w.New(jsontree.Object)
		case input.Kind == jsontree.Array && !array.hasOnlyIndexes():
			jsontree.Fail("the input is an array, but the default's keys are not indexes")
		case input.Kind == jsontree.Array:
			array.fillIn(w, input)
		}
		object.fillIn(w, input)
		return input
	}
}

func (c *compiler) fallback(raw string, spec jsonpath.Value) *fallback {
	f, kind := &fallback{raw: raw, constant: spec}, jsontree.Object
	if strings.HasSuffix(raw, "[]") {
		f.raw, kind = strings.ReplaceAll(raw, "[]", ""), jsontree.Array
	}
	if f.raw != "*" {
		if strings.Contains(f.raw, "*") {
			badKey(raw, "in a default, * stands alone")
		}
		f.names, f.alternatives = c.alternatives(f.raw), strings.Contains(f.raw, "|")
	}
	if spec.Kind() != jsonpath.Object {
		return f
	}
	f.kind = kind
	for key, inner := range spec.Members() {
		f.below = append(f.below, c.fallback(key, inner))
	}
	if kind == jsontree.Array && !f.hasOnlyIndexes() {
		badKey(raw, "the keys of an array are indexes or *")
	}
	slices.SortStableFunc(f.below, func(a, b *fallback) int {
		if a.alternatives && b.alternatives {
			return cmp.Or(cmp.Compare(len(a.names), len(b.names)), strings.Compare(a.raw, b.raw))
		}
		return cmp.Compare(a.rank(), b.rank())
	})
	return f
}

func (f *fallback) rank() int {
	switch {
	case f.names == nil:
		return 2
	case f.alternatives:
		return 1
	}
	return 0
}

func (f *fallback) hasOnlyIndexes() bool {
	return !slices.ContainsFunc(f.below, func(child *fallback) bool {
		return slices.ContainsFunc(child.names, func(name string) bool { return arrayIndex(name) < 0 })
	})
}

func (f *fallback) fillIn(w *walk, container value) {
	if container.Kind != f.kind {
		return
	}
	for _, child := range f.below {
		if child.names == nil {
			for i := range container.Len() {
				child.applyTo(w, &container.Members()[i].Value)
			}
		}
		for _, name := range child.names {
			switch {
			case f.kind == jsontree.Object && (!child.alternatives || container.Find(name) >= 0):
				child.applyTo(w, container.Slot(name))
			case f.kind == jsontree.Array && (!child.alternatives || arrayIndex(name) < container.Len()):
				child.applyTo(w, container.SlotAt(arrayIndex(name)))
			}
		}
	}
}

func (f *fallback) applyTo(w *walk, slot *value) {
	switch {
	case f.kind == jsontree.Absent && slot.IsNil():
		*slot = w.From(f.constant)
	case slot.IsNil():
		*slot = w.New(f.kind)
	}
	f.fillIn(w, *slot)
}
