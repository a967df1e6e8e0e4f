// Package xsd checks documents against XML Schema 1.0, as a stream.
package xsd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

const maxNesting = 2000

// Schema is a compiled schema, safe for concurrent use.
type Schema struct {
	elements   map[scan.Key]*element
	attributes map[scan.Key]*attribute
	types      map[scan.Key]*datatype
}

type component struct {
	kind string
	name scan.Key
}

type compiler struct {
	*Schema
	library tree.Library
	// spaces gives each file's target namespace, by its document.
	spaces   map[*tree.Node]string
	loaded   map[[2]string]bool
	globals  map[component]*tree.Node
	order    []*tree.Node
	replaced map[*tree.Node]*tree.Node // by xs:redefine

	elementOf   map[*tree.Node]*element
	typeOf      map[*tree.Node]*datatype
	groupOf     map[*tree.Node]*particle
	constraints map[scan.Key]*constraint
	// later holds the work that must wait, since an element's type may hold the element.
	later []func()
	depth int
}

// Compile compiles a schema, and those that it includes, imports or redefines.
func Compile(source tree.Source, load tree.Loader) (_ *Schema, err error) {
	defer tree.Catch(&err)
	c := &compiler{
		Schema:  &Schema{map[scan.Key]*element{}, map[scan.Key]*attribute{}, builtinTypes()},
		library: tree.Library{Load: load}, spaces: map[*tree.Node]string{}, loaded: map[[2]string]bool{},
		globals: map[component]*tree.Node{}, replaced: map[*tree.Node]*tree.Node{}, elementOf: map[*tree.Node]*element{},
		typeOf: map[*tree.Node]*datatype{}, groupOf: map[*tree.Node]*particle{}, constraints: map[scan.Key]*constraint{},
	}
	c.read(source, "")
	for _, n := range c.order {
		switch name := c.nameOf(n); {
		case c.globals[component{kindOf(n), name}] != n:
		case n.Name.Local == "element":
			c.elements[name] = c.element(n)
		case n.Name.Local == "attribute":
			c.attributes[name] = c.attribute(n)
		case kindOf(n) == "type":
			c.types[name] = c.datatype(n)
		}
	}
	for i := 0; i < len(c.later); i++ {
		c.later[i]()
	}
	c.linkSubstitutes()
	c.linkConstraints()
	return c.Schema, nil
}

func (c *compiler) fail(n *tree.Node, format string, args ...any) {
	for !n.Has("name") && !n.Has("ref") && n.Parent.Kind == tree.Element {
		n = n.Parent
	}
	tree.Fail("", "in <%s> %s: "+format, append([]any{n.Name.Raw, n.Get("name") + n.Get("ref")}, args...)...)
}

func (c *compiler) descend(n *tree.Node) (leave func()) {
	if c.depth++; c.depth > maxNesting {
		c.fail(n, "it is defined by itself, or nested too deeply")
	}
	return func() { c.depth-- }
}

func kindOf(n *tree.Node) string {
	if strings.HasSuffix(n.Name.Local, "Type") {
		return "type"
	}
	return n.Name.Local
}

// children lists n's elements but annotations. Each must be one of those allowed.
func (c *compiler) children(n *tree.Node, allowed string) []*tree.Node {
	return slices.DeleteFunc(n.Elements(), func(child *tree.Node) bool {
		if slices.Contains(strings.Fields("assert assertion alternative openContent defaultOpenContent override explicitTimezone"), child.Name.Local) {
			tree.Lack("<%s>, of XML Schema 1.1,", child.Name.Raw)
		} else if child.Name.Space != atom.Namespace || !slices.Contains(strings.Fields(allowed+" annotation"), child.Name.Local) {
			c.fail(n, "<%s> is not allowed in <%s>", child.Name.Raw, n.Name.Raw)
		}
		c.checkAttributes(child)
		return child.Name.Local == "annotation"
	})
}

// read takes in a file. One without a namespace of its own takes that of its includer.
func (c *compiler) read(source tree.Source, including string) {
	if c.loaded[[2]string{source.Location, including}] {
		return
	}
	c.loaded[[2]string{source.Location, including}] = true
	root := c.library.Parse(source)
	if !root.Name.Is(atom.Namespace, "schema") {
		tree.Fail("", "<%s> is not a schema", root.Name.Raw)
	}
	c.checkAttributes(root)
	space := including
	if root.Has("targetNamespace") {
		space = root.Get("targetNamespace")
	}
	if space != including && c.loaded[[2]string{source.Location, space}] {
		return
	}
	c.spaces[root.Parent], c.loaded[[2]string{source.Location, space}] = space, true
	for _, n := range c.children(root, "include import redefine element attribute complexType simpleType group attributeGroup notation") {
		switch location := n.Get("schemaLocation"); n.Name.Local {
		case "import":
			if n.Get("namespace") == scan.XML && (location == "" || strings.HasPrefix(location, "http")) {
				c.read(tree.Source{Text: []byte(xmlSchema), Location: scan.XML}, scan.XML)
			} else if location != "" {
				c.read(c.library.Follow(n, location), n.Get("namespace"))
			}
		case "include", "redefine":
			c.read(c.library.Follow(n, location), space)
			for _, replacement := range c.children(n, "complexType simpleType group attributeGroup") {
				c.replaced[replacement] = c.declare(replacement)
			}
		default:
			if earlier := c.declare(n); earlier != nil && earlier.Parent == root {
				c.fail(n, "it is declared twice")
			}
		}
	}
}

// xmlSchema stands in for the W3C's, which schemas import by its address.
const xmlSchema = `<schema xmlns="` + atom.Namespace + `"><attribute name="base" type="anyURI"/><attribute name="id" type="ID"/>
<attribute name="lang"><simpleType><restriction base="token"><pattern value="([a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*)?"/></restriction></simpleType></attribute>
<attribute name="space"><simpleType><restriction base="NCName"><pattern value="default|preserve"/></restriction></simpleType></attribute>
<attributeGroup name="specialAttrs"><attribute ref="xml:base"/><attribute ref="xml:id"/><attribute ref="xml:lang"/><attribute ref="xml:space"/></attributeGroup></schema>`

func (c *compiler) declare(n *tree.Node) (earlier *tree.Node) {
	id := component{kindOf(n), c.nameOf(n)}
	earlier, c.globals[id], c.order = c.globals[id], n, append(c.order, n)
	return earlier
}

func isGlobal(n *tree.Node) bool {
	return n.Parent.Name.Local == "schema" || n.Parent.Name.Local == "redefine"
}

func schemaOf(n *tree.Node) *tree.Node { return n.Root().Elements()[0] }

// setting gives an attribute, or else the schema's default for it.
func setting(n *tree.Node, name, otherwise string) string {
	if n.Has(name) {
		return n.Get(name)
	}
	return schemaOf(n).Get(otherwise)
}

func (c *compiler) nameOf(n *tree.Node) scan.Key {
	name := scan.Key{Space: c.spaces[n.Root()], Local: n.Get("name")}
	if !scan.IsNCName(name.Local) {
		c.fail(n, "it needs a name without a colon")
	}
	if kind := n.Name.Local; !isGlobal(n) && (kind == "element" || kind == "attribute") && setting(n, "form", kind+"FormDefault") != "qualified" {
		name.Space = ""
	}
	return name
}

func (c *compiler) reference(n *tree.Node, text string) scan.Key {
	prefix, local, _ := scan.SplitQName(text)
	space, ok := n.Scope.Lookup(prefix)
	if !ok {
		c.fail(n, "the prefix of %s is not declared", text)
	} else if space == "" && !schemaOf(n).Has("targetNamespace") {
		space = c.spaces[n.Root()]
	}
	return scan.Key{Space: space, Local: local}
}

// find gives the declaration that a name at n refers to.
func (c *compiler) find(n *tree.Node, kind, text string) *tree.Node {
	found := c.globals[component{kind, c.reference(n, text)}]
	if found == nil {
		c.fail(n, "there is no %s %s", kind, text)
	}
	for around := n; around != nil && n.Name.Local != "element"; around = around.Parent {
		if original := c.replaced[around]; original != nil && kindOf(around) == kind && c.nameOf(around) == c.nameOf(found) {
			return original
		}
	}
	return found
}

func isTrue(text string) bool { return text == "true" || text == "1" }

func (c *compiler) count(n *tree.Node, attribute string) int {
	text := n.Get(attribute)
	count, err := strconv.Atoi(text)
	switch {
	case !n.Has(attribute):
		return 1
	case text == "unbounded" && attribute == "maxOccurs":
		return unbounded
	case count < 0 || err != nil && count == 0:
		c.fail(n, "%s cannot be %q", attribute, text)
	}
	return count
}
