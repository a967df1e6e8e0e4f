// Package xpath compiles and evaluates XPath 2.0 and XQuery 1.0, with the everyday
// additions of 3.0. XSLT is built from the same parts, which panic with a
// [*tree.Error]; [CompileXPath], [CompileXQuery] and [Query.Run] return errors.
package xpath

import (
	"context"
	"fmt"
	"time"

	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// Item is a *[tree.Node] or an [atom.Value].
type Item = any

// Seq is a sequence of items.
type Seq []Item

// Limits bound the work on one document.
type Limits struct {
	// Memory is the bytes for nodes, and as many again for computed strings.
	Memory int
	Time   time.Duration
}

const (
	maxDepth     = 200_000
	fuelPerCheck = 1 << 14
	bytesPerItem = 64
)

// Focus is the context item, and its place among others.
type Focus struct {
	Item           Item
	Position, Size int
}

// Context is the state of the work on one document. It is for one goroutine,
// needs a Reset before use, and saves allocations when it is used again.
type Context struct {
	Focus
	Arena tree.Arena
	// Host is for the functions and instructions that XSLT adds.
	Host any
	// Unparsed holds the unparsed entities of the documents that have any.
	Unparsed map[*tree.Node]map[string]scan.Unparsed

	ctx    context.Context
	limits Limits
	began  time.Time

	// stack holds the items of all unfinished expressions, so that none allocates a list.
	stack Seq
	// out takes what is written. While it is nil, the stack does.
	out               *tree.Builder
	locals            []Seq
	frame             int
	globals           []globalValue
	initial           Item
	tuples            []tuple
	depth, fuel, made int

	scanner  scan.Scanner
	regexes  map[[2]string]*javaregex.Regexp
	selected map[*step]selection
	memories map[*Expr]memory
	ids      map[*tree.Node]map[string]*tree.Node
}

// Reset starts on a document. The nodes and strings of the one before become invalid.
func (c *Context) Reset(ctx context.Context, limits Limits) {
	c.ctx, c.limits, c.began, c.made, c.depth = ctx, limits, time.Now(), 0, 0
	c.stack, c.locals = c.stack[:0], c.locals[:0]
	c.Arena.Reset(limits.Memory)
	c.regexes, c.selected, c.ids, c.Unparsed = nil, nil, nil, nil
	clear(c.memories)
}

// Parse reads a document. See [tree.Arena.Parse] for strip.
func (c *Context) Parse(document []byte, options scan.Options, strip func(*tree.Node) bool) (*tree.Node, error) {
	c.scanner.ResetBytes(document, options)
	defer c.scanner.ResetBytes(nil, options)
	root, err := c.Arena.Parse(&c.scanner, strip)
	if entities := c.scanner.Unparsed(); len(entities) > 0 {
		if c.Unparsed == nil {
			c.Unparsed = map[*tree.Node]map[string]scan.Unparsed{}
		}
		c.Unparsed[root] = entities
	}
	return root, err
}

// Begin prepares to run a program on a document.
func (c *Context) Begin(p *Program, document *tree.Node) {
	c.Focus, c.initial = Focus{document, 1, 1}, document
	c.stack, c.out, c.locals, c.frame, c.tuples, c.depth, c.fuel = c.stack[:0], nil, c.locals[:0], 0, nil, 0, fuelPerCheck
	c.globals = append(c.globals[:0], make([]globalValue, len(p.globals))...)
}

func (c *Context) enter() {
	c.depth++
	if c.fuel--; c.fuel < 0 {
		c.check()
	}
}

// Descend counts levels of the host's own recursion, and the way back with a negative number.
func (c *Context) Descend(levels int) { c.depth += levels }

// Work counts steps toward the next look at the limits.
func (c *Context) Work(steps int) {
	if c.fuel -= steps; c.fuel < 0 {
		c.check()
	}
}

func (c *Context) check() {
	c.fuel = fuelPerCheck
	c.room(0)
	if c.depth > maxDepth {
		tree.Fail("", "calls are nested too deeply, perhaps without end")
	} else if err := c.pulse(); err != nil {
		panic(&tree.Error{Reason: err.Error(), Cause: err})
	}
}

func (c *Context) pulse() error {
	if time.Since(c.began) > c.limits.Time {
		return fmt.Errorf("the evaluation took more than %v", c.limits.Time)
	}
	return c.ctx.Err()
}

// room fails unless the stack may grow by count items.
func (c *Context) room(count int) {
	if most := c.limits.Memory / bytesPerItem; count > most-len(c.stack)-len(c.locals) {
		tree.Fail("", "sequences hold more than %d items", most)
	}
}

// Spend counts bytes of values that are computed, or about to be.
func (c *Context) Spend(size int) {
	if c.made += size; c.made > c.limits.Memory {
		tree.Fail("", "computed values need more than %d MB of memory", c.limits.Memory>>20)
	}
	c.Work(size >> 5)
}

func (c *Context) counted(text string) string {
	c.Spend(len(text))
	return text
}

// Keep copies a sequence, to outlive the expression that gave it.
func (c *Context) Keep(s Seq) Seq {
	c.Spend(16 * len(s))
	return append(Seq(nil), s...)
}

// Mark is the height of the stack, for Cut and Drop.
func (c *Context) Mark() int { return len(c.stack) }

// Cut forgets the items above a mark.
func (c *Context) Cut(mark int) { c.stack = c.stack[:mark] }

// Drop forgets the items between two marks, and keeps those above.
func (c *Context) Drop(from, to int) {
	if from < to {
		c.fuel -= (len(c.stack) - to) >> 4
		c.stack = append(c.stack[:from], c.stack[to:]...)
	}
}

func (c *Context) pushAll(s Seq) {
	if len(s) > 64 {
		c.room(len(s))
		c.Work(len(s) >> 4)
	}
	c.stack = append(c.stack, s...)
}

// Enter makes room for the variables of a function or template.
func (c *Context) Enter(locals *Locals) (outer int) {
	outer, c.frame = c.frame, len(c.locals)
	c.locals = append(c.locals, make([]Seq, locals.size)...)
	c.fuel -= locals.size
	return outer
}

// Leave undoes Enter.
func (c *Context) Leave(outer int) { c.locals, c.frame = c.locals[:c.frame], outer }

// Set gives a local variable its value.
func (c *Context) Set(slot int, value Seq) { c.locals[c.frame+slot] = value }

// StringOf gives an item's string value, and "" for nil.
func (c *Context) StringOf(item Item) string {
	n, ok := item.(*tree.Node)
	switch {
	case !ok:
		return atom.String(item)
	case n.First == nil:
		return n.Value
	case n.First.Next == nil && n.First.Kind == tree.Text:
		return n.First.Value
	}
	c.Work(64)
	return c.counted(n.String())
}

// Atomize gives an item's typed value.
func (c *Context) Atomize(item Item) atom.Value {
	n, ok := item.(*tree.Node)
	if !ok {
		return item
	} else if n.Kind >= tree.Comment {
		return n.Value
	}
	return atom.Untyped(c.StringOf(n))
}

// Node gives the context item, which must be a node.
func (c *Context) Node() *tree.Node {
	n, ok := c.Item.(*tree.Node)
	if !ok {
		tree.Fail("XPTY0020", "the context item is an %v, not a node", atom.TypeOf(c.item()))
	}
	return n
}

func (c *Context) item() Item {
	if c.Item == nil {
		tree.Fail("XPDY0002", "there is no context item here")
	}
	return c.Item
}
