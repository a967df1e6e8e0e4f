package jsontree

import (
	"slices"

	"github.com/runnelhq/runnel/sdk/jsonpath"
)

// Member is an object's entry or, without a key, an array's element.
type Member struct {
	Key   string
	Value Value
}

// fewMembers is how many keys are searched faster without an index.
const fewMembers = 16

type box struct {
	// source is what it holds, until that is first looked into.
	source  jsonpath.Value
	members []Member
	places  map[string]int32
	arena   *Arena
}

// Members gives what an array or object holds, and nothing for a scalar. Their values may be replaced.
func (v Value) Members() []Member {
	if v.box == nil {
		return nil
	}
	if v.box.source.Kind() != jsonpath.Undefined {
		v.box.decode()
	}
	return v.box.members
}

func (b *box) decode() {
	a := b.arena
	found := a.scratch[:0]
	for key, value := range b.source.Members() {
		found = append(found, Member{key, a.From(value)})
	}
	for value := range b.source.Elements() {
		found = append(found, Member{Value: a.From(value)})
	}
	b.source, b.members = jsonpath.Value{}, append(a.room(len(found)), found...)
	if clear(found); cap(found) <= maxSlab {
		a.scratch = found
	}
}

// Len counts the members.
func (v Value) Len() int { return len(v.Members()) }

// Find gives the place of an object's key, or -1.
func (v Value) Find(key string) int {
	members := v.Members()
	if len(members) <= fewMembers {
		for i := range members {
			if members[i].Key == key {
				return i
			}
		}
		return -1
	}
	if v.box.places == nil {
		v.box.places = make(map[string]int32, len(members))
	}
	for i := len(v.box.places); i < len(members); i++ {
		v.box.places[members[i].Key] = int32(i + 1)
	}
	return int(v.box.places[key]) - 1
}

// At gives the member's value at a place, which is absent if there is no such place.
func (v Value) At(place int) Value {
	if members := v.Members(); uint(place) < uint(len(members)) {
		return members[place].Value
	}
	return Value{}
}

// Get gives the value under an object's key, or an absent one.
func (v Value) Get(key string) Value {
	if v.Kind != Object {
		return Value{}
	}
	return v.At(v.Find(key))
}

// Slot gives the value under an object's key, which it adds as absent if need be. The
// pointer is valid until the object next grows.
func (v Value) Slot(key string) *Value {
	place := v.Find(key)
	if place < 0 {
		place = v.Len()
		v.reserve(place + 1)
		v.box.members = append(v.box.members, Member{Key: key})
	}
	return &v.box.members[place].Value
}

// SlotAt is Slot for an array, which it lengthens with nulls if need be.
func (v Value) SlotAt(index int) *Value {
	for v.reserve(index + 1); len(v.box.members) <= index; {
		v.box.members = append(v.box.members, Member{Value: Value{Kind: Null}})
	}
	return &v.box.members[index].Value
}

// Append adds to an array.
func (v Value) Append(element Value) { *v.SlotAt(v.Len()) = element.OrNull() }

func (v Value) reserve(count int) {
	if members := v.Members(); count > cap(members) {
		v.box.members = append(v.box.arena.room(max(count, 2*cap(members), 4)), members...)
	}
}

// DeleteFunc removes members, which it offers in order with the places that they had.
func (v Value) DeleteFunc(unwanted func(place int, m Member) bool) {
	if v.IsContainer() {
		place := -1
		v.box.members, v.box.places = slices.DeleteFunc(v.Members(), func(m Member) bool { place++; return unwanted(place, m) }), nil
	}
}

// SortFunc orders the members, and keeps the order of equal ones.
func (v Value) SortFunc(compare func(a, b Member) int) {
	if v.IsContainer() {
		slices.SortStableFunc(v.Members(), compare)
		v.box.places = nil
	}
}
