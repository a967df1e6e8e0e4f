package jolt

import (
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// mode says which values a modification replaces. Each is the prefix that chooses it for one key.
type mode byte

const (
	overwrite mode = '+'
	ifNil     mode = '~'
	ifAbsent  mode = '_'
)

// target is a key of a modification.
type target struct {
	key
	mode mode
	// optional, a ? after the key, leaves input that lacks the key alone.
	optional bool
}

func (c *compiler) modify(spec jsonpath.Value, m mode) stage {
	root := c.modifyBranch(target{key: literal("root"), mode: m}, spec, m)
	return func(w *walk, input value) value {
		w.start(input)
		root.apply(w, "root", input)
		return input
	}
}

func parseTarget(raw string, m mode) target {
	t, name := target{mode: m}, raw
	if strings.IndexAny(raw, "+~_") == 0 {
		t.mode, name = mode(raw[0]), raw[1:]
	}
	if len(raw) > 1 && !strings.HasSuffix(name, `\?`) {
		name, t.optional = strings.CutSuffix(name, "?")
	}
	t.key = parseKey(name)
	if raw == "" || t.kind == templateKey || t.kind > literalKey {
		badKey(raw, "a modification's key is text, has stars, or is an index in brackets")
	}
	return t
}

// modifications are the rules below one key.
type modifications struct {
	rules
	// kind is the container that the keys imply, or Absent if they fit both.
	kind jsontree.Kind
	// length is what an array is lengthened to.
	length int
}

func (c *compiler) modifications(spec jsonpath.Value, m mode) *modifications {
	ms := &modifications{rules: rules{evenAbsent: true}}
	for keys, inner := range spec.Members() {
		for _, raw := range c.alternatives(keys) {
			t := parseTarget(raw, m)
			ms.claim(&t.key, raw)
			ms.imply(t, raw)
			if inner.Kind() == jsonpath.Object && inner.Len() > 0 {
				ms.add(c.modifyBranch(t, inner, m))
			} else {
				ms.add(c.modifyLeaf(t, inner))
			}
		}
	}
	ms.finish()
	return ms
}

func (ms *modifications) imply(t target, raw string) {
	if t.kind == anyKey {
		return
	}
	kind := jsontree.Object
	if t.inArray {
		if kind = jsontree.Array; !t.optional {
			ms.length = max(ms.length, arrayIndex(t.text)+1)
		}
	}
	if ms.kind != jsontree.Absent && ms.kind != kind {
		badKey(raw, "keys and indexes cannot stand together")
	}
	ms.kind = kind
}

func (c *compiler) modifyBranch(t target, spec jsonpath.Value, m mode) *rule {
	below := c.modifications(spec, m)
	below.exclusive = t.mode == ifAbsent && below.kind == jsontree.Array && len(below.computed) > 0
	return t.rule(func(w *walk, input value) {
		switch {
		case below.kind == jsontree.Absent:
		case input.IsNil():
			if input = w.New(below.kind); !w.up(1).input.IsContainer() || !t.set(w, input) {
				return
			}
			w.up(0).input = input
		case input.Kind != below.kind:
			return
		}
		if w.up(0).size = input.Len(); below.length > 0 {
			input.SlotAt(below.length - 1)
		}
		below.visit(w, input)
	})
}

func (c *compiler) modifyLeaf(t target, spec jsonpath.Value) *rule {
	choices := slices.Collect(spec.Elements())
	if len(choices) == 0 {
		choices = append(choices, spec)
	}
	var sources []source
	for _, choice := range choices {
		sources = append(sources, c.source(choice))
	}
	return t.rule(func(w *walk, input value) {
		for _, source := range sources {
			w.lost = false
			if result := source(w, input); result.Kind != jsontree.Absent && !w.lost {
				t.set(w, result)
				return
			}
		}
	})
}

// rule runs modify one level down, where the key matches.
func (t *target) rule(modify func(w *walk, input value)) *rule {
	return &rule{t.key, func(w *walk, name string, input value) bool {
		if !w.enterIfMatches(&t.key, name, input) {
			return false
		}
		if !t.optional || input.Kind != jsontree.Absent {
			modify(w, input)
		}
		w.leave()
		return true
	}}
}

// set replaces the current level's value in its parent, if the mode allows.
func (t *target) set(w *walk, result value) bool {
	parent, name := w.up(1), w.up(0).name
	var slot *value
	switch parent.input.Kind {
	case jsontree.Object:
		if slot = parent.input.Slot(name); t.mode == ifAbsent && slot.Kind != jsontree.Absent {
			return false
		}
	case jsontree.Array:
		index := arrayIndex(name)
		if slot = parent.input.SlotAt(index); t.mode == ifAbsent && index < parent.size {
			return false
		}
	default:
		jsontree.Fail("the modification sets a member of %.50q, which is not an array or object", name)
	}
	if t.mode != overwrite && !slot.IsNil() {
		return false
	}
	*slot = result
	return true
}
