package console_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/console"
)

func TestUsersTextStaysText(t *testing.T) {
	var out strings.Builder
	log := console.New(&out).Logger(slog.LevelInfo).With("component", "Log")
	log.Debug("hidden")
	log.Warn("one\x1b[2J\r\n2027-01-01 00:00:00 ERROR forged", "n", 2)
	require.Equal(t, "WARN  Log: one\\x1b[2J\\r\n    2027-01-01 00:00:00 ERROR forged  n=2\n", out.String()[len("2027-01-01 00:00:00 "):])
	require.Equal(t, `a\nb`, console.Line("a\nb"))
}
