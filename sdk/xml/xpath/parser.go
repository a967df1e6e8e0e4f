package xpath

import (
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// Compile compiles an XPath expression.
func (s *Static) Compile(text string) *Expr { return newParser(text, *s).whole() }

// Template compiles text with expressions in braces. In XPath 1.0, each gives its first item.
func (s *Static) Template(text string) *Expr {
	p, parts, plain := newParser(text, *s), []*Expr(nil), []byte(nil)
	flush := func() {
		if len(plain) > 0 {
			parts, plain = append(parts, Literal(string(plain))), nil
		}
	}
	for p.pos < len(text) {
		switch c := text[p.pos]; {
		case p.raw("{{") || p.raw("}}"):
			plain = append(plain, c)
		case c == '}':
			p.fail(`"}" must be doubled`)
		case c == '{':
			flush()
			parts = append(parts, s.SimpleContent(p.enclosed(), nil))
		default:
			plain = append(plain, c)
			p.pos++
		}
	}
	flush()
	return Concat(parts)
}

// SimpleContent gives the string that XSLT makes of e. The separator may be nil.
func (s *Static) SimpleContent(e, separator *Expr) *Expr {
	switch {
	case e.text != nil:
		return e
	case separator != nil:
		return Texter(func(c *Context) string { return e.Join(c, separator.String(c), true) })
	case s.Compatible:
		return Texter(func(c *Context) string { return c.StringOf(e.First(c)) })
	}
	return Texter(func(c *Context) string { return e.Join(c, " ", true) })
}

func (p *parser) whole() *Expr {
	e := p.expr()
	if p.skip(); p.pos < len(p.src) {
		p.fail("an operator or the end is expected")
	}
	return e
}

func (p *parser) expr() *Expr {
	parts := []*Expr{p.single()}
	for p.take(",") {
		parts = append(parts, p.single())
	}
	return Sequence(parts...)
}

func (p *parser) between(open, end string) *Expr {
	if p.expect(open); p.take(end) {
		return Sequence()
	}
	e := p.expr()
	p.expect(end)
	return e
}

func (p *parser) enclosed() *Expr { return p.between("{", "}") }

func (p *parser) single() *Expr {
	p.descend()
	defer func() { p.nesting-- }()
	switch {
	case p.sees("for", "$"), p.sees("let", "$"):
		return p.flwor()
	case p.sees("some", "$"), p.sees("every", "$"):
		return p.quantified()
	case p.sees("if", "("):
		p.take("if")
		condition := p.between("(", ")")
		p.expect("then")
		then := p.single()
		p.expect("else")
		return If(condition, then, p.single())
	case !p.xquery:
	case p.sees("for", "tumbling"), p.sees("for", "sliding"):
		tree.Lack("a window clause")
	case p.sees("typeswitch", "("):
		return p.typeswitch()
	case p.sees("switch", "("):
		return p.switchCases()
	case p.sees("try", "{"):
		return p.try()
	}
	return p.binary(0)
}

// levels lists the binary operators, loosest first.
var levels = [][]string{
	{"or"}, {"and"}, {"=", "!=", "<=", "<<", "<", ">=", ">>", ">", "eq", "ne", "le", "lt", "ge", "gt", "is"}, {"||"}, {"to"},
	{"+", "-"}, {"*", "div", "idiv", "mod"}, {"|", "union"}, {"intersect", "except"},
}

const comparisonLevel, rangeLevel = 2, 4

func (p *parser) binary(level int) *Expr {
	if level == len(levels) {
		return p.typed(p.arrows(p.unary()))
	}
	left := p.binary(level + 1)
	for {
		i := slices.IndexFunc(levels[level], func(op string) bool { return (op != "|" || !p.sees("||")) && p.take(op) })
		if i < 0 {
			return left
		}
		op, right := levels[level][i], p.binary(level+1)
		bounds := left.isPosition && right.focusFree && slices.Contains([]string{"<", "<=", "=", "lt", "le", "eq"}, op)
		if left = p.operator(op, left, right); bounds {
			left.lastPosition = right
		}
		if level == comparisonLevel || level == rangeLevel {
			return left
		}
	}
}

func (p *parser) arrows(e *Expr) *Expr {
	for p.take("=>") {
		e = p.call(p.name(p.functionSpace), append([]*Expr{e}, p.arguments()...))
	}
	return e
}

func (p *parser) unary() *Expr {
	signs, sign := 0, int64(1)
	for c := p.skip(); c == '-' || c == '+'; c = p.skip() {
		if signs, p.pos = signs+1, p.pos+1; c == '-' {
			sign = -sign
		}
	}
	e := p.path()
	for !p.sees("!=") && p.take("!") {
		e = ForEach(e, p.path())
	}
	if signs == 0 {
		return e
	}
	return p.arithmetic(atom.Multiply, e, Literal(sign))
}

func (p *parser) path() *Expr {
	fromRoot, variants := p.sees("/"), p.variants
	e := p.joinedSteps()
	if fromRoot && p.variants == variants && e.shape == pathShape {
		return invariant(e)
	}
	return e
}

func (p *parser) joinedSteps() *Expr {
	var e *Expr
	switch {
	case p.sees("//"):
		e = root()
	case p.take("/"):
		if c := p.skip(); !p.atName() && strings.IndexByte(`*@.($"'`, c) < 0 {
			return root()
		}
		e = path(root(), p.stepExpr())
	default:
		e = p.stepExpr()
	}
	for {
		switch {
		case p.take("//"):
			e = descend(e, p.stepExpr())
		case p.take("/"):
			e = path(e, p.stepExpr())
		default:
			return e
		}
	}
}

func (p *parser) stepExpr() *Expr {
	e := p.primary()
	if e == nil {
		return p.axisStep()
	}
	if predicates := p.predicates(); len(predicates) > 0 {
		e = filter(e, predicates)
	}
	if p.sees("(") || p.sees("?") {
		tree.Lack("a dynamic call or lookup")
	}
	return e
}

func (p *parser) predicates() (all []predicate) {
	outer := p.usesPosition
	for p.take("[") {
		p.usesPosition = false
		e := p.expr()
		all = append(all, predicate{e, p.usesPosition || e.test == nil && e.text == nil && !e.onlyNodes})
		p.expect("]")
	}
	p.usesPosition = outer
	return all
}

func (p *parser) axisStep() *Expr {
	s := &step{axis: child}
	switch {
	case p.take(".."):
		return (&step{axis: parent, test: nodeTest{kinds: tree.AnyKind}, predicates: p.predicates()}).expr()
	case p.take("@"), p.sees("attribute", "("):
		s.axis = attribute
	default:
		if i := slices.IndexFunc(axisNames, func(name string) bool { return p.take(name, "::") }); i >= 0 {
			s.axis = axis(i)
		}
	}
	var isKind bool
	if s.test, isKind = p.kindTest(); !isKind {
		s.test = p.nameTest(s.axis.principal())
	}
	s.predicates = p.predicates()
	return s.expr()
}

// primary gives nil at the start of an axis step.
func (p *parser) primary() *Expr {
	switch c, rest := p.skip(), p.rest(); {
	case c == '"' || c == '\'':
		return Literal(p.stringLiteral())
	case c >= '0' && c <= '9', c == '.' && len(rest) > 1 && rest[1] >= '0' && rest[1] <= '9':
		return p.numberLiteral()
	case c == '$':
		return p.variable(p.variableName())
	case strings.HasPrefix(rest, "(#"):
		tree.Lack("a pragma")
	case c == '(':
		inner := *p.between("(", ")")
		inner.step = nil // a predicate now counts in document order
		return &inner
	case c == '.' && !strings.HasPrefix(rest, ".."):
		p.pos++
		return contextItem()
	case c == '[' || c == '?' || p.sees("map", "{") || p.sees("array", "{"):
		tree.Lack("a map or array")
	case c == '`':
		tree.Lack("a string constructor")
	case c == '<' && p.xquery:
		p.variants++
		return p.direct()
	}
	if p.xquery {
		if e := p.computed(); e != nil {
			p.variants++
			return e
		}
	}
	return p.functionCall()
}

func contextItem() *Expr { return Single((*Context).item) }

func (p *parser) functionCall() *Expr {
	start := p.pos
	text := p.lexicalName()
	isCall, isReference := p.sees("("), p.sees("#")
	if p.pos = start; text != "" && isReference || text == "function" && isCall {
		tree.Lack("a function as a value")
	} else if text == "" || !isCall || kindNames[text] != 0 || strings.HasPrefix(text, "schema-") {
		return nil
	}
	return p.call(p.name(p.functionSpace), p.arguments())
}

func (p *parser) arguments() (args []*Expr) {
	for p.expect("("); !p.take(")"); {
		if len(args) > 0 && !p.take(",") {
			p.expect(")")
		}
		args = append(args, p.single())
	}
	return args
}
