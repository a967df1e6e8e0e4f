package xpath

import (
	"strings"

	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

const maxCachedRegexes = 32

// Regex gives the regular expression of a pattern and its flags.
type Regex func(*Context) *javaregex.Regexp

// NewRegex compiles at once if it can. With consumes, it must not match the empty string.
func NewRegex(pattern, flags *Expr, consumes bool) Regex {
	compile := func(pattern, flags string) *javaregex.Regexp {
		re, err := atom.Regex(pattern, flags)
		if err != nil {
			tree.Fail("FORX0002", "the regular expression %.80q: %v", pattern, err)
		}
		return re
	}
	check := func(re *javaregex.Regexp) *javaregex.Regexp {
		if empty, _ := re.Find(""); empty && consumes {
			tree.Fail("FORX0003", "the regular expression matches the empty string")
		}
		return re
	}
	text, constantPattern := pattern.Constant()
	if letters, constantFlags := flags.Constant(); constantPattern && constantFlags {
		re := check(compile(text, letters))
		return func(*Context) *javaregex.Regexp { return re }
	}
	return func(c *Context) *javaregex.Regexp {
		key := [2]string{strings.Clone(pattern.String(c)), flags.String(c)}
		if c.regexes[key] == nil {
			if c.Work(1000); len(c.regexes) == 0 || len(c.regexes) == maxCachedRegexes {
				c.regexes = map[[2]string]*javaregex.Regexp{}
			}
			c.regexes[key] = compile(key[0], key[1])
		}
		return check(c.regexes[key])
	}
}

// Search calls visit with each match, until that returns false.
func (c *Context) Search(re *javaregex.Regexp, text string, visit func(javaregex.Match) bool) {
	c.Work(64 + len(text))
	if err := re.EachString(text, visit); err != nil {
		tree.Fail("", "a regular expression: %v", err)
	}
}

func (f *call) regex(flags int, consumes bool) Regex {
	if f.has(flags) {
		return NewRegex(f.args[1], f.args[flags], consumes)
	}
	return NewRegex(f.args[1], Literal(""), consumes)
}

func regexFunctions() library {
	return library{
		"matches": {least: 2, most: 3, compile: func(a *call) *Expr {
			regex := a.regex(2, false)
			return Tester(func(c *Context) (found bool) {
				c.Search(regex(c), a.str(c, 0), func(javaregex.Match) bool {
					found = true
					return false
				})
				return found
			})
		}},
		"replace":  {least: 3, most: 4, compile: replace},
		"tokenize": {least: 1, most: 3, compile: tokenize},
	}
}

func replace(a *call) *Expr {
	regex := a.regex(3, true)
	return Texter(func(c *Context) string {
		text, replacement, literal := a.str(c, 0), a.str(c, 2), strings.Contains(a.str(c, 3), "q")
		var out []byte
		done := 0
		c.Search(regex(c), text, func(m javaregex.Match) bool {
			if out, done = append(out, c.counted(text[done:m[0]])...), m[1]; literal {
				out = append(out, c.counted(replacement)...)
			} else {
				out = c.appendReplacement(out, replacement, text, m)
			}
			return true
		})
		if done == 0 {
			return text
		}
		return string(out) + c.counted(text[done:])
	})
}

func (c *Context) appendReplacement(out []byte, replacement, text string, m javaregex.Match) []byte {
	c.Spend(len(replacement))
	isDigit := func(i int) bool { return i < len(replacement) && replacement[i] >= '0' && replacement[i] <= '9' }
	for i := 0; i < len(replacement); i++ {
		switch b := replacement[i]; {
		case b == '$' && isDigit(i+1):
			i++
			group := int(replacement[i] - '0')
			for ; isDigit(i+1) && group*10+int(replacement[i+1]-'0') < len(m)/2; i++ {
				group = group*10 + int(replacement[i+1]-'0')
			}
			if group < len(m)/2 && m[2*group] >= 0 {
				out = append(out, c.counted(text[m[2*group]:m[2*group+1]])...)
			}
		case b == '\\' && i+1 < len(replacement) && (replacement[i+1] == '\\' || replacement[i+1] == '$'):
			i++
			out = append(out, replacement[i])
		case b == '\\' || b == '$':
			tree.Fail("FORX0004", `%q must be escaped in the replacement %.80q`, b, replacement)
		default:
			out = append(out, b)
		}
	}
	return out
}

func tokenize(a *call) *Expr {
	spaces := atom.Preserve
	if !a.has(1) {
		a.args, spaces = append(a.args, Literal(" ")), atom.Collapse
	}
	regex := a.regex(2, true)
	return &Expr{eval: func(c *Context) {
		text, done := spaces.Apply(a.str(c, 0)), 0
		if text == "" {
			return
		}
		c.Search(regex(c), text, func(m javaregex.Match) bool {
			c.Work(1)
			c.stack, done = append(c.stack, text[done:m[0]]), m[1]
			return true
		})
		c.stack = append(c.stack, text[done:])
	}}
}
