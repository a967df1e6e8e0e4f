package expr

import "github.com/runnelhq/runnel/sdk/jsonpath"

func jsonFunctions() family {
	return family{
		"isJson": test(func(_ *call, v value) bool { return jsonpath.IsJSON(v.text) }),
		"jsonPath": withPath(0, func(_ *call, _ scope, path *jsonpath.Path, json string) (string, error) {
			return path.Eval(json)
		}),
		"jsonPathDelete": withPath(0, func(_ *call, _ scope, path *jsonpath.Path, json string) (string, error) {
			return path.Delete(json)
		}),
		"jsonPathSet": withPath(1, func(c *call, s scope, path *jsonpath.Path, json string) (string, error) {
			return path.Set(json, c.args[1].eval(s).native())
		}),
		"jsonPathAdd": withPath(1, func(c *call, s scope, path *jsonpath.Path, json string) (string, error) {
			return path.Add(json, c.args[1].eval(s).native())
		}),
		"jsonPathPut": withPath(2, func(c *call, s scope, path *jsonpath.Path, json string) (string, error) {
			// Unlike the other edits, NiFi's put always writes a string.
			v := c.args[2].eval(s)
			return path.Put(json, c.need(c.args[1].eval(s)).String(), optionalText(v.String(), !v.isNull()).native())
		}),
	}
}

// withPath declares a function of a JSON text, a path, and so many scalars.
//
//go:noinline
func withPath(scalars int, apply func(c *call, s scope, path *jsonpath.Path, json string) (string, error)) function {
	return function{subject: kindText, args: []kind{kindText, kindAny, kindAny}[:1+scalars], result: kindText, build: func(c *call) evaluator {
		for _, arg := range c.args[1:] {
			if arg.kind == kindDate || arg.kind == kindInstant || arg.isReduced {
				c.fail("a date, an instant, or the result of join or count must be wrapped in ${literal(…)}")
			}
		}
		subject, path := c.subject.eval, prepareChecked(c, c.args[0], jsonpath.Compile)
		return func(s scope) value {
			json := subject(s).text
			if json == "" {
				c.fail("the subject is empty")
			}
			result, err := apply(c, s, path.required(s), json)
			c.check(err)
			c.fits(int64(len(result)))
			return text(result)
		}
	}}
}

// native gives a scalar as the Go value that jsonpath takes.
func (v value) native() any {
	switch v.kind {
	case kindNull:
		return nil
	case kindBoolean:
		return v.isTrue()
	case kindWhole:
		return v.bits
	case kindDecimal:
		return v.float()
	default:
		return v.text
	}
}
