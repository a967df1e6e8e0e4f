package tree

import "github.com/runnelhq/runnel/sdk/xml/scan"

// Builder makes one tree, in document order. It panics with an [*Error].
type Builder struct {
	// Root is the first node made.
	Root *Node
	// AfterAtom means that the last thing added was an atomic value, which a
	// space must part from the next.
	AfterAtom bool

	arena                     *Arena
	open, last, lastAttribute *Node
	order                     uint64
	depth                     int
	// joined holds the last node's text while more is being added to it.
	joined []byte
}

// NewBuilder starts a tree.
func (a *Arena) NewBuilder() *Builder {
	a.trees++
	return &Builder{arena: a, order: a.trees << 36}
}

// orderGap leaves room after an element for its namespace nodes.
const orderGap = 1 << 11

func (b *Builder) node(kind Kind, name *scan.Name, value string) *Node {
	n := b.arena.node()
	b.order += orderGap
	*n = Node{Kind: kind, Name: name, Value: value, Parent: b.open, Order: b.order}
	if b.AfterAtom = false; b.Root == nil {
		b.Root = n
	}
	return n
}

// Leaf adds a child that has none itself. Unlike Text, it keeps empty text.
func (b *Builder) Leaf(kind Kind, name *scan.Name, value string) *Node {
	b.endText()
	n := b.node(kind, name, value)
	if b.last != nil {
		n.Previous, b.last.Next = b.last, n
	} else if b.open != nil {
		b.open.First = n
	}
	b.last = n
	return n
}

func (b *Builder) endText() {
	if len(b.joined) > 0 {
		b.last.Value, b.joined = b.arena.keep(b.joined), b.joined[:0]
	}
}

// Start opens a document or an element.
func (b *Builder) Start(kind Kind, name *scan.Name, scope *scan.Binding) {
	if b.depth++; b.depth > scan.MaxDepth+1 {
		Fail("", "elements are nested more than %d deep", scan.MaxDepth)
	}
	n := b.Leaf(kind, name, "")
	n.Scope, b.open, b.last, b.lastAttribute = scope, n, nil, nil
}

// End closes what was opened last.
func (b *Builder) End() {
	b.endText()
	b.depth--
	b.open, b.last, b.AfterAtom = b.open.Parent, b.open, false
}

// Text adds text, joined to any before it.
func (b *Builder) Text(text string, unescaped bool) {
	b.AfterAtom = false
	switch {
	case text == "":
	case b.last == nil || b.last.Kind != Text || b.last.Unescaped != unescaped:
		b.Leaf(Text, nil, text).Unescaped = unescaped
	default:
		if len(b.joined) == 0 {
			b.joined = append(b.joined, b.last.Value...)
		}
		b.arena.Afford(len(b.joined) + len(text))
		b.joined = append(b.joined, text...)
	}
}

func (b *Builder) needOpenTag(what string) {
	if b.open.Kind != Element {
		Fail("XTDE0420", "%s has no element to belong to", what)
	} else if b.last != nil {
		Fail("XTDE0410", "%s comes after the content of <%s>", what, b.open.Name.Raw)
	}
}

// Attribute sets one on the open element, and says whether it replaced another.
func (b *Builder) Attribute(name *scan.Name, value string) (replaced bool) {
	if b.open.Kind != Element || b.last != nil {
		b.needOpenTag("the attribute " + name.Raw)
	}
	count := 0
	for a := b.open.Attributes; a != nil; a = a.Next {
		if a.Name.Is(name.Space, name.Local) {
			a.Name, a.Value = name, value
			return true
		} else if count++; count >= scan.MaxAttributes {
			Fail("", "an element has more than %d attributes", scan.MaxAttributes)
		}
	}
	b.newAttribute(name, value)
	return false
}

func (b *Builder) newAttribute(name *scan.Name, value string) *Node {
	n := b.node(Attribute, name, value)
	if b.lastAttribute == nil {
		b.open.Attributes = n
	} else {
		b.lastAttribute.Next = n
	}
	b.lastAttribute = n
	return n
}

// Bind declares a namespace on the open element.
func (b *Builder) Bind(prefix, space string) {
	b.needOpenTag("a namespace")
	b.arena.Spend(NodeSize)
	b.open.Scope = b.open.Scope.Bind(prefix, space)
}

// Copy adds a copy of n, or of a document's children. Without namespaces,
// elements keep only those that their names need.
func (b *Builder) Copy(n *Node, namespaces bool) {
	switch n.Kind {
	case Text:
		b.Text(n.Value, n.Unescaped)
	case Attribute:
		b.Attribute(n.Name, n.Value)
	case Namespace:
		b.Bind(n.Name.Local, n.Value)
	case Comment, Instruction:
		b.Leaf(n.Kind, n.Name, n.Value)
	case Element:
		if b.Start(Element, n.Name, nil); namespaces {
			b.open.Scope = n.Scope
		}
		for a := n.Attributes; a != nil; a = a.Next {
			b.newAttribute(a.Name, a.Value).IsID = a.IsID
		}
	}
	for c := n.First; c != nil; c = c.Next {
		b.Copy(c, namespaces)
	}
	if b.AfterAtom = false; n.Kind == Element {
		b.End()
	}
}

// Parse reads all that s has to give. If strip is not nil, it says which elements
// lose their children that are only spaces.
func (a *Arena) Parse(s *scan.Scanner, strip func(element *Node) bool) (document *Node, err error) {
	defer Catch(&err)
	b := a.NewBuilder()
	b.Start(Document, nil, nil)
	for {
		kind, err := s.Next()
		if err != nil {
			return nil, err
		}
		if strip != nil && kind != scan.Text {
			b.stripLast(strip)
		}
		switch kind {
		case scan.EOF:
			b.End()
			return b.Root, nil
		case scan.Start:
			b.Start(Element, s.Name, s.Scope)
			for _, attr := range s.Attrs {
				if attr.Name.Space != scan.XMLNS {
					b.newAttribute(attr.Name, a.keep(attr.Value)).IsID = attr.IsID
				}
			}
		case scan.End:
			b.End()
		case scan.Text:
			b.Text(a.keep(s.Text), false)
		case scan.Comment:
			b.Leaf(Comment, nil, a.keep(s.Text))
		case scan.Instruction:
			b.Leaf(Instruction, s.Name, a.keep(s.Text))
		}
	}
}

func (b *Builder) stripLast(strip func(*Node) bool) {
	b.endText()
	if b.last == nil || b.last.Kind != Text || !scan.IsBlank(b.last.Value) || !strip(b.open) || b.open.PreservesSpace() {
		return
	}
	if b.last = b.last.Previous; b.last == nil {
		b.open.First = nil
	} else {
		b.last.Next = nil
	}
}

// PreservesSpace reports whether the nearest xml:space says "preserve".
func (n *Node) PreservesSpace() bool {
	for ; n != nil; n = n.Parent {
		if value, ok := n.Attr(scan.XML, "space"); ok {
			return value == "preserve"
		}
	}
	return false
}
