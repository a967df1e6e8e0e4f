package xpath

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/serial"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// ofNode is a function of one node, which gives nothing for none.
func ofNode(f func(*Context, *tree.Node) Item) builtin {
	return scalar(1, 1, func(c *Context, a *call) Item {
		if n := a.node(c, 0); n != nil {
			return f(c, n)
		}
		return nil
	}).orContext()
}

func nodeFunctions() library {
	return library{
		"root":         ofNode(func(_ *Context, n *tree.Node) Item { return n.Root() }),
		"path":         ofNode(func(c *Context, n *tree.Node) Item { return c.counted(c.pathOf(n)) }),
		"document-uri": ofNode(func(*Context, *tree.Node) Item { return nil }),
		"nilled": ofNode(func(_ *Context, n *tree.Node) Item {
			if n.Kind != tree.Element {
				return nil
			}
			return false
		}),
		"has-children": logical(1, 1, func(c *Context, a *call) bool {
			n := a.node(c, 0)
			return n != nil && n.First != nil
		}).orContext(),
		"generate-id": textual(1, 1, func(c *Context, a *call) string {
			if n := a.node(c, 0); n != nil {
				return "d" + strconv.FormatUint(n.Order, 36)
			}
			return ""
		}).orContext(),
		"lang": logical(2, 2, func(c *Context, a *call) bool {
			for n := a.node(c, 1); n != nil; n = n.Parent {
				if value, ok := n.Attr(scan.XML, "lang"); ok {
					return strings.HasPrefix(strings.ToLower(value)+"-", strings.ToLower(a.str(c, 0))+"-")
				}
			}
			return false
		}).orContext(),
		"id":                 plural(2, 2, byID).orContext(),
		"parse-xml":          scalar(1, 1, func(c *Context, a *call) Item { return c.parseText(a.one(c, 0), false) }),
		"parse-xml-fragment": scalar(1, 1, func(c *Context, a *call) Item { return c.parseText(a.one(c, 0), true) }),
		"serialize":          textual(1, 1, serialize),
	}
}

func (c *Context) pathOf(n *tree.Node) string {
	var steps []string
	for ; n.Parent != nil; n = n.Parent {
		test, position := nodeTest{kinds: n.Kind}, 0
		step := map[tree.Kind]string{tree.Text: "text()", tree.Comment: "comment()"}[n.Kind]
		if n.Name != nil {
			test.local, test.space, test.hasSpace = n.Name.Local, n.Name.Space, true
			step = "Q{" + n.Name.Space + "}" + n.Name.Local
		}
		for sibling := n; sibling != nil; sibling = sibling.Previous {
			if c.Work(1); test.matches(sibling) {
				position++
			}
		}
		if n.Kind == tree.Instruction {
			step = "processing-instruction(" + n.Name.Local + ")"
		}
		if n.Kind == tree.Attribute {
			steps = append(steps, "@"+strings.TrimPrefix(step, "Q{}"))
		} else {
			steps = append(steps, fmt.Sprintf("%s[%d]", step, position))
		}
	}
	slices.Reverse(steps)
	if n.Kind != tree.Document {
		return strings.Join(append([]string{"Q{" + FunctionSpace + "}root()"}, steps...), "/")
	}
	return "/" + strings.Join(steps, "/")
}

func byID(c *Context, a *call) (found Seq) {
	top := asNode(a.one(c, 1), "the document of id()").Root()
	if c.ids[top] == nil {
		index := map[string]*tree.Node{}
		for n := top; n != nil; n = n.Following(top) {
			for attr := n.Attributes; attr != nil; attr = attr.Next {
				if (attr.IsID || attr.Name.Is(scan.XML, "id")) && index[attr.Value] == nil {
					index[attr.Value] = n
				}
			}
		}
		if c.ids == nil {
			c.ids = map[*tree.Node]map[string]*tree.Node{}
		}
		c.ids[top] = index
	}
	for _, id := range atom.Fields(a.args[0].String(c)) {
		if n := c.ids[top][id]; n != nil {
			found = append(found, n)
		}
	}
	return c.InOrder(found)
}

func (c *Context) parseText(item Item, fragment bool) Item {
	if item == nil {
		return nil
	}
	text := c.StringOf(item)
	if c.Work(len(text)); fragment {
		if strings.HasPrefix(text, "<?xml ") {
			_, text, _ = strings.Cut(text, "?>")
		}
		text = "<_>" + text + "</_>"
	}
	document, err := c.Parse([]byte(text), scan.Options{Decoded: true, Doctype: scan.ReadDoctype}, nil)
	if err != nil {
		tree.Fail("FODC0006", "%v", err)
	} else if fragment {
		b := c.Arena.NewBuilder()
		b.Start(tree.Document, nil, nil)
		for n := document.First.First; n != nil; n = n.Next {
			b.Copy(n, true)
		}
		b.End()
		return b.Root
	}
	return document
}

func serialize(c *Context, a *call) string {
	var text strings.Builder
	document := Document(a.args[0]).First(c).(*tree.Node)
	if err := serial.Write(&text, document, &serial.Options{Method: serial.XML, OmitDeclaration: true}, c.limits.Memory); err != nil {
		tree.Fail("SERE0001", "%v", err)
	}
	return c.counted(text.String())
}

func nameFunctions() library {
	nameOf := func(c *Context, a *call) *scan.Name {
		if n := a.node(c, 0); n != nil && n.Name != nil {
			return n.Name
		}
		return nameless
	}
	ofName := func(f func(*scan.Name) Item) builtin {
		return scalar(1, 1, func(c *Context, a *call) Item {
			if name, ok := a.typed(c, 0, atom.QNameType).(*scan.Name); ok {
				return f(name)
			}
			return nil
		})
	}
	unlessEmpty := func(text string, item Item) Item {
		if text == "" {
			return nil
		}
		return item
	}
	return library{
		"name":          textual(1, 1, func(c *Context, a *call) string { return nameOf(c, a).Raw }).orContext(),
		"local-name":    textual(1, 1, func(c *Context, a *call) string { return nameOf(c, a).Local }).orContext(),
		"namespace-uri": scalar(1, 1, func(c *Context, a *call) Item { return atom.URI(nameOf(c, a).Space) }).orContext(),
		"node-name": scalar(1, 1, func(c *Context, a *call) Item {
			name := nameOf(c, a)
			return unlessEmpty(name.Raw, name)
		}).orContext(),
		"local-name-from-QName":    ofName(func(n *scan.Name) Item { return n.Local }),
		"prefix-from-QName":        ofName(func(n *scan.Name) Item { return unlessEmpty(n.Prefix, n.Prefix) }),
		"namespace-uri-from-QName": ofName(func(n *scan.Name) Item { return atom.URI(n.Space) }),
		"QName": scalar(2, 2, func(c *Context, a *call) Item {
			space, text := a.str(c, 0), a.str(c, 1)
			prefix, local, ok := scan.SplitQName(text)
			if !ok || prefix != "" && space == "" {
				tree.Fail("FOCA0002", "%.80q is not a name in the namespace %.80q", text, space)
			}
			return scan.NewName(space, prefix, local)
		}),
		"resolve-QName": scalar(2, 2, func(c *Context, a *call) Item {
			if a.one(c, 0) == nil {
				return nil
			}
			scope := a.node(c, 1).InScope()
			space, _ := scope.Lookup("")
			return (&Static{Namespaces: scope}).Resolve(a.str(c, 0), space)
		}),
		"namespace-uri-for-prefix": scalar(2, 2, func(c *Context, a *call) Item {
			space, _ := a.node(c, 1).InScope().Lookup(a.str(c, 0))
			return unlessEmpty(space, atom.URI(space))
		}),
		"in-scope-prefixes": plural(1, 1, func(c *Context, a *call) (all Seq) {
			for n := c.namespaceNodes(asNode(a.one(c, 0), "the argument of in-scope-prefixes()")); n != nil; n = n.Next {
				all = append(all, n.Name.Local)
			}
			return all
		}),
	}
}

var nameless = &scan.Name{}
