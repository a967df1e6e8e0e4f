package expr

import (
	"cmp"
	"maps"
	"slices"

	"github.com/runnelhq/runnel/sdk/javaregex"
)

// selector declares an any… or all… function.
type selector struct {
	any   bool
	build func(*call) func(scope) []value
}

func selectors() map[string]selector {
	return map[string]selector{
		"anyAttribute":          {true, namedAttributes},
		"allAttributes":         {false, namedAttributes},
		"anyMatchingAttribute":  {true, matchingAttributes},
		"allMatchingAttributes": {false, matchingAttributes},
		"anyDelineatedValue":    {true, delineatedValues},
		"allDelineatedValues":   {false, delineatedValues},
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

// name gives an argument that names attributes. For a bare ${…}, NiFi uses the
// label of its parse tree in place of its result, and flows have run on that.
func (c *call) name(i int) node {
	if c.args[i].isUnquoted {
		return constant(text("EXPRESSION"), kindText, c.args[i].offset)
	}
	return c.args[i]
}

func namedAttributes(c *call) func(scope) []value {
	names := make([]evaluator, len(c.args))
	for i, arg := range c.args {
		if arg.isConstant && trim(arg.eval(scope{}).text) == "" {
			c.fail("an attribute's name cannot be blank")
		}
		names[i] = c.program.attribute(c.name(i)).eval
	}
	return func(s scope) []value {
		values := make([]value, len(names))
		for i, lookup := range names {
			values[i] = lookup(s)
		}
		return values
	}
}

func matchingAttributes(c *call) func(scope) []value {
	patterns := make([]*prepared[*javaregex.Regexp], len(c.args))
	for i := range c.args {
		patterns[i] = prepareChecked(c, c.name(i), javaregex.Compile)
		c.check(c.program.compiling.check())
	}
	return func(s scope) (values []value) {
		names := s.names()
		for _, pattern := range patterns {
			re := pattern.required(s)
			matching := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !c.matches(s, re, name) })
			sortAsJavaSet(matching, len(names))
			for _, name := range matching {
				values = append(values, s.lookup(name, facts[name]))
			}
		}
		return orOneNull(values)
	}
}

// names lists what a pattern can select, which leaves out the variables.
func (s scope) names() []string {
	names := slices.Collect(maps.Keys(s.extra))
	if s.flowFile != nil {
		names = slices.AppendSeq(names, maps.Keys(facts))
		for name := range s.flowFile.Attributes() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// sortAsJavaSet gives names the order that they have in a HashSet of setSize,
// which is the order in which NiFi joins them.
func sortAsJavaSet(names []string, setSize int) {
	buckets := uint32(16)
	for setSize > int(buckets/4*3) {
		buckets *= 2
	}
	bucket := make(map[string]uint32, len(names))
	for _, name := range names {
		var hash uint32
		for _, unit := range toUnits(name) {
			hash = 31*hash + uint32(unit)
		}
		bucket[name] = (hash ^ hash>>16) % buckets
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(bucket[a], bucket[b]) })
}

func delineatedValues(c *call) func(scope) []value {
	if len(c.args) < 2 {
		c.fail("takes a text and a delimiter")
	}
	list := c.args[0].as(kindText, c.site, c.program.dialect).eval
	delimiter := prepare(c, c.args[1].as(kindText, c.site, c.program.dialect), javaregex.Compile)
	return func(s scope) []value {
		v := list(s)
		if v.isNull() {
			return orOneNull(nil)
		}
		re, present := delimiter.optional(s)
		if !present {
			return orOneNull(nil)
		}
		pieces, err := s.timed(re, v.text).Split(v.text, maxLoopValues+1)
		c.check(err)
		for v.text != "" && len(pieces) > 0 && pieces[len(pieces)-1] == "" {
			pieces = pieces[:len(pieces)-1]
		}
		values := make([]value, len(pieces))
		for i, piece := range pieces {
			values[i] = text(piece)
		}
		return orOneNull(values)
	}
}

// orOneNull makes a loop over nothing run once, on null, as NiFi's does.
func orOneNull(values []value) []value {
	if len(values) == 0 {
		return []value{{}}
	}
	return values
}
