package cron_test

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/cron"
	"github.com/runnelhq/runnel/sdk"
)

func TestNextFiring(t *testing.T) {
	saturday := time.Date(2027, 1, 2, 12, 0, 0, 0, time.Local)
	for _, c := range []struct {
		expression string
		dialect    sdk.Dialect
		want       string
	}{
		{"*/5 * * * * ?", sdk.NiFi2, "2027-01-02 12:00:05"},
		{"0 0 9 ? * 1", sdk.NiFi1, "2027-01-03 09:00:00"},
		{"0 0 9 ? * 1", sdk.NiFi2, "2027-01-04 09:00:00"},
		{"0 0 9 ? * 7", sdk.NiFi1, "2027-01-09 09:00:00"},
		{"0 0 9 ? * 7", sdk.NiFi2, "2027-01-03 09:00:00"},
		{"0 0 9 ? * 2-6", sdk.NiFi1, "2027-01-04 09:00:00"},
		{"0 0 9 ? * mon-fri", sdk.NiFi1, "2027-01-04 09:00:00"},
		{"0 0 9 ? * 6L", sdk.NiFi1, "2027-01-29 09:00:00"},
		{"0 0 9 ? * 6L", sdk.NiFi2, "2027-01-30 09:00:00"},
		{"0 0 9 ? * 6#3", sdk.NiFi1, "2027-01-15 09:00:00"},
		{"0 0 9 ? * L", sdk.NiFi1, "2027-01-09 09:00:00"},
		{"0 0 9 L * ?", sdk.NiFi2, "2027-01-31 09:00:00"},
		{" 0 30 23 ? * * *", sdk.NiFi1, "2027-01-02 23:30:00"},
		{"0 0 0 1 1 ? 2040", sdk.NiFi1, "2040-01-01 00:00:00"},
		{"0 0/60 * * * ?", sdk.NiFi2, "2027-01-02 13:00:00"},
		{"0 /15 * * * ?", sdk.NiFi1, "2027-01-02 12:15:00"},
		{"0 45,/20 * * * ?", sdk.NiFi1, "2027-01-02 12:20:00"},
		{"0 0 0 /10 * ?", sdk.NiFi1, "2027-01-11 00:00:00"},
		{"0 0 0 ? * /3", sdk.NiFi1, "2027-01-03 00:00:00"},
		{"0 0 0 1 1 ? /4", sdk.NiFi1, "2030-01-01 00:00:00"},
		{"0 0 0 1 1 ? 2021/5", sdk.NiFi1, "2031-01-01 00:00:00"},
		{"@daily", sdk.NiFi2, "2027-01-03 00:00:00"},
		{"0 0 0 31 2 ?", sdk.NiFi2, "0001-01-01 00:00:00"},
	} {
		schedule, err := cron.Parse(c.expression, c.dialect)
		require.NoError(t, err, c.expression)
		require.Equal(t, c.want, schedule.Next(saturday).Format(time.DateTime), c.expression)
	}
}

// The 1.x firings are those of Quartz 2.3.2.
func TestWhenTheClocksChange(t *testing.T) {
	const back, forward = "America/New_York 2027-11-07T00:10", "America/New_York 2027-03-14T00:10"
	for _, c := range []struct {
		start, expression string
		dialect           sdk.Dialect
		want              string
	}{
		{back, "0 30 1 * * ?", sdk.NiFi1, "07T01:30-05:00 08T01:30-05:00"},
		{back, "0 /30 * * * ?", sdk.NiFi1, "07T00:30-04:00 07T01:00-05:00 07T01:30-05:00 07T02:00-05:00"},
		{forward, "0 30 2 * * ?", sdk.NiFi1, "15T02:30-04:00 16T02:30-04:00"},
		{forward, "0 0 * * * ?", sdk.NiFi1, "14T01:00-05:00 14T03:00-04:00 14T04:00-04:00"},
		{"Europe/Berlin 2027-10-31T01:10", "0 30 2 * * ?", sdk.NiFi1, "31T02:30+01:00 01T02:30+01:00"},
		{"Australia/Lord_Howe 2027-10-03T01:10", "0 15 2 * * ?", sdk.NiFi1, "04T02:15+11:00"},
		{"Australia/Lord_Howe 2027-04-04T00:10", "0 30 1 * * ?", sdk.NiFi1, "04T01:30+10:30 05T01:30+10:30"},
		{back, "0 30 1 * * ?", sdk.NiFi2, "07T01:30-04:00 08T01:30-05:00"},
		{back, "0 0 9 * * ?", sdk.NiFi2, "07T09:00-05:00 08T09:00-05:00"},
		{back, "0 0 * * * ?", sdk.NiFi2, "07T01:00-04:00 07T01:00-05:00 07T02:00-05:00"},
		{forward, "0 30 2 * * ?", sdk.NiFi2, "14T03:30-04:00 15T02:30-04:00"},
		{forward, "0 30 * * * ?", sdk.NiFi2, "14T00:30-05:00 14T01:30-05:00 14T03:30-04:00"},
	} {
		zoneName, start, _ := strings.Cut(c.start, " ")
		zone, err := time.LoadLocation(zoneName)
		require.NoError(t, err)
		at, err := time.ParseInLocation("2006-01-02T15:04", start, zone)
		require.NoError(t, err)
		schedule, err := cron.Parse(c.expression, c.dialect)
		require.NoError(t, err)
		for want := range strings.FieldsSeq(c.want) {
			at = schedule.Next(at)
			require.Equal(t, want, at.Format("02T15:04Z07:00"), c)
		}
	}
}

func TestBadExpressionsNameTheCause(t *testing.T) {
	_, err := cron.Parse("0 9 * * *", sdk.NiFi2)
	require.ErrorContains(t, err, "six fields")
	_, err = cron.Parse("0 0 9 ? * 0", sdk.NiFi1)
	require.ErrorContains(t, err, "1 (Sunday) to 7")
	_, err = cron.Parse("0 0 9 ? * * 2030", sdk.NiFi2)
	require.ErrorContains(t, err, "no year field")
}

func FuzzParse(f *testing.F) {
	f.Add("0 0 9 ? * 6L,2#1 2030")
	f.Fuzz(func(t *testing.T, expression string) {
		now := time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)
		if schedule, err := cron.Parse(expression, sdk.NiFi1); err == nil {
			next := schedule.Next(now)
			require.True(t, next.IsZero() || next.After(now))
		}
	})
}
