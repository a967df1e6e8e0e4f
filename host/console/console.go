// Package console writes logs and progress for people at a terminal.
package console

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
)

// Console is a stream of log lines, with one line of status below them.
type Console struct {
	mu     sync.Mutex
	out    io.Writer
	status string
}

// New writes to out.
func New(out io.Writer) *Console { return &Console{out: out} }

const eraseLine = "\r\x1b[K"

// Status replaces the status line. Call it only if the output is a terminal.
func (c *Console) Status(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.status = text
	fmt.Fprint(c.out, eraseLine, text)
}

func (c *Console) print(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.status != "" {
		line = eraseLine + line + c.status
	}
	fmt.Fprint(c.out, line)
}

// Logger logs what is at or above a level.
func (c *Console) Logger(level slog.Level) *slog.Logger {
	return slog.New(handler{console: c, level: level})
}

type handler struct {
	console *Console
	level   slog.Level
	attrs   []slog.Attr
}

func (h handler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }
func (h handler) WithGroup(string) slog.Handler                    { return h }

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	h.attrs = slices.Concat(h.attrs, attrs)
	return h
}

func (h handler) Handle(_ context.Context, record slog.Record) error {
	text := record.Message
	add := func(attr slog.Attr) bool {
		if attr.Key == "component" {
			text = attr.Value.String() + ": " + text
		} else {
			text += "  " + attr.Key + "=" + attr.Value.String()
		}
		return true
	}
	for _, attr := range h.attrs {
		add(attr)
	}
	record.Attrs(add)
	// Further lines are indented, so that no FlowFile can pass for a log entry.
	text = strings.ReplaceAll(Text(strings.TrimRight(text, "\n")), "\n", "\n    ")
	h.console.print(fmt.Sprintf("%s %-5s %s\n", record.Time.Format(time.DateTime), record.Level, text))
	return nil
}

// Text escapes the control characters, other than newlines and tabs, with which
// users' text could drive a terminal.
func Text(s string) string {
	unsafe := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	if !strings.ContainsFunc(s, unsafe) {
		return s
	}
	var safe strings.Builder
	for _, r := range s {
		if unsafe(r) {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// Line is Text for a place that has room for only one line.
func Line(s string) string { return strings.NewReplacer("\n", `\n`, "\t", `\t`).Replace(Text(s)) }
