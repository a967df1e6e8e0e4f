// Package tree is a parsed file, whatever its syntax, that remembers where each
// value stood.
package tree

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"
)

// The limits on any file.
const (
	MaxSize   = 256 << 20
	MaxDepth  = 512
	MaxValues = 10_000_000
)

// Kind is what a [Node] holds.
type Kind uint8

// The kinds of node. Text, Number and Bool all keep their spelling in Node.Text.
const (
	Null Kind = iota
	Text
	Number
	Bool
	List
	Map
)

// Place is a line and a column, counted from 1.
type Place struct{ Line, Column int32 }

// Node is a value. A member of a Map has a Key, and the place of that key.
type Node struct {
	Place
	Kind  Kind
	Key   string
	Text  string
	Items []*Node
}

// Error is a fault at a place in a file.
type Error struct {
	Place
	Message string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// Errorf gives an [Error] at p.
func (p Place) Errorf(format string, args ...any) error {
	return &Error{p, fmt.Sprintf(format, args...)}
}

// After is the place reached by reading text from p.
func (p Place) After(text []byte) Place {
	for _, b := range text {
		if b == '\n' {
			p = Place{p.Line + 1, 1}
		} else if utf8.RuneStart(b) {
			p.Column++
		}
	}
	return p
}

// At is the place of a byte offset.
func At(data []byte, offset int) Place {
	return Place{1, 1}.After(data[:max(0, min(offset, len(data)))])
}

// CheckUTF8 refuses bytes that a parser would replace or misplace.
func CheckUTF8(data []byte) error {
	if utf8.Valid(data) {
		return nil
	}
	for offset := 0; ; {
		r, size := utf8.DecodeRune(data[offset:])
		if r == utf8.RuneError && size == 1 {
			return At(data, offset).Errorf("the text is not UTF-8; save the file as UTF-8")
		}
		offset += size
	}
}

// Budget holds a parser to the limits.
type Budget struct{ values int }

// Spend counts one value at the given depth.
func (b *Budget) Spend(at Place, depth int) error {
	b.values++
	switch {
	case depth > MaxDepth:
		return at.Errorf("values are nested more than %d deep", MaxDepth)
	case b.values > MaxValues:
		return at.Errorf("the file holds more than %d values", MaxValues)
	}
	return nil
}

// CheckKeys refuses a Map that has a key twice.
func (n *Node) CheckKeys() error {
	seen := make(map[string]*Node, len(n.Items))
	for _, item := range n.Items {
		if first := seen[item.Key]; first != nil {
			return item.Errorf("duplicate key %q, first on line %d", item.Key, first.Line)
		}
		seen[item.Key] = item
	}
	return nil
}

// Member finds a member of a Map, even a null one. Any node, or nil, may be asked.
func (n *Node) Member(key string) *Node {
	if n == nil || n.Kind != Map {
		return nil
	}
	for _, item := range n.Items {
		if item.Key == key {
			return item
		}
	}
	return nil
}

// Get is [Node.Member], but takes null for absent.
func (n *Node) Get(key string) *Node {
	if item := n.Member(key); item != nil && item.Kind != Null {
		return item
	}
	return nil
}

// TextOf is a member's text, or "".
func (n *Node) TextOf(key string) string {
	if item := n.Get(key); item != nil {
		return item.Text
	}
	return ""
}

// Empty reports whether the node is null, "" or a collection of nothing.
func (n *Node) Empty() bool { return n.Text == "" && len(n.Items) == 0 }

// Value gives the node in the form that flow.Extra holds.
func (n *Node) Value() any {
	switch n.Kind {
	case Text:
		return n.Text
	case Number:
		return json.Number(n.Text)
	case Bool:
		return n.Text == "true"
	case List:
		list := make([]any, len(n.Items))
		for i, item := range n.Items {
			list[i] = item.Value()
		}
		return list
	case Map:
		members := make(map[string]any, len(n.Items))
		for _, item := range n.Items {
			members[item.Key] = item.Value()
		}
		return members
	}
	return nil
}

// KindOf is the kind that unquoted text has in JSON, or else Text.
func KindOf(text string) Kind {
	isDigit := func(b byte) bool { return '0' <= b && b <= '9' }
	switch {
	case text == "true" || text == "false":
		return Bool
	case text != "" && (text[0] == '-' || isDigit(text[0])) && isDigit(text[len(text)-1]) && json.Valid([]byte(text)):
		return Number
	}
	return Text
}
