package jolt

import (
	"slices"
	"strconv"

	"github.com/runnelhq/runnel/sdk/jsontree"
)

// rule is a key of a shift or a modification, and what to do with the input that it matches.
type rule struct {
	key
	// apply reports whether the name is taken, so that no later rule gets it.
	apply func(w *walk, name string, input value) bool
}

// rules are those of one object in a specification.
type rules struct {
	literals, computed []*rule
	byName             map[string]*rule
	seen               map[string]bool
	// exclusive takes the input in its own order, and gives a name to a literal or else to the
	// computed rules. Otherwise the literals go first, and the computed rules then see every name.
	exclusive bool
	// evenAbsent applies the literals whose names the input lacks too.
	evenAbsent bool
}

// claim refuses a key that means the same as an earlier one.
func (rs *rules) claim(k *key, raw string) {
	if rs.seen == nil {
		rs.seen, rs.byName = map[string]bool{}, map[string]*rule{}
	}
	id := strconv.Itoa(int(k.kind)) + k.canonical
	if rs.seen[id] {
		badKey(raw, "the same key comes twice")
	}
	rs.seen[id] = true
}

func (rs *rules) add(r *rule) {
	if r.kind == literalKey {
		rs.literals, rs.byName[r.text] = append(rs.literals, r), r
	} else {
		rs.computed = append(rs.computed, r)
	}
}

func (rs *rules) finish() {
	slices.SortFunc(rs.computed, func(a, b *rule) int { return compareKeys(&a.key, &b.key) })
	rs.seen = nil
}

// visit applies the rules to what the current level holds. A scalar holds its own text, as a name.
func (rs *rules) visit(w *walk, input value) {
	if input.IsNil() {
		return
	}
	if !input.IsContainer() {
		r := rs.byName[input.Text]
		if r != nil {
			r.apply(w, input.Text, value{})
		}
		if r == nil || !rs.exclusive {
			rs.applyComputed(w, input.Text, value{})
		}
		return
	}
	if !rs.exclusive {
		rs.applyLiterals(w, input)
	}
	if len(rs.computed) == 0 {
		return
	}
	// The rules can lengthen or shorten the very container that they walk.
	for i, length := 0, input.Len(); i < min(length, input.Len()); i++ {
		m := input.Members()[i]
		if input.Kind == jsontree.Array {
			m = jsontree.Member{Key: strconv.Itoa(i), Value: rs.element(w, input, i)}
		}
		if rs.exclusive {
			if r := rs.byName[m.Key]; r != nil {
				r.apply(w, m.Key, m.Value)
				continue
			}
		}
		rs.applyComputed(w, m.Key, m.Value)
	}
}

// element takes the nulls with which a modification lengthened an array as absent.
func (rs *rules) element(w *walk, array value, index int) value {
	element := array.At(index)
	if rs.evenAbsent && element.IsNil() && index >= w.up(0).size {
		return value{}
	}
	return element
}

func (rs *rules) applyLiterals(w *walk, input value) {
	for _, r := range rs.literals {
		var found value
		if input.Kind == jsontree.Array {
			found = rs.element(w, input, arrayIndex(r.text))
		} else {
			found = input.Get(r.text)
		}
		if found.Kind != jsontree.Absent || rs.evenAbsent {
			r.apply(w, r.text, found)
		}
	}
}

func (rs *rules) applyComputed(w *walk, name string, input value) {
	for _, r := range rs.computed {
		if r.apply(w, name, input) {
			return
		}
	}
}
