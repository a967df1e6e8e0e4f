package trial

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

// Sample is a FlowFile to try a processor on.
type Sample struct {
	Attributes map[string]string
	Content    io.Reader
	Size       int64
}

// Output is a FlowFile that came out, with the start of its content.
type Output struct {
	flowtest.Output
	Content []byte
}

// Outcome is what a trial showed. With Problems, or if it NeedsConsent, nothing ran.
type Outcome struct {
	Problems     []string
	NeedsConsent bool
	// Outputs are the first of Total.
	Outputs []Output
	Total   int64
	// Kept means that the processor left the sample in its queue.
	Kept, TimedOut bool
	Log            []Line
}

// Run runs a processor as a view has it, with empty state. A source needs no
// sample. One that would act outside the flow runs only with consent.
func (b *Bench) Run(ctx context.Context, view *workspace.View, item *workspace.Item, sample *Sample, consent bool) (out Outcome, err error) {
	t := view.Node(item.ID).Type
	switch {
	case t == nil:
		return Outcome{Problems: view.Problems(item.ID)}, nil
	case t.Listener || slices.Contains(t.Needs, sdk.ListenPorts):
		return Outcome{Problems: []string{"it waits for others to connect, so it can only be started"}}, nil
	case sample == nil && t.Input == sdk.InputRequired:
		return Outcome{Problems: []string{"it needs a sample"}}, nil
	case sample != nil && sample.Size > maxSample:
		return Outcome{Problems: []string{"the sample is over the limit of 64 MB"}}, nil
	}
	if err := b.running.take(ctx); err != nil {
		return out, err
	}
	defer b.running.leave()
	// A kill may have left the last trial's data.
	if err := errors.Join(os.RemoveAll(b.dir), os.Mkdir(b.dir, 0o700)); err != nil {
		return out, err
	}
	defer os.Remove(b.dir)

	log := &transcript{redact: view.Redact, lines: &lines{}}
	setup := flowtest.Setup{
		Type: *t, Place: &flowtest.Place{Flow: view.Flow, GroupID: item.Parent, Settings: item.Extension(), Variables: b.compiler.Variables},
		Fed: sample != nil, Disposable: true, Env: b.env, Log: slog.New(log), TempDir: b.dir, CPU: b.cpu, Quota: func() int64 { return 4 * maxSample },
	}
	for _, service := range view.Catalog.Services() {
		setup.Services = append(setup.Services, *service)
	}
	runner, err := flowtest.Open(setup)
	if invalid, ok := errors.AsType[*flowtest.InvalidError](err); ok {
		return Outcome{Problems: messagesOf(invalid.Problems)}, nil
	} else if err != nil {
		return out, err
	}
	defer func() { err = errors.Join(err, runner.Close()) }()
	if reachesOutside(runner.Subject()) && !consent {
		return Outcome{NeedsConsent: true}, nil
	}
	if sample != nil && t.Input != sdk.InputForbidden {
		if err := runner.Feed(sample.Content, sample.Attributes); err != nil {
			return out, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	defer context.AfterFunc(b.closing, cancel)()
	if err := runner.Run(ctx); errors.Is(err, context.DeadlineExceeded) {
		out.TimedOut = true
	} else if err != nil {
		setup.Log.Error(err.Error())
	}
	out.Kept, out.Log = runner.Queued() > 0, log.lines.all()
	return out, runner.Outputs(out.collect(view.Redact))
}

func messagesOf(problems []flow.Problem) (messages []string) {
	for _, problem := range problems {
		messages = append(messages, problem.Message)
	}
	return messages
}

func reachesOutside(n *plan.Node) bool {
	return n.Type.Effects || n.UsesEffects() || slices.ContainsFunc(n.Type.Needs, func(kind sdk.Grant) bool {
		return kind != sdk.ReadFiles && kind != sdk.Environment
	})
}

func (o *Outcome) collect(redact func(string) string) func(flowtest.Output, io.ReadSeeker) error {
	return func(output flowtest.Output, content io.ReadSeeker) error {
		if o.Total++; o.Total > maxOutputs {
			return nil
		}
		for name, value := range output.Attributes {
			output.Attributes[name] = shorten(redact(value))
		}
		start, err := io.ReadAll(io.LimitReader(content, maxShown))
		o.Outputs = append(o.Outputs, Output{output, start})
		return err
	}
}
