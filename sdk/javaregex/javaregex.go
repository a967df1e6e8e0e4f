// Package javaregex gives regular expressions the syntax and results of Java's java.util.regex.
//
// A pattern first runs on a small backtracking matcher that does not allocate, under a step
// budget linear in the text. Past the budget, Go's regexp takes over, unless the pattern has
// look-around or atomic groups, or anchors that regexp would read differently from Java on that
// text. Those go to regexp2, under a time limit, where back-references and look-behind of more
// than one character go from the start.
//
// Text is UTF-8 and offsets count bytes. An invalid byte matches as U+FFFD and is copied unchanged.
package javaregex

import (
	"slices"
	"strings"
	"sync"
	"time"
	"unsafe"
)

const (
	maxPatternBytes = 1 << 20
	maxNesting      = 250
	maxGroups       = 10_000
	maxRanges       = 1 << 20
	// timeLimit bounds one search in regexp2. A whole call, in any engine, gets a second more per megabyte.
	timeLimit = 5 * time.Second
)

// Flags are the options of Java's Pattern.compile, with the same values.
type Flags uint16

// The flags, with their inline letters.
const (
	UnixLines             Flags = 1 << iota // d
	CaseInsensitive                         // i
	Comments                                // x
	Multiline                               // m
	Literal                                 // none
	DotAll                                  // s
	UnicodeCase                             // u
	CanonicalEquivalence                    // c
	UnicodeCharacterClass                   // U
)

// FlagOf returns the flag with the given inline letter, or 0.
func FlagOf(letter rune) Flags {
	if i := strings.IndexRune("dixm sucU", letter); i >= 0 && letter != ' ' {
		return 1 << i
	}
	return 0
}

// Regexp is a compiled pattern, safe for concurrent use. Matching fails only with ErrTooCostly.
type Regexp struct {
	pattern      string
	tree         *node
	names        []string
	program      *program
	timeLimit    time.Duration
	translations [formCount]translation
	matchers     sync.Pool
	// original does the work of one that has a pulse.
	original *Regexp
	pulse    func() error
}

// Compile parses a pattern. A bad one gives a *SyntaxError.
func Compile(pattern string) (*Regexp, error) { return CompileFlags(pattern, 0) }

// CompileFlags is Compile with flags.
func CompileFlags(pattern string, flags Flags) (*Regexp, error) {
	tree, names, err := parse(pattern, flags)
	if err != nil {
		return nil, err
	}
	re := &Regexp{pattern: pattern, tree: tree, names: names, program: compileProgram(tree, len(names)), timeLimit: timeLimit}
	if re.program == nil {
		if err := re.translated(forRegexp2).err; err != nil {
			return nil, &SyntaxError{pattern, 0, "the pattern is too complex"}
		}
	}
	return re, nil
}

// Quote returns a pattern that matches s literally.
func Quote(s string) string { return `\Q` + strings.ReplaceAll(s, `\E`, `\E\\E\Q`) + `\E` }

// String returns the pattern.
func (re *Regexp) String() string { return re.pattern }

// NumGroups counts the capturing groups, without group 0.
func (re *Regexp) NumGroups() int { return len(re.names) - 1 }

// GroupNames returns the names by group number, with "" for group 0 and unnamed groups.
func (re *Regexp) GroupNames() []string { return slices.Clone(re.names) }

// GroupIndex returns the number of the named group, or -1.
func (re *Regexp) GroupIndex(name string) int { return groupIndex(re.names, name) }

func groupIndex(names []string, name string) int {
	if name == "" {
		return -1
	}
	return slices.Index(names, name)
}

// Matches reports whether the pattern matches all of s.
func (re *Regexp) Matches(s string) (bool, error) { return re.test(s, true) }

// Find reports whether the pattern matches anywhere in s.
func (re *Regexp) Find(s string) (bool, error) { return re.test(s, false) }

// MatchesBytes is Matches for bytes.
func (re *Regexp) MatchesBytes(text []byte) (bool, error) { return re.test(view(text), true) }

// FindBytes is Find for bytes.
func (re *Regexp) FindBytes(text []byte) (bool, error) { return re.test(view(text), false) }

func (re *Regexp) test(text string, whole bool) (bool, error) {
	m := re.acquire(text)
	defer m.release()
	m.whole, m.needGroups = whole, false
	return m.next()
}

// Match holds the start and end offsets of each group; both are -1 for a group that took no part.
type Match []int

// Group returns the part of text that group n matched, or nil if it took no part.
func (m Match) Group(text []byte, n int) []byte {
	if m[2*n] < 0 {
		return nil
	}
	return text[m[2*n]:m[2*n+1]]
}

// Each calls visit with each match in turn, until it returns false. The Match is reused between calls.
func (re *Regexp) Each(text []byte, visit func(Match) bool) error {
	return re.EachString(view(text), visit)
}

// EachString is Each for a string.
func (re *Regexp) EachString(text string, visit func(Match) bool) error {
	m := re.acquire(text)
	defer m.release()
	for {
		if found, err := m.next(); !found || !visit(m.groups()) {
			return err
		}
	}
}

// MatchWhole matches all of text and stores the groups in into, which may be nil. It returns nil for no match.
func (re *Regexp) MatchWhole(text []byte, into Match) (Match, error) {
	m := re.acquire(view(text))
	defer m.release()
	m.whole = true
	if found, err := m.next(); !found {
		return nil, err
	}
	return append(into[:0], m.groups()...), nil
}

// Split cuts s around matches. A positive limit caps the number of parts; 0 drops trailing empty ones.
func (re *Regexp) Split(s string, limit int) ([]string, error) {
	var parts []string
	rest := 0
	err := re.EachString(s, func(match Match) bool {
		if len(parts) == limit-1 {
			return false
		}
		if match[1] > 0 {
			parts, rest = append(parts, s[rest:match[0]]), match[1]
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	parts = append(parts, s[rest:])
	for limit == 0 && rest > 0 && len(parts) > 0 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return parts, nil
}

// view reads bytes as a string without copying; the string must not outlive the call.
func view(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }
