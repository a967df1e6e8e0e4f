package xslt

import (
	"slices"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

func textOf(value *expr, unescaped bool) *expr {
	return xpath.Writer(func(c *context) { c.EmitText(value.String(c), unescaped) })
}

func (c *compiler) text(parent *tree.Node, text string, unescaped bool) *expr {
	if isYes(inherited(parent, "expand-text")) {
		return textOf(c.valueTemplate(parent, text), unescaped)
	}
	return xpath.Writer(func(c *context) { c.EmitText(text, unescaped) })
}

func (c *compiler) literalText(n *tree.Node) *expr {
	if len(n.Elements()) > 0 {
		tree.Fail("XTSE0010", "it can hold only text")
	}
	return c.text(n, n.String(), isYes(n.Get("disable-output-escaping")))
}

// simpleContent compiles the string that is the value of n's node.
func (c *compiler) simpleContent(n *tree.Node) *expr {
	var separator *expr
	if n.Has("separator") || !n.Has("select") {
		separator = c.option(n, "separator", "")
	}
	content, static := c.selectOrContent(n), c.static(n)
	static.Compatible = static.Compatible && n.Name.Local == "value-of"
	return static.SimpleContent(content, separator)
}

func (c *compiler) valueOf(n *tree.Node) *expr {
	return textOf(c.simpleContent(n), isYes(n.Get("disable-output-escaping")))
}

// listedSpaces gives the namespaces whose prefixes an attribute lists, on n or around it.
func listedSpaces(n *tree.Node, attribute string) (spaces []string) {
	for ; n.Kind == tree.Element; n = n.Parent {
		prefixes, _ := standard(n, attribute)
		for _, prefix := range atom.Fields(prefixes) {
			if prefix != "#all" {
				spaces = append(spaces, bindingOf(n, prefix).Space)
				continue
			}
			for _, b := range n.Scope.Visible() {
				spaces = append(spaces, b.Space)
			}
		}
	}
	return spaces
}

func (c *compiler) aliased(name *scan.Name) *scan.Name {
	if alias, ok := c.aliases[name.Space]; ok {
		return scan.NewName(alias.Space, alias.Prefix, name.Local)
	}
	return name
}

func (c *compiler) literalElement(n *tree.Node) *expr {
	excluded := slices.Concat(listedSpaces(n, "exclude-result-prefixes"), listedSpaces(n, "extension-element-prefixes"), []string{Namespace})
	var scope *scan.Binding
	for _, b := range n.Scope.Visible() {
		if _, isAliased := c.aliases[b.Space]; !isAliased && !slices.Contains(excluded, b.Space) {
			scope = scope.Bind(b.Prefix, b.Space)
		}
	}
	parts := c.usedSets(n)
	for a := n.Attributes; a != nil; a = a.Next {
		name := a.Name
		if name.Space == Namespace {
			checkAttribute(a, []string{"use-attribute-sets", "validation"})
			continue
		} else if name.Space != "" {
			name = c.aliased(name)
		}
		parts = append(parts, xpath.Leaf(tree.Attribute, xpath.Named(name), c.valueTemplate(n, a.Value), false))
	}
	return xpath.Element(xpath.Named(c.aliased(n.Name)), scope, xpath.Sequence(append(parts, c.sequence(n.First))...))
}

func (c *compiler) namer(n *tree.Node, otherwise string) xpath.Namer {
	name := c.option(n, "name", "")
	if !n.Has("namespace") {
		return c.static(n).ComputedName(name, otherwise)
	}
	namespace := c.option(n, "namespace", "")
	return func(c *context) *scan.Name {
		text, space := atom.Trim(name.String(c)), namespace.String(c)
		prefix, local, ok := scan.SplitQName(text)
		if c.Spend(64); !ok {
			tree.Fail("XTDE0820", "%.80q is not a name", text)
		} else if space == "" {
			prefix = ""
		}
		return scan.NewName(space, prefix, local)
	}
}

func (c *compiler) element(n *tree.Node) *expr {
	space, _ := n.Scope.Lookup("")
	return xpath.Element(c.namer(n, space), nil, xpath.Sequence(append(c.usedSets(n), c.sequence(n.First))...))
}

func (c *compiler) leaf(n *tree.Node) *expr {
	switch value := c.simpleContent(n); n.Name.Local {
	case "comment":
		return xpath.Leaf(tree.Comment, xpath.Named(nil), value, false)
	case "attribute":
		return xpath.Leaf(tree.Attribute, c.namer(n, ""), value, false)
	case "namespace":
		prefix := c.option(n, "name", "")
		return xpath.Leaf(tree.Namespace, func(c *context) *scan.Name {
			text := atom.Trim(prefix.String(c))
			if text != "" && !scan.IsNCName(text) || text == "xmlns" {
				tree.Fail("XTDE0920", "%.80q is not a prefix", text)
			}
			return scan.NewName("", "", text)
		}, value, false)
	default:
		return xpath.Leaf(tree.Instruction, c.namer(n, ""), value, false)
	}
}

func (c *compiler) copy(n *tree.Node) *expr {
	namespaces, content := !isNo(n.Get("copy-namespaces")), c.sequence(n.First)
	inDocument, inElement := content.Write, xpath.Sequence(append(c.usedSets(n), content)...).Write
	return xpath.Writer(func(c *context) {
		switch original, isNode := c.Item.(*tree.Node); {
		case !isNode && c.Item != nil:
			c.Emit(c.Item, false)
		case c.Node().Kind == tree.Document:
			c.EmitParent(tree.Document, nil, nil, inDocument)
		case original.Kind != tree.Element:
			c.EmitCopy(original, false)
		case namespaces:
			c.EmitParent(tree.Element, original.Name, original.Scope, inElement)
		default:
			c.EmitParent(tree.Element, original.Name, nil, inElement)
		}
	})
}

func (c *compiler) copyOf(n *tree.Node) *expr {
	namespaces := !isNo(n.Get("copy-namespaces"))
	return xpath.ForEach(c.selectOrContent(n), xpath.Writer(func(c *context) {
		if original, isNode := c.Item.(*tree.Node); isNode {
			c.EmitCopy(original, namespaces)
		} else {
			c.Emit(c.Item, false)
		}
	}))
}
