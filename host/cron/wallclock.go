package cron

import (
	"time"

	"github.com/runnelhq/runnel/sdk"
)

// wallClock fires at most once for each reading of the clock, even when the clock
// is put back.
type wallClock struct {
	// readings is asked in UTC, where none is skipped or repeated.
	readings Schedule
	dialect  sdk.Dialect
}

func (w wallClock) Next(after time.Time) time.Time {
	for reading := after.UTC().Add(offsetAt(after)); ; {
		if reading = w.readings.Next(reading); reading.IsZero() {
			return reading
		}
		if next, fires := w.instantOf(reading, after.Location()); fires && next.After(after) {
			return next
		}
	}
}

// instantOf settles a reading that comes twice or never. Quartz takes the second
// of two, and skips one that never comes. NiFi 2 goes by the offset before the change.
func (w wallClock) instantOf(reading time.Time, zone *time.Location) (instant time.Time, fires bool) {
	byOffsetAt := func(distance time.Duration) (instant time.Time, exists bool) {
		offset := offsetAt(reading.Add(distance).In(zone))
		instant = reading.Add(-offset).In(zone)
		return instant, offsetAt(instant) == offset
	}
	before, existsBefore := byOffsetAt(-24 * time.Hour)
	after, existsAfter := byOffsetAt(24 * time.Hour)
	if existsAfter && (!existsBefore || w.dialect == sdk.NiFi1) {
		return after, true
	}
	return before, existsBefore || w.dialect == sdk.NiFi2
}

func offsetAt(t time.Time) time.Duration {
	_, seconds := t.Zone()
	return time.Duration(seconds) * time.Second
}
