package xpath

import (
	"cmp"
	"math"
	"slices"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

type shape uint8

const (
	otherShape shape = iota
	rootShape
	pathShape
	unionShape
)

type predicate struct {
	*Expr
	// positional means that it may depend on the item's place.
	positional bool
}

func (p predicate) holds(c *Context) bool {
	if !p.positional || p.test != nil {
		return p.Test(c)
	}
	mark := c.Mark()
	s := p.Seq(c)
	if c.Cut(mark); len(s) == 1 && atom.TypeOf(s[0]).IsNumeric() {
		return atom.ToDouble(s[0]) == float64(c.Position)
	}
	return isTrue(s)
}

// keep replaces the stack above mark with those of items that pass. They may be there already.
func (p predicate) keep(c *Context, mark int, items Seq) {
	if p.focusFree && len(items) > 0 {
		if s := p.Seq(c); len(s) == 1 && atom.TypeOf(s[0]).IsNumeric() {
			f := atom.ToDouble(s[0])
			if c.Cut(mark); f >= 1 && f <= float64(len(items)) && f == math.Trunc(f) {
				c.stack = append(c.stack, items[int(f)-1])
			}
			return
		}
	}
	focus, top := c.Focus, c.Mark()
	for i, item := range items {
		if c.Focus = (Focus{item, i + 1, len(items)}); p.holds(c) {
			c.stack = append(c.stack, item)
		}
	}
	c.Focus = focus
	c.Drop(mark, top)
}

type step struct {
	axis       axis
	test       nodeTest
	predicates []predicate
	// plain counts the first predicates, which need no positions and so are tested on the way.
	plain int
	// last ends the walk early, for a predicate such as [1] or [position() < $n].
	last *Expr
}

func (s *step) expr() *Expr {
	if s.plain = slices.IndexFunc(s.predicates, func(p predicate) bool { return p.positional }); s.plain < 0 {
		s.plain = len(s.predicates)
	} else if p := s.predicates[s.plain]; p.focusFree {
		s.last = p.Expr
	} else {
		s.last = p.lastPosition
	}
	e := &Expr{step: s, onlyNodes: true, eval: func(c *Context) { s.walk(c, c.Node(), s.limit(c)) }}
	if s.plain == len(s.predicates) {
		e.exists = func(c *Context) bool {
			mark := c.Mark()
			s.walk(c, c.Node(), 1)
			found := c.Mark() > mark
			c.Cut(mark)
			return found
		}
	}
	return e
}

// limit is how many nodes the walk needs at most, or zero for all.
func (s *step) limit(c *Context) int {
	if s.last == nil {
		return 0
	} else if n, ok := s.last.literal.(int64); ok {
		return int(n)
	}
	defer c.Cut(c.Mark())
	// A failure is for the predicate to raise, if there is a node for it.
	var last Seq
	if c.attempt(func() { last = s.last.Seq(c) }) != nil || len(last) != 1 {
		return 0
	}
	kind, compared := atom.TypeOf(last[0]), s.last != s.predicates[s.plain].Expr
	if n := c.Number(last[0]); (kind.IsNumeric() || compared && kind != atom.BooleanType) && n < math.MaxInt32 {
		return int(max(n, 1))
	}
	return 0
}

func (s *step) passes(c *Context, n *tree.Node) bool {
	focus, passes := c.Focus, true
	c.Focus = Focus{n, 1, 1}
	for i := 0; i < s.plain && passes; i++ {
		passes = s.predicates[i].Test(c)
	}
	c.Focus = focus
	return passes
}

// walk pushes the step's nodes in document order.
func (s *step) walk(c *Context, origin *tree.Node, limit int) {
	mark, seen := c.Mark(), 0
	for n := s.axis.first(c, origin); n != nil; seen++ {
		if s.test.matches(n) && (s.plain == 0 || s.passes(c, n)) {
			if c.stack = append(c.stack, n); len(c.stack)-mark == limit {
				break
			}
		}
		if s.axis == child {
			n = n.Next
		} else {
			n = s.axis.next(origin, n)
		}
	}
	c.Work(1 + seen>>2)
	for _, p := range s.predicates[s.plain:] {
		p.keep(c, mark, c.stack[mark:])
	}
	if s.axis > parent {
		slices.Reverse(c.stack[mark:])
	}
}

func filter(e *Expr, predicates []predicate) *Expr {
	return &Expr{onlyNodes: e.onlyNodes, eval: func(c *Context) {
		mark := c.Mark()
		items := e.Seq(c)
		for _, p := range predicates {
			p.keep(c, mark, items)
			items = c.stack[mark:]
		}
	}}
}

func root() *Expr {
	return &Expr{shape: rootShape, onlyNodes: true, item: func(c *Context) Item {
		top := c.Node().Root()
		if top.Kind != tree.Document {
			tree.Fail("XPDY0050", `"/" needs a node that is in a document`)
		}
		return top
	}}
}

// descend compiles left//right.
func descend(left, right *Expr) *Expr {
	if s := right.step; s != nil && s.axis == child && s.plain == len(s.predicates) {
		return path(left, (&step{axis: descendant, test: s.test, predicates: s.predicates}).expr())
	}
	return path(path(left, (&step{axis: descendantOrSelf, test: nodeTest{kinds: tree.AnyKind}}).expr()), right)
}

func asNode(item Item, role string) *tree.Node {
	n, ok := item.(*tree.Node)
	if !ok {
		tree.Fail("XPTY0004", "%s must be a node, not an %v", role, atom.TypeOf(item))
	}
	return n
}

func path(left, right *Expr) *Expr {
	return &Expr{shape: pathShape, left: left, right: right, onlyNodes: right.onlyNodes, eval: func(c *Context) {
		mark, focus := c.Mark(), c.Focus
		origins := left.Seq(c)
		top, tidyAbove := c.Mark(), 1<<16
		for i, item := range origins {
			if n := asNode(item, `what comes before "/"`); right.step != nil {
				right.step.walk(c, n, right.step.limit(c))
			} else {
				c.Focus = Focus{item, i + 1, len(origins)}
				right.push(c)
			}
			if right.onlyNodes && c.Mark()-top > tidyAbove { // axes that overlap would else fill memory
				c.sortNodes(top)
				tidyAbove = max(tidyAbove, 4*(c.Mark()-top))
			}
		}
		c.Focus = focus
		if c.Drop(mark, top); c.Mark()-mark > 1 && (len(origins) > 1 || right.step == nil) {
			c.sortIfNodes(mark)
		}
	}}
}

func isNode(item Item) bool {
	_, ok := item.(*tree.Node)
	return ok
}

func (c *Context) sortIfNodes(mark int) {
	if s := c.stack[mark:]; isNode(s[0]) {
		c.sortNodes(mark)
	} else if slices.ContainsFunc(s, isNode) {
		tree.Fail("XPTY0018", "a path gives both nodes and values")
	}
}

func byOrder(a, b Item) int { return cmp.Compare(a.(*tree.Node).Order, b.(*tree.Node).Order) }

// InOrder puts nodes in document order, in place, and leaves out repeats.
func (c *Context) InOrder(s Seq) Seq {
	sorted, last := true, uint64(0)
	for _, item := range s {
		order := asNode(item, "each item of a path or union").Order
		sorted, last = sorted && order > last, order
	}
	if sorted {
		return s
	}
	c.Work(len(s))
	slices.SortFunc(s, byOrder)
	return slices.CompactFunc(s, func(a, b Item) bool { return byOrder(a, b) == 0 })
}

func (c *Context) sortNodes(mark int) { c.Cut(mark + len(c.InOrder(c.stack[mark:]))) }

func union(left, right *Expr) *Expr {
	return &Expr{shape: unionShape, left: left, right: right, onlyNodes: true, eval: func(c *Context) {
		mark := c.Mark()
		left.push(c)
		right.push(c)
		c.sortNodes(mark)
	}}
}

// sift keeps the nodes of left that are in right, or those that are not.
func sift(left, right *Expr, shared bool) *Expr {
	return &Expr{onlyNodes: true, eval: func(c *Context) {
		mark := c.Mark()
		left.push(c)
		c.sortNodes(mark)
		top := c.Mark()
		right.push(c)
		others := c.InOrder(c.stack[top:])
		c.Cut(mark + len(slices.DeleteFunc(c.stack[mark:top], func(item Item) bool {
			_, found := slices.BinarySearchFunc(others, item, byOrder)
			return found != shared
		})))
	}}
}

// Each runs body with each of the items as the focus.
func (c *Context) Each(items Seq, body func(*Context)) {
	focus := c.Focus
	for i, item := range items {
		c.Focus = Focus{item, i + 1, len(items)}
		body(c)
	}
	c.Focus = focus
}

// ForEach evaluates right with each item of left as the focus.
func ForEach(left, right *Expr) *Expr {
	return Writer(func(c *Context) {
		mark := c.Mark()
		items := left.Seq(c)
		top := c.Mark()
		c.Each(items, right.Write)
		c.Drop(mark, top)
	})
}
