package expr

import (
	"strings"
	"unicode/utf8"
)

func listFunctions() family {
	return family{
		"unique": editList(func(items []string) []string {
			seen := make(map[string]bool)
			return keep(items, func(item string) bool {
				repeated := seen[item]
				seen[item] = true
				return !repeated
			})
		}),
		"compactDelimitedList": editList(func(items []string) []string {
			return keep(items, func(item string) bool { return item != "" })
		}),
		"trimDelimitedList": editList(func(items []string) []string {
			for len(items) > 0 && items[0] == "" {
				items = items[1:]
			}
			for len(items) > 0 && items[len(items)-1] == "" {
				items = items[:len(items)-1]
			}
			return items
		}),
		"getDelimitedField": {
			subject: kindText, args: []kind{kindWhole, kindText, kindText, kindText, kindBoolean}, optional: 4,
			result: kindText, build: getDelimitedField,
		},
	}
}

func keep(items []string, wanted func(string) bool) []string {
	kept := items[:0]
	for _, item := range items {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func editList(edit func([]string) []string) function {
	return cut(func(_ *call, list string, delimiter value) string {
		if delimiter.text == "" {
			return list
		}
		return strings.Join(edit(strings.Split(list, delimiter.text)), delimiter.text)
	}).addedInNiFi2()
}

type fieldSyntax struct {
	delimiter, quote, escape rune
	strip                    bool
}

func getDelimitedField(c *call) evaluator {
	delimiter, quote, escape, strip := c.arg(1, text(",")), c.arg(2, text(`"`)), c.arg(3, text(`\`)), c.arg(4, value{})
	character := func(role string, v value) rune {
		if length(v.text) != 1 {
			c.fail("the %s must be one character", role)
		}
		r, _ := utf8.DecodeRuneInString(v.text)
		return r
	}
	return func(s scope) value {
		line := c.subject.eval(s).text
		if line == "" {
			return text("")
		}
		index := c.need(c.args[0].eval(s))
		if index.bits < 1 {
			return text("")
		}
		f := fieldSyntax{character("delimiter", delimiter(s)), character("quote", quote(s)), character("escape", escape(s)), strip(s).isTrue()}
		if f.delimiter == f.quote || f.quote == f.escape || f.escape == f.delimiter {
			c.fail("the delimiter, quote and escape characters must differ")
		}
		return text(f.field(line, index.int()))
	}
}

// field counts from 1.
func (f fieldSyntax) field(line string, wanted int) string {
	var stripped []byte
	var quoted, escaped bool
	start, end, current := 0, len(line), 1
	for i, r := range line {
		switch {
		case r == f.quote && !escaped:
			quoted = !quoted
		case r == f.delimiter && !escaped && !quoted && current == wanted:
			end = i
		case r == f.delimiter && !escaped && !quoted:
			start, current = i+utf8.RuneLen(r), current+1
		case f.strip && current == wanted && r != f.escape:
			stripped = utf8.AppendRune(stripped, r)
		}
		if escaped = r == f.escape && !escaped; end == i {
			break
		}
	}
	if f.strip || current != wanted {
		return string(stripped)
	}
	return line[start:end]
}
