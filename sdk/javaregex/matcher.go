package javaregex

import (
	"time"
	"unicode/utf8"
)

// frame is a choice to come back to, or a slot to restore on the way back.
type frame struct {
	op    opcode
	index int32 // the instruction, or for opSave the slot
	pos   int
	bound int // a greedy run's shortest end; how many more characters a lazy run may take
}

const (
	maxFrames  = 1 << 20
	keptFrames = 1 << 12
	// The matcher may spend this much before the fallback takes over, which keeps it linear.
	baseSteps    = 10_000
	stepsPerByte = 32
)

// matcher is the reusable state of one call on one text.
type matcher struct {
	re          *Regexp
	text        string
	whole       bool // a match must span the text
	needGroups  bool
	from        int // where the next search starts
	previousEnd int
	steps       int // until the clock is next read; negative once the fallback has taken over
	reserve     int // the rest of the budget
	pulse       func() error
	deadline    time.Time
	err         error // why time is up
	slots       []int
	stack       []frame
	replacement Replacement
	output      []byte
	fallback    *fallback
}

func (re *Regexp) acquire(text string) *matcher {
	pulse := re.pulse
	if re.original != nil {
		re = re.original
	}
	m, ok := re.matchers.Get().(*matcher)
	if !ok {
		m = &matcher{re: re, slots: make([]int, 2*len(re.names))}
		if re.program != nil {
			m.slots = make([]int, re.program.slots)
		}
	}
	m.text, m.whole, m.needGroups, m.from, m.previousEnd, m.steps = text, false, true, 0, 0, -1
	if m.pulse = pulse; re.program != nil {
		m.steps, m.reserve = baseSteps, len(text)*(stepsPerByte+len(re.program.code))
	}
	return m
}

func (m *matcher) release() {
	m.text, m.fallback, m.pulse, m.deadline, m.err = "", nil, nil, time.Time{}, nil
	if cap(m.stack) <= keptFrames {
		m.re.matchers.Put(m)
	}
}

func (m *matcher) groups() []int { return m.slots[:2*len(m.re.names)] }

// next finds the next match. As in Java, an empty match may follow a non-empty one directly.
func (m *matcher) next() (found bool, err error) {
	if m.from > len(m.text) {
		return false, nil
	}
	if found = m.mayStep() && m.search(); !found && !m.mayStep() {
		found, err = m.searchFallback()
	}
	if found {
		m.steps--
		m.previousEnd, m.from = m.slots[1], m.slots[1]
		if m.slots[0] == m.slots[1] {
			m.from = stepForward(m.text, m.from)
		}
	}
	return found, err
}

func stepForward(text string, pos int) int {
	if pos >= len(text) || text[pos] < utf8.RuneSelf {
		return pos + 1
	}
	_, width := utf8.DecodeRuneInString(text[pos:])
	return pos + width
}

func stepBack(text string, pos int) int {
	if text[pos-1] < utf8.RuneSelf {
		return pos - 1
	}
	_, width := utf8.DecodeLastRuneInString(text[:pos])
	return pos - width
}

func (m *matcher) search() bool {
	for i := 2; i < len(m.slots); i++ {
		m.slots[i] = -1
	}
	if m.whole {
		return m.attempt(0, 0, 0)
	}
	hint := &m.re.program.start
	for pos := m.from; pos <= len(m.text) && m.mayStep(); pos = stepForward(m.text, pos) {
		if pos = hint.next(m.text, pos); pos < 0 {
			break
		}
		if m.attempt(pos, hint.resumeAt, pos+hint.known) {
			return true
		}
		if hint.leadingRun != nil {
			pos = hint.leadingRun.span(m.text, pos)
		}
	}
	return false
}

// attempt runs the program from pc and pos, for a match that begins at start.
func (m *matcher) attempt(start, pc, pos int) bool {
	code, text := m.re.program.code, m.text
	m.stack = m.stack[:0]
	for {
		in := &code[pc]
		next, ok := in.next, true
		switch in.op {
		case opLiteral:
			ok = hasLiteral(text, pos, in.literal)
			pos += len(in.literal)
		case opRun:
			pos, ok = m.run(in, pc, pos)
		case opSplit:
			if in.admits(text, pos) {
				ok = m.push(frame{op: opSplit, index: int32(in.other), pos: pos})
			} else {
				next = in.other
			}
		case opSave:
			ok = m.push(frame{op: opSave, index: int32(in.slot), pos: m.slots[in.slot]})
			m.slots[in.slot] = pos
		case opLeaveIfEmpty:
			if m.slots[in.slot] == pos {
				next = in.other
			}
		case opAssert:
			ok = m.holds(in, pos)
		case opPeek:
			ok = in.peek(text, pos)
		case opMark:
			ok = m.push(frame{op: opMark, pos: pos})
		case opCut:
			pos = m.cut(in, pos)
		case opReject:
			m.reject()
			ok = false
		case opMatch:
			if ok = !m.whole || pos == len(text); ok {
				m.slots[0], m.slots[1] = start, pos
				return true
			}
		}
		if pc = next; !ok {
			if pc, pos = m.backtrack(); pc < 0 {
				m.steps--
				return false
			}
		}
	}
}

func (in *instruction) admits(text string, pos int) bool {
	return in.guard == nil || pos < len(text) && in.guard[text[pos]]
}

func (m *matcher) push(f frame) bool {
	if len(m.stack) >= maxFrames {
		m.steps, m.reserve = -1, 0
		return false
	}
	m.stack = append(m.stack, f)
	return true
}

func (m *matcher) run(in *instruction, pc, start int) (int, bool) {
	shortest, count := in.class.take(m.text, start, in.min)
	m.steps -= count
	if count < in.min || in.min == in.max {
		return shortest, count == in.min
	}
	if in.greed == lazy {
		return shortest, m.push(frame{op: opRun, index: int32(pc), pos: shortest, bound: in.max - in.min})
	}
	var end int
	if in.max == unbounded {
		end = in.class.span(m.text, shortest)
	} else {
		end, _ = in.class.take(m.text, shortest, in.max-in.min)
	}
	m.steps -= end - shortest
	if in.greed == possessive || end == shortest {
		return end, true
	}
	return end, m.push(frame{op: opRun, index: int32(pc), pos: end, bound: shortest})
}

// backtrack returns the next choice to try, or a negative pc if none or no budget is left.
func (m *matcher) backtrack() (pc, pos int) {
	for ; len(m.stack) > 0 && m.mayStep(); m.stack = m.stack[:len(m.stack)-1] {
		m.steps--
		switch top := &m.stack[len(m.stack)-1]; top.op {
		case opSave:
			m.slots[top.index] = top.pos
		case opMark:
		case opSplit:
			m.stack = m.stack[:len(m.stack)-1]
			return int(top.index), top.pos
		default:
			if in := &m.re.program.code[top.index]; m.resize(in, top) {
				return in.next, top.pos
			}
		}
	}
	return -1, 0
}

// resize moves a run's end to the next place where the rest of the pattern could begin.
func (m *matcher) resize(in *instruction, f *frame) bool {
	text, pos, admitted := m.text, f.pos, false
	for in.greed == greedy && !admitted && pos > f.bound {
		pos = stepBack(text, pos)
		admitted = in.admits(text, pos)
	}
	for ; in.greed == lazy && !admitted && f.bound > 0; f.bound-- {
		if pos < len(text) && text[pos] < utf8.RuneSelf && in.class.whole[text[pos]] {
			pos++
		} else if width := in.class.width(text, pos); width > 0 {
			pos += width
		} else {
			break
		}
		admitted = in.admits(text, pos)
	}
	m.steps -= max(pos-f.pos, 0)
	f.pos = pos
	return admitted
}
