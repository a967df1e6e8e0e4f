package javaregex

import (
	"fmt"
	"strings"
	"unicode"
)

// form selects one of a pattern's translations.
type form uint8

const (
	// forRegexp2 is regexp2's syntax rather than regexp's.
	forRegexp2 form = 1 << iota
	// wholeText must span the input.
	wholeText
	// midText, for regexp, first passes one character, since regexp cannot start at an offset and
	// still look back. For regexp2 it says that the search does not start where the last match ended.
	midText
	// singleLine, for regexp, is for a text whose only line terminator is a final \n.
	singleLine
	formCount
)

type translator struct {
	strings.Builder
	form   form
	groups int
}

// translate writes the tree with every class spelled out. Group n becomes n+1, and 1 is the match.
func translate(tree *node, groups int, f form) string {
	t := translator{form: f, groups: groups}
	if f&(midText|forRegexp2) == midText {
		t.WriteString(`(?s:.)`)
	}
	if f&wholeText != 0 {
		t.wrap(`\A(`, tree, `)\z`)
	} else {
		t.wrap("(", tree, ")")
	}
	return t.String()
}

func (t *translator) wrap(opener string, n *node, closer string) {
	t.WriteString(opener)
	t.node(n)
	t.WriteString(closer)
}

func (t *translator) node(n *node) {
	switch n.kind {
	case nodeSequence:
		for _, sub := range n.subs {
			t.node(sub)
		}
	case nodeChoice:
		opener := "(?:"
		for _, sub := range n.subs {
			t.wrap(opener, sub, "")
			opener = "|"
		}
		t.WriteString(")")
	case nodeSet:
		t.WriteString(t.class(n.set))
	case nodeCapture:
		t.wrap("(", n.subs[0], ")")
	case nodeEnclosed:
		t.wrap(n.opener, n.subs[0], ")")
	case nodeRepeat:
		t.repeat(n)
	case nodeGrapheme:
		t.WriteString(`\X`)
	case nodeBackref:
		t.backref(n)
	case nodeAssert:
		if t.form&forRegexp2 != 0 {
			t.WriteString(t.exactAssertion(n))
		} else {
			t.WriteString(t.nearestAssertion(n.assertion))
		}
	}
}

func (t *translator) backref(n *node) {
	switch {
	case n.group >= t.groups:
		t.WriteString(`(?!)`)
	case n.ignoreCase:
		fmt.Fprintf(t, `(?i:\k<%d>)`, n.group+1)
	default:
		fmt.Fprintf(t, `\k<%d>`, n.group+1)
	}
}

func (t *translator) repeat(n *node) {
	closer := fmt.Sprintf("{%d,%d}", n.min, n.max)
	if n.max == unbounded {
		closer = fmt.Sprintf("{%d,}", n.min)
	}
	if body := n.subs[0]; body.opener == "(?>" || body.greed == possessive {
		// regexp2 would merge the two loops into one atomic loop, unless something stands between them.
		closer = `(?:\b|\B))` + closer
	} else {
		closer = ")" + closer
	}
	switch n.greed {
	case greedy:
		t.wrap("(?:", n.subs[0], closer)
	case lazy:
		t.wrap("(?:", n.subs[0], closer+"?")
	case possessive:
		t.wrap("(?>(?>", n.subs[0], closer+")")
	}
}

func (t *translator) class(set runeSet) string {
	text := []byte("[")
	if len(set) == 0 {
		text, set = append(text, '^'), between(0, unicode.MaxRune)
	}
	for _, r := range set {
		if text = fmt.Appendf(text, `\x{%X}`, r.lo); r.hi > r.lo {
			text = fmt.Appendf(text, `-\x{%X}`, r.hi)
		}
	}
	return string(text) + "]"
}

// nearestAssertion agrees with Java only on the texts that linearForm accepts.
func (t *translator) nearestAssertion(a assertion) string {
	if t.form&singleLine != 0 && (a == atLastLineEnd || a == atLastUnixLineEnd) {
		a = atLineEnd
	}
	switch a {
	case atStart:
		return `\A`
	case atLineStart, atUnixLineStart:
		return `(?m:^)`
	case atLineEnd, atUnixLineEnd:
		return `(?m:$)`
	case atBoundary:
		return `\b`
	case atNonBoundary:
		return `\B`
	case outsideCRLF:
		return ""
	default:
		return `\z`
	}
}

func (t *translator) exactAssertion(n *node) string {
	const terminator, notInCRLF = `[\n\r\u0085\u2028\u2029]`, `(?!(?<=\r)\n)`
	switch n.assertion {
	case atStart:
		return `\A`
	case atEnd:
		return `\z`
	case atLineStart:
		return `(?<![^\n\r\u0085\u2028\u2029])(?!\z)` + notInCRLF
	case atUnixLineStart:
		return `(?m:^)(?!\z)`
	case atLineEnd:
		return `(?=\z|` + terminator + `)` + notInCRLF
	case atUnixLineEnd:
		return `(?m:$)`
	case atLastLineEnd:
		return `(?=(?:\r\n|` + terminator + `)?\z)` + notInCRLF
	case atLastUnixLineEnd:
		return `\Z`
	case outsideCRLF:
		return notInCRLF
	case atPreviousMatch:
		if t.form&midText != 0 {
			return `(?!)`
		}
		return `\G`
	}
	word := `(?:` + t.class(n.set) + `|\p{Mn}(?<=[\p{L}\p{Nd}]\p{Mn}+))`
	if n.assertion == atBoundary {
		return fmt.Sprintf(`(?:(?<=%[1]s)(?!%[1]s)|(?<!%[1]s)(?=%[1]s))`, word)
	}
	return fmt.Sprintf(`(?:(?<=%[1]s)(?=%[1]s)|(?<!%[1]s)(?!%[1]s))`, word)
}
