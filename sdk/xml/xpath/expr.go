package xpath

import (
	"math"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// Expr is a compiled expression or instruction, safe for concurrent use. It has
// whichever of its functions suits it best, and its methods convert.
type Expr struct {
	eval  func(*Context)      // pushes its items
	write func(*Context)      // emits its items
	view  func(*Context) Seq  // gives items that are kept elsewhere, or that it has pushed
	item  func(*Context) Item // gives one item, or nil
	test  func(*Context) bool
	text  func(*Context) string
	// exists, if set, tells whether there is a node without finding them all.
	exists func(*Context) bool

	literal Item
	// These are set where the compiler can tell.
	onlyNodes, focusFree, invariant, isPosition bool
	// lastPosition, in a predicate, is free of the focus and gives a place after which it is false.
	lastPosition *Expr
	// These describe a path, from which a pattern is made.
	step        *step
	shape       shape
	left, right *Expr
}

// Writer makes an expression that emits its items.
func Writer(write func(*Context)) *Expr { return &Expr{write: write} }

// Viewer makes an expression that gives items which it need not copy.
func Viewer(view func(*Context) Seq) *Expr { return &Expr{view: view} }

// Single makes an expression that gives one item, or nil for none.
func Single(item func(*Context) Item) *Expr { return &Expr{item: item} }

// Texter makes an expression that gives one string.
func Texter(text func(*Context) string) *Expr { return &Expr{text: text} }

// Tester makes an expression that gives one boolean.
func Tester(test func(*Context) bool) *Expr { return &Expr{test: test} }

// Literal makes a constant.
func Literal(value Item) *Expr {
	items := Seq{value}
	e := &Expr{literal: value, focusFree: true, view: func(*Context) Seq { return items }, item: func(*Context) Item { return value }}
	if text, ok := value.(string); ok {
		e.text = func(*Context) string { return text }
	}
	return e
}

// Constant gives the value of a constant string.
func (e *Expr) Constant() (text string, ok bool) {
	text, ok = e.literal.(string)
	return text, ok
}

// Sequence joins expressions, as the comma does.
func Sequence(parts ...*Expr) *Expr {
	if len(parts) == 1 {
		return parts[0]
	}
	return Writer(func(c *Context) {
		for _, part := range parts {
			part.Write(c)
		}
	})
}

// If chooses between two expressions.
func If(condition, then, otherwise *Expr) *Expr {
	return Writer(func(c *Context) {
		if condition.Test(c) {
			then.Write(c)
		} else {
			otherwise.Write(c)
		}
	})
}

func (e *Expr) isSingle() bool { return e.item != nil || e.test != nil || e.text != nil }

func (e *Expr) single(c *Context) (item Item) {
	switch c.enter(); {
	case e.item != nil:
		item = e.item(c)
	case e.test != nil:
		item = e.test(c)
	default:
		item = e.text(c)
	}
	c.depth--
	return item
}

func (e *Expr) push(c *Context) {
	switch c.enter(); {
	case e.eval != nil:
		e.eval(c)
	case e.write != nil:
		out := c.out
		c.out = nil
		e.write(c)
		c.out = out
	case e.view != nil:
		mark := len(c.stack)
		if s := e.view(c); len(c.stack) == mark {
			c.pushAll(s)
		}
	default:
		if item := e.single(c); item != nil {
			c.stack = append(c.stack, item)
		}
	}
	c.depth--
}

// Seq evaluates. The result must not be changed, and lasts until the stack is cut.
func (e *Expr) Seq(c *Context) Seq {
	if e.view != nil {
		c.enter()
		s := e.view(c)
		c.depth--
		return s
	}
	mark := len(c.stack)
	e.push(c)
	return c.stack[mark:]
}

// Write evaluates, and emits the result.
func (e *Expr) Write(c *Context) {
	switch {
	case e.write != nil:
		c.enter()
		e.write(c)
		c.depth--
	case c.out == nil:
		e.push(c)
	default:
		mark := len(c.stack)
		for _, item := range e.Seq(c) {
			c.Emit(item, true)
		}
		c.Cut(mark)
	}
}

// First gives the first item, or nil.
func (e *Expr) First(c *Context) Item { return e.One(c, true) }

// One gives the only item, or nil. Several are an error, unless the first will do.
func (e *Expr) One(c *Context, first bool) Item {
	if e.isSingle() {
		return e.single(c)
	}
	mark := len(c.stack)
	s := e.Seq(c)
	if c.Cut(mark); len(s) == 0 {
		return nil
	} else if len(s) > 1 && !first {
		tree.Fail("XPTY0004", "one item is expected, not %d (%.40q, %.40q, …)", len(s), c.StringOf(s[0]), c.StringOf(s[1]))
	}
	return s[0]
}

// Test gives the effective boolean value.
func (e *Expr) Test(c *Context) (truth bool) {
	mark, made := len(c.stack), c.made
	switch {
	case e.test != nil:
		c.enter()
		truth = e.test(c)
		c.depth--
	case e.exists != nil:
		truth = e.exists(c)
	default:
		truth = isTrue(e.Seq(c))
	}
	c.stack, c.made = c.stack[:mark], made // the strings behind a boolean are garbage
	return truth
}

func isTrue(s Seq) bool {
	if len(s) == 0 {
		return false
	}
	switch t := atom.TypeOf(s[0]); {
	case t == atom.AnyType:
		return true
	case len(s) > 1:
	case t == atom.BooleanType:
		return s[0].(bool)
	case t.IsText():
		return atom.String(s[0]) != ""
	case t.IsNumeric():
		return atom.Sign(s[0]) != 0
	}
	tree.Fail("FORG0006", "%d of %v cannot be true or false", len(s), atom.TypeOf(s[0]))
	return false
}

// Join gives the items' string values with a separator between them. With
// mergeText, neighbouring text nodes have none, as in XSLT.
func (e *Expr) Join(c *Context, separator string, mergeText bool) string {
	if e.text != nil {
		c.enter()
		text := e.text(c)
		c.depth--
		return text
	}
	mark := len(c.stack)
	s := e.Seq(c)
	if c.Cut(mark); len(s) == 1 {
		return c.StringOf(s[0])
	}
	var all strings.Builder
	begun, afterText := false, false
	for _, item := range s {
		n, isText := item.(*tree.Node)
		if isText = isText && mergeText && n.Kind == tree.Text; isText && n.Value == "" {
			continue
		} else if begun && (!isText || !afterText) {
			all.WriteString(c.counted(separator))
		}
		all.WriteString(c.counted(c.StringOf(item)))
		begun, afterText = true, isText
	}
	return all.String()
}

// String is Join with spaces.
func (e *Expr) String(c *Context) string { return e.Join(c, " ", false) }

// Concat makes the expression that joins the Strings of its parts.
func Concat(parts []*Expr) *Expr {
	switch {
	case len(parts) == 0:
		return Literal("")
	case len(parts) == 1 && parts[0].text != nil:
		return parts[0]
	case len(parts) == 1:
		return Texter(parts[0].String)
	}
	return Texter(func(c *Context) string {
		all := make([]byte, 0, 128)
		for _, part := range parts {
			all = append(all, c.counted(part.String(c))...)
		}
		return string(all)
	})
}

// Number converts as the function number does.
func (c *Context) Number(item Item) float64 {
	switch t := atom.TypeOf(item); {
	case t.IsNumeric():
		return atom.ToDouble(item)
	case t == atom.BooleanType:
		return atom.Cast(item, atom.DoubleType).(float64)
	case item == nil || t > atom.StringType:
		return math.NaN()
	}
	f, _ := atom.ParseDouble(c.StringOf(item))
	return f
}
