package xslt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

const maxNesting = 500

type compiler struct {
	*Stylesheet
	library      tree.Library
	declarations []declaration
	precedence   int

	named         map[scan.Key]*template
	attributeSets map[scan.Key]*attributeSet
	keys          map[scan.Key]*key
	aliases       map[string]scan.Binding
	rules         []*rule
	// checks run once everything is declared.
	checks []func()

	// at is the element being compiled, and locals the variables of its template.
	at     *tree.Node
	locals *xpath.Locals
	depth  int
}

// declaration is a top-level element. Those that it imports have precedences from lowest up to its own.
type declaration struct {
	*tree.Node
	precedence, lowest int
}

func newCompiler(s *Stylesheet) *compiler {
	c := &compiler{
		Stylesheet: s, library: tree.Library{Load: s.load}, named: map[scan.Key]*template{},
		attributeSets: map[scan.Key]*attributeSet{}, keys: map[scan.Key]*key{}, aliases: map[string]scan.Binding{},
	}
	s.program.Extend = c.function
	return c
}

func isXSL(n *tree.Node, local string) bool {
	return n.Kind == tree.Element && n.Name.Is(Namespace, local)
}

func (c *compiler) compile(source tree.Source) {
	defer c.locateFailure()
	c.importModule(c.library.Parse(source))
	c.mode(scan.Key{})
	for _, pass := range []func(declaration){c.announce, c.define} {
		for _, d := range c.declarations {
			c.at, c.locals = d.Node, &xpath.Locals{}
			pass(d)
		}
	}
	c.at = nil
	for _, check := range c.checks {
		check()
	}
	c.program.Check()
	c.indexRules()
	slices.Reverse(c.spaces)
	slices.SortStableFunc(c.spaces, func(a, b spaceRule) int {
		return cmp.Or(b.precedence-a.precedence, cmp.Compare(b.Priority, a.Priority))
	})
	c.library = tree.Library{} // what is compiled keeps the compiler, but needs no sources
}

// locateFailure says which element an error is in.
func (c *compiler) locateFailure() {
	caught := recover()
	if failure, ok := caught.(*tree.Error); ok && c.at != nil {
		tag := c.at.Name.Raw
		if a := c.at.Attributes; a != nil {
			tag += " " + a.Name.Raw + "=" + strconv.Quote(a.Value)
		}
		failure.Reason = "in <" + tag + ">: " + failure.Reason
	}
	if caught != nil {
		panic(caught)
	}
}

func (c *compiler) importModule(root *tree.Node) {
	lowest := c.precedence + 1
	own := c.includeModule(root)
	c.precedence++
	for _, n := range own {
		c.declarations = append(c.declarations, declaration{n, c.precedence, lowest})
	}
}

func (c *compiler) includeModule(root *tree.Node) (own []*tree.Node) {
	if _, simplified := root.Attr(Namespace, "version"); simplified && root.Name.Space != Namespace {
		return []*tree.Node{root}
	} else if !isXSL(root, "stylesheet") && !isXSL(root, "transform") {
		tree.Fail("XTSE0150", "<%s> is not a stylesheet", root.Name.Raw)
	}
	c.check(root)
	for n := root.First; n != nil; n = n.Next {
		switch {
		case n.Kind == tree.Text && !scan.IsBlank(n.Value), n.Kind == tree.Element && n.Name.Space == "":
			tree.Fail("XTSE0120", "a stylesheet's top level holds text, or an element without a namespace")
		case n.Kind != tree.Element || n.Name.Space != Namespace:
		case isXSL(n, "import"):
			c.importModule(c.library.Parse(c.library.Follow(n, n.Get("href"))))
		case isXSL(n, "include"):
			own = append(own, c.includeModule(c.library.Parse(c.library.Follow(n, n.Get("href"))))...)
		default:
			own = append(own, n)
		}
	}
	return own
}

// standard gives one of the attributes that every element may have.
func standard(n *tree.Node, name string) (string, bool) {
	if n.Name.Space != Namespace {
		return n.Attr(Namespace, name)
	} else if name == "version" && n.Name.Local == "output" {
		return "", false
	}
	return n.Attr("", name)
}

func inherited(n *tree.Node, name string) string {
	for ; n.Kind == tree.Element; n = n.Parent {
		if value, ok := standard(n, name); ok {
			return atom.Trim(value)
		}
	}
	return ""
}

func version(n *tree.Node) float64 {
	v, _ := atom.ParseDouble(inherited(n, "version"))
	return v
}

func isYes(value string) bool {
	if !slices.Contains([]string{"yes", "true", "1", "no", "false", "0", ""}, value) {
		tree.Fail("XTSE0020", `%q must be "yes" or "no"`, value)
	}
	return value == "yes" || value == "true" || value == "1"
}

func isNo(value string) bool { return value != "" && !isYes(value) }

func (c *compiler) static(n *tree.Node) *xpath.Static {
	c.at = n
	return &xpath.Static{
		Program: &c.program, Locals: c.locals, Namespaces: n.Scope, ElementSpace: inherited(n, "xpath-default-namespace"), Compatible: version(n) < 2,
	}
}

func (c *compiler) name(n *tree.Node, text string) scan.Key {
	return c.static(n).Resolve(text, "").Key()
}

// withCurrent lets an expression call current(), if its text may.
func withCurrent(e *expr, text string) *expr {
	if !mayCallCurrent(text) {
		return e
	}
	return xpath.Writer(func(c *context) {
		r := runOf(c)
		outer := r.current
		r.current = c.Item
		e.Write(c)
		r.current = outer
	})
}

func mayCallCurrent(text string) bool {
	return strings.Contains(strings.Join(atom.Fields(text), ""), "current(")
}

// expression compiles an attribute, and gives nil if there is none.
func (c *compiler) expression(n *tree.Node, attribute string) *expr {
	if !n.Has(attribute) {
		return nil
	}
	return withCurrent(c.static(n).Compile(n.Get(attribute)), n.Get(attribute))
}

func (c *compiler) valueTemplate(n *tree.Node, text string) *expr {
	return withCurrent(c.static(n).Template(text), text)
}

// option compiles an attribute that may have expressions in braces.
func (c *compiler) option(n *tree.Node, attribute, otherwise string) *expr {
	if text, ok := n.Attr("", attribute); ok {
		return c.valueTemplate(n, text)
	}
	return xpath.Literal(otherwise)
}

func (c *compiler) pattern(n *tree.Node, attribute string) xpath.Pattern {
	if !n.Has(attribute) {
		return nil
	}
	pattern := c.static(n).Pattern(n.Get(attribute))
	if mayCallCurrent(n.Get(attribute)) {
		for i, a := range pattern {
			pattern[i].Matches = func(c *context, n *tree.Node) bool {
				r := runOf(c)
				defer func(outer xpath.Item) { r.current = outer }(r.current)
				r.current = n
				return a.Matches(c, n)
			}
		}
	}
	return pattern
}

func (c *compiler) declaredType(n *tree.Node) *xpath.SeqType {
	if !n.Has("as") {
		return nil
	}
	return c.static(n).Type(n.Get("as"))
}
