package javatime_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/sdk/javatime"
)

// The answers recorded from Java itself are replayed by host/expr's tests.

var flavors = []javatime.Flavor{javatime.Strict, javatime.Lenient, javatime.Simple}

func TestFlavorsParseDifferently(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          [3]string // by flavor; "" is an error
	}{
		{"yyyy-MM-dd", "2021-02-30", [3]string{"2021-02-28T00:00:00Z", "2021-02-28T00:00:00Z", "2021-03-02T00:00:00Z"}},
		{"yyyy-MM-dd", "2021-2-3", [3]string{"", "2021-02-03T00:00:00Z", "2021-02-03T00:00:00Z"}},
		{"yyyy-MM-dd", "2021-02-03 and more", [3]string{"", "", "2021-02-03T00:00:00Z"}},
		{"MMM yyyy", "MARCH 2021", [3]string{"", "2021-03-01T00:00:00Z", "2021-03-01T00:00:00Z"}},
		{"ss.S", "01.5", [3]string{"1970-01-01T00:00:01.500Z", "1970-01-01T00:00:01.500Z", "1970-01-01T00:00:01.005Z"}},
		{"yy", "99", [3]string{"2099-01-01T00:00:00Z", "2099-01-01T00:00:00Z", "1999-01-01T00:00:00Z"}},
	} {
		for i, flavor := range flavors {
			got := ""
			if parsed, err := javatime.MustCompile(c.pattern, flavor).Parse(c.text, javatime.UTC()); err == nil {
				got = javatime.FormatInstant(parsed)
			}
			require.Equal(t, c.want[i], got, "%s in flavor %d", c.text, flavor)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	_, err := javatime.Compile("yyyy-MM-ddTHH", javatime.Strict)
	require.ErrorContains(t, err, "unknown letter T")
	_, err = javatime.MustCompile("yyyy-MM", javatime.Lenient).Parse("2021-13", javatime.UTC())
	require.ErrorContains(t, err, "the month cannot be 13")
	_, err = javatime.MustCompile("yyyy-MM", javatime.Lenient).Parse("2021/12", javatime.UTC())
	require.ErrorContains(t, err, "character 5")
	_, err = javatime.LoadZone("../zoneinfo/UTC")
	require.ErrorContains(t, err, "unknown time zone")
}

func TestParseUndoesFormat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		flavor := rapid.SampledFrom(flavors).Draw(t, "flavor")
		pattern := javatime.MustCompile(rapid.SampledFrom([]string{
			"yyyyMMddHHmmssSSSZ", "EEEE, MMMM d yyyy h:mm:ss.SSS a XXX", "yyyy-DDD kk:mm:ss.SSS XX", "YYYY-ww-EEE HH:mm:ss.SSS Z",
		}).Draw(t, "pattern"), flavor)
		zone, err := javatime.LoadZone(rapid.SampledFrom([]string{"UTC", "America/St_Johns", "Australia/Lord_Howe", "-03:30"}).Draw(t, "zone"))
		require.NoError(t, err)
		want := time.UnixMilli(rapid.Int64Range(0, 2e14).Draw(t, "millis"))

		text, err := pattern.Format(want, zone)
		require.NoError(t, err)
		got, err := pattern.ParseInstant(text, javatime.UTC())
		require.NoError(t, err)
		require.Equal(t, want, got, text)
	})
}

func FuzzParse(f *testing.F) {
	f.Add("yyyy-MM-dd['T'HH:mm:ss.SSSXXX]", "2021-03-04T05:06:07.008+01:00", uint8(0))
	f.Add("EEE MMM ppd h:mm B zzz O VV", "Thu Mar  4 5:06 at night EST GMT-5 America/New_York", uint8(1))
	f.Add("YY w W F u D G z", "21 9 1 1 4 63 AD GMT+1:00", uint8(2))
	zone := javatime.LegacyZone("PST")
	f.Fuzz(func(t *testing.T, source, text string, flavor uint8) {
		pattern, err := javatime.Compile(source, flavors[flavor%3])
		if err != nil {
			return
		}
		require.NotPanics(t, func() {
			pattern.IsValid(text, zone)
			_, _ = javatime.ParseTimestamp(text)
			if parsed, err := pattern.Parse(text, zone); err == nil {
				_, _ = pattern.Format(parsed, zone)
			}
		})
	})
}
