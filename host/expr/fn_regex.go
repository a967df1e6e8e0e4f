package expr

import (
	"errors"
	"fmt"
	"strings"

	"github.com/runnelhq/runnel/sdk/javaregex"
)

func regexFunctions() family {
	replacing := function{subject: kindText, args: []kind{kindText, kindText}, result: kindText}
	return family{
		"matches":          regexTest((*javaregex.Regexp).Matches),
		"find":             regexTest((*javaregex.Regexp).Find),
		"replaceAll":       replacing.builtBy(replaceMatches(true)).splittingPairs(),
		"replaceFirst":     replacing.builtBy(replaceMatches(false)).splittingPairs(),
		"replaceByPattern": function{subject: kindText, args: []kind{kindText}, result: kindText, build: replaceByPattern}.addedInNiFi2(),
	}
}

// matches is one of many, in a watched program.
func (c *call) matches(s scope, re *javaregex.Regexp, text string) bool {
	c.checkTime(s)
	matched, err := s.timed(re, text).Matches(text)
	c.check(err)
	return matched
}

//go:noinline
func regexTest(holds func(*javaregex.Regexp, string) (bool, error)) function {
	return function{subject: kindText, args: []kind{kindText}, result: kindBoolean, build: func(c *call) evaluator {
		pattern := prepareChecked(c, c.args[0], javaregex.Compile)
		return c.unlessNull(boolean(false), func(s scope, v value) value {
			re, present := pattern.optional(s)
			if !present {
				return boolean(false)
			}
			result, err := holds(s.timed(re, v.text), v.text)
			c.check(err)
			return boolean(result)
		})
	}}
}

//go:noinline
func replaceMatches(all bool) func(*call) evaluator {
	return func(c *call) evaluator {
		pattern := prepare(c, c.args[0], javaregex.Compile)
		return c.unlessNull(value{}, func(s scope, v value) value {
			re, replacement := s.timed(pattern.required(s), v.text), c.args[1].eval(s)
			if replacement.isNull() {
				// Java's replaceAll looks at the replacement only once something matches.
				if found, _ := re.Find(v.text); found || !all {
					c.need(replacement)
				}
			}
			return text(c.replaceMatches(re, v.text, replacement.text, all))
		})
	}
}

func (c *call) replaceMatches(re *javaregex.Regexp, s, replacement string, all bool) string {
	perMatch := int64(len(replacement)) + int64(strings.Count(replacement, "$"))*int64(len(s))
	replace := re.ReplaceFirst
	switch {
	case all && re.String() == "" && !strings.ContainsAny(replacement, `$\`):
		return c.interleave(s, replacement)
	case all && float64(perMatch)*float64(len(s)+1) > maxResult:
		c.fits(perMatch)
		return c.replaceAllWithinLimit(re, []byte(s), replacement)
	case all:
		replace = re.ReplaceAll
	}
	c.fits(perMatch)
	result, err := replace(s, replacement)
	c.check(err)
	return result
}

// replaceAllWithinLimit is for inputs on which the result might grow too large.
func (c *call) replaceAllWithinLimit(re *javaregex.Regexp, source []byte, replacement string) string {
	parsed, parseErr := re.ParseReplacement(replacement)
	var out []byte
	copied := 0
	c.check(re.Each(source, func(m javaregex.Match) bool {
		c.check(parseErr)
		out, copied = parsed.Append(append(out, source[copied:m[0]]...), source, m), m[1]
		c.fits(int64(len(out) + len(source) - copied))
		return true
	}))
	return string(append(out, source[copied:]...))
}

type patternMapping struct {
	pattern     *javaregex.Regexp
	replacement string
}

// parseMappings reads "regex:text, regex:text". As in NiFi, a pair with a blank
// side or a bad regex is skipped.
func (c *call) parseMappings(list string) ([]patternMapping, error) {
	list = strings.TrimRight(list, ",")
	if c.isBlank(list) {
		return nil, nil
	}
	var mappings []patternMapping
	var watch stopwatch
	for pair := range strings.SplitSeq(list, ",") {
		if err := watch.check(); err != nil {
			return nil, err
		} else if len(mappings) == maxMappings {
			return nil, fmt.Errorf("there are more pairs than the limit of %d", maxMappings)
		}
		sides := strings.Split(strings.TrimRight(trim(pair), ":"), ":")
		if len(sides) < 2 {
			return nil, errors.New("expected pairs of regex:replacement, with commas only between them")
		}
		if re, err := javaregex.Compile(sides[0]); err == nil && !c.isBlank(sides[0]) && !c.isBlank(sides[1]) {
			mappings = append(mappings, patternMapping{re, sides[1]})
		}
	}
	return mappings, nil
}

func replaceByPattern(c *call) evaluator {
	c.program.watched = true
	list := prepare(c, c.args[0], c.parseMappings)
	c.check(c.program.compiling.check())
	c.check(list.fixedErr)
	return c.unlessNull(value{}, func(s scope, v value) value {
		mappings, _ := list.optional(s)
		for _, m := range mappings {
			if c.matches(s, m.pattern, v.text) {
				return text(m.replacement)
			}
		}
		return v
	})
}
