package expr

import (
	"fmt"
	"slices"
	"time"

	"github.com/runnelhq/runnel/sdk/javaregex"
)

// Reading the clock costs as much as most functions, so only a program that could
// be slow does so: one with a loop, or of more than unwatchedWeight.
const (
	unwatchedWeight = 16
	searchWeight    = 8
	// untimedText is one on which a regex's own time limit is short enough.
	untimedText = 64 << 10
)

// searches are the functions that may take seconds on a short text.
var searches = []string{
	"matches", "find", "replaceAll", "replaceFirst", "jsonPath", "jsonPathSet", "jsonPathAdd", "jsonPathPut", "jsonPathDelete",
}

// stopwatch bounds one evaluation or compilation, from its first check.
type stopwatch struct {
	started time.Time
	// pulse, if there is one, is the judge instead.
	pulse func() error
}

func (w *stopwatch) check() error {
	switch {
	case w.pulse != nil:
		return w.pulse()
	case w.started.IsZero():
		w.started = time.Now()
	case time.Since(w.started) > maxTime:
		return fmt.Errorf("the expression takes longer than the limit of %v", maxTime)
	}
	return nil
}

// checkTime is for a watched program.
func (at *site) checkTime(s scope) { at.check(s.frame.stopwatch.check()) }

// watched has a function read the clock, once its program is heavy enough.
func (c *call) watched(eval evaluator) evaluator {
	p := c.program
	if p.weight++; slices.Contains(searches, c.function) {
		p.weight += searchWeight - 1
	}
	if p.weight <= unwatchedWeight {
		return eval
	}
	p.watched = true
	c.check(p.compiling.check())
	return func(s scope) value {
		result := eval(s)
		c.checkTime(s)
		return result
	}
}

// timed puts a search of a long text under the evaluation's time limit.
func (s scope) timed(re *javaregex.Regexp, text string) *javaregex.Regexp {
	if len(text) <= untimedText {
		return re
	}
	watch := s.frame.stopwatch
	if watch == nil {
		watch = new(stopwatch)
	}
	return re.WithPulse(watch.check)
}
