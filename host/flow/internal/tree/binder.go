package tree

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/host/flow"
)

// Field ties a key to a pointer into the model. A format lists its fields once,
// for both reading and writing.
type Field struct {
	Key    string
	Target any
}

// Fields are the fields of one component.
type Fields []Field

// With adds a field.
func (fields Fields) With(key string, target any) Fields { return append(fields, Field{key, target}) }

// Find gives the target of a key, or nil.
func (fields Fields) Find(key string) any {
	for _, field := range fields {
		if field.Key == key {
			return field.Target
		}
	}
	return nil
}

// Binder moves nodes into the model, and keeps the first error.
type Binder struct{ Err error }

// Failf records an error at a node.
func (b *Binder) Failf(n *Node, format string, args ...any) {
	if b.Err == nil {
		b.Err = n.Errorf(format, args...)
	}
}

func (b *Binder) mismatch(n *Node, wanted string) {
	subject := "this item"
	if n.Key != "" {
		subject = strconv.Quote(n.Key)
	}
	b.Failf(n, "%s must be %s", subject, wanted)
}

// List gives the items of a List; nil and null have none.
func (b *Binder) List(n *Node) []*Node { return b.items(n, List, "a list") }

// Members gives the members of a Map; nil and null have none.
func (b *Binder) Members(n *Node) []*Node { return b.items(n, Map, "a map of keys to values") }

func (b *Binder) items(n *Node, kind Kind, wanted string) []*Node {
	if n == nil || n.Kind == Null {
		return nil
	}
	if n.Kind != kind {
		b.mismatch(n, wanted)
		return nil
	}
	return n.Items
}

// Text gives a scalar as it was spelled.
func (b *Binder) Text(n *Node) string {
	if n.Kind == List || n.Kind == Map {
		b.mismatch(n, "text; put it in quotes if it starts with [ or {")
	}
	return n.Text
}

// Optional gives a scalar, or nil for null.
func (b *Binder) Optional(n *Node) *string {
	if n.Kind == Null {
		return nil
	}
	return new(b.Text(n))
}

// Bind stores a node in the target of a [Field]. An empty node leaves the default,
// except where the target tells null from "".
func (b *Binder) Bind(n *Node, target any) {
	if optional, ok := target.(**string); ok {
		*optional = b.Optional(n)
		return
	}
	if n == nil || n.Empty() {
		return
	}
	switch target := target.(type) {
	case *string:
		*target = b.Text(n)
	case *bool:
		*target = strings.EqualFold(n.Text, "true")
		if !*target && !strings.EqualFold(n.Text, "false") {
			b.mismatch(n, "true or false")
		}
	case *int:
		*target = int(b.integer(n, 32))
	case *int64:
		*target = b.integer(n, 64)
	case *float64:
		*target = b.float(n)
	case *[]string:
		*target = b.names(n)
	case *map[string]string:
		*target = map[string]string{}
		for _, item := range b.Members(n) {
			(*target)[item.Key] = b.Text(item)
		}
	case *map[string]*string:
		for _, item := range b.Members(n) {
			(*target)[item.Key] = b.Optional(item)
		}
	case *flow.Position:
		*target = b.position(n)
	case *[]flow.Position:
		for _, item := range b.List(n) {
			*target = append(*target, b.position(item))
		}
	default:
		panic(fmt.Sprintf("tree: cannot bind a %T", target))
	}
}

func (b *Binder) integer(n *Node, bits int) int64 {
	value, err := strconv.ParseInt(strings.TrimSpace(n.Text), 10, bits)
	if err != nil {
		b.mismatch(n, "a whole number")
	}
	return value
}

func (b *Binder) float(n *Node) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(n.Text), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		b.mismatch(n, "a number")
	}
	return cmp.Or(value, 0) // -0 becomes 0
}

// names takes one name for a list of one. NiFi writes [""] for none.
func (b *Binder) names(n *Node) []string {
	if n.Kind != List && n.Kind != Map {
		return []string{n.Text}
	}
	var names []string
	for _, item := range b.List(n) {
		if name := b.Text(item); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (b *Binder) position(n *Node) (p flow.Position) {
	switch {
	case n.Kind == List && len(n.Items) == 2:
		p.X, p.Y = b.float(n.Items[0]), b.float(n.Items[1])
	case n.Kind == Map:
		b.Bind(n.Get("x"), &p.X)
		b.Bind(n.Get("y"), &p.Y)
	default:
		b.mismatch(n, "a position, x and y")
	}
	return p
}
