package control

import (
	"context"
	"errors"
	"log/slog"
	"strings"

	"github.com/runnelhq/runnel/builtin/internal/loglevel"
	"github.com/runnelhq/runnel/sdk"
)

// LogMessage declares the processor of that name.
func LogMessage() sdk.ProcessorType {
	const scope = sdk.FlowFileScope
	return sdk.ProcessorType{New: newMessageLogger, Descriptor: sdk.Descriptor{
		Type: standard + "LogMessage", Bundle: bundle,
		Description: "Writes a message to the log for each FlowFile.",
		Tags:        []string{"logging"},
		Properties: []sdk.Property{
			{Name: "Log Level", EarlierNames: []string{"log-level"}, Default: "info", Required: true, Expressions: scope, Description: "trace, debug, info, warn or error."},
			{Name: "Log Prefix", EarlierNames: []string{"log-prefix"}, Expressions: scope, Description: "Text before the message."},
			{Name: "Log Message", EarlierNames: []string{"log-message"}, Expressions: scope, Description: "The message."},
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "Every FlowFile, unchanged."}},
	}}
}

func newMessageLogger(c sdk.Config) (_ sdk.Processor, err error) {
	level, prefix, message := c.Get("Log Level"), c.Get("Log Prefix"), c.Get("Log Message")
	levelOf := func(ff sdk.Metadata) (slog.Level, error) {
		name, err := level.Eval(ff)
		found, known := loglevel.Named(name)
		if err == nil && !known {
			err = sdk.Invalid(level.Name, "%q is not trace, debug, info, warn or error", name)
		}
		return found, err
	}
	if level.Expression == nil {
		_, err = levelOf(nil)
	}
	return sdk.Each(func(ctx context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		level, err := levelOf(ff)
		if err != nil || !c.Host.Log().Enabled(ctx, level) {
			return sdk.Success, err
		}
		start, startErr := prefix.Eval(ff)
		text, textErr := message.Eval(ff)
		if err := errors.Join(startErr, textErr); err != nil {
			return "", err
		}
		if strings.TrimSpace(start) != "" {
			text = start + text
		}
		c.Host.Log().Log(ctx, level, text)
		return sdk.Success, nil
	}), err
}
