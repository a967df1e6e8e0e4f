package xpath

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// call is one call of a built-in function, which evaluates its arguments as it needs them.
type call struct {
	name string
	args []*Expr
	// first is XPath 1.0's leniency: the first item will do, and is converted.
	first  bool
	static Static
}

type builtin struct {
	least, most int
	// onContext makes the context item its last argument, when that is left out.
	onContext bool
	// collated means that a collation may follow the other arguments.
	collated bool
	compile  func(*call) *Expr
}

type library = map[string]builtin

func (b builtin) orContext() builtin {
	b.onContext = true
	return b
}

func (b builtin) withCollation() builtin {
	b.collated = true
	return b
}

func (b builtin) accepts(count int) bool {
	return count >= b.least && count <= b.most || b.onContext && count == b.least-1 || b.collated && count == b.most+1
}

func textual(least, most int, f func(*Context, *call) string) builtin {
	return builtin{least: least, most: most, compile: func(a *call) *Expr { return Texter(func(c *Context) string { return f(c, a) }) }}
}

func logical(least, most int, f func(*Context, *call) bool) builtin {
	return builtin{least: least, most: most, compile: func(a *call) *Expr {
		return Tester(func(c *Context) bool {
			mark := c.Mark()
			result := f(c, a)
			c.Cut(mark)
			return result
		})
	}}
}

// scalar is a function that gives one item, or nil.
func scalar(least, most int, f func(*Context, *call) Item) builtin {
	return builtin{least: least, most: most, compile: func(a *call) *Expr {
		return Single(func(c *Context) Item {
			mark := c.Mark()
			result := f(c, a)
			c.Cut(mark)
			return result
		})
	}}
}

// plural is a function that gives a sequence, which may be part of an argument.
func plural(least, most int, f func(*Context, *call) Seq) builtin {
	return builtin{least: least, most: most, compile: func(a *call) *Expr {
		return &Expr{eval: func(c *Context) {
			mark := c.Mark()
			result := f(c, a)
			c.Cut(mark)
			c.pushAll(result)
		}}
	}}
}

var builtins = sync.OnceValue(func() library {
	all := library{}
	for _, part := range []library{
		stringFunctions(), regexFunctions(), numberFunctions(), mathFunctions(), sequenceFunctions(), nodeFunctions(), nameFunctions(),
		calendarFunctions(), jsonFunctions(),
	} {
		maps.Copy(all, part)
	}
	return all
})

// lacked lists the W3C's functions that Runnel does not have.
var lacked = strings.Fields(`analyze-string apply available-environment-variables collation-key collection default-language doc doc-available
	element-with-id base-uri static-base-uri environment-variable filter fold-left fold-right for-each for-each-pair function-arity function-lookup function-name idref
	json-doc load-xquery-module parse-ietf-date parse-json random-number-generator transform unparsed-text unparsed-text-available
	unparsed-text-lines uri-collection accumulator-before accumulator-after snapshot
	current-merge-group current-merge-key current-output-uri available-system-properties stream-available`)

func libraryName(name scan.Key) string {
	switch name.Space {
	case FunctionSpace:
		return name.Local
	case mathSpace:
		return "math:" + name.Local
	}
	return ""
}

// HasFunction reports whether a function is built in or declared. A negative arity is any.
func (p *Program) HasFunction(name scan.Key, arity int) bool {
	b, found := builtins()[libraryName(name)]
	_, isType := atom.Lookup(name.Local)
	return found && (arity < 0 || b.accepts(arity)) || name.Space == atom.Namespace && isType && (arity < 0 || arity == 1) ||
		slices.ContainsFunc(p.functions, func(f *Function) bool { return f.name == name && (arity < 0 || len(f.Parameters) == arity) })
}

func (p *parser) call(name *scan.Name, args []*Expr) *Expr {
	if p.Extend != nil {
		if e := p.Extend(&p.Static, name.Key(), args); e != nil {
			p.variants++
			return e
		}
	}
	known := libraryName(name.Key())
	switch b, found := builtins()[known]; {
	case found && b.accepts(len(args)):
		p.usesPosition = p.usesPosition || known == "position" || known == "last"
		e := p.builtin(known, args)
		if e.isPosition = known == "position"; isSummaryOfInvariant(known, args) {
			return invariant(e)
		}
		return e
	case found:
		tree.Fail("XPST0017", "%s() cannot take %d arguments", name.Raw, len(args))
	case slices.Contains(lacked, known) || strings.HasPrefix(name.Space, FunctionSpace+"/") || name.Prefix == "saxon":
		tree.Lack("the function %s()", name.Raw)
	case known != "":
		tree.Fail("XPST0017", "there is no function %s()", name.Raw)
	case name.Space == atom.Namespace && len(args) == 1:
		return p.cast(args[0], atomicType(name), true)
	}
	p.variants++
	return p.Function(name.Key(), len(args)).call(args)
}

func (p *parser) builtin(name string, args []*Expr) *Expr {
	b := builtins()[name]
	if len(args) < b.least {
		args = append(args, contextItem())
	} else if len(args) > b.most {
		collation, _ := args[b.most].Constant()
		RequireCodepoints(collation)
		args = args[:b.most]
	}
	return b.compile(&call{name: name, args: args, first: p.Compatible, static: p.Static})
}

const codepoints = FunctionSpace + "/collation/codepoint"

// RequireCodepoints fails for any collation but that of code points.
func RequireCodepoints(collation string) {
	if collation != codepoints {
		tree.Lack("the collation %q", collation)
	}
}

func (f *call) has(i int) bool { return i < len(f.args) }

func (f *call) seq(c *Context, i int) Seq {
	s := f.args[i].Seq(c)
	c.Work(len(s) >> 4)
	return s
}

// one gives an argument's item, or nil if it is empty or left out.
func (f *call) one(c *Context, i int) Item {
	if !f.has(i) {
		return nil
	}
	return f.args[i].One(c, f.first)
}

func (f *call) mistyped(i int, want string, item Item) {
	got := "empty"
	if item != nil {
		got = "an " + atom.TypeOf(item).String()
	}
	tree.Fail("XPTY0004", "argument %d of %s must be %s, and is %s", i+1, f.name, want, got)
}

// str gives a string argument, and "" if there is none.
func (f *call) str(c *Context, i int) (text string) {
	if f.has(i) && f.args[i].text != nil {
		text = f.args[i].String(c)
	} else {
		item := f.one(c, i)
		if atom.TypeOf(item) > atom.URIType && !f.first {
			f.mistyped(i, "a string", item)
		}
		text = c.StringOf(item)
	}
	c.fuel -= len(text) >> 5
	return text
}

// typed gives an argument of a type, or nil.
func (f *call) typed(c *Context, i int, t atom.Type) atom.Value {
	v := c.Atomize(f.one(c, i))
	if from := atom.TypeOf(v); from == atom.UntypedType || f.first && from.IsNumeric() && t.IsNumeric() {
		return atom.Cast(v, t)
	} else if v != nil && !t.Includes(from) {
		f.mistyped(i, "an "+t.String(), v)
	}
	return v
}

// number gives a numeric argument of any type, or nil.
func (f *call) number(c *Context, i int) atom.Value {
	switch item := f.one(c, i); {
	case atom.TypeOf(item).IsNumeric():
		return item
	case f.first:
		return c.Number(item)
	case item == nil:
	case isLoose(atom.TypeOf(item)):
		return strictNumber(c.StringOf(item))
	default:
		f.mistyped(i, "a number", item)
	}
	return nil
}

func (f *call) double(c *Context, i int) float64 {
	v := f.number(c, i)
	if v == nil {
		f.mistyped(i, "a number", nil)
	}
	return atom.ToDouble(v)
}

func (f *call) integer(c *Context, i int) int {
	v := f.typed(c, i, atom.IntegerType)
	if v == nil {
		f.mistyped(i, "an integer", nil)
	}
	return int(smallInteger(v))
}

func (f *call) node(c *Context, i int) *tree.Node {
	item := f.one(c, i)
	n, ok := item.(*tree.Node)
	if !ok && item != nil {
		f.mistyped(i, "a node", item)
	}
	return n
}
