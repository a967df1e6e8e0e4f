package jolt

import (
	"slices"

	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

func (c *compiler) shift(spec jsonpath.Value) stage {
	root := c.shiftBranch(literal("root"), spec)
	return func(w *walk, input value) value {
		w.start(input)
		if root.apply(w, "root", input); w.lost {
			jsontree.Fail("the shift refers to a level above the root, or to a star that its key lacks")
		}
		return w.output
	}
}

func (c *compiler) shiftBranch(k key, spec jsonpath.Value) *rule {
	if k.kind == selfKey || k.kind == nameKey {
		badKey(k.canonical, "@ and $ take a path, and not an object")
	}
	special, below := c.shiftRules(spec)
	if len(special)+len(below.literals)+len(below.computed) == 0 {
		badKey(k.canonical, "its object is empty")
	}
	return &rule{k, func(w *walk, name string, input value) bool {
		if k.kind == lookupKey {
			if input = w.lookup(&k); input.Kind == jsontree.Absent {
				return false
			}
		}
		if !w.enterIfMatches(&k, name, input) {
			return false
		}
		for _, r := range special {
			r.apply(w, name, input)
		}
		below.visit(w, input)
		w.leave()
		w.countMatch()
		return true
	}}
}

// shiftRules sets apart the rules that apply whatever the input holds.
func (c *compiler) shiftRules(spec jsonpath.Value) (special []*rule, below *rules) {
	below = new(rules)
	for keys, inner := range spec.Members() {
		for _, raw := range c.alternatives(keys) {
			k := parseKey(raw)
			if below.claim(&k, raw); k.inArray {
				badKey(raw, "a shift matches an array's index without brackets")
			}
			var r *rule
			if inner.Kind() == jsonpath.Object {
				r = c.shiftBranch(k, inner)
			} else {
				r = shiftLeaf(k, inner)
			}
			if k.kind > literalKey {
				special = append(special, r)
			} else {
				below.add(r)
			}
		}
	}
	below.finish()
	below.exclusive = slices.ContainsFunc(below.computed, func(computed *rule) bool {
		return computed.kind == templateKey || slices.ContainsFunc(below.literals, func(l *rule) bool { return computed.matches(l.text, nil) })
	})
	return special, below
}

func shiftLeaf(k key, spec jsonpath.Value) *rule {
	targets := slices.Collect(spec.Elements())
	if spec.Kind() != jsonpath.Array && spec.Kind() != jsonpath.Null {
		targets = append(targets, spec)
	}
	var paths [][]key
	for _, target := range targets {
		if target.Kind() != jsonpath.String {
			badKey(k.canonical, "its value is not a path, an array of paths, an object or null")
		}
		paths = append(paths, parsePath(target.Text()))
	}
	return &rule{k, func(w *walk, name string, input value) bool {
		data := input
		if k.kind == lookupKey {
			if data = w.lookup(&k); data.Kind == jsontree.Absent {
				return false
			}
		}
		if !w.enterIfMatches(&k, name, input) {
			return false
		}
		if k.kind == nameKey || k.kind == constantKey {
			data = jsontree.NewString(w.up(0).name)
		}
		for _, path := range paths {
			w.write(path, data)
		}
		if w.leave(); k.kind <= literalKey {
			w.countMatch()
		}
		return true
	}}
}

func (w *walk) countMatch() { w.levels[w.up(0).owner].matches++ }
