package expr

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk"
)

func TestWhatCouldBeSlowIsWatched(t *testing.T) {
	enough := errors.New("enough")
	for _, text := range []string{
		"${literal('a')" + strings.Repeat(":trim()", unwatchedWeight) + "}",
		strings.Repeat("${literal('a'):find('b')}", 3),
		"${allDelineatedValues('a,b', ','):count()}",
		"${anyDelineatedValue('a,b', ','):isNull()}",
		"${literal('a'):evaluateELString()}",
		"${literal('a'):replaceByPattern('b:c')}",
		"${literal('a'):repeat(1000000):find('(a|aa){1,900}y')}",
	} {
		program, err := compile(newLibrary(), text, sdk.NiFi2)
		require.NoError(t, err)
		e, err := program.Bind(Bindings{})
		require.NoError(t, err)
		_, err = e.Eval(sdk.Inputs{Pulse: func() error { return enough }})
		require.ErrorContains(t, err, "enough", text)
	}
}

func TestTheStopwatchRunsOut(t *testing.T) {
	var watch stopwatch
	require.NoError(t, errors.Join(watch.check(), watch.check()))
	watch.started = watch.started.Add(-maxTime - time.Second)
	require.EqualError(t, watch.check(), "the expression takes longer than the limit of 10s")
}
