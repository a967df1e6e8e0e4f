package xpath

import (
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// Emit adds an item to the node being built, or else to the result.
func (c *Context) Emit(item Item, namespaces bool) {
	n, isNode := item.(*tree.Node)
	switch {
	case c.out == nil:
		c.stack = append(c.stack, item)
	case isNode:
		c.Work(16)
		c.out.Copy(n, namespaces)
	default:
		if c.out.AfterAtom {
			c.out.Text(" ", false)
		}
		c.out.Text(atom.String(item), false)
		c.out.AfterAtom = true
	}
}

// EmitCopy is Emit for a node that must be a new one.
func (c *Context) EmitCopy(n *tree.Node, namespaces bool) {
	switch {
	case c.out != nil:
		c.Emit(n, namespaces)
	case n.Kind&(tree.Document|tree.Element) == 0:
		c.EmitLeaf(n.Kind, n.Name, n.Value)
	case n.Kind == tree.Document:
		c.EmitParent(tree.Document, nil, nil, func(c *Context) { c.Emit(n, namespaces) })
	default:
		b := c.Arena.NewBuilder()
		b.Copy(n, namespaces)
		c.stack = append(c.stack, b.Root)
	}
}

// EmitText emits a text node.
func (c *Context) EmitText(text string, unescaped bool) {
	if c.out != nil {
		c.out.Text(text, unescaped)
	} else {
		c.EmitLeaf(tree.Text, nil, text)
	}
}

// EmitLeaf emits a node of a kind that has no children.
func (c *Context) EmitLeaf(kind tree.Kind, name *scan.Name, value string) {
	if c.out == nil {
		c.stack = append(c.stack, c.Arena.NewBuilder().Leaf(kind, name, value))
	} else {
		c.out.Copy(&tree.Node{Kind: kind, Name: name, Value: value}, false)
	}
}

// EmitParent emits a document or element, of what content emits.
func (c *Context) EmitParent(kind tree.Kind, name *scan.Name, scope *scan.Binding, content func(*Context)) {
	outer := c.out
	if outer == nil || kind == tree.Document {
		c.out = c.Arena.NewBuilder()
	}
	b := c.out
	b.Start(kind, name, scope)
	content(c)
	b.End()
	if c.out = outer; b != outer {
		c.Emit(b.Root, true)
	}
}

// Namer gives the name of a node that is to be made.
type Namer func(*Context) *scan.Name

// Named is the Namer of a constant.
func Named(name *scan.Name) Namer { return func(*Context) *scan.Name { return name } }

// ComputedName is the Namer of an expression. A name without a prefix is in the namespace given.
func (s *Static) ComputedName(e *Expr, space string) Namer {
	static := *s
	if text, ok := e.Constant(); ok {
		return Named(static.Resolve(text, space))
	}
	return func(c *Context) *scan.Name {
		item := e.One(c, false)
		if name, ok := item.(*scan.Name); ok {
			return name
		}
		c.Spend(bytesPerItem)
		return static.Resolve(c.StringOf(item), space)
	}
}

// Element makes the expression that constructs one.
func Element(name Namer, scope *scan.Binding, content *Expr) *Expr {
	write := content.Write
	return &Expr{onlyNodes: true, write: func(c *Context) { c.EmitParent(tree.Element, name(c), scope, write) }}
}

// Document makes the expression that constructs one.
func Document(content *Expr) *Expr {
	write := content.Write
	return &Expr{onlyNodes: true, write: func(c *Context) { c.EmitParent(tree.Document, nil, nil, write) }}
}

// Leaf makes the expression that constructs an attribute, comment, instruction or
// namespace. XSLT mends a value that XML cannot hold, where XQuery is strict.
func Leaf(kind tree.Kind, namer Namer, value *Expr, strict bool) *Expr {
	mend := func(text, bad, good string) string {
		if strict && strings.Contains(text, bad) {
			tree.Fail("XQDY0072", "%q is not allowed in a comment or instruction", bad)
		}
		return strings.ReplaceAll(strings.ReplaceAll(text, bad, good), bad, good)
	}
	return &Expr{onlyNodes: true, write: func(c *Context) {
		name, text := namer(c), value.String(c)
		switch {
		case kind == tree.Attribute && (name.Raw == "xmlns" || name.Prefix == "xmlns"),
			kind == tree.Instruction && (name.Prefix != "" || strings.EqualFold(name.Raw, "xml")):
			tree.Fail("XQDY0044", "the name %s is not allowed here", name.Raw)
		case kind == tree.Attribute && c.out != nil:
			if c.out.Attribute(name, text) && strict {
				tree.Fail("XQDY0025", "the attribute %s is given twice", name.Raw)
			}
			return
		case kind == tree.Comment:
			text = strings.TrimSuffix(mend(text+"-", "--", "- -"), "-")
		case kind == tree.Instruction:
			text = strings.TrimLeftFunc(mend(text, "?>", "? >"), scan.IsSpace)
		}
		c.EmitLeaf(kind, name, text)
	}}
}
