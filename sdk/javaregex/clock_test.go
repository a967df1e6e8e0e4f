package javaregex

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Each engine is linear in the text, but by a factor that the pattern chooses.
func TestEveryEngineCanBeStopped(t *testing.T) {
	const slow = `(a|aa){1,900}y`
	text, enough := strings.Repeat("a", 1<<20), errors.New("enough")
	for _, re := range []*Regexp{compiled(t, slow), withoutMatcher(compiled(t, slow))} {
		pulses := 0
		_, err := re.WithPulse(func() error {
			if pulses++; pulses == 3 {
				return enough
			}
			return nil
		}).Find(text)
		require.ErrorIs(t, err, enough)

		re.timeLimit = time.Millisecond - time.Duration(len(text))*time.Microsecond
		_, err = re.Find(text)
		require.ErrorIs(t, err, ErrTooCostly)
	}
}

func TestALongTextGivesTheSameMatchesInEachEngine(t *testing.T) {
	re, text := compiled(t, `\b(é|b){1,300}\.`), strings.Repeat("a\xff ", 10_000)+"bé. bb."
	for _, engine := range []*Regexp{re, withoutMatcher(re), re.WithPulse(func() error { return nil })} {
		got, err := engine.ReplaceAll(text, "<$1>")
		require.NoError(t, err)
		require.Equal(t, "<é> <b>", got[30_000:])
	}
}
