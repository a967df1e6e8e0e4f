package javaregex

import "slices"

func (in *instruction) peek(text string, pos int) bool {
	if in.backward && pos > 0 {
		text, pos = text[:pos], stepBack(text, pos)
	} else if in.backward || pos >= len(text) {
		return in.negated
	}
	return in.class.width(text, pos) > 0 != in.negated
}

// lastMark is the place in the stack where the innermost open group began.
func (m *matcher) lastMark() int {
	mark := len(m.stack) - 1
	for m.stack[mark].op != opMark {
		mark--
	}
	m.steps -= len(m.stack) - mark
	return mark
}

// cut keeps only the frames that restore groups, and gives the position to go on from.
func (m *matcher) cut(in *instruction, pos int) int {
	mark := m.lastMark()
	if in.backward {
		pos = m.stack[mark].pos
	}
	m.stack = m.stack[:mark+len(slices.DeleteFunc(m.stack[mark:], func(f frame) bool { return f.op != opSave }))]
	return pos
}

func (m *matcher) reject() {
	mark := m.lastMark()
	for _, f := range slices.Backward(m.stack[mark:]) {
		if f.op == opSave {
			m.slots[f.index] = f.pos
		}
	}
	m.stack = m.stack[:mark-1]
}
