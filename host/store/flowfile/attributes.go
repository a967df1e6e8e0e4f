package flowfile

import (
	"slices"
	"strings"
)

const (
	// maxDepth bounds the layers that a look-up may have to search.
	maxDepth = 12
	// Up to this many, comparing every name beats a search or a map.
	fewChanges = 16
	// changeOverhead stands for a Change's own size in memory.
	changeOverhead = 40
)

// Change sets or deletes one attribute.
type Change struct {
	Name, Value string
	Deleted     bool
}

// Attributes is an immutable map, made of changes laid over a parent. nil is empty.
type Attributes struct {
	parent  *Attributes
	changes []Change // in name order
	depth   int
	weight  int
}

func layer(parent *Attributes, changes []Change) *Attributes {
	a := &Attributes{parent: parent, changes: changes, depth: 1}
	if parent != nil {
		a.depth, a.weight = parent.depth+1, parent.weight
	}
	for _, c := range changes {
		a.weight += len(c.Name) + len(c.Value) + changeOverhead
	}
	return a
}

// Weight is about how much memory the attributes would take if none were shared.
func (a *Attributes) Weight() int {
	if a == nil {
		return 0
	}
	return a.weight
}

// Lookup gives an attribute.
func (a *Attributes) Lookup(name string) (string, bool) {
	for ; a != nil; a = a.parent {
		i := -1
		if len(a.changes) <= fewChanges {
			i = indexOf(a.changes, name)
		} else if at, found := slices.BinarySearchFunc(a.changes, Change{Name: name}, byName); found {
			i = at
		}
		if i >= 0 {
			return a.changes[i].Value, !a.changes[i].Deleted
		}
	}
	return "", false
}

// List gives the attributes in name order. The caller may change the result.
func (a *Attributes) List() []Change {
	var all []Change
	for ; a != nil; a = a.parent {
		all = append(all, a.changes...)
	}
	slices.SortStableFunc(all, byName)
	all = slices.CompactFunc(all, func(a, b Change) bool { return a.Name == b.Name })
	return slices.DeleteFunc(all, func(c Change) bool { return c.Deleted })
}

func byName(a, b Change) int { return strings.Compare(a.Name, b.Name) }

func indexOf(changes []Change, name string) int {
	for i := range changes {
		if changes[i].Name == name {
			return i
		}
	}
	return -1
}

// Draft gathers changes that are not yet part of any Attributes.
type Draft struct {
	changes []Change
	index   map[string]int // once there are many
}

// Empty says whether nothing was changed.
func (d *Draft) Empty() bool { return len(d.changes) == 0 }

// Reset forgets the changes.
func (d *Draft) Reset() {
	clear(d.changes)
	d.changes, d.index = d.changes[:0], nil
}

// Find gives the change to an attribute, or nil.
func (d *Draft) Find(name string) *Change {
	if d.index == nil {
		if i := indexOf(d.changes, name); i >= 0 {
			return &d.changes[i]
		}
	} else if i, ok := d.index[name]; ok {
		return &d.changes[i]
	}
	return nil
}

// Put adds a change, in place of any earlier one to that attribute.
func (d *Draft) Put(change Change) {
	if earlier := d.Find(change.Name); earlier != nil {
		*earlier = change
		return
	}
	d.changes = append(d.changes, change)
	if len(d.changes) > fewChanges && d.index == nil {
		d.index = map[string]int{}
	}
	for i := len(d.index); d.index != nil && i < len(d.changes); i++ {
		d.index[d.changes[i].Name] = i
	}
}

// Apply lays the changes over base, and resets the draft. The FlowFiles of a
// batch often get the same changes, so it shares what it can with recent, an
// earlier result.
func (d *Draft) Apply(base, recent *Attributes) *Attributes {
	defer d.Reset()
	slices.SortFunc(d.changes, byName)
	var result *Attributes
	switch {
	case recent == nil || !slices.Equal(recent.changes, d.changes):
		result = layer(base, slices.Clone(d.changes))
	case recent.parent == base:
		return recent
	default:
		result = layer(base, recent.changes)
	}
	if result.depth > maxDepth {
		return result.Flatten()
	}
	return result
}

// Flatten gives the same attributes in one layer, without the values they replaced.
func (a *Attributes) Flatten() *Attributes { return layer(nil, slices.Clone(a.List())) }
