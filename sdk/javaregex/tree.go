package javaregex

import (
	"math"
	"slices"
	"strings"
)

type nodeKind uint8

const (
	nodeSequence nodeKind = iota
	nodeChoice
	nodeSet
	nodeCapture
	nodeRepeat
	nodeAssert
	nodeEnclosed // a look-around or atomic group
	nodeBackref
	nodeGrapheme
)

type greed uint8

const (
	greedy greed = iota
	lazy
	possessive
)

const unbounded = math.MaxInt32

// node is a parsed pattern. Flags are already applied: a letter under (?i) is a set of its cases.
type node struct {
	kind       nodeKind
	subs       []*node
	set        runeSet // nodeSet, and the word characters of a boundary
	group      int     // nodeCapture, nodeBackref
	min, max   int     // nodeRepeat
	greed      greed
	assertion  assertion
	opener     string // nodeEnclosed: "(?=", "(?<!", "(?>", ...
	lineBreak  bool   // nodeChoice: \R that may still split a CRLF
	ignoreCase bool   // nodeBackref
}

func setNode(set runeSet) *node { return &node{kind: nodeSet, set: set} }

func assertNode(a assertion) *node { return &node{kind: nodeAssert, assertion: a} }

func literalNode(text string) *node {
	n := &node{}
	for _, r := range text {
		n.subs = append(n.subs, setNode(runeSet{{r, r}}))
	}
	return n
}

// has reports whether n or a node below it passes the test.
func (n *node) has(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.subs, func(sub *node) bool { return sub.has(test) })
}

func (n *node) asserts(kinds ...assertion) bool {
	return n.has(func(n *node) bool { return n.kind == nodeAssert && slices.Contains(kinds, n.assertion) })
}

func (n *node) canBeEmpty() bool {
	switch n.kind {
	case nodeSet, nodeGrapheme:
		return false
	case nodeChoice:
		return slices.ContainsFunc(n.subs, (*node).canBeEmpty)
	case nodeRepeat:
		return n.min == 0 || n.subs[0].canBeEmpty()
	case nodeEnclosed:
		return true
	}
	return !slices.ContainsFunc(n.subs, func(sub *node) bool { return !sub.canBeEmpty() })
}

// branches reports whether n itself offers more than one way to match.
func (n *node) branches() bool {
	return n.kind == nodeChoice || n.kind == nodeRepeat && n.min != n.max
}

// isFixedEmpty reports whether n matches in only one way, and consumes nothing.
func (n *node) isFixedEmpty() bool {
	if n.kind == nodeEnclosed && n.opener != "(?>" {
		return true
	}
	return !n.branches() && n.kind != nodeSet && n.kind != nodeBackref && n.kind != nodeGrapheme &&
		!slices.ContainsFunc(n.subs, func(sub *node) bool { return !sub.isFixedEmpty() })
}

// loopsOnEmpty marks the loops that Java leaves after an empty round, and Go's regexp does not.
func (n *node) loopsOnEmpty() bool {
	return n.kind == nodeRepeat && n.max > 1 && n.subs[0].canBeEmpty()
}

// needsRegexp2 reports whether n itself is beyond Go's regexp.
func (n *node) needsRegexp2() bool {
	return n.kind == nodeEnclosed || n.kind == nodeBackref || n.kind == nodeGrapheme ||
		n.greed == possessive && n.subs[0].kind != nodeSet
}

// isBeyondMatcher reports whether n itself is beyond the compiled matcher.
func (n *node) isBeyondMatcher() bool {
	if n.kind == nodeEnclosed {
		return n.looksBehind() && n.peeksAt() == nil
	}
	return n.needsRegexp2()
}

func (n *node) looksBehind() bool { return strings.HasPrefix(n.opener, "(?<") }

// peeksAt gives the set of a look-around at one character, and otherwise nil.
func (n *node) peeksAt() *node {
	body := n.subs[0]
	for body.kind == nodeSequence && len(body.subs) == 1 {
		body = body.subs[0]
	}
	if body.kind != nodeSet || n.opener == "(?>" {
		return nil
	}
	return body
}
