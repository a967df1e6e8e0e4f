package jolt

import (
	"slices"

	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// removal is a key of a remove specification, with the keys that go and those to look into.
type removal struct {
	key
	index            int
	leaves, branches []*removal
}

func (c *compiler) remove(spec jsonpath.Value) stage {
	root := c.removal("root", spec)
	return func(_ *walk, input value) value {
		root.removeFrom(input)
		return input
	}
}

func (c *compiler) removal(name string, spec jsonpath.Value) *removal {
	r := &removal{key: parseStars(name), index: arrayIndex(name)}
	for keys, inner := range spec.Members() {
		for _, key := range c.alternatives(keys) {
			switch {
			case inner.Kind() == jsonpath.Object:
				r.branches = append(r.branches, c.removal(key, inner))
			case inner.Kind() == jsonpath.String && javatext.Trim(inner.Text()) == "":
				r.leaves = append(r.leaves, c.removal(key, inner))
			default:
				badKey(key, `its value is not "" or an object`)
			}
		}
	}
	return r
}

func (r *removal) selects(container value, place int, name string) bool {
	if container.Kind == jsontree.Array {
		return r.kind == anyKey || r.index == place
	}
	return r.matches(name, nil)
}

func (r *removal) removeFrom(container value) {
	for _, branch := range r.branches {
		for place, m := range container.Members() {
			if branch.selects(container, place, m.Key) {
				branch.removeFrom(m.Value)
			}
		}
	}
	if len(r.leaves) > 0 {
		container.DeleteFunc(func(place int, m jsontree.Member) bool {
			return slices.ContainsFunc(r.leaves, func(leaf *removal) bool { return leaf.selects(container, place, m.Key) })
		})
	}
}
