package trial

import (
	"context"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

// Metadata is a FlowFile as an expression sees it.
type Metadata struct {
	Values map[string]string
	Facts  sdk.Info
}

// Lookup implements [sdk.Metadata].
func (m Metadata) Lookup(name string) (string, bool) { value, ok := m.Values[name]; return value, ok }

// Info implements [sdk.Metadata].
func (m Metadata) Info() sdk.Info { return m.Facts }

// Attributes implements [sdk.Metadata].
func (m Metadata) Attributes() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, name := range slices.Sorted(maps.Keys(m.Values)) {
			if !yield(name, m.Values[name]) {
				return
			}
		}
	}
}

// Evaluation has a Result, or else a Problem.
type Evaluation struct {
	Result    string
	Truncated bool
	// Problem is why the text is not valid or, if it Failed, why it gave nothing for this FlowFile.
	Problem string
	Failed  bool
	// Column is where a syntax error is, in characters from 1.
	Column int
}

// Functions lists what expressions can call.
func (b *Bench) Functions() []expr.Function { return b.compiler.Expressions.Functions() }

// Evaluate gives what a text would in a property of a processor or service. The
// FlowFile may be nil. The server's environment shows as masks.
func (b *Bench) Evaluate(ctx context.Context, view *workspace.View, item *workspace.Item, text string, flowFile sdk.Metadata) (Evaluation, error) {
	if err := b.evaluating.take(ctx); err != nil {
		return Evaluation{}, err
	}
	defer b.evaluating.leave()

	compiler := b.compiler
	// The flow's own count must not move.
	compiler.Sequence = new(atomic.Int64)
	compiler.Getenv = func(name string) (string, bool) {
		if _, granted := b.env.Getenv(name); granted {
			return workspace.Mask, true
		}
		return "", false
	}
	var groups []*flow.Group
	for group := range view.Upward(item.Parent) {
		groups = append(groups, group.Value.(*flow.Group))
	}
	slices.Reverse(groups)
	expression, err := compiler.Expression(view.Flow, groups, item.Extension().Dialect, text)
	if syntax, ok := err.(*expr.SyntaxError); ok { //nolint:errorlint // a wrapped one's column is not in this text
		return Evaluation{Problem: syntax.Message, Column: syntax.Column}, nil
	}
	var result string
	if err == nil {
		ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("it takes too long"))
		defer cancel()
		result, err = expression.Eval(sdk.Inputs{FlowFile: flowFile, Pulse: func() error { return context.Cause(ctx) }})
	}
	if err != nil {
		return Evaluation{Problem: shorten(err.Error()), Failed: expression != nil}, nil //nolint:nilerr // it is the answer
	}
	return Evaluation{Result: shorten(result), Truncated: len(result) > maxShown}, nil
}

func shorten(text string) string { return strings.ToValidUTF8(text[:min(len(text), maxShown)], "") }
