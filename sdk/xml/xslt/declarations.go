package xslt

import (
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

// announce takes in the declarations that compiling an expression or a literal element depends on.
func (c *compiler) announce(d declaration) {
	if d.Name.Space != Namespace {
		return
	}
	switch c.check(d.Node); d.Name.Local {
	case "decimal-format":
		c.decimalFormat(d.Node)
	case "key":
		c.keys[c.name(d.Node, d.Get("name"))] = &key{}
	case "function":
		parameters, _ := c.leading(d.Node, "param")
		c.program.Function(c.name(d.Node, d.Get("name")), len(parameters))
	case "namespace-alias":
		c.aliases[bindingOf(d.Node, d.Get("stylesheet-prefix")).Space] = bindingOf(d.Node, d.Get("result-prefix"))
	}
}

func bindingOf(n *tree.Node, prefix string) scan.Binding {
	prefix = strings.TrimPrefix(prefix, "#default")
	space, ok := n.Scope.Lookup(prefix)
	if !ok {
		tree.Fail("XTSE0808", "the prefix %s is not declared", prefix)
	}
	return scan.Binding{Prefix: prefix, Space: space}
}

// define compiles a declaration. They come in rising precedence, so a later one replaces an earlier.
func (c *compiler) define(d declaration) {
	if d.Name.Space != Namespace {
		c.simplifiedModule(d)
		return
	}
	switch n := d.Node; n.Name.Local {
	case "template":
		c.template(d)
	case "variable", "param":
		c.global(n)
	case "function":
		c.userFunction(n)
	case "key":
		c.key(n)
	case "output":
		c.outputOptions(n)
	case "mode":
		c.modeOptions(n)
	case "attribute-set":
		c.attributeSet(n)
	case "strip-space", "preserve-space":
		for _, test := range atom.Fields(n.Get("elements")) {
			if strings.ContainsAny(test, "[(|@") {
				tree.Fail("XTSE0280", "%q is not a name test", test)
			}
			c.spaces = append(c.spaces, spaceRule{c.static(n).Pattern(test)[0], d.precedence, n.Name.Local == "strip-space"})
		}
	case "decimal-format", "namespace-alias", "character-map":
	default:
		tree.Fail("XTSE0010", "it is not allowed at the top level")
	}
}

// leading gives the children of one kind that n begins with, and the node after them.
func (c *compiler) leading(n *tree.Node, local string) (found []*tree.Node, rest *tree.Node) {
	rest = n.First
	for child := n.First; child != nil; child = child.Next {
		if isXSL(child, local) {
			c.check(child)
			found, rest = append(found, child), child.Next
		} else if child.Kind == tree.Element || child.Kind == tree.Text && !scan.IsBlank(child.Value) {
			break
		}
	}
	return found, rest
}

func (c *compiler) global(n *tree.Node) {
	name := c.name(n, n.Get("name"))
	g := c.program.Global(name)
	c.locals = &g.Locals
	if g.Value = c.value(n); n.Name.Local != "param" {
		return
	}
	t, required, otherwise := c.declaredType(n), isYes(n.Get("required")), g.Value
	g.Value = xpath.Viewer(func(c *context) xpath.Seq {
		text, given := runOf(c).Parameters[name.String()]
		if given {
			return t.Convert(c, xpath.Seq{atom.Untyped(text)})
		} else if required {
			tree.Fail("XTDE0050", "the parameter %v is required", name)
		}
		return otherwise.Seq(c)
	})
}

// value compiles a variable or parameter.
func (c *compiler) value(n *tree.Node) *expr {
	t, e := c.declaredType(n), c.selectOrContent(n)
	if t != nil || n.Has("select") {
		return t.Converted(e)
	} else if !hasContent(n) {
		return xpath.Literal("")
	}
	return xpath.Document(e)
}

func (c *compiler) userFunction(n *tree.Node) {
	parameters, rest := c.leading(n, "param")
	name := c.name(n, n.Get("name"))
	if name.Space == "" {
		tree.Fail("XTSE0740", "a function's name needs a prefix")
	}
	f := c.program.Function(name, len(parameters))
	c.locals = &f.Locals
	for i, p := range parameters {
		f.Parameters[i] = c.declaredType(p)
		c.locals.Declare(c.name(p, p.Get("name")))
	}
	f.Body = c.declaredType(n).Converted(c.sequence(rest))
}

func (c *compiler) decimalFormat(n *tree.Node) {
	var name scan.Key
	if n.Has("name") {
		name = c.name(n, n.Get("name"))
	}
	f := c.program.DecimalFormat(name)
	symbols := map[string]*rune{
		"decimal-separator": &f.Point, "grouping-separator": &f.Group, "minus-sign": &f.Minus, "percent": &f.Percent, "per-mille": &f.PerMille,
		"zero-digit": &f.Zero, "digit": &f.Digit, "pattern-separator": &f.Separator,
	}
	for a := n.Attributes; a != nil; a = a.Next {
		if symbol := symbols[a.Name.Raw]; symbol != nil {
			*symbol = character(a.Value)
		} else if word := map[string]*string{"infinity": &f.Infinity, "NaN": &f.NaN}[a.Name.Raw]; word != nil {
			*word = a.Value
		}
	}
}

func character(text string) rune {
	if len([]rune(text)) != 1 {
		tree.Fail("XTSE0020", "%q must be one character", text)
	}
	return []rune(text)[0]
}

type attributeSet struct {
	locals xpath.Locals
	parts  []*expr
}

func (c *compiler) attributeSetNamed(name scan.Key) *attributeSet {
	if c.attributeSets[name] == nil {
		c.attributeSets[name] = &attributeSet{}
	}
	return c.attributeSets[name]
}

func (c *compiler) attributeSet(n *tree.Node) {
	set := c.attributeSetNamed(c.name(n, n.Get("name")))
	c.locals = &set.locals
	set.parts = slices.Concat(set.parts, c.usedSets(n), []*expr{c.sequence(n.First)})
}

func (c *compiler) usedSets(n *tree.Node) (all []*expr) {
	names, _ := standard(n, "use-attribute-sets")
	for _, name := range atom.Fields(names) {
		set := c.attributeSetNamed(c.name(n, name))
		c.checks = append(c.checks, func() {
			if set.parts == nil {
				tree.Fail("XTSE0710", "there is no attribute set %s", name)
			}
		})
		all = append(all, xpath.Writer(func(c *context) {
			frame := c.Enter(&set.locals)
			for _, part := range set.parts {
				part.Write(c)
			}
			c.Leave(frame)
		}))
	}
	return all
}
