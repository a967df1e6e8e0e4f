package expr

import "strings"

func searchFunctions() family {
	return family{
		"startsWith":  textTest(strings.HasPrefix),
		"endsWith":    textTest(strings.HasSuffix),
		"contains":    textTest(strings.Contains),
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

// textTest is false when either side is null.
func textTest(holds func(subject, arg string) bool) function {
	return withText(kindBoolean, boolean(false), func(_ *call, s string, arg value) value {
		return boolean(!arg.isNull() && holds(s, arg.text))
	})
}

func position(index func(s, part string) int) function {
	return withText(kindWhole, whole(-1), func(c *call, s string, part value) value {
		i := index(s, c.need(part).text)
		if i > 0 {
			i = length(s[:i])
		}
		return whole(int64(i))
	})
}

func cut(fn func(c *call, s string, mark value) string) function {
	return withText(kindText, text(""), func(c *call, s string, mark value) value { return text(fn(c, s, mark)) })
}
