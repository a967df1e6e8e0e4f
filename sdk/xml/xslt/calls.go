package xslt

import (
	"cmp"
	"slices"

	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

// passing runs body with the arguments of n's xsl:with-param children, and with the items, if any.
func (c *compiler) passing(n *tree.Node, body func(c *context, r *run, items xpath.Seq), items *expr) *expr {
	type passed struct {
		name   scan.Key
		value  *expr
		tunnel bool
	}
	var all []passed
	for _, child := range n.Elements() {
		if isXSL(child, "with-param") {
			c.check(child)
			all = append(all, passed{c.name(child, child.Get("name")), c.value(child), isYes(child.Get("tunnel"))})
		} else if !isXSL(child, "sort") && !isXSL(child, "fallback") {
			tree.Fail("XTSE0010", "<%s> is not allowed in <%s>", child.Name.Raw, n.Name.Raw)
		}
	}
	return xpath.Writer(func(c *context) {
		r, mark := runOf(c), c.Mark()
		outer, inner := r.invocation, r.invocation
		inner.arguments = make([]argument, 0, len(all))
		for _, p := range all {
			if a := (argument{p.name, p.value.Seq(c)}); p.tunnel {
				inner.tunnel = append(slices.DeleteFunc(slices.Clone(inner.tunnel), func(old argument) bool { return old.name == a.name }), a)
			} else {
				inner.arguments = append(inner.arguments, a)
			}
		}
		var selected xpath.Seq
		if items != nil {
			selected = items.Seq(c)
		}
		top := c.Mark()
		r.invocation = inner
		body(c, r, selected)
		r.invocation = outer
		c.Drop(mark, top)
	})
}

func (c *compiler) applyTemplates(n *tree.Node) *expr {
	var chosen *mode
	if n.Get("mode") != "#current" {
		chosen = c.modeNamed(n, n.Get("mode"))
	}
	items := cmp.Or(c.expression(n, "select"), c.static(n).Compile("node()"))
	sorts := slices.DeleteFunc(n.Elements(), func(child *tree.Node) bool { return !isXSL(child, "sort") })
	return c.passing(n, func(c *context, r *run, items xpath.Seq) {
		r.mode = cmp.Or(chosen, r.mode)
		c.Each(items, apply)
	}, c.sorted(items, sorts))
}

func (c *compiler) callTemplate(n *tree.Node) *expr {
	t := c.namedTemplate(c.name(n, n.Get("name")))
	c.checks = append(c.checks, func() {
		if t.body == nil {
			tree.Fail("XTSE0650", "there is no template named %s", n.Get("name"))
		}
	})
	return c.passing(n, func(c *context, _ *run, _ xpath.Seq) { t.call(c) }, nil)
}

// applyOverridden compiles xsl:next-match and xsl:apply-imports.
func (c *compiler) applyOverridden(n *tree.Node) *expr {
	imports := n.Name.Local == "apply-imports"
	return c.passing(n, func(c *context, r *run, _ xpath.Seq) {
		from := r.rule
		if from == nil {
			tree.Fail("XTDE0560", "there is no current template rule")
		}
		applyEligible(c, func(other *rule) bool {
			return !imports && other.rank > from.rank || imports && other.precedence < from.precedence && other.precedence >= from.lowest
		})
	}, nil)
}
