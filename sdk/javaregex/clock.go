package javaregex

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// WithPulse gives the same pattern with pulse in place of a call's time limit. It is called
// often during long work, and ends that with its error. One search in regexp2 keeps its limit,
// and has no pulse.
func (re *Regexp) WithPulse(pulse func() error) *Regexp {
	return &Regexp{pattern: re.pattern, names: re.names, program: re.program, original: re, pulse: pulse}
}

// Size is roughly the bytes that the compiled pattern keeps.
func (re *Regexp) Size() int {
	const perInstruction, perByte = 256, 64
	return re.instructions()*perInstruction + len(re.pattern)*perByte
}

// instructions is the most work for one character of text, outside regexp2.
func (re *Regexp) instructions() int {
	if re.program == nil {
		return min(maxInstructions, 16*len(re.pattern))
	}
	return len(re.program.code)
}

// inTime keeps the reason when it says no. Its clock starts when it is first asked,
// which a short search never does.
func (m *matcher) inTime() bool {
	switch {
	case m.err != nil:
	case m.pulse != nil:
		m.err = m.pulse()
	case m.deadline.IsZero():
		m.deadline = time.Now().Add(m.re.timeLimit + time.Duration(len(m.text))*time.Microsecond)
	case time.Until(m.deadline) < 0:
		m.err = m.tooCostly()
	}
	return m.err == nil
}

// tooCostly does not quote the text, which must not reach logs.
func (m *matcher) tooCostly() error {
	return fmt.Errorf("regular expression %.200q: %w", m.re.pattern, ErrTooCostly)
}

// mayStep says whether the matcher has steps left, and takes more from the reserve if it must.
func (m *matcher) mayStep() bool { return m.steps >= 0 || m.refill() }

func (m *matcher) refill() bool {
	if m.reserve+m.steps < 0 || !m.inTime() {
		m.reserve = 0
		return false
	}
	m.reserve += m.steps
	m.steps = min(m.reserve, baseSteps)
	m.reserve -= m.steps
	return true
}

// timedReader is how regexp is stopped: the text ends when the time does.
type timedReader struct {
	*strings.Reader
	m     *matcher
	count int
}

func (r *timedReader) ReadRune() (rune, int, error) {
	if r.count++; r.m.err != nil || r.count%64 == 0 && !r.m.inTime() {
		return 0, 0, io.EOF
	}
	return r.Reader.ReadRune()
}
