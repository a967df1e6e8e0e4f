package flowcases

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/runnelhq/runnel/host/flow/yamltree"
)

// check is what is expected of one attribute, or of content.
type check struct {
	name   string
	absent bool
	rules  []rule
}

// rule gives nil for a value that passes, and otherwise a way to explain why not.
type rule func(got []byte) (explain func() []string)

func (r *reader) check(n *node) *check {
	c := &check{name: n.Key, absent: n.Kind == yamltree.Null}
	switch {
	case c.absent:
	case n.Kind != yamltree.Map:
		c.rules = []rule{equals([]byte(r.Text(n)))}
	default:
		r.allow(n, "contains", "regex", "json", "file", "jsonFile")
		for _, member := range n.Items {
			c.rules = append(c.rules, r.rule(member))
		}
	}
	return c
}

func (r *reader) rule(n *node) rule {
	if n.Key == "json" && n.Kind != yamltree.Text {
		return equalsJSON(n.Value())
	}
	text := []byte(r.texts([]*node{n})[0].Text)
	var err error
	if n.Key == "file" || n.Key == "jsonFile" {
		if path := r.existing(n); r.Err == nil {
			text, err = readLimited(path)
		}
	}
	var made rule
	switch {
	case err != nil:
	case n.Key == "contains":
		made = satisfies(fmt.Sprintf("to contain %q", text), func(got []byte) bool { return bytes.Contains(got, text) })
	case n.Key == "regex":
		var pattern *regexp.Regexp
		pattern, err = regexp.Compile(n.Text)
		made = satisfies("to match "+n.Text, pattern.Match)
	case n.Key == "file":
		made = equals(text)
	default:
		var value any
		value, err = decodeJSON(text)
		made = equalsJSON(value)
	}
	if err != nil {
		r.Failf(n, "%v", err)
	}
	return made
}

func equals(expected []byte) rule {
	return func(got []byte) func() []string {
		if bytes.Equal(expected, got) {
			return nil
		}
		return func() []string { return textDiff(string(expected), string(got)) }
	}
}

func satisfies(condition string, holds func([]byte) bool) rule {
	return func(got []byte) func() []string {
		if holds(got) {
			return nil
		}
		return func() []string { return []string{"- " + condition, "+ " + excerpt(string(got), 0)} }
	}
}

func equalsJSON(expected any) rule {
	return func(got []byte) func() []string {
		value, err := decodeJSON(got)
		if err != nil {
			return func() []string { return []string{err.Error(), "+ " + excerpt(string(got), 0)} }
		}
		if lines := jsonDiff(nil, "$", expected, value); len(lines) > 0 {
			return func() []string { return lines }
		}
		return nil
	}
}

// mismatch is a check that a FlowFile fails.
type mismatch struct {
	subject string
	explain func() []string
}

func (c *check) apply(subject string, got []byte, present bool) (all []mismatch) {
	switch {
	case c.absent && present:
		return []mismatch{{subject, func() []string { return []string{"- no such attribute", "+ " + excerpt(string(got), 0)} }}}
	case !c.absent && !present:
		return []mismatch{{subject + " is missing", func() []string { return nil }}}
	}
	for _, rule := range c.rules {
		if explain := rule(got); explain != nil {
			all = append(all, mismatch{subject, explain})
		}
	}
	return all
}

func (w *want) mismatches(a *arrival) (all []mismatch) {
	for _, c := range w.attributes {
		value, present := a.attributes[c.name]
		all = append(all, c.apply("attribute "+c.name, []byte(value), present)...)
	}
	if w.content != nil {
		all = append(all, w.content.apply("content", a.content, true)...)
	}
	return all
}
