package trial

import (
	"context"
	"log/slog"
	"slices"
	"sync"
)

// Line is something that a trial logged.
type Line struct{ Level, Message string }

type lines struct {
	mu   sync.Mutex
	kept []Line
}

func (l *lines) all() []Line {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.kept)
}

// transcript keeps the first lines of a log, without their secrets.
type transcript struct {
	redact func(string) string
	lines  *lines
}

func (t *transcript) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelInfo
}

// The attributes name the component, of which a trial has one.
func (t *transcript) WithAttrs([]slog.Attr) slog.Handler { return t }
func (t *transcript) WithGroup(string) slog.Handler      { return t }

func (t *transcript) Handle(_ context.Context, record slog.Record) error {
	message := record.Message
	record.Attrs(func(attr slog.Attr) bool {
		message += "; " + attr.Key + ": " + attr.Value.String()
		return true
	})
	t.lines.mu.Lock()
	defer t.lines.mu.Unlock()
	if len(t.lines.kept) < maxLogged {
		t.lines.kept = append(t.lines.kept, Line{record.Level.String(), shorten(t.redact(message))})
	}
	return nil
}
