package xslt

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

type template struct {
	locals             xpath.Locals
	body               *expr
	precedence, lowest int
}

// rule is one alternative of a template's pattern.
type rule struct {
	xpath.Alternative
	*template
	patternLocals *xpath.Locals
	// modes is nil for all of them.
	modes []*mode
	// rank is its place among all rules, the best first.
	rank int
}

type mode struct {
	// byName and byKind hold the rules that may match a node, the best first.
	byName    map[string][]*rule
	byKind    [8][]*rule
	onNoMatch string
}

type argument struct {
	name  scan.Key
	value xpath.Seq
}

// invocation is what a template is called with.
type invocation struct {
	arguments, tunnel []argument
	mode              *mode
	rule              *rule
}

func (c *compiler) mode(name scan.Key) *mode {
	if c.modes[name] == nil {
		c.modes[name] = &mode{byName: map[string][]*rule{}}
	}
	return c.modes[name]
}

func (c *compiler) modeNamed(n *tree.Node, text string) *mode {
	if text == "" || text == "#default" || text == "#unnamed" {
		return c.mode(scan.Key{})
	}
	return c.mode(c.name(n, text))
}

func (c *compiler) modeOptions(n *tree.Node) {
	action := n.Get("on-no-match")
	if !slices.Contains([]string{"", "text-only-copy", "shallow-copy", "deep-copy", "shallow-skip", "deep-skip", "fail"}, action) {
		tree.Fail("XTSE0020", "on-no-match cannot be %q", action)
	}
	c.modeNamed(n, n.Get("name")).onNoMatch = action
}

func (c *compiler) namedTemplate(name scan.Key) *template {
	if c.named[name] == nil {
		c.named[name] = &template{}
	}
	return c.named[name]
}

func (c *compiler) template(d declaration) {
	n, t := d.Node, &template{precedence: d.precedence, lowest: d.lowest}
	var modes []*mode
	if n.Get("mode") != "#all" {
		for _, name := range atom.Fields(cmp.Or(n.Get("mode"), "#default")) {
			modes = append(modes, c.modeNamed(n, name))
		}
	}
	for _, a := range c.pattern(n, "match") {
		if n.Has("priority") {
			a.Priority = atom.ToDouble(atom.Cast(n.Get("priority"), atom.DecimalType))
		}
		c.rules = append(c.rules, &rule{Alternative: a, template: t, patternLocals: c.locals, modes: modes})
	}
	c.locals = &t.locals
	parameters, rest := c.leading(n, "param")
	t.body = c.declaredType(n).Converted(c.withParameters(parameters, rest))
	if c.at = n; n.Has("name") {
		named := c.namedTemplate(c.name(n, n.Get("name")))
		if named.precedence == t.precedence {
			tree.Fail("XTSE0660", "another template has this name")
		}
		*named = *t
	} else if !n.Has("match") {
		tree.Fail("XTSE0500", "it needs a match or a name")
	}
}

func (c *compiler) simplifiedModule(d declaration) {
	t := &template{precedence: d.precedence, lowest: d.lowest}
	c.rules = append(c.rules, &rule{Alternative: c.static(d.Node).Pattern("/")[0], template: t, patternLocals: c.locals, modes: []*mode{c.mode(scan.Key{})}})
	c.locals = &t.locals
	t.body = c.literalElement(d.Node)
}

func (c *compiler) withParameters(parameters []*tree.Node, rest *tree.Node) *expr {
	if len(parameters) == 0 {
		return c.sequence(rest)
	}
	n := parameters[0]
	name, t, otherwise := c.name(n, n.Get("name")), c.declaredType(n), c.value(n)
	tunnel, required := isYes(n.Get("tunnel")), isYes(n.Get("required"))
	value := xpath.Viewer(func(c *context) xpath.Seq {
		given := runOf(c).arguments
		if tunnel {
			given = runOf(c).tunnel
		}
		for _, a := range given {
			if a.name == name {
				return t.Convert(c, a.value)
			}
		}
		if required {
			tree.Fail("XTDE0700", "the parameter %v is required", name)
		}
		return otherwise.Seq(c)
	})
	slot := c.locals.Declare(name)
	return xpath.Let(slot, value, c.withParameters(parameters[1:], rest))
}

func kindIndex(kind tree.Kind) int { return bits.TrailingZeros8(uint8(kind)) }

func (c *compiler) indexRules() {
	slices.Reverse(c.rules) // of equals, the last wins
	slices.SortStableFunc(c.rules, func(a, b *rule) int { return cmp.Or(b.precedence-a.precedence, cmp.Compare(b.Priority, a.Priority)) })
	for rank, r := range c.rules {
		r.rank = rank
		for _, m := range c.modes {
			if r.modes == nil || slices.Contains(r.modes, m) {
				m.add(r)
			}
		}
	}
}

func (m *mode) add(r *rule) {
	if r.Local != "" {
		m.byName[r.Local] = append(m.byName[r.Local], r)
		return
	}
	for i := range m.byKind {
		if r.Kinds&(1<<i) != 0 {
			m.byKind[i] = append(m.byKind[i], r)
		}
	}
}

// find gives the best rule that matches n, of those that eligible allows. That may be nil.
func (m *mode) find(c *context, n *tree.Node, eligible func(*rule) bool) (best *rule) {
	lists := [2][]*rule{nil, m.byKind[kindIndex(n.Kind)]}
	if n.Name != nil {
		lists[0] = m.byName[n.Name.Local]
	}
	for _, rules := range lists {
		for _, r := range rules {
			if best != nil && best.rank < r.rank {
				break
			} else if eligible != nil && !eligible(r) {
				continue
			}
			frame := c.Enter(r.patternLocals)
			if r.Matches(c, n) {
				best = r
			}
			c.Leave(frame)
		}
	}
	return best
}

func (t *template) call(c *context) {
	frame := c.Enter(&t.locals)
	t.body.Write(c)
	c.Leave(frame)
}

// apply runs the current mode's best rule on the context item.
func apply(c *context) { applyEligible(c, nil) }

func applyEligible(c *context, eligible func(*rule) bool) {
	r := runOf(c)
	n, isNode := c.Item.(*tree.Node)
	if c.Work(1); !isNode {
		c.EmitText(c.StringOf(c.Item), false)
	} else if r.rule = r.mode.find(c, n, eligible); r.rule != nil {
		r.rule.call(c)
	} else {
		applyBuiltIn(c, n, r.mode.onNoMatch)
	}
}

func applyBuiltIn(c *context, n *tree.Node, action string) {
	isParent := n.Kind == tree.Element || n.Kind == tree.Document
	switch {
	case action == "fail":
		tree.Fail("XTDE0555", "no template matches a node")
	case action == "deep-copy" || action == "shallow-copy" && !isParent:
		c.EmitCopy(n, true)
	case action == "shallow-copy":
		c.EmitParent(n.Kind, n.Name, n.Scope, applyInside)
	case action == "deep-skip" && n.Kind != tree.Document:
	case action == "shallow-skip":
		applyInside(c)
	case isParent:
		applyToList(c, n.First)
	case n.Kind == tree.Text || n.Kind == tree.Attribute:
		c.EmitText(n.Value, false)
	}
}

func applyInside(c *context) {
	applyToList(c, c.Node().Attributes)
	applyToList(c, c.Node().First)
}

func applyToList(c *context, first *tree.Node) {
	focus, size := c.Focus, 0
	for n := first; n != nil; n = n.Next {
		size++
	}
	c.Descend(2)
	for n, position := first, 1; n != nil; n, position = n.Next, position+1 {
		c.Focus = xpath.Focus{Item: n, Position: position, Size: size}
		apply(c)
	}
	c.Descend(-2)
	c.Focus = focus
}
