// Package regex lends a plugin the host's regular expressions, which have Java's
// syntax, as in NiFi, and run at native speed.
package regex

import (
	"github.com/runnelhq/runnel/sdk/guest/internal/abi"
	"github.com/runnelhq/runnel/sdk/guest/wire"
)

// Pattern is a regular expression, which the host compiles once. Its methods fail
// if it is not valid, or backtracks too much on the text.
type Pattern string

// GroupNames gives the groups' names by number, with "" for those that have none.
// It is also how to check a pattern.
func (p Pattern) GroupNames() ([]string, error) {
	data, status := abi.Fetch(func(buffer *byte, capacity int32) int32 { return abi.RegexGroups(string(p), buffer, capacity) })
	if err := abi.Failure(status); err != nil {
		return nil, err
	}
	r := wire.Reader(data)
	names := make([]string, r.Number())
	for i := range names {
		names[i] = r.Text()
	}
	return names, nil
}

// Matches says whether it matches all of text.
func (p Pattern) Matches(text string) (bool, error) { return p.test(text, true) }

// FoundIn says whether it matches anywhere in text.
func (p Pattern) FoundIn(text string) (bool, error) { return p.test(text, false) }

func (p Pattern) test(text string, whole bool) (bool, error) {
	status := abi.RegexMatch(string(p), text, whole)
	return status == 1, abi.Failure(status)
}

// Match is one place where a pattern matched. Group 0 is all of it.
type Match struct {
	text    string
	offsets []int
}

// Span gives a group's byte offsets in the text, or -1 twice if it took no part.
func (m Match) Span(group int) (start, end int) { return m.offsets[2*group], m.offsets[2*group+1] }

// Group gives a group's text, or "" if it took no part.
func (m Match) Group(group int) string {
	if start, end := m.Span(group); start >= 0 {
		return m.text[start:end]
	}
	return ""
}

// Find gives the first match, if there is one.
func (p Pattern) Find(text string) (match Match, found bool, err error) {
	offsets, err := p.find(text, 1)
	return Match{text, offsets}, len(offsets) > 0, err
}

// FindAll gives every match.
func (p Pattern) FindAll(text string) ([]Match, error) {
	offsets, err := p.find(text, 0)
	if len(offsets) == 0 {
		return nil, err
	}
	names, err := p.GroupNames()
	if err != nil {
		return nil, err
	}
	width := 2 * len(names)
	matches := make([]Match, len(offsets)/width)
	for i := range matches {
		matches[i] = Match{text, offsets[i*width : (i+1)*width]}
	}
	return matches, nil
}

func (p Pattern) find(text string, limit int32) ([]int, error) {
	data, status := abi.Fetch(func(buffer *byte, capacity int32) int32 {
		return abi.RegexFind(string(p), text, limit, buffer, capacity)
	})
	r, offsets := wire.Reader(data), make([]int, len(data)/8)
	for i := range offsets {
		offsets[i] = int(r.Number())
	}
	return offsets, abi.Failure(status)
}

// ReplaceAll replaces every match. The replacement has $1, ${name}, and \ to
// escape a character.
func (p Pattern) ReplaceAll(text, replacement string) (string, error) {
	return p.replace(text, replacement, 0)
}

// ReplaceFirst is ReplaceAll for the first match alone.
func (p Pattern) ReplaceFirst(text, replacement string) (string, error) {
	return p.replace(text, replacement, 1)
}

func (p Pattern) replace(text, replacement string, limit int32) (string, error) {
	data, status := abi.Fetch(func(buffer *byte, capacity int32) int32 {
		return abi.RegexReplace(string(p), text, replacement, limit, buffer, capacity)
	})
	return abi.View(data), abi.Failure(status)
}
