package xslt

import (
	"slices"

	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

func hasContent(n *tree.Node) bool {
	for child := n.First; child != nil; child = child.Next {
		if child.Kind == tree.Element && !isXSL(child, "fallback") || child.Kind == tree.Text && (!scan.IsBlank(child.Value) || n.PreservesSpace()) {
			return true
		}
	}
	return false
}

// sequence compiles a node and its later siblings.
func (c *compiler) sequence(n *tree.Node) *expr {
	if c.depth++; c.depth > 10*maxNesting {
		tree.Fail("", "elements and variables are nested more than %d deep", 10*maxNesting)
	}
	defer func(height int) {
		c.depth--
		c.locals.Forget(height)
	}(c.locals.Height())
	var parts []*expr
	for text := ""; n != nil; n = n.Next {
		if n.Kind == tree.Text {
			text += n.Value
		}
		if text != "" && (n.Next == nil || n.Next.Kind == tree.Element) {
			if !scan.IsBlank(text) || n.Parent.PreservesSpace() {
				parts = append(parts, c.text(n.Parent, text, false))
			}
			text = ""
		}
		if isXSL(n, "variable") {
			c.check(n)
			name := c.name(n, n.Get("name"))
			value := deferred(name, c.value(n))
			slot := c.locals.Declare(name)
			return xpath.Sequence(append(parts, xpath.Let(slot, value, c.sequence(n.Next)))...)
		} else if n.Kind == tree.Element {
			parts = append(parts, c.instruction(n))
		}
	}
	return xpath.Sequence(parts...)
}

// deferred also puts back what a failure left half done.
func deferred(name scan.Key, value *expr) *expr {
	value = xpath.Deferred(name, value)
	return xpath.Viewer(func(c *context) xpath.Seq {
		r := runOf(c)
		before := r.place
		s := value.Seq(c)
		r.place = before
		return s
	})
}

func (c *compiler) selectOrContent(n *tree.Node) *expr {
	if !n.Has("select") {
		return c.sequence(n.First)
	} else if hasContent(n) {
		tree.Fail("XTSE0620", "it has both a select and content")
	}
	return c.expression(n, "select")
}

func instructionNamed(local string) func(*compiler, *tree.Node) *expr {
	return map[string]func(*compiler, *tree.Node) *expr{
		"apply-templates": (*compiler).applyTemplates, "call-template": (*compiler).callTemplate,
		"apply-imports": (*compiler).applyOverridden, "next-match": (*compiler).applyOverridden,
		"for-each": (*compiler).forEach, "for-each-group": (*compiler).forEachGroup, "perform-sort": (*compiler).performSort,
		"if": (*compiler).conditional, "choose": (*compiler).choose, "sequence": (*compiler).selectOrContent,
		"analyze-string": (*compiler).analyzeString, "message": (*compiler).message, "number": (*compiler).number,
		"text": (*compiler).literalText, "value-of": (*compiler).valueOf, "copy": (*compiler).copy, "copy-of": (*compiler).copyOf,
		"element": (*compiler).element, "attribute": (*compiler).leaf, "comment": (*compiler).leaf,
		"processing-instruction": (*compiler).leaf, "namespace": (*compiler).leaf,
		"document": func(c *compiler, n *tree.Node) *expr { return xpath.Document(c.sequence(n.First)) },
		"fallback": func(*compiler, *tree.Node) *expr { return xpath.Sequence() },
	}[local]
}

func (c *compiler) instruction(n *tree.Node) *expr {
	_, isKnown := grammar[n.Name.Local]
	switch c.at = n; {
	case n.Name.Space != Namespace && !slices.Contains(listedSpaces(n, "extension-element-prefixes"), n.Name.Space):
		return c.literalElement(n)
	case n.Name.Space != Namespace, !isKnown && version(n) > 3:
		return c.fallback(n)
	}
	c.check(n)
	compile := instructionNamed(n.Name.Local)
	if compile == nil {
		tree.Fail("XTSE0010", "it is not allowed here")
	}
	return compile(c, n)
}

func (c *compiler) fallback(n *tree.Node) *expr {
	var parts []*expr
	for _, child := range n.Elements() {
		if isXSL(child, "fallback") {
			parts = append(parts, c.sequence(child.First))
		}
	}
	if parts == nil {
		return c.unavailable("the extension element <" + n.Name.Raw + ">")
	}
	return xpath.Sequence(parts...)
}

func (c *compiler) conditional(n *tree.Node) *expr {
	return xpath.If(c.expression(n, "test"), c.sequence(n.First), xpath.Sequence())
}

func (c *compiler) choose(n *tree.Node) *expr {
	children, e := n.Elements(), xpath.Sequence()
	for i, child := range slices.Backward(children) {
		switch c.check(child); {
		case isXSL(child, "when"):
			e = xpath.If(c.expression(child, "test"), c.sequence(child.First), e)
		case isXSL(child, "otherwise") && i > 0 && i == len(children)-1:
			e = c.sequence(child.First)
		default:
			tree.Fail("XTSE0010", "it is not allowed here")
		}
	}
	return e
}

func (c *compiler) forEach(n *tree.Node) *expr {
	sorts, rest := c.leading(n, "sort")
	return xpath.ForEach(c.sorted(c.expression(n, "select"), sorts), c.sequence(rest))
}

func (c *compiler) performSort(n *tree.Node) *expr {
	sorts, rest := c.leading(n, "sort")
	if n.Has("select") {
		return c.sorted(c.expression(n, "select"), sorts)
	}
	return c.sorted(c.sequence(rest), sorts)
}

// maxMessages bounds what one job can put in the log.
const maxMessages = 100

func (c *compiler) message(n *tree.Node) *expr {
	content, terminate := xpath.Document(c.selectOrContent(n)), c.option(n, "terminate", "no")
	if n.Has("select") {
		content = c.expression(n, "select")
	}
	return xpath.Writer(func(c *context) {
		r, text := runOf(c), content.String(c)
		if isYes(atom.Trim(terminate.String(c))) {
			tree.Fail("XTMM9000", "the stylesheet stopped: %.2000s", text)
		} else if r.messages++; r.Message != nil && r.messages <= maxMessages {
			r.Message(text)
		}
	})
}

func (c *compiler) analyzeString(n *tree.Node) *expr {
	input, regex := c.expression(n, "select"), xpath.NewRegex(c.option(n, "regex", ""), c.option(n, "flags", ""), false)
	bodies := map[bool]*expr{true: xpath.Sequence(), false: xpath.Sequence()}
	for _, child := range n.Elements() {
		if c.check(child); !isXSL(child, "fallback") {
			bodies[isXSL(child, "matching-substring")] = c.sequence(child.First)
		}
	}
	return xpath.Writer(func(c *context) {
		r, text, done := runOf(c), c.StringOf(input.One(c, false)), 0
		var pieces xpath.Seq
		var matches []javaregex.Match
		add := func(to int, m javaregex.Match) {
			if to > done || m != nil {
				c.Spend(64)
				pieces, matches, done = append(pieces, text[done:to]), append(matches, m), to
			}
		}
		c.Search(regex(c), text, func(m javaregex.Match) bool {
			add(m[0], nil)
			add(m[1], slices.Clone(m))
			return true
		})
		add(len(text), nil)
		searched, match := r.searched, r.match
		c.Each(pieces, func(c *context) {
			r.searched, r.match = text, matches[c.Position-1]
			bodies[r.match != nil].Write(c)
		})
		r.searched, r.match = searched, match
	})
}
