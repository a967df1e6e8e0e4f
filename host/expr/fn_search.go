package expr

import "strings"

func searchFunctions() family {
	return family{
		"startsWith":  relationTest(startsWith),
		"endsWith":    relationTest(endsWith),
		"contains":    relationTest(contains),
		"indexOf":     position(strings.Index),
		"lastIndexOf": position(strings.LastIndex),

		"substringBefore": cut(func(_ *call, s string, mark value) string {
			if i := strings.Index(s, mark.text); i >= 0 && mark.text != "" {
				return s[:i]
			}
			return s
		}),
		"substringAfter": cut(func(_ *call, s string, mark value) string {
			if _, after, found := strings.Cut(s, mark.text); found {
				return after
			}
			return s
		}),
		"substringBeforeLast": cut(func(c *call, s string, mark value) string {
			if i := strings.LastIndex(s, c.need(mark).text); i >= 0 {
				return s[:i]
			}
			return s
		}),
		"substringAfterLast": cut(func(c *call, s string, mark value) string {
			if i := strings.LastIndex(s, c.need(mark).text); i >= 0 && mark.text != "" {
				return s[i+len(mark.text):]
			}
			return s
		}),
	}
}

// relation is a test of two texts. A function value would move them to the heap.
type relation uint8

const (
	sameText relation = iota
	startsWith
	endsWith
	contains
)

func (r relation) holds(s, other string) bool {
	switch r {
	case startsWith:
		return strings.HasPrefix(s, other)
	case endsWith:
		return strings.HasSuffix(s, other)
	case contains:
		return strings.Contains(s, other)
	default:
		return s == other
	}
}

// relationTest is false when either side is null.
//
//go:noinline
func relationTest(r relation) function {
	plain := withText(kindBoolean, boolean(false), func(_ *call, s string, arg value) value {
		return boolean(!arg.isNull() && r.holds(s, arg.text))
	})
	return plain.builtBy(func(c *call) evaluator {
		if c.subject.cased != nil {
			return c.subject.cased.test(r, c.args[0].operand())
		}
		return plain.build(c)
	})
}

//go:noinline
func position(index func(s, part string) int) function {
	return withText(kindWhole, whole(-1), func(c *call, s string, part value) value {
		i := index(s, c.need(part).text)
		if i > 0 {
			i = length(s[:i])
		}
		return whole(int64(i))
	})
}

//go:noinline
func cut(fn func(c *call, s string, mark value) string) function {
	return function{subject: kindText, args: []kind{kindText}, result: kindText, build: func(c *call) evaluator {
		subject, mark := c.subject.eval, c.args[0].operand()
		return func(s scope) value {
			v := subject(s)
			if v.isNull() {
				return text("")
			}
			return text(fn(c, v.text, mark.get(s)))
		}
	}}
}
