package jsonpath

import (
	"errors"
	"slices"
)

var errNotEditable = errors.New("the edit does not apply at this path")

// edits holds changes by token. They take effect as the document is printed.
type edits map[int32]*edit

type edit struct {
	removed     bool
	replacement string
	added       []addition
}

type addition struct{ key, json string }

func (e edits) at(v Value) *edit {
	if e[v.at] == nil {
		e[v.at] = &edit{}
	}
	return e[v.at]
}

func (e edits) removes(at int32) bool { return e[at] != nil && e[at].removed }

func (e edits) additions(at int32) []addition {
	if e[at] == nil {
		return nil
	}
	return e[at].added
}

// change records an edit of one target. If names is not nil, the path selects those properties of the target.
type change func(e edits, target Value, names []string) error

func (p *Path) edits(doc *Document, apply change) (edits, error) {
	if slices.ContainsFunc(p.steps, func(s step) bool { return s.kind == stepFunction }) {
		return nil, errNotEditable
	}
	e := evaluation{shared: &shared{root: doc.Root(), pulse: p.pulse}, editing: true, collect: true}
	if err := e.walk(p.steps, doc.Root()); err != nil {
		return nil, err
	}
	if len(e.all) == 0 {
		return nil, ErrNotFound
	}
	var names []string
	if last := len(p.steps) - 1; last >= 0 && len(p.steps[last].names) > 1 {
		names = p.steps[last].names
	}
	changes := edits{}
	for _, target := range e.all {
		if err := apply(changes, target, names); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

func (e edits) put(object Value, key, json string) {
	if existing := object.property(key); existing.kind != Undefined {
		e.at(existing).replacement = json
	} else if change := e.at(object); !slices.Contains(change.added, addition{key, json}) {
		change.added = append(change.added, addition{key, json})
	}
}

func setting(json string) change {
	return func(e edits, target Value, names []string) error {
		for _, name := range names {
			e.put(target, name, json)
		}
		if names != nil {
			return nil
		}
		if target.at == 0 {
			return errNotEditable
		}
		e.at(target).replacement = json
		return nil
	}
}

func deleting(e edits, target Value, names []string) error {
	for _, name := range names {
		if child := target.property(name); child.kind != Undefined {
			e.at(child).removed = true
		}
	}
	if names != nil {
		return nil
	}
	if target.at == 0 {
		return errNotEditable
	}
	e.at(target).removed = true
	return nil
}

// inserting adds to an array, or under key to an object. It passes over a null target.
func inserting(into Kind, key, json string) change {
	return func(e edits, target Value, names []string) error {
		switch {
		case target.kind == Null:
		case target.kind != into || names != nil || into == Object && key == "":
			return errNotEditable
		case into == Object:
			e.put(target, key, json)
		default:
			e.at(target).added = append(e.at(target).added, addition{json: json})
		}
		return nil
	}
}
