package expr

import "maps"

// function declares one function of the language.
type function struct {
	subject  kind
	args     []kind
	optional int  // how many of the last arguments may be left out
	variadic bool // the last argument may repeat
	result   kind
	// build is nil for a function that only converts its subject.
	build      func(c *call) evaluator
	letterCase *letterCase // that it changes its subject to
	reduces    bool
	sinceNiFi2 bool // in 1.x its name is free for attributes
}

type family map[string]function

// library holds every function, by where it may stand.
type library struct {
	chained    family // after a colon
	standalone family // first, with no subject
	selectors  map[string]selector
}

func newLibrary() library {
	l := library{chained: family{}, standalone: standaloneFunctions(), selectors: selectors()}
	for _, functions := range []family{
		logicFunctions(), searchFunctions(), textFunctions(), caseFunctions(), arithmeticFunctions(), reducingFunctions(),
		regexFunctions(), listFunctions(), encodingFunctions(), escapingFunctions(), hashFunctions(),
		dateFunctions(), durationFunctions(), mathFunctions(), dynamicFunctions(), jsonFunctions(),
	} {
		maps.Copy(l.chained, functions)
	}
	return l
}

func (l library) has(name string) bool {
	_, chained := l.chained[name]
	_, standalone := l.standalone[name]
	_, selects := l.selectors[name]
	return chained || standalone || selects
}

// transform declares a function from text to text that keeps null.
func transform(fn func(string) string) function {
	return tryTransform(func(s string) (string, error) { return fn(s), nil })
}

//go:noinline
func tryTransform(fn func(string) (string, error)) function {
	return function{subject: kindText, result: kindText, build: func(c *call) evaluator {
		return c.unlessNull(value{}, func(_ scope, v value) value {
			result, err := fn(v.text)
			c.check(err)
			c.fits(int64(len(result)))
			return text(result)
		})
	}}
}

// withText declares a function of a text and one text argument. When the subject
// is null it gives ifNull, and does not evaluate the argument.
//
//go:noinline
func withText(result kind, ifNull value, fn func(c *call, subject string, arg value) value) function {
	return function{subject: kindText, args: []kind{kindText}, result: result, build: func(c *call) evaluator {
		subject, arg := c.subject.eval, c.args[0].operand()
		return func(s scope) value {
			v := subject(s)
			if v.isNull() {
				return ifNull
			}
			return fn(c, v.text, arg.get(s))
		}
	}}
}

func (f function) addedInNiFi2() function {
	f.sinceNiFi2 = true
	return f
}

// splittingPairs marks a function that counts or cuts in UTF-16 units.
func (f function) splittingPairs() function {
	build := f.build
	f.build = func(c *call) evaluator {
		c.program.splitsPairs = true
		return build(c)
	}
	return f
}
