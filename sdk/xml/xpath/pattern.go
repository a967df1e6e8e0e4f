package xpath

import (
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// Pattern is an XSLT pattern: the alternatives that "|" parts.
type Pattern []Alternative

// Alternative is one path of a Pattern.
type Alternative struct {
	Matches  func(*Context, *tree.Node) bool
	Priority float64
	// Kinds and Local narrow what it can match. Local is empty for any name.
	Kinds tree.Kind
	Local string
}

// Matches reports whether any alternative does.
func (p Pattern) Matches(c *Context, n *tree.Node) bool {
	return slices.ContainsFunc(p, func(a Alternative) bool { return a.Matches(c, n) })
}

// Pattern compiles a pattern.
func (s *Static) Pattern(text string) (all Pattern) {
	stable := !strings.Contains(text, "$") && !strings.Contains(text, "current")
	for pending := []*Expr{s.Compile(text)}; len(pending) > 0; pending = pending[1:] {
		e := pending[0]
		if e.shape == unionShape {
			pending = append(pending, e.left, e.right)
			continue
		}
		if e.literal != nil || e.test != nil || e.text != nil {
			tree.Fail("XTSE0340", "%q is not a pattern", text)
		} else if strings.HasPrefix(strings.TrimSpace(text), ".") {
			tree.Lack("the pattern %q", text)
		}
		matches := matcher(e, stable, 0)
		a, last := Alternative{Priority: priority(e), Kinds: tree.AnyKind, Matches: matches}, e
		if e.shape == pathShape {
			last = e.right
		}
		if last.step != nil {
			a.Kinds, a.Local = last.step.test.kinds, last.step.test.local
		}
		if !stable || strings.Contains(text, "[") {
			// An error in a predicate only means that the node does not match.
			a.Matches = func(c *Context, n *tree.Node) (found bool) {
				return c.attempt(func() { found = matches(c, n) }) == nil && found
			}
		}
		all = append(all, a)
	}
	return all
}

func priority(e *Expr) float64 {
	switch {
	case e.shape == rootShape:
		return -0.5
	case e.step == nil || len(e.step.predicates) > 0:
		return 0.5
	}
	t := &e.step.test
	if t.element != nil {
		t = t.element
	}
	if t.local != "" && (t.hasSpace || t.kinds == tree.Instruction) {
		return 0
	} else if t.local != "" || t.hasSpace {
		return -0.25
	}
	return -0.5
}

type match = func(*Context, *tree.Node) bool

func matcher(e *Expr, stable bool, depth int) match {
	switch {
	case depth > maxNesting:
		tree.Fail("", "a pattern has more than %d steps", maxNesting)
	case e.shape == rootShape:
		return func(_ *Context, n *tree.Node) bool { return n.Kind == tree.Document }
	case e.step != nil && e.step.test.kinds == tree.Document:
		return func(c *Context, n *tree.Node) bool { return e.step.test.matches(n) && e.step.passes(c, n) }
	case e.step != nil:
		return e.step.matcher(func(*Context, *tree.Node) bool { return true }, stable, true)
	case e.shape == pathShape && e.right.step != nil:
		return e.right.step.matcher(matcher(e.left, stable, depth+1), stable, false)
	}
	// Such as key('k', 'v') or a/(b|c): does it select the node, from it or from above it?
	return func(c *Context, n *tree.Node) (found bool) {
		focus, mark := c.Focus, c.Mark()
		for origin := n; origin != nil && !found; origin = origin.Parent {
			c.Focus = Focus{origin, 1, 1}
			found = slices.Contains(e.Seq(c), Item(n))
			c.Cut(mark)
		}
		c.Focus = focus
		return found
	}
}

// matcher matches the nodes that the step selects from one that from matches.
func (s *step) matcher(from match, stable, first bool) match {
	if s.axis > descendantOrSelf {
		tree.Fail("XTSE0340", "a pattern cannot use the axis %s", axisNames[s.axis])
	}
	kinds := tree.AnyKind
	switch s.axis {
	case attribute:
		kinds = tree.Attribute
	case child, descendant:
		kinds &^= tree.Attribute | tree.Namespace | tree.Document
	}
	return func(c *Context, n *tree.Node) bool {
		if c.Work(1); n.Kind&kinds == 0 || !s.test.matches(n) {
			return false
		} else if first && (n.Parent == nil || s.plain == len(s.predicates)) {
			return s.passes(c, n)
		}
		origin := n.Parent
		if s.axis == self || s.axis == descendantOrSelf {
			origin = n
		}
		for ; origin != nil; origin = origin.Parent {
			if from(c, origin) && s.selects(c, origin, n, stable) {
				return true
			} else if s.axis < descendant {
				break
			}
		}
		return false
	}
}

// selection is what a step last selected, so that siblings need not each count the others.
type selection struct {
	origin *tree.Node
	nodes  Seq
}

func (s *step) selects(c *Context, origin, n *tree.Node, stable bool) bool {
	if s.plain == len(s.predicates) {
		return s.passes(c, n)
	}
	known := c.selected[s]
	if known.origin != origin || !stable {
		mark := c.Mark()
		s.walk(c, origin, s.limit(c))
		known = selection{origin, append(known.nodes[:0], c.stack[mark:]...)}
		if c.Cut(mark); c.selected == nil {
			c.selected = map[*step]selection{}
		}
		c.selected[s] = known
	}
	_, found := slices.BinarySearchFunc(known.nodes, Item(n), byOrder)
	return found
}
