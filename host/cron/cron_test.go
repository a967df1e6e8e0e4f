package cron_test

import (
	"testing"
	"time"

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
		{"@daily", sdk.NiFi2, "2027-01-03 00:00:00"},
		{"0 0 0 31 2 ?", sdk.NiFi2, "0001-01-01 00:00:00"},
	} {
		schedule, err := cron.Parse(c.expression, c.dialect)
		require.NoError(t, err, c.expression)
		require.Equal(t, c.want, schedule.Next(saturday).Format(time.DateTime), c.expression)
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
