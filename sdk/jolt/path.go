package jolt

import (
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// parsePath reads steps that are separated by dots, or begin with a bracket.
func parsePath(text string) (path []key) {
	if javatext.IsBlank(text) {
		return nil
	}
	for _, mark := range []string{"*", "$"} {
		if strings.Contains(text, mark) && !strings.Contains(text, `\`+mark) {
			badKey(text, "a path cannot have %s, unless that is escaped with a backslash", mark)
		}
	}
	for _, step := range splitPath(dotBeforeBrackets(text)) {
		k := parseKey(step)
		if !k.inArray && k.kind != literalKey && k.kind != templateKey && k.kind != lookupKey && k.kind != nameKey {
			badKey(text, "%s cannot be a step of a path", step)
		}
		path = append(path, k)
	}
	return path
}

func dotBeforeBrackets(text string) string {
	var out []byte
	for i := range len(text) {
		if text[i] == '[' && i > 0 && strings.IndexByte(`\@.`, text[i-1]) < 0 {
			out = append(out, '.')
		}
		out = append(out, text[i])
	}
	return string(out)
}

// splitPath resolves the escapes of dots and backslashes, and leaves the others to parseKey.
func splitPath(text string) (steps []string) {
	var step []byte
	finish := func() {
		if len(step) > 0 {
			steps, step = append(steps, string(step)), nil
		}
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '\\':
			if i++; i < len(text) && text[i] != '.' && text[i] != '\\' {
				step = append(step, '\\')
			}
			step = append(step, text[min(i, len(text)):min(i+1, len(text))]...)
		case '.':
			finish()
		case '@':
			lookup, length := cutLookup(text[i+1:])
			step, i = append(append(step, '@'), lookup...), i+length
			if inBrackets := strings.Contains(string(step), "[") && !strings.Contains(string(step), "]"); !inBrackets {
				finish()
			}
		default:
			step = append(step, c)
		}
	}
	finish()
	return steps
}

// cutLookup gives what belongs to an @ of the text after it, and how much of the text that uses.
func cutLookup(text string) (lookup string, length int) {
	if strings.HasPrefix(text, "(") {
		end := strings.IndexAny(text[1:], "()") + 1
		if text[end] != ')' {
			badKey("@"+text, "a lookup has one pair of parentheses")
		}
		return text[:end+1], end + 1
	}
	if name, _, more := strings.Cut(text, "."); more {
		return "(" + name + ")", len(name) + 1
	}
	return text, len(text)
}

// place is a step of a path, worked out: a key, or an index.
type place struct {
	name  string
	index int
}

// placeOf reports false if the step leads nowhere, such as an index that is not a number.
func (w *walk) placeOf(k *key) (p place, ok bool) {
	switch k.kind {
	case literalKey:
		p.name = k.text
	case appendKey:
		return place{index: -1}, true
	case constantKey:
		return place{index: w.levels[w.up(k.up).owner].matches}, true
	case lookupKey:
		found := w.lookup(k)
		if found.IsNil() || found.IsContainer() {
			return p, false
		}
		if p.name = found.Text; found.Kind == jsontree.Double {
			if whole, fits := found.Whole(); fits {
				p.name = strconv.FormatInt(whole, 10)
			}
		}
	default:
		p.name = w.fill(k)
	}
	if k.inArray {
		p.index = arrayIndex(p.name)
	}
	return p, p.index >= 0
}

func (w *walk) lookup(k *key) value { return w.read(w.up(k.up).input, k.path) }

func (w *walk) read(from value, path []key) value {
	for i := range path {
		p, ok := w.placeOf(&path[i])
		switch {
		case ok && !path[i].inArray:
			from = from.Get(p.name)
		case ok && from.Kind == jsontree.Array:
			from = from.At(p.index)
		default:
			return value{}
		}
	}
	return from
}

// write puts data in the output. Where there is a value already, they make an array. Where the
// path meets a value of another kind than it needs, nothing is written.
func (w *walk) write(path []key, data value) {
	w.places = w.places[:0]
	for i := range path {
		p, ok := w.placeOf(&path[i])
		if !ok {
			return
		}
		w.places = append(w.places, p)
	}
	slot := &w.output
	for i, p := range w.places {
		kind := jsontree.Object
		if path[i].inArray {
			kind = jsontree.Array
		}
		if slot.IsNil() {
			*slot = w.New(kind)
		}
		switch {
		case slot.Kind != kind:
			return
		case kind == jsontree.Object:
			slot = slot.Slot(p.name)
		case p.index < 0:
			slot = slot.SlotAt(slot.Len())
		default:
			slot = slot.SlotAt(p.index)
		}
	}
	switch {
	case slot.IsNil():
		*slot = data.OrNull()
	case slot.Kind == jsontree.Array:
		slot.Append(data)
	default:
		*slot = w.NewArray(*slot, data)
	}
}
