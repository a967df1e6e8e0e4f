package xpath

import (
	"errors"
	"math"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

// nodeTest is a name test or a kind test.
type nodeTest struct {
	kinds tree.Kind
	// local is empty for any name.
	local, space string
	hasSpace     bool
	// element is what a document must hold, if anything.
	element *nodeTest
}

func (t *nodeTest) matches(n *tree.Node) bool {
	return n.Kind&t.kinds != 0 && (t.local == "" || n.Name.Local == t.local) && (!t.hasSpace || n.Name.Space == t.space) &&
		(t.element == nil || t.holdsElement(n))
}

func (t *nodeTest) holdsElement(document *tree.Node) bool {
	elements := document.Elements()
	return len(elements) == 1 && t.element.matches(elements[0])
}

var kindNames = map[string]tree.Kind{
	"node": tree.AnyKind, "text": tree.Text, "comment": tree.Comment, "processing-instruction": tree.Instruction,
	"element": tree.Element, "attribute": tree.Attribute, "document-node": tree.Document, "namespace-node": tree.Namespace,
}

func (p *parser) nameTest(kind tree.Kind) nodeTest {
	t := nodeTest{kinds: kind}
	if p.take("*") {
		if p.raw(":") {
			if t.local = p.ncname(); t.local == "" {
				p.fail("a name is expected")
			}
		}
		return t
	} else if p.skip(); !p.atName() {
		p.fail("an expression is expected")
	}
	start := p.pos
	if prefix := p.ncname(); p.raw(":*") {
		t.space, t.hasSpace = p.Resolve(prefix+":any", "").Space, true
		return t
	}
	if p.pos = start; kind == tree.Element {
		t.space = p.ElementSpace
	}
	name := p.name(t.space)
	t.local, t.space, t.hasSpace = name.Local, name.Space, true
	return t
}

func (p *parser) kindTest() (t nodeTest, ok bool) {
	p.skip()
	start := p.pos
	word := p.ncname()
	if t.kinds = kindNames[word]; (word == "schema-element" || word == "schema-attribute") && p.sees("(") {
		p.fail("%s needs an imported schema", word)
	} else if t.kinds == 0 || !p.take("(") {
		p.pos = start
		return t, false
	}
	switch c := p.skip(); {
	case c == ')':
	case t.kinds == tree.Instruction && p.atName():
		t.local = p.ncname()
	case t.kinds == tree.Instruction:
		t.local = atom.Trim(p.stringLiteral())
	case t.kinds == tree.Document && p.sees("element", "("):
		element, _ := p.kindTest()
		t.element = &element
	case t.kinds == tree.Element || t.kinds == tree.Attribute:
		if t = p.nameTest(t.kinds); p.sees(",") {
			tree.Lack("a type in %s()", word)
		}
	}
	p.expect(")")
	return t, true
}

// SeqType is a sequence type. Nil allows everything.
type SeqType struct {
	text        string
	node        *nodeTest
	atomic      *atom.Builtin
	least, most int
}

// Type compiles a sequence type.
func (s *Static) Type(text string) *SeqType {
	p := newParser(text, *s)
	t := p.seqType()
	if p.skip() != 0 {
		p.fail("the end of the type is expected")
	}
	return t
}

func (p *parser) seqType() *SeqType {
	p.skip()
	start, t := p.pos, &SeqType{least: 1, most: 1}
	switch test, isNode := p.kindTest(); {
	case isNode:
		t.node = &test
	case p.sees("map", "(") || p.sees("array", "(") || p.sees("function", "("):
		tree.Lack("the type %s()", p.ncname())
	case p.take("empty-sequence", "(", ")"):
		return &SeqType{text: "empty-sequence()"}
	case !p.take("item", "(", ")"):
		builtin := atomicType(p.name(p.ElementSpace))
		t.atomic = &builtin
	}
	switch {
	case p.take("?"):
		t.least = 0
	case p.take("*"):
		t.least, t.most = 0, math.MaxInt
	case p.take("+"):
		t.most = math.MaxInt
	}
	t.text = p.src[start:p.pos]
	return t
}

func atomicType(name *scan.Name) atom.Builtin {
	builtin, ok := atom.Lookup(name.Local)
	if name.Space != atom.Namespace {
		tree.Fail("XPST0051", "there is no type %s", name.Raw)
	} else if !ok {
		tree.Lack("the type %s", name.Raw)
	}
	return builtin
}

// testedType is seqType where the answer must be exact: values do not remember a derived type.
func (p *parser) testedType() *SeqType {
	t := p.seqType()
	if t.atomic != nil && t.atomic.Base != "" {
		tree.Lack("a test for the derived type %s", t.text)
	}
	return t
}

func (t *SeqType) matches(s Seq) bool {
	if len(s) < t.least || len(s) > t.most {
		return false
	}
	for _, item := range s {
		n, isNode := item.(*tree.Node)
		if t.node != nil && (!isNode || !t.node.matches(n)) ||
			t.atomic != nil && (isNode || !t.atomic.Type.Includes(atom.TypeOf(item)) || t.atomic.Allows != nil && !t.atomic.Allows(item)) {
			return false
		}
	}
	return true
}

// AllowsEmpty reports whether the empty sequence is of the type.
func (t *SeqType) AllowsEmpty() bool { return t == nil || t.least == 0 }

// Convert treats s as a function treats an argument. The result may be on the stack.
func (t *SeqType) Convert(c *Context, s Seq) Seq {
	if c.Work(len(s) >> 2); t == nil || t.matches(s) {
		return s
	}
	if t.atomic != nil {
		mark := c.Mark()
		for _, item := range s {
			value := c.Atomize(item)
			if from, to := atom.TypeOf(value), t.atomic.Type; from == atom.UntypedType || from == atom.URIType && to == atom.StringType ||
				from.IsNumeric() && from < to && (to == atom.FloatType || to == atom.DoubleType) {
				value = t.atomic.Cast(value)
			}
			c.stack = append(c.stack, value)
		}
		s = c.stack[mark:]
	}
	t.require(s, "XPTY0004")
	return s
}

func (t *SeqType) require(s Seq, code string) {
	if t.matches(s) {
		return
	} else if len(s) < t.least || len(s) > t.most {
		tree.Fail(code, "%s is expected, not %d items", t.text, len(s))
	} else if _, isNode := s[0].(*tree.Node); isNode {
		tree.Fail(code, "%s is expected, not such a node", t.text)
	}
	tree.Fail(code, "%s is expected, not an %v", t.text, atom.TypeOf(s[0]))
}

// Converted makes the expression that converts e's result to the type.
func (t *SeqType) Converted(e *Expr) *Expr {
	if t == nil {
		return e
	}
	return &Expr{eval: func(c *Context) {
		mark := c.Mark()
		converted := t.Convert(c, e.Seq(c))
		c.Cut(mark)
		c.pushAll(converted)
	}}
}

func (t *SeqType) checked(e *Expr, code string) *Expr {
	if t == nil {
		return e
	}
	return &Expr{eval: func(c *Context) {
		mark := c.Mark()
		e.push(c)
		t.require(c.stack[mark:], code)
	}}
}

// typed reads the operators that take a type.
func (p *parser) typed(e *Expr) *Expr {
	if p.take("cast", "as") {
		e = p.cast(e, atomicType(p.name(p.ElementSpace)), p.take("?"))
	}
	if p.take("castable", "as") {
		operand, cast := e, p.caster(atomicType(p.name(p.ElementSpace)))
		optional := p.take("?")
		e = Tester(func(c *Context) bool {
			defer c.Cut(c.Mark())
			s := operand.Seq(c)
			return len(s) == 0 && optional || len(s) == 1 && c.attempt(func() { cast(c.Atomize(s[0])) }) == nil
		})
	}
	if p.take("treat", "as") {
		e = p.testedType().checked(e, "XPDY0050")
	}
	if p.take("instance", "of") {
		operand, t := e, p.testedType()
		e = Tester(func(c *Context) bool {
			defer c.Cut(c.Mark())
			return t.matches(operand.Seq(c))
		})
	}
	return e
}

func (p *parser) caster(to atom.Builtin) func(atom.Value) atom.Value {
	static := p.Static
	return func(v atom.Value) atom.Value {
		if to.Type == atom.QNameType && atom.TypeOf(v).IsText() {
			return static.Resolve(atom.String(v), static.ElementSpace)
		}
		return to.Cast(v)
	}
}

func (p *parser) cast(e *Expr, to atom.Builtin, optional bool) *Expr {
	cast, first := p.caster(to), p.Compatible
	return Single(func(c *Context) Item {
		if item := e.One(c, first); item != nil {
			return c.countedValue(cast(c.Atomize(item)))
		} else if !optional {
			tree.Fail("XPTY0004", "an empty sequence cannot become an xs:%s", to.Name)
		}
		return nil
	})
}

// countedValue counts the values whose size has no small bound.
func (c *Context) countedValue(v atom.Value) atom.Value {
	switch v := v.(type) {
	case atom.Decimal:
		if digits := v.NumDigits(); digits > 40 {
			c.Spend(digits)
			c.Work(digits)
		}
	case atom.Binary:
		c.Spend(len(v.Bytes))
	case string:
		c.Spend(len(v))
	case atom.Untyped:
		c.Spend(len(v))
	case atom.URI:
		c.Spend(len(v))
	}
	return v
}

// attempt runs f, and gives its failure. A broken limit cannot be caught.
func (c *Context) attempt(f func()) *tree.Error {
	focus, mark, out, locals, frame, tuples, depth := c.Focus, c.Mark(), c.out, len(c.locals), c.frame, c.tuples, c.depth
	// A panic from inside a deferred call would keep the stack, and make nested attempts quadratic.
	err := func() (err error) {
		defer tree.Catch(&err)
		f()
		return nil
	}()
	if err == nil {
		return nil
	}
	var failure *tree.Error
	if !errors.As(err, &failure) || failure.Code == "" {
		panic(err)
	}
	c.Focus, c.stack, c.out, c.locals, c.frame, c.tuples, c.depth = focus, c.stack[:mark], out, c.locals[:locals], frame, tuples, depth
	return failure
}
