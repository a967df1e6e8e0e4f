package api

import (
	"strings"
	"time"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/trial"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

const (
	samplesOfQueue = 5
	maxSamples     = 25
)

// trialRoutes let a form show what its settings would do, before they are saved.
func trialRoutes() []*route {
	return []*route{
		get("/expressions/functions", auth.Viewer, "Lists the functions of the Expression Language", func(c *call) (dto.ExpressionFunctions, error) {
			return dto.ExpressionFunctions{Functions: each(c, c.live.Trials.Functions(), func(_ *call, f expr.Function) dto.ExpressionFunction {
				return dto.ExpressionFunction(f)
			})}, nil
		}),
		post("/components/{id}/evaluate", auth.Editor, "Checks and evaluates a text as a property of a processor or service", evaluate),
		get("/processors/{id}/samples", auth.Operator, "Lists the first FlowFiles that wait for the processor", about(flow.KindProcessor, listSamples)),
		post("/processors/{id}/trial", auth.Editor, "Runs the processor on a sample, apart from the flow", aboutWith(flow.KindProcessor, tryProcessor)),
		post("/processors/{id}/preview", auth.Editor, "Gives the processor as it would be with other settings", aboutWith(flow.KindProcessor,
			func(c *call, item *workspace.Item, in *dto.ProcessorConfigDTO) (out dto.ProcessorEntity, err error) {
				if item, err = c.suppose(item, in); err != nil {
					return out, err
				}
				return showProcessor(c, item), nil
			})),
		post("/controller-services/{id}/preview", auth.Editor, "Gives the service as it would be with other settings", aboutWith(flow.KindService,
			func(c *call, item *workspace.Item, in *dto.Settings) (out dto.ControllerServiceEntity, err error) {
				if item, err = c.suppose(item, &dto.ProcessorConfigDTO{Settings: *in}); err != nil {
					return out, err
				}
				return showService(c, item), nil
			})),
	}
}

// suppose makes the reply tell of a flow in which an item has other settings, and gives that item.
func (c *call) suppose(item *workspace.Item, in *dto.ProcessorConfigDTO) (*workspace.Item, error) {
	view, err := c.live.Try(func(d *workspace.Draft) error {
		if _, err := d.Find(item.ID); err != nil {
			return err
		}
		changed := d.Change(item.ID)
		if p, ok := changed.Value.(*flow.Processor); ok {
			assignSet(&p.AutoTerminated, in.AutoTerminatedRelationships)
			p.State = flow.Stopped // a disabled one shows no problems
		}
		return c.updateSettings(changed, in.Settings)
	})
	if err != nil {
		return nil, err
	}
	c.see(view)
	return view.Item(item.ID), nil
}

func evaluate(c *call, in *dto.EvaluationRequest) (out dto.Evaluation, err error) {
	item, err := c.item(flow.KindProcessor, flow.KindService)
	if err != nil {
		return out, err
	}
	var flowFile sdk.Metadata
	if s := in.Sample; s != nil {
		flowFile = trial.Metadata{Values: s.Attributes, Facts: sdk.Info{
			ID: s.ID, Size: max(s.Size, int64(len(s.Content))), Entered: s.Entered, LineageStart: s.LineageStart, Queued: s.Queued,
		}}
	}
	evaluation, err := c.live.Trials.Evaluate(c.ctx(), c.view, item, in.Expression, flowFile)
	return dto.Evaluation(evaluation), err
}

func listSamples(c *call, item *workspace.Item) (out dto.Samples, err error) {
	for _, input := range c.view.Node(item.ID).Inputs {
		files, err := c.peek(input.ID, samplesOfQueue)
		if err != nil {
			return out, err
		}
		for i := range files {
			f := &files[i]
			out.Samples = append(out.Samples, dto.Sample{
				ConnectionID: input.ID, UUID: c.live.Store.IDs.UUID(f.ID), Attributes: c.attributesOf(f),
				ID: f.ID, Size: f.Content.Size, Entered: f.Entered, LineageStart: f.LineageStart, Queued: f.Queued / int64(time.Millisecond),
			})
		}
		if len(out.Samples) >= maxSamples {
			break
		}
	}
	return out, nil
}

func tryProcessor(c *call, item *workspace.Item, in *dto.TrialRequest) (out dto.Trial, err error) {
	var sample *trial.Sample
	var details string
	if s := in.Sample; s != nil {
		sample = &trial.Sample{Attributes: s.Attributes, Content: strings.NewReader(s.Content), Size: int64(len(s.Content))}
		if s.UUID != "" {
			f, _, err := c.queuedIn(s.ConnectionID, s.UUID)
			if err != nil {
				return out, err
			}
			content, err := c.live.Store.OpenContent(f.Content)
			if err != nil {
				return out, refusal.NotFound.Wrap(err)
			}
			defer content.Close()
			sample.Content, sample.Size, details = content, f.Content.Size, "FlowFile "+s.UUID
		}
	}
	if item, err = c.suppose(item, &in.Config); err != nil {
		return out, err
	}
	if err := c.record(item.Action("", "Try", details)); err != nil {
		return out, err
	}
	o, err := c.live.Trials.Run(c.ctx(), c.view, item, sample, in.Consent)
	return dto.Trial{
		Problems: o.Problems, NeedsConsent: o.NeedsConsent, Total: o.Total, Kept: o.Kept, TimedOut: o.TimedOut,
		Log: each(c, o.Log, func(_ *call, line trial.Line) dto.TrialLine { return dto.TrialLine(line) }),
		Outputs: each(c, o.Outputs, func(_ *call, output trial.Output) dto.TrialOutput {
			return dto.TrialOutput{Relationship: output.Relationship, Attributes: output.Attributes, Size: output.Size, Content: output.Content}
		}),
	}, err
}
