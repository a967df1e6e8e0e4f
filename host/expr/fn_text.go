package expr

import (
	"math"
	"math/rand/v2"
	"strings"
	"unsafe"
)

func textFunctions() family {
	oneOrTwoNumbers := function{subject: kindText, args: []kind{kindWhole, kindWhole}, optional: 1, result: kindText}
	return family{
		"toString": {subject: kindAny, result: kindText, build: toString},
		"trim":     transform(trim),
		"length": {subject: kindText, result: kindWhole, build: func(c *call) evaluator {
			return c.unlessNull(whole(0), func(_ scope, v value) value { return whole(int64(length(v.text))) })
		}},
		"append":    concatenation(false),
		"prepend":   concatenation(true),
		"substring": oneOrTwoNumbers.builtBy(substring).splittingPairs(),
		"repeat":    oneOrTwoNumbers.builtBy(repeat),
		"padLeft":   padding(true).splittingPairs(),
		"padRight":  padding(false).splittingPairs(),
		"replace":   function{subject: kindText, args: []kind{kindText, kindText}, result: kindText, build: replace}.splittingPairs(),
	}
}

func (f function) builtBy(build func(*call) evaluator) function {
	f.build = build
	return f
}

func toString(c *call) evaluator {
	return c.unlessNull(value{}, func(_ scope, v value) value { return text(v.String()) })
}

// trim is Java's, which takes off all control characters and no wide spaces.
func trim(s string) string {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	for s != "" && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	return s
}

//go:noinline
func concatenation(argFirst bool) function {
	return function{subject: kindText, args: []kind{kindText}, result: kindText, build: func(c *call) evaluator {
		subject, arg := c.subject.eval, c.args[0].operand()
		return func(s scope) value {
			left, right := subject(s).text, arg.get(s).text
			if argFirst {
				left, right = right, left
			}
			c.fits(int64(len(left) + len(right)))
			if right != "" && right[0] == surrogateLead {
				return text(rejoin(left + right))
			}
			return text(concat(left, right))
		}
	}}
}

// concat is left + right, without the runtime's general loop over the parts.
func concat(left, right string) string {
	if left == "" || right == "" {
		return left + right
	}
	out := make([]byte, len(left)+len(right))
	copy(out[copy(out, left):], right)
	return unsafe.String(&out[0], len(out))
}

func substring(c *call) evaluator {
	return c.unlessNull(text(""), func(s scope, v value) value {
		size := length(v.text)
		start, end := c.need(c.args[0].eval(s)).int(), size
		if len(c.args) == 2 {
			end = c.need(c.args[1].eval(s)).int()
		}
		if start < 0 || start > end || end > size {
			return text("")
		}
		return text(slice(v.text, start, end))
	})
}

func repeat(c *call) evaluator {
	return c.unlessNull(text(""), func(s scope, v value) value {
		count := c.need(c.args[0].eval(s)).int()
		if count <= 0 {
			c.fail("the number of repeats must be above 0")
		}
		if len(c.args) == 2 {
			most := c.need(c.args[1].eval(s)).int()
			if most < count {
				c.fail("the least number of repeats is above the most")
			}
			count += rand.IntN(most - count + 1)
		}
		c.fits(int64(len(v.text)) * int64(count))
		return text(strings.Repeat(v.text, count))
	})
}

//go:noinline
func padding(left bool) function {
	return function{subject: kindText, args: []kind{kindWhole, kindText}, optional: 1, result: kindText, build: func(c *call) evaluator {
		width, filler := c.args[0].eval, c.arg(1, value{})
		return c.unlessNull(value{}, func(s scope, v value) value {
			wanted := width(s).bits
			if wanted <= 0 || wanted > math.MaxInt32 {
				return v
			}
			fill := c.fill(filler(s).text, int(wanted)-length(v.text))
			c.fits(int64(len(fill) + len(v.text)))
			if left {
				return text(fill + v.text)
			}
			return text(v.text + fill)
		})
	}}
}

// fill repeats a pattern, by default "_", up to a length.
func (c *call) fill(pattern string, size int) string {
	if size <= 0 {
		return ""
	}
	if pattern == "" {
		pattern = "_"
	}
	units := length(pattern)
	c.fits(int64(size/units) * int64(len(pattern)))
	return strings.Repeat(pattern, size/units) + slice(pattern, 0, size%units)
}

func replace(c *call) evaluator {
	return c.unlessNull(value{}, func(s scope, v value) value {
		old, replacement := c.need(c.args[0].eval(s)).text, c.need(c.args[1].eval(s)).text
		if old == "" {
			return text(c.interleave(v.text, replacement))
		}
		if growth := len(replacement) - len(old); growth > 0 {
			c.fits(int64(len(v.text)) + int64(strings.Count(v.text, old))*int64(growth))
		}
		return text(strings.ReplaceAll(v.text, old, replacement))
	})
}

// interleave puts filler around every UTF-16 unit, as replacing "" does in Java.
func (c *call) interleave(s, filler string) string {
	c.fits(int64(len(s)) + int64(length(s)+1)*int64(len(filler)))
	out := []byte(filler)
	for _, unit := range toUnits(s) {
		out = append(appendRune(out, rune(unit)), filler...)
	}
	return rejoin(string(out))
}
