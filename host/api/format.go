package api

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/sdk/javatime"
)

// These are NiFi's spellings, which scripts match.

func formatTime(t time.Time) string      { return t.Local().Format("15:04:05 MST") }
func formatTimestamp(t time.Time) string { return t.Local().Format("01/02/2006 15:04:05.000 MST") }

func formatSize(bytes int64) string {
	size, units := float64(bytes), []string{"bytes", "KB", "MB", "GB", "TB"}
	for size >= 1024 && len(units) > 1 {
		size, units = size/1024, units[1:]
	}
	return humanize.CommafWithDigits(size, 2) + " " + units[0]
}

func formatAmount(a queue.Amount) string {
	if a == (queue.Amount{}) {
		return "0 (0 bytes)"
	}
	return humanize.Comma(a.Count) + " (" + formatSize(a.Bytes) + ")"
}

func formatDuration(d time.Duration) string {
	return fmt.Sprintf("%02d:%02d:%02d.%03d", d/time.Hour, d/time.Minute%60, d/time.Second%60, d/time.Millisecond%1000)
}

// parseTime reads NiFi's form or ISO 8601's, and gives the zero time for "".
func parseTime(field, text string) (time.Time, error) {
	if t, err := time.Parse(time.RFC3339, text); err == nil || text == "" {
		return t, nil
	}
	for _, layout := range []string{"MM/dd/yyyy HH:mm:ss z", "MM/dd/yyyy HH:mm:ss.SSS z", "MM/dd/yyyy HH:mm:ss"} {
		pattern, err := javatime.Compile(layout, javatime.Strict)
		if err != nil {
			return time.Time{}, err
		}
		if t, err := pattern.Parse(text, javatime.LocalZone()); err == nil {
			return t, nil
		}
	}
	return time.Time{}, refusal.Invalid.Errorf("%s must be like 01/31/2027 23:59:00 UTC or 2027-01-31T23:59:00Z.", field)
}

func formatPair(a queue.Amount) string { return humanize.Comma(a.Count) + " / " + formatSize(a.Bytes) }
