// Package units reads and writes durations and data sizes as NiFi spells them.
package units

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

// ParseDuration reads a number and a unit, such as "30 sec", "1.5 hours" or "1w".
func ParseDuration(text string) (time.Duration, error) {
	number, unit := split(text)
	n, ok := scale(number, int64(durationUnit(unit)), math.Round)
	if !ok {
		return 0, fmt.Errorf("%q is not a duration, such as \"30 sec\" or \"5 mins\"", text)
	}
	return time.Duration(n), nil
}

// ParseSize reads a number of bytes, such as "10 MB". A KB is 1,024 bytes, and a
// fraction of a byte is dropped.
func ParseSize(text string) (int64, error) {
	number, unit := split(text)
	n, ok := scale(number, sizeUnit(unit), math.Trunc)
	if !ok {
		return 0, fmt.Errorf("%q is not a data size, such as \"512 B\" or \"10 MB\"", text)
	}
	return n, nil
}

// FormatSize writes a number of bytes for people, such as "1.5 MB".
func FormatSize(bytes int64) string {
	size, names := float64(bytes), []string{"B", "KB", "MB", "GB", "TB"}
	for size >= 1024 && len(names) > 1 {
		size, names = size/1024, names[1:]
	}
	return strconv.FormatFloat(math.Round(size*10)/10, 'f', -1, 64) + " " + names[0]
}

func split(text string) (number, unit string) {
	text = strings.TrimSpace(text)
	unit = strings.TrimLeft(text, "0123456789.")
	return text[:len(text)-len(unit)], strings.ToLower(strings.TrimSpace(unit))
}

// scale saturates, as NiFi does: flows write "1000000 days" to mean never.
func scale(number string, unit int64, toWhole func(float64) float64) (int64, bool) {
	if unit == 0 {
		return 0, false
	}
	if whole, err := strconv.ParseInt(number, 10, 64); err == nil && whole <= math.MaxInt64/unit {
		return whole * unit, true
	}
	fraction, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return 0, false
	}
	if scaled := toWhole(fraction * float64(unit)); scaled < math.MaxInt64 {
		return int64(scaled), true
	}
	return math.MaxInt64, true
}

func durationUnit(name string) time.Duration {
	switch name {
	case "ns", "nano", "nanos", "nanosecond", "nanoseconds":
		return time.Nanosecond
	case "ms", "milli", "millis", "millisecond", "milliseconds":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return day
	case "w", "wk", "wks", "week", "weeks":
		return 7 * day
	}
	return 0
}

func sizeUnit(name string) int64 {
	for i, known := range []string{"b", "kb", "mb", "gb", "tb"} {
		if name == known {
			return 1 << (10 * i)
		}
	}
	return 0
}
