package javaregex

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"
)

// ErrTooCostly is returned when a pattern that needs backtracking runs out of time or stack.
var ErrTooCostly = errors.New("too much backtracking on this input")

const (
	maxRegexp2Stack = 1 << 24
	// maxUntimedWork is what regexp does in some tens of milliseconds.
	maxUntimedWork = 1 << 22
)

// translation is one form of a pattern, compiled on first use.
type translation struct {
	once         sync.Once
	linear       *regexp.Regexp
	backtracking *regexp2.Regexp
	err          error
}

func (re *Regexp) translated(f form) *translation {
	t := &re.translations[f]
	t.once.Do(func() {
		source := translate(re.tree, len(re.names), f)
		if f&forRegexp2 == 0 {
			t.linear, t.err = regexp.Compile(source)
		} else if t.backtracking, t.err = regexp2.Compile(source, regexp2.OptionMaxBacktrackingStackSize(maxRegexp2Stack)); t.err == nil {
			t.backtracking.MatchTimeout = re.timeLimit
		}
	})
	return t
}

// fallback is what the library engines need to know about one text.
type fallback struct {
	form  form
	runes []rune
	// A cursor in both units, so that converting offsets is linear over all matches.
	byteAt, runeAt int
}

// linearForm picks the form in which regexp agrees with Java on this text, or else forRegexp2.
func (re *Regexp) linearForm(text string) form {
	tree := re.tree
	unusualTerminator := strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && isTerminator(r) })
	switch {
	case tree.has(func(n *node) bool { return n.needsRegexp2() || n.greed == possessive }),
		tree.asserts(atPreviousMatch),
		unusualTerminator && tree.asserts(atLineStart, atLineEnd, outsideCRLF),
		tree.asserts(atBoundary, atNonBoundary) && !boundariesAreASCII(tree, text):
		return forRegexp2
	case !endsWithTerminator(text) || !tree.asserts(atLastLineEnd, atLastUnixLineEnd):
		return 0
	case !unusualTerminator && strings.IndexByte(text, '\n') == len(text)-1:
		return singleLine
	}
	return forRegexp2
}

func boundariesAreASCII(tree *node, text string) bool {
	if tree.has(func(n *node) bool { return n.kind == nodeAssert && n.set.contains('é') }) {
		return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
	}
	return !strings.ContainsFunc(text, isMark)
}

// searchFallback prefers regexp, whose time is linear.
func (m *matcher) searchFallback() (bool, error) {
	if m.fallback == nil {
		m.fallback = &fallback{form: m.re.linearForm(m.text)}
	}
	if !m.inTime() {
		return false, m.err
	}
	f, from := m.fallback.form, m.from
	if m.whole {
		f |= wholeText
	}
	// regexp refuses counts above 1,000, among other large patterns.
	if f&forRegexp2 == 0 && m.re.translated(f).err == nil {
		if !m.searchLinear(f) || m.err != nil {
			return false, m.err
		}
		if m.linearMatchStands() {
			return true, nil
		}
		from = m.slots[0]
	}
	return m.searchRegexp2(f&wholeText|forRegexp2, from)
}

func (m *matcher) searchLinear(f form) bool {
	offset := 0
	if m.from > 0 {
		f, offset = f|midText, stepBack(m.text, m.from)
	}
	var found []int
	if linear, rest := m.re.translated(f).linear, m.text[offset:]; len(rest)*m.re.instructions() <= maxUntimedWork {
		found = linear.FindStringSubmatchIndex(rest)
	} else {
		found = linear.FindReaderSubmatchIndex(&timedReader{Reader: strings.NewReader(rest), m: m})
	}
	if found == nil {
		return false
	}
	for i := range m.groups() {
		if m.slots[i] = -1; i+2 < len(found) && found[i+2] >= 0 {
			m.slots[i] = found[i+2] + offset
		}
	}
	return true
}

// linearMatchStands rules out two differences: Java's multiline ^ never matches at the end
// of the text, and its loops end differently on an empty round.
func (m *matcher) linearMatchStands() bool {
	endsAfterLine := m.slots[1] == len(m.text) && (m.text == "" || endsWithTerminator(m.text))
	if endsAfterLine && m.re.tree.asserts(atLineStart, atUnixLineStart) {
		return false
	}
	return !m.needGroups || !m.re.tree.has((*node).loopsOnEmpty)
}

func (m *matcher) searchRegexp2(f form, from int) (bool, error) {
	if from != m.previousEnd {
		f |= midText
	}
	t, state := m.re.translated(f), m.fallback
	if t.err != nil {
		return false, fmt.Errorf("regular expression %.200q: %w", m.re.pattern, t.err)
	}
	if state.runes == nil {
		state.runes = []rune(m.text)
	}
	for state.byteAt < from {
		state.byteOffset(m.text, state.runeAt+1)
	}
	found := false
	err := t.backtracking.FindRunesMatches(state.runes, state.runeAt, func(match regexp2.MatchView) bool {
		found = true
		for group := len(m.re.names) - 1; group >= 0; group-- {
			m.slots[2*group], m.slots[2*group+1] = -1, -1
			if start, length, ok := match.GroupRange(group + 1); ok {
				m.slots[2*group] = state.byteOffset(m.text, start)
				m.slots[2*group+1] = state.byteOffset(m.text, start+length)
			}
		}
		return false
	})
	// regexp2's own error quotes the whole input, which must not reach logs.
	if err != nil {
		return false, m.tooCostly()
	}
	if !m.inTime() {
		return false, m.err
	}
	return found, nil
}

// byteOffset moves the cursor to the given character.
func (f *fallback) byteOffset(text string, runeIndex int) int {
	for ; f.runeAt < runeIndex; f.runeAt++ {
		_, width := utf8.DecodeRuneInString(text[f.byteAt:])
		f.byteAt += width
	}
	for ; f.runeAt > runeIndex; f.runeAt-- {
		f.byteAt = stepBack(text, f.byteAt)
	}
	return f.byteAt
}
