package workspace

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/bulletin"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
)

// Mask stands for a secret.
const Mask = "********"

// shortestHidden keeps a secret such as "1" from being given away by its masks.
const shortestHidden = 4

func (v *View) findSecrets() (redact func(string) string) {
	var secrets []string
	for _, item := range v.byID {
		if context, ok := item.Value.(*flow.ParameterContext); ok {
			for _, p := range context.Parameters {
				if p.Sensitive && p.Value != nil {
					secrets = append(secrets, *p.Value)
				}
			}
		} else if e := item.Extension(); e != nil {
			for name, value := range e.Properties {
				if v.Catalog.HoldsSecret(e, name) {
					secrets = append(secrets, *value)
				}
			}
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, secret := range secrets {
		if len(secret) >= shortestHidden {
			pairs = append(pairs, secret, Mask)
		}
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string {
		if len(pairs) == 0 || text == "" {
			return text
		}
		return replacer.Replace(text)
	}
}

// Redact masks the secrets in a text.
func (v *View) Redact(text string) string { return v.secrets()(text) }

func (w *Workspace) redact(text string) string { return w.View().Redact(text) }

func (w *Workspace) redacted(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(w.redact(err.Error()))
}

func (w *Workspace) logFor(c *plan.Component) *slog.Logger {
	return slog.New(&componentLog{workspace: w, id: c.ID, server: w.log.With("component", c.Label).Handler()})
}

// componentLog masks the secrets in what a component logs, and posts bulletins.
type componentLog struct {
	workspace *Workspace
	id        string
	server    slog.Handler
	attrs     []slog.Attr
}

func (l *componentLog) WithGroup(string) slog.Handler { return l }

func (l *componentLog) WithAttrs(attrs []slog.Attr) slog.Handler {
	with := *l
	with.attrs = slices.Concat(l.attrs, attrs)
	return &with
}

func (l *componentLog) Enabled(ctx context.Context, level slog.Level) bool {
	return l.server.Enabled(ctx, level) || postsAt(l.workspace.View().Item(l.id), level)
}

func postsAt(item *Item, level slog.Level) bool {
	if item == nil || item.Extension() == nil {
		return level >= slog.LevelWarn
	}
	switch item.Extension().BulletinLevel {
	case "TRACE", "DEBUG":
		return true
	case "INFO":
		return level >= slog.LevelInfo
	case "ERROR", "FATAL":
		return level >= slog.LevelError
	case "NONE":
		return false
	}
	return level >= slog.LevelWarn
}

func (l *componentLog) Handle(ctx context.Context, record slog.Record) error {
	view := l.workspace.View()
	mask := view.secrets()
	masked := slog.NewRecord(record.Time, record.Level, mask(record.Message), record.PC)
	posted := bulletin.Bulletin{Category: "Log Message", Message: masked.Message, Level: record.Level.String()}
	add := func(attr slog.Attr) bool {
		value := mask(attr.Value.String())
		if masked.AddAttrs(slog.String(attr.Key, value)); attr.Key == "stack" {
			posted.Stack = value
		} else {
			posted.Message += "; " + attr.Key + ": " + value
		}
		return true
	}
	for _, attr := range l.attrs {
		add(attr)
	}
	record.Attrs(add)

	if item := view.Item(l.id); item != nil && postsAt(item, record.Level) {
		if record.Level == slog.LevelWarn {
			posted.Level = "WARNING"
		}
		posted.Source = bulletin.Source{SourceID: item.ID, SourceName: item.Name(), GroupID: item.Parent, Kind: item.Kind}
		l.workspace.Bulletins.Post(posted)
	}
	if !l.server.Enabled(ctx, record.Level) {
		return nil
	}
	return l.server.Handle(ctx, masked)
}
