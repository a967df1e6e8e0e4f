package xpath

import (
	"cmp"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

const notEqual = atom.Less | atom.Greater | atom.Unordered

var (
	generalComparisons = map[string]atom.Order{
		"=": atom.Equal, "!=": notEqual, "<": atom.Less, "<=": atom.Less | atom.Equal, ">": atom.Greater, ">=": atom.Greater | atom.Equal,
	}
	valueComparisons = map[string]string{"eq": "=", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
	nodeComparisons  = map[string]atom.Order{"is": atom.Equal, "<<": atom.Less, ">>": atom.Greater}
	arithmeticNames  = []string{"+", "-", "*", "div", "idiv", "mod"}
)

func (p *parser) operator(op string, left, right *Expr) *Expr {
	switch {
	case op == "or":
		return Tester(func(c *Context) bool { return left.Test(c) || right.Test(c) })
	case op == "and":
		return Tester(func(c *Context) bool { return left.Test(c) && right.Test(c) })
	case op == "||":
		return p.builtin("concat", []*Expr{left, right})
	case op == "to":
		return &Expr{eval: (&call{name: "to", args: []*Expr{left, right}, first: p.Compatible}).pushRange}
	case op == "|" || op == "union":
		return union(left, right)
	case op == "intersect" || op == "except":
		return sift(left, right, op == "intersect")
	case generalComparisons[op] != 0:
		return generalComparison(generalComparisons[op], left, right, p.Compatible)
	case valueComparisons[op] != "":
		wanted := generalComparisons[valueComparisons[op]]
		return onPair(left, right, false, func(c *Context, a, b Item) Item { return compare(wanted, c.Atomize(a), c.Atomize(b)) })
	case nodeComparisons[op] != 0:
		wanted, role := nodeComparisons[op], "each side of "+op
		return onPair(left, right, false, func(_ *Context, a, b Item) Item {
			return atom.OrderOf(cmp.Compare(asNode(a, role).Order, asNode(b, role).Order)) == wanted
		})
	}
	return p.arithmetic(atom.Operator(slices.Index(arithmeticNames, op)), left, right)
}

// onPair applies f to two single items, and gives nothing if either is missing.
func onPair(left, right *Expr, first bool, f func(c *Context, a, b Item) Item) *Expr {
	return &Expr{focusFree: left.focusFree && right.focusFree, item: func(c *Context) Item {
		if a, b := left.One(c, first), right.One(c, first); a != nil && b != nil {
			return f(c, a, b)
		}
		return nil
	}}
}

func (f *call) pushRange(c *Context) {
	low, high := f.typed(c, 0, atom.IntegerType), f.typed(c, 1, atom.IntegerType)
	if low == nil || high == nil {
		return
	}
	from := smallInteger(low)
	count := int(max(0, min(atom.ToDouble(atom.Subtract.Apply(high, low))+1, 1<<40)))
	c.room(count)
	c.Work(count)
	for i := range int64(count) {
		c.stack = append(c.stack, from+i)
	}
}

func smallInteger(v atom.Value) int64 {
	n, ok := v.(int64)
	if !ok {
		tree.Fail("FOAR0002", "the integer %.40s is too large here", atom.String(v))
	}
	return n
}

func (p *parser) arithmetic(op atom.Operator, left, right *Expr) *Expr {
	if !p.Compatible {
		return onPair(left, right, false, func(c *Context, a, b Item) Item { return c.countedValue(op.Apply(c.operand(a), c.operand(b))) })
	}
	operand := func(c *Context, e *Expr) atom.Value {
		item := e.First(c)
		if t := atom.TypeOf(item); t.IsMoment() || t.IsDuration() {
			return item
		}
		return c.Number(item)
	}
	return &Expr{focusFree: left.focusFree && right.focusFree, item: func(c *Context) Item { return op.Apply(operand(c, left), operand(c, right)) }}
}

func (c *Context) operand(item Item) atom.Value {
	if n, ok := item.(*tree.Node); ok && n.Kind < tree.Comment {
		return strictNumber(c.StringOf(n))
	}
	return c.Atomize(item)
}

func strictNumber(text string) float64 {
	f, ok := atom.ParseDouble(text)
	if !ok {
		tree.Fail("FORG0001", "%.80q is not a number", text)
	}
	return f
}

// order compares two values that must go together.
func order(a, b atom.Value, needsOrder bool) atom.Order {
	outcome := atom.Compare(a, b)
	ta, tb := atom.TypeOf(a), atom.TypeOf(b)
	if outcome == atom.Incomparable || needsOrder && (!ta.IsOrdered() || ta.IsDuration() && ta != tb) {
		tree.Fail("XPTY0004", "an %v cannot be compared with an %v", ta, tb)
	}
	return outcome
}

func isOrdering(wanted atom.Order) bool { return wanted != atom.Equal && wanted != notEqual }

func compare(wanted atom.Order, a, b atom.Value) bool {
	return order(a, b, isOrdering(wanted))&wanted != 0
}

func generalComparison(wanted atom.Order, left, right *Expr, compatible bool) *Expr {
	pair := (*Context).comparePair
	if compatible {
		pair = (*Context).compareAsXPath1
	}
	return Tester(func(c *Context) bool {
		mark := c.Mark()
		as, bs := left.Seq(c), right.Seq(c)
		if c.Cut(mark); compatible && (isBoolean(as) || isBoolean(bs)) {
			return compare(wanted, isTrue(as), isTrue(bs))
		}
		for _, a := range as {
			c.Work(len(bs))
			for _, b := range bs {
				if pair(c, wanted, a, b) {
					return true
				}
			}
		}
		return false
	})
}

func isBoolean(s Seq) bool { return len(s) == 1 && atom.TypeOf(s[0]) == atom.BooleanType }

// isLoose reports whether t is that of a node or of its untyped value.
func isLoose(t atom.Type) bool { return t <= atom.UntypedType }

func (c *Context) comparePair(wanted atom.Order, a, b Item) bool {
	switch ta, tb := atom.TypeOf(a), atom.TypeOf(b); {
	case ta <= atom.URIType && tb <= atom.URIType:
		x, y := c.StringOf(a), c.StringOf(b)
		c.fuel -= min(len(x), len(y)) >> 8
		return atom.OrderOf(strings.Compare(x, y))&wanted != 0
	case isLoose(ta) && tb.IsNumeric():
		return atom.CompareDoubles(strictNumber(c.StringOf(a)), atom.ToDouble(b))&wanted != 0
	case isLoose(tb) && ta.IsNumeric():
		return atom.CompareDoubles(atom.ToDouble(a), strictNumber(c.StringOf(b)))&wanted != 0
	case isLoose(ta):
		a = atom.Cast(c.Atomize(a), tb)
	case isLoose(tb):
		b = atom.Cast(c.Atomize(b), ta)
	}
	return compare(wanted, a, b)
}

func (c *Context) compareAsXPath1(wanted atom.Order, a, b Item) bool {
	switch ta, tb := atom.TypeOf(a), atom.TypeOf(b); {
	case ta.IsNumeric() || tb.IsNumeric() || isOrdering(wanted) && ta <= atom.BooleanType && tb <= atom.BooleanType:
		return atom.CompareDoubles(c.Number(a), c.Number(b))&wanted != 0
	case ta == atom.StringType || tb == atom.StringType:
		return atom.OrderOf(strings.Compare(c.StringOf(a), c.StringOf(b)))&wanted != 0
	}
	return c.comparePair(wanted, a, b)
}
