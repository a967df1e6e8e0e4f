package units_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk/units"
)

func TestDurations(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0 sec": 0, "30 SEC": 30 * time.Second, " 1w ": 168 * time.Hour, "250 millis": 250 * time.Millisecond,
		"1.5 mins": 90 * time.Second, "1000000 days": math.MaxInt64,
	} {
		got, err := units.ParseDuration(text)
		require.NoError(t, err, text)
		require.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "5", "sec", "-1 sec", "1..2 sec", "3 fortnights"} {
		_, err := units.ParseDuration(text)
		require.ErrorContains(t, err, "is not a duration", text)
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{"0B": 0, "1 kb": 1024, "1.5 MB": 3 << 19, "2 TB": 2 << 40, "0.9 B": 0, "0.7 KB": 716} {
		got, err := units.ParseSize(text)
		require.NoError(t, err, text)
		require.Equal(t, want, got, text)
	}
	_, err := units.ParseSize("10")
	require.ErrorContains(t, err, "is not a data size")
	require.Equal(t, "1.5 MB", units.FormatSize(3<<19))
	require.Equal(t, "0 B", units.FormatSize(0))
}

func FuzzParse(f *testing.F) {
	f.Add("1.5 mins")
	f.Add("99999999999999999999 GB")
	f.Fuzz(func(t *testing.T, text string) {
		duration, _ := units.ParseDuration(text)
		size, _ := units.ParseSize(text)
		require.GreaterOrEqual(t, duration, time.Duration(0))
		require.GreaterOrEqual(t, size, int64(0))
	})
}
