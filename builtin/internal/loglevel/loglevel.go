// Package loglevel reads NiFi's names for log levels.
package loglevel

import (
	"log/slog"
	"strings"
)

// Named takes the name in any letter case.
func Named(name string) (level slog.Level, known bool) {
	switch strings.ToLower(name) {
	case "trace":
		return slog.LevelDebug - 4, true
	case "debug":
		return slog.LevelDebug, true
	case "info":
		return slog.LevelInfo, true
	case "warn":
		return slog.LevelWarn, true
	case "error":
		return slog.LevelError, true
	}
	return 0, false
}
