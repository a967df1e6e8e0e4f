package javaregex

import (
	"slices"
	"strings"
	"unicode/utf8"
)

type opcode uint8

const (
	opLiteral opcode = iota
	opRun            // min to max members of class
	opSplit          // go on at next, and at other if that fails
	opJump
	opSave
	opLeaveIfEmpty // go on at other if nothing was consumed since slot was saved
	opAssert
	opPeek   // the next character, or the last, is in class, or is not
	opMark   // begins an atomic group or a look-ahead
	opCut    // drops the choices made since the mark
	opReject // undoes all since the split before the mark, and fails
	opMatch
)

type instruction struct {
	op        opcode
	greed     greed
	assertion assertion
	// backward makes a peek look behind, and a cut return to its mark's position.
	backward, negated bool
	literal           string
	class             *class
	min, max          int
	next, other       int
	slot              int
	// guard, if not nil, holds the bytes that can follow a run or begin a split's first branch.
	guard *byteSet
}

// program is a pattern compiled for the matcher, which is the fast path.
type program struct {
	code  []instruction
	slots int
	start startHint
}

const (
	maxInstructions = 20_000
	// guardReach bounds the instructions visited for one guard, to keep compiling linear.
	guardReach = 200
)

type compiler struct {
	program
	classes map[*node]*class
	// work counts nodes compiled, since counted repeats are unrolled.
	work int
}

// compileProgram returns nil for a pattern that the matcher cannot run.
func compileProgram(tree *node, groups int) *program {
	if tree.has((*node).isBeyondMatcher) {
		return nil
	}
	c := compiler{program: program{slots: 2 * groups}, classes: map[*node]*class{}}
	c.compile(tree)
	if c.tooLarge() {
		return nil
	}
	c.emit(instruction{op: opMatch})
	c.addGuards()
	c.start = c.findStartHint()
	return &c.program
}

func (c *compiler) tooLarge() bool { return len(c.code) > maxInstructions || c.work > maxPatternBytes }

func (c *compiler) emit(in instruction) int {
	in.next = len(c.code) + 1
	c.code = append(c.code, in)
	return len(c.code) - 1
}

func (c *compiler) classOf(n *node) *class {
	if c.classes[n] == nil && (n.kind == nodeSet || n.set != nil) {
		c.classes[n] = newClass(n.set)
	}
	return c.classes[n]
}

func (c *compiler) compile(n *node) {
	if c.work++; c.tooLarge() {
		return
	}
	switch n.kind {
	case nodeSet:
		c.sequence([]*node{n})
	case nodeChoice:
		c.choice(n.subs)
	case nodeCapture:
		c.emit(instruction{op: opSave, slot: 2 * n.group})
		c.compile(n.subs[0])
		c.emit(instruction{op: opSave, slot: 2*n.group + 1})
	case nodeRepeat:
		c.repeat(n)
	case nodeAssert:
		c.emit(instruction{op: opAssert, assertion: n.assertion, class: c.classOf(n)})
	case nodeEnclosed:
		c.enclosed(n)
	default:
		c.sequence(n.subs)
	}
}

func (c *compiler) enclosed(n *node) {
	negated := strings.HasSuffix(n.opener, "!")
	if set := n.peeksAt(); set != nil {
		c.emit(instruction{op: opPeek, class: c.classOf(set), backward: n.looksBehind(), negated: negated})
		return
	}
	split := len(c.code)
	if negated {
		c.emit(instruction{op: opSplit})
	}
	c.emit(instruction{op: opMark})
	c.compile(n.subs[0])
	if negated {
		c.emit(instruction{op: opReject})
		c.code[split].other = len(c.code)
	} else {
		c.emit(instruction{op: opCut, backward: n.opener == "(?="})
	}
}

// isLiteral excludes U+FFFD, which also stands for any invalid byte.
func isLiteral(n *node) bool {
	return n.kind == nodeSet && len(n.set) == 1 && n.set[0].lo == n.set[0].hi &&
		utf8.ValidRune(n.set[0].lo) && n.set[0].lo != utf8.RuneError
}

func (c *compiler) sequence(items []*node) {
	for len(items) > 0 && !c.tooLarge() {
		var literal []byte
		for ; len(items) > 0 && isLiteral(items[0]); items = items[1:] {
			literal = utf8.AppendRune(literal, items[0].set[0].lo)
		}
		c.work += len(literal)
		switch {
		case literal != nil:
			c.emit(instruction{op: opLiteral, literal: string(literal)})
			continue
		case items[0].kind == nodeSet:
			c.emit(instruction{op: opRun, class: c.classOf(items[0]), min: 1, max: 1, greed: possessive})
		default:
			c.compile(items[0])
		}
		items = items[1:]
	}
}

func (c *compiler) choice(options []*node) {
	var jumps []int
	for _, option := range options[:len(options)-1] {
		split := c.emit(instruction{op: opSplit})
		c.compile(option)
		jumps = append(jumps, c.emit(instruction{op: opJump}))
		c.code[split].other = len(c.code)
	}
	c.compile(options[len(options)-1])
	for _, jump := range jumps {
		c.code[jump].next = len(c.code)
	}
}

func (c *compiler) repeat(n *node) {
	body := n.subs[0]
	if body.kind == nodeSet {
		c.emit(instruction{op: opRun, class: c.classOf(body), min: n.min, max: n.max, greed: n.greed})
		return
	}
	var exits []int
	mayStall := n.loopsOnEmpty()
	for round := 0; round < n.max && !c.tooLarge(); round++ {
		top := len(c.code)
		if round >= n.min {
			exits = append(exits, c.emit(instruction{op: opSplit}))
		}
		if slot := c.slots; mayStall {
			c.slots++
			c.emit(instruction{op: opSave, slot: slot})
			c.compile(body)
			exits = append(exits, c.emit(instruction{op: opLeaveIfEmpty, slot: slot}))
		} else {
			c.compile(body)
		}
		if round >= n.min && n.max == unbounded {
			jump := c.emit(instruction{op: opJump})
			c.code[jump].next = top
			break
		}
	}
	for _, exit := range exits {
		in := &c.code[exit]
		in.other = len(c.code)
		if in.op == opSplit && n.greed == lazy {
			in.next, in.other = in.other, in.next
		}
	}
}

// addGuards also makes a run possessive where giving characters back could never help.
func (p *program) addGuards() {
	for pc := range p.code {
		in := &p.code[pc]
		if in.op == opSplit {
			in.guard = p.firstBytes(in.next)
		}
		if in.op != opRun || in.greed == possessive {
			continue
		}
		if in.min == in.max || in.greed == greedy && p.code[p.pastSaves(in.next)].op == opMatch {
			in.greed = possessive
		} else if in.guard = p.firstBytes(in.next); in.guard != nil && !in.guard.overlaps(&in.class.first) {
			in.greed = possessive
		}
	}
}

func (p *program) pastSaves(pc int) int {
	for p.code[pc].op == opSave {
		pc++
	}
	return pc
}

// firstBytes returns the bytes with which matching from pc must begin, or nil if it may consume nothing.
func (p *program) firstBytes(pc int) *byteSet {
	var first byteSet
	reached := append(make([]int, 0, 16), pc)
	reach := func(pc int) {
		if !slices.Contains(reached, pc) {
			reached = append(reached, pc)
		}
	}
	for i := 0; i < len(reached); i++ {
		switch in := &p.code[reached[i]]; {
		case in.op == opMatch || in.op == opCut || in.op == opReject || i > guardReach:
			return nil
		case in.op == opLiteral:
			first[in.literal[0]] = true
		case in.op == opRun:
			first.add(&in.class.first)
			if in.min == 0 {
				reach(in.next)
			}
		case in.op == opSplit || in.op == opLeaveIfEmpty:
			reach(in.next)
			reach(in.other)
		default:
			reach(in.next)
		}
	}
	return &first
}
