// Package grok matches text against Grok expressions: regular expressions in which %{NAME:field:type}
// stands for a named pattern. Its results are those of java-grok, which NiFi uses.
package grok

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/javatext"
)

const (
	maxDepth     = 100
	maxExpansion = 1 << 20
	// groupPrefix starts the names of the groups that stand for patterns.
	groupPrefix = "grokPattern"
)

// Grok is a compiled expression, safe for concurrent use.
type Grok struct {
	re     *javaregex.Regexp
	fields []field
	names  []string
}

// field is a group that is captured.
type field struct {
	group   int
	convert converter
	// These number its names: for a value, for none, and for a failed conversion.
	name, nullName, failureName int
}

// use has a pattern's name, then perhaps a field and a definition.
var use = regexp.MustCompile(`%\{([A-z0-9]+)(?::([-A-z0-9:;,/\s.']+))?(?:=([^{}]+))?}`)

type expander struct {
	patterns  Patterns
	namedOnly bool
	out       strings.Builder
	labels    map[string]string
}

// Compile expands an expression. With namedOnly, a pattern is captured only if it is given a field.
func Compile(expression string, patterns Patterns, namedOnly bool) (*Grok, error) {
	if javatext.IsBlank(expression) {
		return nil, errors.New("the expression is blank")
	}
	e := expander{patterns: Patterns{}, namedOnly: namedOnly, labels: map[string]string{}}
	maps.Copy(e.patterns, patterns)
	if err := e.expand(expression, 0); err != nil {
		return nil, err
	}
	re, err := javaregex.Compile(e.out.String())
	if bad, ok := errors.AsType[*javaregex.SyntaxError](err); ok {
		return nil, fmt.Errorf("with its patterns filled in, it is not a regular expression: %s", bad.Reason)
	} else if err != nil {
		return nil, err
	}
	g, numbers := &Grok{re: re}, map[string]int{}
	number := func(name string) int {
		if _, known := numbers[name]; !known {
			numbers[name], g.names = len(g.names), append(g.names, name)
		}
		return numbers[name]
	}
	for group, groupName := range re.GroupNames() {
		label := cmp.Or(e.labels[groupName], groupName)
		if label == "" || label == "UNWANTED" {
			continue
		}
		name, convert, err := parseLabel(label)
		if err != nil {
			return nil, fmt.Errorf("field %q: %w", name, err)
		}
		f := field{group: group, convert: convert, name: number(name), nullName: number(label)}
		if convert != nil {
			f.failureName = number(name + "_grokfailure")
		}
		g.fields = append(g.fields, f)
	}
	return g, nil
}

func (e *expander) expand(text string, depth int) error {
	end := 0
	for _, at := range use.FindAllStringIndex(text, -1) {
		parts := use.FindStringSubmatch(text[at[0]:at[1]])
		name, label, definition := parts[1], parts[2], parts[3]
		if definition != "" {
			e.patterns[name] = definition
		}
		switch {
		case e.patterns[name] == "":
			return fmt.Errorf("no pattern is named %s", name)
		case depth > maxDepth:
			return fmt.Errorf("the pattern %s uses itself, or patterns nest over %d deep", name, maxDepth)
		case e.out.Len() > maxExpansion:
			return fmt.Errorf("with its patterns filled in, it is over %d MB", maxExpansion>>20)
		}
		opener := "(?:"
		if label != "" || !e.namedOnly {
			group := groupPrefix + strconv.Itoa(len(e.labels))
			opener, e.labels[group] = "(?<"+group+">", cmp.Or(label, name)
		}
		e.out.WriteString(text[end:at[0]] + opener)
		if err := e.expand(e.patterns[name], depth+1); err != nil {
			return err
		}
		e.out.WriteByte(')')
		end = at[1]
	}
	e.out.WriteString(text[end:])
	return nil
}

// Capture is what was found under one name: several values, if several groups have that name.
type Capture struct {
	Name   string
	Values []Value
}

// Match finds the first match in text. It gives nothing if there is none, or the text is blank.
// With keepNulls, a group that took no part has a Null. The values share text's memory.
func (g *Grok) Match(text string, keepNulls bool) (captures []Capture, err error) {
	if javatext.IsBlank(text) {
		return nil, nil
	}
	err = g.re.EachString(text, func(m javaregex.Match) bool {
		captures = g.capture(text, m, keepNulls)
		return false
	})
	return captures, err
}

func (g *Grok) capture(text string, m javaregex.Match, keepNulls bool) []Capture {
	captures, firsts, places := make([]Capture, 0, len(g.names)), make([]Value, len(g.names)), make([]int32, len(g.names))
	add := func(name int, v Value) {
		if places[name] == 0 {
			captures = append(captures, Capture{g.names[name], firsts[name : name : name+1]})
			places[name] = int32(len(captures))
		}
		c := &captures[places[name]-1]
		c.Values = append(c.Values, v)
	}
	for _, f := range g.fields {
		start, end := m[2*f.group], m[2*f.group+1]
		if start < 0 {
			if keepNulls {
				add(f.nullName, Value{Null, "null"})
			}
			continue
		}
		v := Value{String, unquote(text[start:end])}
		if f.convert != nil {
			if converted, failure := f.convert(text[start:end]); failure == "" {
				v = converted
			} else {
				add(f.failureName, Value{String, failure})
			}
		}
		add(f.name, v)
	}
	return captures
}

// unquote takes off the quotes around text that has no more of them.
func unquote(text string) string {
	if text == "" || text[0] != '"' && text[0] != '\'' {
		return text
	}
	if inner, after, closed := strings.Cut(text[1:], text[:1]); len(text) == 1 || closed && after == "" {
		return inner
	}
	return text
}
