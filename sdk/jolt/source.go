package jolt

import (
	"strings"

	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// source gives a modification's new value, or an absent one to leave the old.
type source func(w *walk, current value) value

func constant(v value) source { return func(*walk, value) value { return v } }

func (c *compiler) source(spec jsonpath.Value) source {
	if spec.Kind() != jsonpath.String {
		return func(w *walk, _ value) value { return w.From(spec) }
	}
	text := spec.Text()
	if call, ok := strings.CutPrefix(text, "="); ok {
		return c.call(call)
	}
	if found := lookupSource(text); found != nil {
		return found
	}
	return constant(jsontree.NewString(text))
}

// lookupSource gives nil for text that is not a lookup in the input or the context.
func lookupSource(text string) source {
	switch {
	case strings.HasPrefix(text, "^"):
		path := parsePath(text[1:])
		return func(w *walk, _ value) value { return w.read(w.context, path) }
	case strings.HasPrefix(text, "@"):
		path := parsePath(text)
		last := &path[len(path)-1]
		if last.kind != lookupKey || last.inArray {
			badKey(text, "all of a lookup's path goes in its parentheses")
		}
		return func(w *walk, _ value) value { return w.lookup(last) }
	}
	return nil
}

func (c *compiler) call(text string) source {
	name, list, hasList := strings.Cut(text, "(")
	if hasList && list == "" || !hasList && strings.HasSuffix(text, ")") {
		badKey("="+text, "its parentheses do not pair")
	}
	var arguments []source
	if hasList {
		for _, argument := range splitArguments(list[:len(list)-1]) {
			arguments = append(arguments, argumentSource(argument))
		}
	}
	if c.functions == nil {
		c.functions = stockFunctions()
	}
	f, site := c.functions[name], new(site)
	switch { // Jolt takes an unknown function's first argument as its result.
	case f == nil && hasList:
		return arguments[0]
	case f == nil:
		return constant(value{})
	case !hasList:
		arguments = []source{func(_ *walk, current value) value { return current }}
	}
	return func(w *walk, current value) value {
		w.arguments = w.arguments[:0]
		for _, argument := range arguments {
			if v := argument(w, current); v.Kind != jsontree.Absent || len(arguments) > 1 {
				w.arguments = append(w.arguments, v.OrNull())
			}
		}
		return f(call{w, site}, w.arguments)
	}
}

func splitArguments(list string) (arguments []string) {
	start, quoted, enclosed := 0, false, false
	for i, c := range list {
		switch {
		case c == '\'':
			quoted = !quoted
		case quoted:
		case c == '(' || c == ')':
			enclosed = c == '('
		case c == ',' && !enclosed:
			arguments, start = append(arguments, javatext.Trim(list[start:i])), i+1
		}
	}
	return append(arguments, javatext.Trim(list[start:]))
}

func argumentSource(text string) source {
	if found := lookupSource(text); found != nil {
		return found
	}
	v := jsontree.NewString(text)
	switch {
	case text == "":
		return constant(value{Kind: jsontree.Null})
	case len(text) > 1 && text[0] == '\'' && text[len(text)-1] == '\'':
		return constant(jsontree.NewString(text[1 : len(text)-1]))
	case toBoolean(v).Kind != jsontree.Absent:
		return constant(toBoolean(v))
	case toNumber(v).Kind != jsontree.Absent:
		return constant(toNumber(v))
	}
	return constant(v)
}
