package flowxml

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// members is an element's children, by name. A list stands for repeated elements,
// and nil for none.
type members = map[string]any

// entries spells a map as JAXB does.
func entries(value any) members {
	byKey, _ := value.(members)
	var all []any
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		all = append(all, members{"key": key, "value": byKey[key]})
	}
	return members{"entry": all}
}

// emitter writes indented XML, and keeps the first error.
type emitter struct {
	bytes.Buffer
	err error
}

// members writes elements in NiFi's order. owner names the component for an error.
func (e *emitter) members(children members, depth int, owner string) {
	if id, isComponent := children["id"].(string); isComponent {
		name, _ := children["name"].(string)
		owner = cmp.Or(name, id)
	}
	rank := func(name string) int { return -slices.Index([]string{"position", "parentGroupId", "id"}, name) }
	for _, name := range slices.SortedFunc(maps.Keys(children), func(a, b string) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a, b)) }) {
		e.element(name, children[name], depth, owner)
	}
}

func (e *emitter) element(name string, value any, depth int, owner string) {
	indent := strings.Repeat("    ", depth)
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			e.element(name, item, depth, owner)
		}
	case members:
		e.WriteString(indent + "<" + name + ">\n")
		start := e.Len()
		if e.members(value, depth+1, owner); e.Len() == start {
			e.Truncate(start - len(">\n"))
			e.WriteString("/>\n")
		} else {
			e.WriteString(indent + "</" + name + ">\n")
		}
	default:
		e.WriteString(indent + "<" + name + ">")
		e.text(fmt.Sprint(value), owner)
		e.WriteString("</" + name + ">\n")
	}
}

func (e *emitter) text(text, owner string) {
	for _, r := range text {
		if e.err == nil && (r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF) {
			e.err = fmt.Errorf("%q has a setting with the character %U, which XML cannot hold; write the flow as JSON or YAML", owner, r)
		}
	}
	// Lines stay lines, unless they would pass for indentation.
	lines := []string{text}
	if strings.TrimSpace(text) != "" {
		lines = strings.Split(text, "\n")
	}
	for i, line := range lines {
		if i > 0 {
			e.WriteByte('\n')
		}
		_ = xml.EscapeText(e, []byte(line)) // a buffer cannot fail
	}
}
