package flowcases

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
)

// logLines keeps the first distinct lines of a log.
type logLines struct {
	mu    sync.Mutex
	lines []string
}

func (l *logLines) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if text := fmt.Sprintf("  %.500s", strings.TrimSpace(string(line))); len(l.lines) < maxListed && !slices.Contains(l.lines, text) {
		l.lines = append(l.lines, text)
	}
	return len(line), nil
}

func (l *logLines) notes() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.lines) == 0 {
		return nil
	}
	return []string{"The log says:\n" + strings.Join(l.lines, "\n")}
}

func withoutTime(_ []string, a slog.Attr) slog.Attr {
	if a.Key == slog.TimeKey {
		return slog.Attr{}
	}
	return a
}
