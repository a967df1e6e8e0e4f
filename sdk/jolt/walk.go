package jolt

import (
	"strings"

	"github.com/runnelhq/runnel/sdk/jsontree"
)

// walk is the state of one transform of one document.
type walk struct {
	*jsontree.Arena
	// levels lead from the root to where the walk is. References count them backward.
	levels          []level
	groups          []string
	output, context value
	// lost says that a reference led above the root, or to a star that is not there.
	lost bool

	places    []place
	arguments []value
}

type level struct {
	input value
	name  string
	// What its stars matched is groups[firstGroup:endGroup]. Those from kept on go when it is left.
	firstGroup, endGroup, kept int
	// matches counts the keys matched below it, at the level numbered owner.
	matches, owner int
	// size is an array's length before a modification lengthened it.
	size int
}

// start makes the two levels that Jolt has above a specification's first keys.
func (w *walk) start(input value) {
	w.levels, w.groups, w.output, w.lost = w.levels[:0], w.groups[:0], value{}, false
	w.enter("root", input, 0)
}

// forget lets go of the document.
func (w *walk) forget() {
	clear(w.levels[:cap(w.levels)])
	clear(w.groups[:cap(w.groups)])
	clear(w.places[:cap(w.places)])
	clear(w.arguments[:cap(w.arguments)])
	w.Arena, w.output, w.context = nil, value{}, value{}
}

func (w *walk) enter(name string, input value, firstGroup int) {
	w.levels = append(w.levels, level{
		input: input.OrNull(), name: name, firstGroup: firstGroup, endGroup: len(w.groups), kept: firstGroup, owner: len(w.levels),
	})
}

// enterIfMatches goes down a level if the key matches the name.
func (w *walk) enterIfMatches(k *key, name string, input value) bool {
	first := len(w.groups)
	switch k.kind {
	case literalKey, anyKey: // a literal's rule was found by the name
	case selfKey, lookupKey:
		same := *w.up(0)
		same.input, same.kept = input.OrNull(), first
		w.levels = append(w.levels, same)
		return true
	case nameKey:
		name = w.fill(k)
	case constantKey:
		name = k.text
	case templateKey:
		if w.fill(k) != name {
			return false
		}
	default:
		if !k.matches(name, &w.groups) {
			w.groups = w.groups[:first]
			return false
		}
	}
	w.enter(name, input, first)
	return true
}

func (w *walk) leave() {
	last := len(w.levels) - 1
	w.groups, w.levels = w.groups[:w.levels[last].kept], w.levels[:last]
}

func (w *walk) up(levels int) *level {
	if levels >= len(w.levels) {
		w.lost = true
		return &w.levels[0]
	}
	return &w.levels[len(w.levels)-1-levels]
}

func (w *walk) resolve(r reference) string {
	l := w.up(r.up)
	switch {
	case r.group == 0:
		return l.name
	case l.firstGroup+r.group > l.endGroup:
		w.lost = true
		return ""
	}
	return w.groups[l.firstGroup+r.group-1]
}

// fill gives a key's text with its references resolved.
func (w *walk) fill(k *key) string {
	if len(k.references) == 1 {
		return k.pieces[0] + w.resolve(k.references[0]) + k.pieces[1]
	}
	var text strings.Builder
	for i, r := range k.references {
		text.WriteString(k.pieces[i])
		text.WriteString(w.resolve(r))
	}
	text.WriteString(k.pieces[len(k.references)])
	return text.String()
}
