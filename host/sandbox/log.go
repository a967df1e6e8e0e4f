package sandbox

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/runnelhq/runnel/sdk/guest/wire"
)

// guestLog passes on a processor's records, up to a rate. Logging too much is no
// fault of a FlowFile's, so the excess is only counted.
type guestLog struct {
	// to is nil until the processor runs.
	to *slog.Logger

	mu              sync.Mutex
	second          int64
	logged, dropped int
}

func (l *guestLog) enabled(level slog.Level) bool {
	return l.to != nil && l.to.Enabled(context.Background(), level)
}

func (l *guestLog) admit(level slog.Level) bool {
	if !l.enabled(level) {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if now := time.Now().Unix(); now != l.second {
		l.second, l.logged = now, 0
		l.reportDropped()
	}
	if l.logged == logsPerSecond {
		l.dropped++
		return false
	}
	l.logged++
	return true
}

func (l *guestLog) reportDropped() {
	if l.dropped > 0 {
		l.to.Warn("the plugin went over its log rate", "dropped", l.dropped)
		l.dropped = 0
	}
}

func (l *guestLog) flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.reportDropped()
}

func (l *guestLog) warn(message string, details ...any) {
	if l.admit(slog.LevelWarn) {
		l.to.Warn(message, details...)
	}
}

func (l *guestLog) error(message string, details ...any) {
	if l.admit(slog.LevelError) {
		l.to.Error(message, details...)
	}
}

func logLevel(a arguments) slog.Level {
	return min(max(slog.Level(a.i32(0)), slog.LevelDebug), slog.LevelError)
}

func logEnabled(in *instance, a arguments) int64 { return boolean(in.log.enabled(logLevel(a))) }

func logRecord(in *instance, a arguments) int64 {
	pairs := wire.Reader(in.buffer(a, 3))
	if in.buffer(a, 1); !in.log.admit(logLevel(a)) {
		return 0
	}
	in.allowance.charge(len(pairs))
	var details []any
	if len(pairs) > 0 {
		for key, value := range pairs.Pairs() {
			if details = append(details, slog.String(printable(key), printable(value))); len(details) == maxLogPairs {
				break
			}
		}
	}
	// In a group, the guest's keys cannot pass for the host's, such as component.
	in.log.to.Log(context.Background(), logLevel(a), in.message(a, 1), slog.Group("plugin", details...))
	return 0
}

// console is a guest's standard output and error. They go to the log, but for
// what Go's runtime writes as it dies, which is the reason for the crash.
type console struct {
	log     *guestLog
	pending []byte
	dying   bool
}

func (c *console) write(data []byte) {
	if !c.dying {
		c.dying = bytes.HasPrefix(data, []byte("panic: ")) || bytes.HasPrefix(data, []byte("fatal error: "))
		if c.dying || len(c.pending)+len(data) > maxMessageBytes {
			c.emit()
		}
	}
	c.pending = append(c.pending, data[:min(len(data), maxMessageBytes-len(c.pending))]...)
}

func (c *console) emit() {
	for line := range bytes.Lines(c.pending) {
		if c.log.admit(slog.LevelInfo) {
			c.log.to.Info(printable(string(bytes.TrimRight(line, "\r\n"))))
		}
	}
	c.pending = c.pending[:0]
}

func (c *console) flush() {
	c.emit()
	c.dying = false
}

func (c *console) lastWords() (words string) {
	if c.dying {
		words, c.pending = strings.TrimSpace(string(c.pending)), nil
	}
	return words
}

func isControl(c rune) bool { return unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c) }

// printable keeps a guest's text from forging log lines or steering a terminal.
func printable(text string) string { return strings.ReplaceAll(printableLines(text), "\n", " ") }

func printableLines(text string) string {
	return strings.Map(func(c rune) rune {
		if c != '\n' && isControl(c) {
			return ' '
		}
		return c
	}, text[:min(len(text), maxMessageBytes)])
}
