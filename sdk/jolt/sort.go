package jolt

import (
	"strings"

	"github.com/runnelhq/runnel/sdk/jsontree"
)

// sortKeys orders every object by key, those that begin with ~ first.
func sortKeys(w *walk, input value) value {
	w.descend(input, 0, func(container value) {
		if container.Kind == jsontree.Object {
			container.SortFunc(compareMembers)
		}
	})
	return input
}

func compareMembers(a, b jsontree.Member) int {
	switch first, second := strings.HasPrefix(a.Key, "~"), strings.HasPrefix(b.Key, "~"); {
	case first && !second:
		return -1
	case second && !first:
		return 1
	}
	return strings.Compare(a.Key, b.Key)
}

// descend visits a container, and then all those below it.
func (w *walk) descend(v value, depth int, visit func(container value)) {
	if !v.IsContainer() {
		return
	}
	jsontree.CheckDepth(depth)
	w.Spend(v.Len() + 1) // shared containers can make a small tree a long walk
	visit(v)
	for _, m := range v.Members() {
		w.descend(m.Value, depth+1, visit)
	}
}
