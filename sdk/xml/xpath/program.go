package xpath

import (
	"slices"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// The namespaces of the built-in functions.
const (
	FunctionSpace = "http://www.w3.org/2005/xpath-functions"
	mathSpace     = FunctionSpace + "/math"
	errorSpace    = "http://www.w3.org/2005/xqt-errors"
)

// Program holds what a query's or stylesheet's expressions share.
type Program struct {
	// Extend compiles a call of a function that the host adds, or gives nil.
	Extend func(s *Static, name scan.Key, args []*Expr) *Expr

	functions []*Function
	globals   []*Global
	formats   map[scan.Key]*DecimalFormat
}

// Function is one that the program declares.
type Function struct {
	name scan.Key
	// Parameters are the first of the Locals. One without a type is nil.
	Parameters []*SeqType
	Locals     Locals
	Body       *Expr
}

// Global is a variable that is evaluated when it is first used.
type Global struct {
	name   scan.Key
	index  int
	Locals Locals
	Value  *Expr
}

type globalValue struct {
	value       Seq
	begun, done bool
}

// Function gives the function of a name and arity, for a call or to be defined.
func (p *Program) Function(name scan.Key, arity int) *Function {
	i := slices.IndexFunc(p.functions, func(f *Function) bool { return f.name == name && len(f.Parameters) == arity })
	if i < 0 {
		i, p.functions = len(p.functions), append(p.functions, &Function{name: name, Parameters: make([]*SeqType, arity)})
	}
	return p.functions[i]
}

// Global gives the variable of a name, for a reference or to be defined.
func (p *Program) Global(name scan.Key) *Global {
	i := slices.IndexFunc(p.globals, func(g *Global) bool { return g.name == name })
	if i < 0 {
		i, p.globals = len(p.globals), append(p.globals, &Global{name: name, index: len(p.globals)})
	}
	return p.globals[i]
}

// Check fails if anything is used and not defined.
func (p *Program) Check() {
	for _, f := range p.functions {
		if f.Body == nil {
			tree.Fail("XPST0017", "there is no function %v of %d arguments", f.name, len(f.Parameters))
		}
	}
	for _, g := range p.globals {
		if g.Value == nil {
			tree.Fail("XPST0008", "the variable $%v is not declared", g.name)
		}
	}
}

func (g *Global) get(c *Context) Seq {
	state := &c.globals[g.index]
	if state.done {
		return state.value
	} else if state.begun {
		tree.Fail("XTDE0640", "the variable $%v depends on itself", g.name)
	}
	state.begun = true
	focus, mark, frame := c.Focus, c.Mark(), c.Enter(&g.Locals)
	c.Focus = Focus{c.initial, 1, 1}
	state.value, state.done = c.Keep(g.Value.Seq(c)), true
	c.Leave(frame)
	c.Cut(mark)
	c.Focus = focus
	return state.value
}

func (f *Function) call(args []*Expr) *Expr {
	return Writer(func(c *Context) {
		values, mark := make([]Seq, 0, 4), c.Mark()
		for i, arg := range args {
			values = append(values, f.Parameters[i].Convert(c, arg.Seq(c)))
		}
		top, focus, frame := c.Mark(), c.Focus, c.Enter(&f.Locals)
		copy(c.locals[c.frame:], values)
		c.Focus = Focus{}
		f.Body.Write(c)
		c.Focus = focus
		c.Leave(frame)
		c.Drop(mark, top)
	})
}

// Locals gives out the variables of one function, template or query.
type Locals struct {
	names []scan.Key
	size  int
}

// Declare brings a variable into scope.
func (l *Locals) Declare(name scan.Key) (slot int) {
	l.names = append(l.names, name)
	l.size = max(l.size, len(l.names))
	return len(l.names) - 1
}

// Height counts the variables in scope, for Forget.
func (l *Locals) Height() int { return len(l.names) }

// Forget ends the scope of the variables declared since Height.
func (l *Locals) Forget(height int) { l.names = l.names[:height] }

// Let binds a variable while body runs.
func Let(slot int, value, body *Expr) *Expr { return Writer(letClause(slot, value)(body.Write)) }

// Static is what an expression's text is read against.
type Static struct {
	*Program
	*Locals
	Namespaces *scan.Binding
	// ElementSpace is the namespace of element names that have no prefix.
	ElementSpace string
	// Compatible asks for the conversions of XPath 1.0.
	Compatible bool
}

// Resolve reads a qualified name. One without a prefix is in the namespace given.
func (s *Static) Resolve(text, space string) *scan.Name {
	prefix, local, ok := scan.SplitQName(atom.Trim(text))
	if !ok {
		tree.Fail("XPST0003", "%.80q is not a name", text)
	} else if prefix != "" {
		if space, ok = s.Namespaces.Lookup(prefix); !ok {
			tree.Fail("XPST0081", "the prefix of %s is not declared", text)
		}
	}
	return scan.NewName(space, prefix, local)
}

func (p *parser) variable(name scan.Key) *Expr {
	for slot, declared := range slices.Backward(p.names) {
		if declared == name {
			p.variants++
			return &Expr{focusFree: true, view: func(c *Context) Seq { return c.local(slot) }}
		}
	}
	return &Expr{focusFree: true, view: p.Global(name).get}
}

// Query is a compiled XPath or XQuery, safe for concurrent use.
type Query struct {
	program Program
	locals  Locals
	body    *Expr
}

// CompileXPath compiles an expression. It knows the prefixes that NiFi's does.
func CompileXPath(text string) (*Query, error) { return compile(text, false) }

// CompileXQuery compiles a main module.
func CompileXQuery(text string) (*Query, error) { return compile(text, true) }

func compile(text string, xquery bool) (_ *Query, err error) {
	defer tree.Catch(&err)
	q := &Query{}
	p := newParser(text, Static{Program: &q.program, Locals: &q.locals})
	p.Namespaces = p.Namespaces.Bind("xs", atom.Namespace).Bind("xsi", atom.Namespace+"-instance").Bind("saxon", "http://saxon.sf.net/")
	if p.xquery = xquery; xquery {
		p.Namespaces = p.Namespaces.Bind("fn", FunctionSpace).Bind("err", errorSpace).
			Bind("local", "http://www.w3.org/2005/xquery-local-functions").Bind("math", mathSpace).
			Bind("map", FunctionSpace+"/map").Bind("array", FunctionSpace+"/array")
		p.prolog()
	}
	q.body = p.whole()
	q.program.Check()
	return q, nil
}

// Run evaluates the query on a document that c has parsed. The result lasts until c's next use.
func (q *Query) Run(c *Context, document *tree.Node) (result Seq, err error) {
	defer tree.Catch(&err)
	c.Begin(&q.program, document)
	c.Enter(&q.locals)
	return q.body.Seq(c), nil
}
