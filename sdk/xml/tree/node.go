// Package tree holds XML as the nodes of XPath's data model.
package tree

import (
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/scan"
)

// Kind is a kind of node. Each is one bit, so kinds combine into sets.
type Kind uint8

// The kinds of node.
const (
	Document Kind = 1 << iota
	Element
	Attribute
	Text
	Comment
	Instruction
	Namespace

	AnyKind = Namespace<<1 - 1
)

// Node is one node. Once its Builder has finished, it does not change.
type Node struct {
	// Name is nil for a document, text or comment.
	Name *scan.Name
	// Value is empty for a document or element.
	Value string
	// Next and Previous link siblings, and Next an element's attributes too.
	Parent, First, Next, Previous, Attributes *Node
	// Scope holds an element's namespaces. One that was not parsed also has its parent's.
	Scope *scan.Binding
	// Order sorts the nodes of one Arena in document order.
	Order uint64
	Kind  Kind
	// Unescaped marks text that is written out as it is.
	Unescaped bool
	IsID      bool
}

// String gives the node's string value.
func (n *Node) String() string {
	if n.First == nil {
		return n.Value
	} else if n.First.Next == nil && n.First.Kind == Text {
		return n.First.Value
	}
	var all strings.Builder
	for d := n.First; d != nil; d = d.Following(n) {
		if d.Kind == Text {
			all.WriteString(d.Value)
		}
	}
	return all.String()
}

// Following gives the next node in document order inside top, which may be nil.
// Attributes take no part.
func (n *Node) Following(top *Node) *Node {
	if n.First != nil {
		return n.First
	}
	return n.After(top)
}

// After is Following without the node's own descendants.
func (n *Node) After(top *Node) *Node {
	for ; n != top; n = n.Parent {
		if n.Next != nil {
			return n.Next
		}
	}
	return nil
}

// Root gives the top of the node's tree.
func (n *Node) Root() *Node {
	for n.Parent != nil {
		n = n.Parent
	}
	return n
}

// Attr gives an attribute's value.
func (n *Node) Attr(space, local string) (value string, ok bool) {
	for a := n.Attributes; a != nil; a = a.Next {
		if a.Name.Is(space, local) {
			return a.Value, true
		}
	}
	return "", false
}

// Get gives the value of an attribute in no namespace, without spaces around it.
func (n *Node) Get(local string) string {
	value, _ := n.Attr("", local)
	return strings.TrimFunc(value, scan.IsSpace)
}

// Has reports whether there is such an attribute in no namespace.
func (n *Node) Has(local string) bool {
	_, ok := n.Attr("", local)
	return ok
}

// Elements lists the children that are elements.
func (n *Node) Elements() (all []*Node) {
	for c := n.First; c != nil; c = c.Next {
		if c.Kind == Element {
			all = append(all, c)
		}
	}
	return all
}

// InScope gives all of an element's namespaces, with those that its names imply.
func (n *Node) InScope() (scope *scan.Binding) {
	if n == nil || n.Kind != Element {
		return nil
	}
	scope = n.Parent.InScope()
	if n.Parent == nil || n.Scope != n.Parent.Scope {
		for _, b := range n.Scope.Visible() {
			scope = scope.Bind(b.Prefix, b.Space)
		}
	}
	for a := n.Attributes; a != nil; a = a.Next {
		if a.Name.Prefix != "" {
			scope = scope.Bind(a.Name.Prefix, a.Name.Space)
		}
	}
	return scope.Bind(n.Name.Prefix, n.Name.Space)
}
