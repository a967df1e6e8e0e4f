package expr

// selector declares an any… or all… function.
type selector struct {
	any   bool
	build func(*call) func(scope) []value
}

func selectors() map[string]selector {
	return map[string]selector{
		"anyAttribute":  {true, namedAttributes},
		"allAttributes": {false, namedAttributes},
	}
}

func (s selector) compile(c *call) *loop {
	if len(c.args) == 0 {
		c.fail("takes 1 or more arguments")
	}
	for _, arg := range c.args {
		if arg.isConstant && arg.eval(scope{}).kind != kindText {
			c.fail("takes only quoted strings and ${…}")
		}
	}
	return &loop{site: c.site, any: s.any, values: s.build(c)}
}

func namedAttributes(c *call) func(scope) []value {
	names := make([]evaluator, len(c.args))
	for i, arg := range c.args {
		if arg.isConstant && trim(arg.eval(scope{}).text) == "" {
			c.fail("an attribute's name cannot be blank")
		}
		names[i] = attribute(arg.as(kindText, c.site)).eval
	}
	return func(s scope) []value {
		values := make([]value, len(names))
		for i, lookup := range names {
			values[i] = lookup(s)
		}
		return values
	}
}
