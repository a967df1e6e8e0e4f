package jolt

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// maxPadding is Jolt's own limit.
const maxPadding = 500

func onText(change func(string) string) func(value) value {
	return func(v value) value {
		if v.Kind != jsontree.String {
			return value{}
		}
		return jsontree.NewString(change(v.Text))
	}
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }

func toLower(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	return cases.Lower(language.Und).String(text)
}

func toUpper(text string) string {
	if isASCII(text) {
		return strings.ToUpper(text)
	}
	return cases.Upper(language.Und).String(text)
}

func toString(c call, arguments []value) value {
	return each(func(v value) value { return jsontree.NewString(c.ToString(v)) })(c, arguments)
}

func toBoolean(v value) value {
	if isTrue := strings.EqualFold(v.Text, "true"); isTrue || strings.EqualFold(v.Text, "false") {
		return jsontree.NewBool(isTrue)
	}
	return value{}
}

func concat(c call, list []value) value { return c.joined("", list) }

func join(c call, arguments []value) value {
	separator, list, ok := leading(jsontree.String, arguments)
	if !ok {
		return value{}
	}
	return c.joined(separator.Text, list)
}

// joined skips what is null or empty. As in Jolt, skipping the last leaves a separator at the end.
func (c call) joined(separator string, list []value) value {
	all := make([]byte, 0, 64)
	for i, v := range list {
		if v.IsNil() {
			continue
		}
		text := c.ToString(v)
		c.Spend(len(text) + len(separator))
		if all = append(all, text...); text != "" && i < len(list)-1 {
			all = append(all, separator...)
		}
	}
	return jsontree.NewString(string(all))
}

func split(c call, arguments []value) value {
	separator, list, isList := leading(jsontree.String, arguments)
	re, ok := c.regex.get(separator, javaregex.Compile)
	if !ok {
		return value{}
	}
	cut := func(v value) value {
		if v.Kind != jsontree.String {
			return value{}
		}
		parts, err := re.Split(v.Text, 0)
		if err != nil {
			jsontree.Fail("split: %w", err)
		}
		array := c.NewArray()
		for _, part := range parts {
			array.Append(jsontree.NewString(part))
		}
		return array
	}
	if isList {
		return c.convertAll(list, cut)
	}
	return cut(list[0])
}

func substring(_ call, list []value) value {
	if !are(list, jsontree.String, jsontree.Int, jsontree.Int) {
		return value{}
	}
	text, start, end := list[0].Text, arrayIndex(list[1].Text), arrayIndex(list[2].Text)
	switch {
	case start < 0 || start >= end || end > javatext.Length(text):
		return value{}
	case isASCII(text):
		return jsontree.NewString(text[start:end])
	}
	return jsontree.NewString(string(utf16.Decode(utf16.Encode([]rune(text))[start:end])))
}

func pad(left bool) function {
	return func(_ call, arguments []value) value {
		text, list, _ := leading(jsontree.String, arguments)
		if len(list) < 2 || !are(list[:2], jsontree.Int, jsontree.String) {
			return value{}
		}
		width := arrayIndex(list[0].Text)
		if width <= 0 || width > maxPadding || javatext.Length(list[1].Text) != 1 {
			return value{}
		}
		padding := strings.Repeat(list[1].Text, max(width-javatext.Length(text.Text), 0))
		if left {
			return jsontree.NewString(padding + text.Text)
		}
		return jsontree.NewString(text.Text + padding)
	}
}

func replace(c call, list []value) value {
	if !are(list, jsontree.String, jsontree.String, jsontree.String) {
		return value{}
	}
	text, old, replacement := list[0].Text, list[1].Text, list[2].Text
	c.Spend(len(text) + strings.Count(text, old)*len(replacement))
	return jsontree.NewString(strings.ReplaceAll(text, old, replacement))
}

func replaceAll(c call, list []value) value {
	if !are(list, jsontree.String, jsontree.String, jsontree.String) {
		return value{}
	}
	re, ok := c.regex.get(list[1], javaregex.Compile)
	if !ok {
		return value{}
	}
	replacement, err := re.ParseReplacement(list[2].Text)
	if err != nil {
		return value{}
	}
	result, _, err := re.AppendReplaceAll(nil, []byte(list[0].Text), replacement)
	if err != nil {
		jsontree.Fail("replaceAll: %w", err)
	}
	c.Spend(len(result))
	return jsontree.NewString(string(result))
}
