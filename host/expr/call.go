package expr

import (
	"fmt"
	"strings"
)

// call is one use of a function, with its subject and arguments converted to the
// kinds that the function declares.
type call struct {
	site
	program *Program
	subject node
	args    []node
	loop    *loop // that the expression starts with, if any
}

func (c *call) compile(f function, subject node) node {
	least, most := len(f.args)-f.optional, len(f.args)
	if len(c.args) < least || len(c.args) > most && !f.variadic {
		c.fail("takes %s, not %d", f.describeArity(), len(c.args))
	}
	if subject.eval != nil {
		c.subject = subject.as(f.subject, c.site, c.program.dialect)
	}
	for i, arg := range c.args {
		c.args[i] = arg.as(f.args[min(i, most-1)], site{offset: arg.offset, function: c.function}, c.program.dialect)
	}
	if f.build == nil {
		return c.subject
	}
	n := node{site: c.site, kind: f.result, isReduction: f.reduces, isClock: c.function == "now", eval: c.watched(f.build(c))}
	if f.letterCase != nil {
		n.cased = &casedText{f.letterCase, c.subject.eval}
	}
	return n
}

func (f function) describeArity() string {
	switch most := len(f.args); {
	case f.variadic:
		return fmt.Sprintf("%d or more arguments", most)
	case f.optional > 0:
		return fmt.Sprintf("%d to %d arguments", most-f.optional, most)
	case most == 1:
		return "1 argument"
	default:
		return fmt.Sprintf("%d arguments", most)
	}
}

// arg gives an argument's evaluator, or one for the default if it was left out.
func (c *call) arg(i int, fallback value) evaluator {
	if i < len(c.args) {
		return c.args[i].eval
	}
	return func(scope) value { return fallback }
}

// unlessNull applies fn to the subject, or gives ifNull.
//
//go:noinline
func (c *call) unlessNull(ifNull value, fn func(scope, value) value) evaluator {
	subject := c.subject.eval
	return func(s scope) value {
		v := subject(s)
		if v.isNull() {
			return ifNull
		}
		return fn(s, v)
	}
}

// need fails on a null argument.
func (c *call) need(arg value) value {
	if arg.isNull() {
		c.fail("an argument is missing, or is not of the type needed")
	}
	return arg
}

// memo is the latest text that a call had to parse while running. It belongs to
// a binding, since the text may be a tenant's.
type memo struct {
	source string
	parsed any
	err    error
}

// prepared is an argument that needs parsing, such as a regex or a date pattern.
type prepared[T any] struct {
	call   *call
	source evaluator // nil when the argument is constant
	parse  func(string) (T, error)
	slot   int

	fixed    T
	fixedErr error
}

// prepare parses a constant argument now, and any other whenever it changes.
func prepare[T any](c *call, arg node, parse func(string) (T, error)) *prepared[T] {
	p := &prepared[T]{call: c, parse: parse}
	if arg.isConstant {
		if v := arg.eval(scope{}); !v.isNull() {
			p.fixed, p.fixedErr = parse(v.text)
			return p
		}
	}
	p.source, p.slot = arg.eval, c.program.memos
	c.program.memos++
	return p
}

// prepareChecked also makes a bad constant a syntax error. NiFi does so for some
// functions only.
func prepareChecked[T any](c *call, arg node, parse func(string) (T, error)) *prepared[T] {
	if arg.isConstant {
		c.need(arg.eval(scope{}))
	}
	p := prepare(c, arg, parse)
	(&site{offset: arg.offset, function: c.function}).check(p.fixedErr)
	return p
}

// try reports present as false when the argument is null.
func (p *prepared[T]) try(s scope) (parsed T, present bool, err error) {
	if p.source == nil {
		return p.fixed, true, p.fixedErr
	}
	v := p.source(s)
	if v.isNull() {
		return parsed, false, nil
	}
	latest := s.frame.memos[p.slot].Load()
	if latest == nil || latest.source != v.text {
		// A copy, so as not to pin the larger text that this may be a slice of.
		latest = &memo{source: strings.Clone(v.text)}
		latest.parsed, latest.err = p.parse(latest.source)
		s.frame.memos[p.slot].Store(latest)
	}
	return latest.parsed.(T), true, latest.err
}

func (p *prepared[T]) optional(s scope) (parsed T, present bool) {
	parsed, present, err := p.try(s)
	p.call.check(err)
	return parsed, present
}

func (p *prepared[T]) required(s scope) T {
	parsed, present := p.optional(s)
	if !present {
		p.call.need(value{})
	}
	return parsed
}
