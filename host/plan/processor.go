package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/runnelhq/runnel/host/cron"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/units"
)

// MaxTasks is the most concurrent tasks that a processor may have.
const MaxTasks = 1000

func (w *compilation) compileProcessor(n *Node, model *flow.Processor, scope *scope) {
	s := w.settingsOf(&n.Component, scope)
	var adopted, sound bool
	var lacking error
	if n.Type, lacking = w.Catalog.ProcessorOf(&model.Extension); lacking != nil {
		s.problem(true, "%v", lacking)
	} else {
		if adopted = s.adopt(n, w.earlier[model]); !adopted {
			s.configure(&model.Extension, &n.Type.Descriptor)
			build(s, n.Type.New)
		}
		s.schedule(n, model)
		sound = len(n.Problems) == 0
		s.checkInputs(n)
		s.route(n, model)
	}
	if adopted {
		w.plan.prepared[model] = w.earlier[model]
		s.noteParameters()
	} else {
		// Each loading of a plugin has types of its own.
		s.seal(&model.Extension, fmt.Sprintf("%p", n.Type), model.Strategy, model.Schedule, n.Tasks, n.Penalty, n.Yield, n.Retry)
		if sound {
			w.plan.prepared[model] = s.prepared(n)
		}
	}

	// Connections that lead out of the flow have served to validate it.
	dangling := func(c *Connection) bool { return c.From == nil || c.To == nil }
	n.Inputs, n.Outputs = slices.DeleteFunc(n.Inputs, dangling), slices.DeleteFunc(n.Outputs, dangling)
}

func (s *settings) schedule(n *Node, model *flow.Processor) {
	switch model.Strategy {
	case flow.CronDriven:
		n.Cron = parseSetting(s, "Run Schedule", cmp.Or(model.Schedule, "* * * * * ?"), func(text string) (cron.Schedule, error) {
			return cron.Parse(text, model.Dialect)
		})
	case flow.TimerDriven:
		n.Period = parseSetting(s, "Run Schedule", cmp.Or(model.Schedule, n.Type.Schedule, "0 sec"), units.ParseDuration)
	}
	n.Penalty = parseSetting(s, "Penalty Duration", model.PenaltyDuration, units.ParseDuration)
	n.Yield = parseSetting(s, "Yield Duration", model.YieldDuration, units.ParseDuration)
	if model.ConcurrentTasks > MaxTasks {
		s.problem(true, "Concurrent Tasks is over the limit of %d", MaxTasks)
	} else if !n.Type.Serial {
		n.Tasks = max(model.ConcurrentTasks, 1)
	}
	if retry := model.Retry; len(retry.Relationships) > 0 {
		n.Retry = Retry{
			Relationships: currentNames(n.Type, retry.Relationships), Count: retry.Count, Yield: retry.Backoff == flow.YieldProcessor,
			MaxBackoff: parseSetting(s, "Retry Maximum Back Off Period", retry.MaxBackoff, units.ParseDuration),
		}
	}
}

func (s *settings) checkInputs(n *Node) {
	if n.Type.Input == sdk.InputRequired && n.IsSource() {
		s.problem(false, "it needs an incoming connection from another component")
	}
	if n.Type.Input == sdk.InputForbidden && len(n.Inputs) > 0 {
		s.problem(false, "it takes no incoming connections")
	}
}
