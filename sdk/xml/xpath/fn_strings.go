package xpath

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

func stringFunctions() library {
	mapping := func(f func(string) string) builtin {
		return textual(1, 1, func(c *Context, a *call) string { return c.counted(f(a.str(c, 0))) })
	}
	test := func(f func(string, string) bool) builtin {
		return logical(2, 2, func(c *Context, a *call) bool { return f(a.str(c, 0), a.str(c, 1)) }).withCollation()
	}
	comparison := func(result func(sign int) Item) builtin {
		return scalar(2, 2, func(c *Context, a *call) Item {
			if x, y := a.one(c, 0), a.one(c, 1); x != nil && y != nil {
				return result(strings.Compare(c.StringOf(x), c.StringOf(y)))
			}
			return nil
		})
	}
	return library{
		"string": textual(1, 1, func(c *Context, a *call) string { return c.StringOf(a.one(c, 0)) }).orContext(),
		"concat": {least: 2, most: math.MaxInt, compile: func(a *call) *Expr {
			parts := slices.Clone(a.args)
			for i, arg := range parts {
				if arg.text == nil {
					parts[i] = Texter(func(c *Context) string { return c.StringOf(a.one(c, i)) })
				}
			}
			return Concat(parts)
		}},
		"string-join":     textual(1, 2, func(c *Context, a *call) string { return a.args[0].Join(c, a.str(c, 1), false) }),
		"string-length":   onString(scalar(1, 1, func(c *Context, a *call) Item { return int64(utf8.RuneCountInString(a.str(c, 0))) })),
		"normalize-space": onString(mapping(atom.Collapse.Apply)),
		"upper-case":      mapping(caseMapping(strings.ToUpper, cases.Upper)),
		"lower-case":      mapping(caseMapping(strings.ToLower, cases.Lower)),
		"contains":        test(strings.Contains),
		"starts-with":     test(strings.HasPrefix),
		"ends-with":       test(strings.HasSuffix),
		"substring":       textual(2, 3, substring),
		"substring-before": textual(2, 2, func(c *Context, a *call) string {
			text := a.str(c, 0)
			return text[:max(0, strings.Index(text, a.str(c, 1)))]
		}).withCollation(),
		"substring-after": textual(2, 2, func(c *Context, a *call) string {
			_, after, _ := strings.Cut(a.str(c, 0), a.str(c, 1))
			return after
		}).withCollation(),
		"contains-token": logical(2, 2, func(c *Context, a *call) bool {
			return slices.Contains(atom.Fields(a.args[0].String(c)), atom.Trim(a.str(c, 1)))
		}).withCollation(),
		"translate":         {least: 3, most: 3, compile: translate},
		"compare":           comparison(func(sign int) Item { return int64(sign) }).withCollation(),
		"codepoint-equal":   comparison(func(sign int) Item { return sign == 0 }),
		"default-collation": textual(0, 0, func(*Context, *call) string { return codepoints }),
		"normalize-unicode": textual(1, 2, normalizeUnicode),
		"string-to-codepoints": plural(1, 1, func(c *Context, a *call) (all Seq) {
			text := a.str(c, 0)
			c.room(len(text))
			for _, r := range text {
				all = append(all, int64(r))
			}
			return all
		}),
		"codepoints-to-string": textual(1, 1, fromCodepoints),
		"encode-for-uri":       mapping(func(s string) string { return strings.ReplaceAll(url.QueryEscape(s), "+", "%20") }),
		"iri-to-uri":           mapping(func(s string) string { return percentEncode(s, "<>\" {}|\\^`") }),
		"escape-html-uri":      mapping(func(s string) string { return percentEncode(s, "") }),
		"resolve-uri":          scalar(2, 2, resolveURI),
	}
}

// onString is orContext for a function whose default is the context item's string value.
func onString(b builtin) builtin {
	return builtin{most: 1, compile: func(a *call) *Expr {
		if len(a.args) == 0 {
			a.args = []*Expr{Texter(contextItem().String)}
		}
		return b.compile(a)
	}}
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func caseMapping(ascii func(string) string, full func(language.Tag, ...cases.Option) cases.Caser) func(string) string {
	return func(text string) string {
		if isASCII(text) {
			return ascii(text)
		}
		return full(language.Und).String(text)
	}
}

// window gives the bounds, from 0, that arguments 1 and 2 of substring or subsequence pick from size items.
func (f *call) window(c *Context, size int) (from, to int) {
	start, end := roundHalfUp(f.double(c, 1)), math.Inf(1)
	if f.has(2) {
		end = start + roundHalfUp(f.double(c, 2))
	}
	if start, end = max(start, 1), min(end, float64(size+1)); start < end {
		return int(start) - 1, int(end) - 1
	}
	return 0, 0
}

func substring(c *Context, a *call) string {
	text := a.str(c, 0)
	from, to := a.window(c, len(text))
	skip := func(text string, count int) string {
		if count >= len(text) {
			return ""
		}
		for ; count > 0 && text != ""; count-- {
			_, size := utf8.DecodeRuneInString(text)
			text = text[size:]
		}
		return text
	}
	text = skip(text, from)
	return text[:len(text)-len(skip(text, to-from))]
}

func translate(a *call) *Expr {
	table := func(from, to string) func(rune) rune {
		pairs, replacements := map[rune]rune{}, []rune(to)
		for i, r := range slices.Backward([]rune(from)) {
			if pairs[r] = -1; i < len(replacements) {
				pairs[r] = replacements[i]
			}
		}
		return func(r rune) rune {
			if replacement, ok := pairs[r]; ok {
				return replacement
			}
			return r
		}
	}
	from, constantFrom := a.args[1].Constant()
	if to, constantTo := a.args[2].Constant(); constantFrom && constantTo {
		fixed := table(from, to)
		return Texter(func(c *Context) string { return c.counted(strings.Map(fixed, a.str(c, 0))) })
	}
	return Texter(func(c *Context) string { return c.counted(strings.Map(table(a.str(c, 1), a.str(c, 2)), a.str(c, 0))) })
}

func normalizeUnicode(c *Context, a *call) string {
	name := "NFC"
	if a.has(1) {
		name = strings.ToUpper(atom.Trim(a.str(c, 1)))
	}
	form, ok := map[string]norm.Form{"NFC": norm.NFC, "NFD": norm.NFD, "NFKC": norm.NFKC, "NFKD": norm.NFKD}[name]
	if name == "" {
		return a.str(c, 0)
	} else if !ok {
		tree.Fail("FOCH0003", "%q is not a normalization form", name)
	}
	return c.counted(form.String(a.str(c, 0)))
}

func fromCodepoints(c *Context, a *call) string {
	defer c.Cut(c.Mark())
	var text []byte
	for _, item := range a.seq(c, 0) {
		n := smallInteger(atom.Cast(c.Atomize(item), atom.IntegerType))
		if n > utf8.MaxRune || n < 0 || !scan.IsChar(rune(n)) {
			tree.Fail("FOCH0001", "%d is not a character that XML allows", n)
		}
		text = utf8.AppendRune(text, rune(n))
	}
	return c.counted(string(text))
}

// percentEncode escapes all but printable ASCII, and the characters given.
func percentEncode(text, also string) string {
	var out []byte
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || strings.IndexByte(also, b) >= 0 {
			out = fmt.Appendf(out, "%%%02X", b)
		} else {
			out = append(out, b)
		}
	}
	return string(out)
}

func resolveURI(c *Context, a *call) Item {
	item := a.one(c, 0)
	if item == nil {
		return nil
	}
	base, err := url.Parse(a.str(c, 1))
	if err == nil {
		base, err = base.Parse(c.StringOf(item))
	}
	if err != nil {
		tree.Fail("FORG0002", "%v", err)
	}
	return atom.URI(c.counted(base.String()))
}
