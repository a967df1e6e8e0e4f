package expr

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/runnelhq/runnel/sdk"
)

func logicFunctions() family {
	oneText := []kind{kindText}
	return family{
		"isNull":  test(func(_ *call, v value) bool { return v.isNull() }),
		"notNull": test(func(_ *call, v value) bool { return !v.isNull() }),
		"isEmpty": test(func(c *call, v value) bool { return c.isBlank(v.text) }),
		"equals":  {subject: kindAny, args: []kind{kindAny}, result: kindBoolean, build: equals},
		"in":      {subject: kindText, args: oneText, variadic: true, result: kindBoolean, build: in},
		"and":     {subject: kindBoolean, args: []kind{kindBoolean}, result: kindBoolean, build: shortCircuit(false)},
		"or":      {subject: kindBoolean, args: []kind{kindBoolean}, result: kindBoolean, build: shortCircuit(true)},
		"not":     {subject: kindBoolean, result: kindBoolean, build: not},
		"ifElse":  {subject: kindBoolean, args: []kind{kindText, kindText}, result: kindText, build: ifElse},

		"equalsIgnoreCase": withText(kindBoolean, boolean(false), equalsIgnoreCase),
		"replaceNull":      replaceIf(func(_ *call, v value) bool { return v.isNull() }),
		"replaceEmpty":     replaceIf(func(c *call, v value) bool { return c.isBlank(v.text) }),
	}
}

//go:noinline
func test(holds func(*call, value) bool) function {
	return function{subject: kindText, result: kindBoolean, build: func(c *call) evaluator {
		subject := c.subject.eval
		return func(s scope) value { return boolean(holds(c, subject(s))) }
	}}
}

//go:noinline
func replaceIf(holds func(*call, value) bool) function {
	return function{subject: kindText, args: []kind{kindText}, result: kindText, build: func(c *call) evaluator {
		subject, replacement := c.subject.eval, c.args[0].eval
		return func(s scope) value {
			if v := subject(s); !holds(c, v) {
				return v
			}
			return replacement(s)
		}
	}}
}

// isBlank is Java's isBlank in NiFi 2, and trim().isEmpty() in NiFi 1.
func (c *call) isBlank(s string) bool {
	if c.program.dialect == sdk.NiFi1 {
		return trim(s) == ""
	}
	return strings.TrimLeftFunc(s, isJavaWhitespace) == ""
}

func isJavaWhitespace(r rune) bool {
	switch r {
	case 0x85, 0xA0, 0x2007, 0x202F:
		return false
	}
	return unicode.IsSpace(r) || 0x1C <= r && r <= 0x1F
}

func equalsIgnoreCase(_ *call, s string, other value) value {
	return boolean(!other.isNull() && equalIgnoringCase(s, other.text))
}

func equalIgnoringCase(a, b string) bool {
	if isASCII(a) && isASCII(b) {
		return strings.EqualFold(a, b)
	}
	fold := func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }
	return strings.Map(fold, a) == strings.Map(fold, b)
}

// equals compares values of one type as they are, and any others as text.
func equals(c *call) evaluator {
	subject, other := c.subject.eval, c.args[0].operand()
	sameKind := c.subject.kind == c.args[0].kind
	if c.subject.cased != nil && sameKind {
		return c.subject.cased.test(sameText, other)
	}
	return func(s scope) value {
		a := subject(s)
		if a.isNull() {
			return boolean(false)
		}
		switch b := other.get(s); {
		case b.isNull():
			return boolean(false)
		case a.kind == b.kind:
			return boolean(a == b || a.kind == kindDecimal && math.IsNaN(a.float()) && math.IsNaN(b.float()))
		case sameKind:
			return boolean(false)
		case a.kind == kindText:
			return boolean(b.spells(a.text))
		case b.kind == kindText:
			return boolean(a.spells(b.text))
		default:
			return boolean(a.kind != kindDate && b.spells(a.String()) || a.kind == kindDate && a.spells(b.String()))
		}
	}
}

// spells tells whether s is the value's text, which for a date is its milliseconds.
func (v value) spells(s string) bool {
	if v.kind == kindWhole || v.kind == kindDate {
		var digits [20]byte
		return string(strconv.AppendInt(digits[:0], v.bits, 10)) == s
	}
	return v.String() == s
}

func in(c *call) evaluator {
	return c.unlessNull(boolean(false), func(s scope, v value) value {
		for i := range c.args {
			if c.args[i].eval(s) == v {
				return boolean(true)
			}
		}
		return boolean(false)
	})
}

//go:noinline
func shortCircuit(decisive bool) func(*call) evaluator {
	return func(c *call) evaluator {
		left, right := c.subject.eval, c.args[0].eval
		return func(s scope) value {
			if v := left(s); !v.isNull() && v.isTrue() == decisive {
				return v
			}
			return right(s)
		}
	}
}

func not(c *call) evaluator {
	subject := c.subject.eval
	return func(s scope) value {
		v := subject(s)
		if v.isNull() {
			c.fail("the subject is missing")
		}
		return boolean(v.isFalse())
	}
}

func ifElse(c *call) evaluator {
	condition, then, otherwise := c.subject.eval, c.args[0].operand(), c.args[1].operand()
	return func(s scope) value {
		if condition(s).isTrue() {
			return then.get(s)
		}
		return otherwise.get(s)
	}
}
