package xpath

import (
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

func (p *parser) quantified() *Expr {
	defer p.Forget(p.Height())
	return p.quantifier(p.take("some") || !p.take("every"))
}

func (p *parser) quantifier(some bool) *Expr {
	p.descend()
	defer func() { p.nesting-- }()
	name, t := p.variableName(), p.declaredType()
	p.expect("in")
	source := p.single()
	slot := p.Declare(name)
	var condition *Expr
	if p.take(",") {
		condition = p.quantifier(some)
	} else {
		p.expect("satisfies")
		condition = p.single()
	}
	return Tester(func(c *Context) bool {
		defer c.Cut(c.Mark())
		items := source.Seq(c)
		for i := range items {
			if c.Set(slot, items[i:i+1]); t != nil {
				t.require(items[i:i+1], "XPTY0004")
			}
			if condition.Test(c) == some {
				return some
			}
		}
		return !some
	})
}

type branch struct {
	// takes is nil for the default.
	takes func(c *Context, operand Seq) bool
	body  *Expr
}

// branches runs the first that takes the operand, whose value is in slot.
func branches(slot int, operand *Expr, all []branch) *Expr {
	return Let(slot, operand, Writer(func(c *Context) {
		i := slices.IndexFunc(all, func(b branch) bool { return b.takes == nil || b.takes(c, c.locals[c.frame+slot]) })
		all[i].body.Write(c)
	}))
}

func (p *parser) typeswitch() *Expr {
	p.take("typeswitch")
	operand := p.between("(", ")")
	slot := p.Height()
	var all []branch
	for last := false; !last; p.Forget(slot) {
		if last = !p.take("case"); last {
			p.expect("default")
		}
		var name scan.Key
		if p.sees("$") {
			if name = p.variableName(); !last {
				p.expect("as")
			}
		}
		var types []*SeqType
		for more := !last; more; more = p.take("|") {
			types = append(types, p.testedType())
		}
		p.Declare(name)
		p.expect("return")
		all = append(all, branch{body: p.single(), takes: func(_ *Context, s Seq) bool {
			return types == nil || slices.ContainsFunc(types, func(t *SeqType) bool { return t.matches(s) })
		}})
	}
	return branches(slot, operand, all)
}

func (p *parser) switchCases() *Expr {
	p.take("switch")
	operand := p.between("(", ")")
	slot := p.Declare(scan.Key{})
	defer p.Forget(slot)
	var all []branch
	for !p.take("default", "return") {
		var values []*Expr
		for p.expect("case"); len(values) == 0 || p.take("case"); {
			values = append(values, p.single())
		}
		p.expect("return")
		all = append(all, branch{body: p.single(), takes: func(c *Context, s Seq) bool {
			return slices.ContainsFunc(values, func(e *Expr) bool {
				value := c.Atomize(e.One(c, false))
				return len(s) == 0 && value == nil || len(s) == 1 && value != nil && sameValue(s[0], value)
			})
		}})
	}
	return branches(slot, Single(func(c *Context) Item { return c.Atomize(operand.One(c, false)) }), append(all, branch{body: p.single()}))
}

func (p *parser) try() *Expr {
	p.take("try")
	body := p.enclosed()
	slot := p.Declare(scan.Key{Space: errorSpace, Local: "code"})
	p.Declare(scan.Key{Space: errorSpace, Local: "description"})
	defer p.Forget(slot)
	var all []branch
	for p.expect("catch"); len(all) == 0 || p.take("catch"); {
		var tests []nodeTest
		for more := true; more; more = p.take("|") {
			tests = append(tests, p.nameTest(tree.Attribute))
		}
		all = append(all, branch{body: p.enclosed(), takes: func(_ *Context, code Seq) bool {
			return slices.ContainsFunc(tests, func(t nodeTest) bool { return t.matches(&tree.Node{Kind: tree.Attribute, Name: code[0].(*scan.Name)}) })
		}})
	}
	return &Expr{eval: func(c *Context) {
		failure := c.attempt(func() { body.push(c) })
		if failure == nil {
			return
		}
		code := Seq{scan.NewName(errorSpace, "err", failure.Code)}
		if braced, ok := strings.CutPrefix(failure.Code, "Q{"); ok {
			space, raw, _ := strings.Cut(braced, "}")
			prefix, local, _ := scan.SplitQName(raw)
			code[0] = scan.NewName(space, prefix, local)
		}
		i := slices.IndexFunc(all, func(b branch) bool { return b.takes(c, code) })
		if i < 0 {
			panic(failure)
		}
		c.Set(slot, code)
		c.Set(slot+1, Seq{failure.Reason})
		all[i].body.push(c)
	}}
}
