package xpath

import (
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

type axis uint8

// The axes. From parent on, they run backward.
const (
	child axis = iota
	attribute
	self
	descendant
	descendantOrSelf
	followingSibling
	following
	namespace
	parent
	ancestor
	ancestorOrSelf
	precedingSibling
	preceding
)

var axisNames = []string{
	"child", "attribute", "self", "descendant", "descendant-or-self", "following-sibling", "following", "namespace",
	"parent", "ancestor", "ancestor-or-self", "preceding-sibling", "preceding",
}

func (a axis) principal() tree.Kind {
	switch a {
	case attribute:
		return tree.Attribute
	case namespace:
		return tree.Namespace
	}
	return tree.Element
}

func isChild(n *tree.Node) bool { return n.Kind&(tree.Attribute|tree.Namespace) == 0 }

func (a axis) first(c *Context, origin *tree.Node) *tree.Node {
	switch a {
	case child, descendant:
		return origin.First
	case attribute:
		return origin.Attributes
	case self, descendantOrSelf, ancestorOrSelf:
		return origin
	case parent, ancestor:
		return origin.Parent
	case namespace:
		return c.namespaceNodes(origin)
	case precedingSibling, preceding:
		return a.next(origin, origin)
	case following:
		if isChild(origin) {
			return origin.After(nil)
		} else if origin.Parent != nil {
			return origin.Parent.Following(nil)
		}
	case followingSibling:
		if isChild(origin) {
			return origin.Next
		}
	}
	return nil
}

func (a axis) next(origin, n *tree.Node) *tree.Node {
	switch a {
	case child, attribute, followingSibling, namespace:
		return n.Next
	case descendant, descendantOrSelf:
		return n.Following(origin)
	case following:
		return n.Following(nil)
	case ancestor, ancestorOrSelf:
		return n.Parent
	case precedingSibling:
		return n.Previous
	case preceding:
		for n = Before(n); n != nil && encloses(n, origin); {
			n = Before(n)
		}
		return n
	}
	return nil
}

// Before gives the node before n in document order, attributes apart.
func Before(n *tree.Node) *tree.Node {
	if n.Previous == nil {
		return n.Parent
	}
	for n = n.Previous; n.First != nil; {
		for n = n.First; n.Next != nil; {
			n = n.Next
		}
	}
	return n
}

// encloses reports whether n, which comes before inner, is its ancestor.
func encloses(n, inner *tree.Node) bool {
	if n.Kind&(tree.Element|tree.Document) == 0 {
		return false
	}
	after := n.After(nil)
	return after == nil || after.Order > inner.Order
}

// namespaceNodes makes an element's anew, in a list. They are told apart by their Order.
func (c *Context) namespaceNodes(element *tree.Node) (first *tree.Node) {
	if element.Kind != tree.Element {
		return nil
	}
	bindings := element.InScope().Visible()
	slices.SortFunc(bindings, func(a, b *scan.Binding) int { return strings.Compare(a.Prefix, b.Prefix) })
	bindings = append(bindings, &scan.Binding{Prefix: "xml", Space: scan.XML})
	c.Spend(len(bindings) * 2 * tree.NodeSize)
	for i, b := range slices.Backward(bindings) {
		first = &tree.Node{Kind: tree.Namespace, Name: scan.NewName("", "", b.Prefix), Value: b.Space, Parent: element, Next: first, Order: element.Order + uint64(i) + 1}
	}
	return first
}
