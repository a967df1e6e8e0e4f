package expr

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

func arithmeticFunctions() family {
	return family{
		"toNumber":  {subject: kindWhole},
		"toDecimal": {subject: kindDecimal},

		"plus":     operator(sum[int64], sum[float64], false),
		"minus":    operator(difference[int64], difference[float64], false),
		"multiply": operator(product[int64], product[float64], false),
		"divide":   operator(quotient[int64], quotient[float64], true),
		"mod":      operator(func(a, b int64) int64 { return a % b }, math.Mod, true),

		"gt": comparison(func(a, b int64) bool { return a > b }, func(a, b float64) bool { return a > b }),
		"ge": comparison(func(a, b int64) bool { return a >= b }, func(a, b float64) bool { return a >= b }),
		"lt": comparison(func(a, b int64) bool { return a < b }, func(a, b float64) bool { return a < b }),
		"le": comparison(func(a, b int64) bool { return a <= b }, func(a, b float64) bool { return a <= b }),

		"toRadix":   {subject: kindWhole, args: []kind{kindWhole, kindWhole}, optional: 1, result: kindText, build: toRadix},
		"fromRadix": {subject: kindText, args: []kind{kindWhole}, result: kindWhole, build: fromRadix},
	}
}

func sum[T int64 | float64](a, b T) T        { return a + b }
func difference[T int64 | float64](a, b T) T { return a - b }
func product[T int64 | float64](a, b T) T    { return a * b }
func quotient[T int64 | float64](a, b T) T   { return a / b }

// operator works in decimals if either side is one. Whole numbers wrap around.
//
//go:noinline
func operator(wholes func(a, b int64) int64, decimals func(a, b float64) float64, divides bool) function {
	return function{subject: kindNumber, args: []kind{kindNumber}, result: kindNumber, build: func(c *call) evaluator {
		subject, operand := c.subject.eval, c.args[0].operand()
		return func(s scope) value {
			a := subject(s)
			if a.isNull() {
				return a
			}
			b := operand.get(s)
			switch {
			case b.isNull():
				return b
			case a.kind == kindDecimal || b.kind == kindDecimal:
				return decimal(decimals(a.float(), b.float()))
			case divides && b.bits == 0:
				c.fail("division by zero")
			}
			return whole(wholes(a.bits, b.bits))
		}
	}}
}

//go:noinline
func comparison(wholes func(a, b int64) bool, decimals func(a, b float64) bool) function {
	return function{subject: kindNumber, args: []kind{kindNumber}, result: kindBoolean, build: func(c *call) evaluator {
		subject, operand := c.subject.eval, c.args[0].operand()
		return func(s scope) value {
			a := subject(s)
			if a.isNull() {
				return boolean(false)
			}
			b := operand.get(s)
			if a.kind == kindWhole && b.kind == kindWhole {
				return boolean(wholes(a.bits, b.bits))
			}
			return boolean(!b.isNull() && decimals(a.float(), b.float()))
		}
	}}
}

func isRadix(n int) bool { return 2 <= n && n <= 36 }

func toRadix(c *call) evaluator {
	width := c.arg(1, value{})
	return c.unlessNull(value{}, func(s scope, v value) value {
		radix := c.args[0].eval(s)
		if radix.isNull() {
			return radix
		}
		if !isRadix(radix.int()) {
			radix = whole(10)
		}
		digits := strconv.FormatInt(v.bits, radix.int())
		return text(c.fill("0", width(s).int()-len(digits)) + digits)
	})
}

func fromRadix(c *call) evaluator {
	return c.unlessNull(value{}, func(s scope, v value) value {
		radix := c.args[0].eval(s)
		if radix.isNull() {
			return radix
		}
		if !isRadix(radix.int()) {
			c.fail("the radix must be from 2 to 36")
		}
		return c.parseWhole(strings.Map(asciiDigit, v.text), radix.int())
	})
}

// asciiDigit lets digits of any script, and full-width letters, count as in Java.
func asciiDigit(r rune) rune {
	if lower := unicode.ToLower(r); 'ａ' <= lower && lower <= 'ｚ' {
		return 'a' + lower - 'ａ'
	}
	if !unicode.IsDigit(r) {
		return r
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}
