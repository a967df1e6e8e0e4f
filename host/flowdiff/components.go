package flowdiff

import (
	"cmp"
	"maps"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
)

// component compares all the settings of the component at hand.
func (c *comparison) component() {
	a, b := c.a, c.b
	port, _ := a.model.(*flow.Port)
	isRoot := a.parent == nil
	setting(c, "Component Name Changed", importance(isRoot || port != nil && port.Public), "The name", a.Name, b.Name)
	setting(c, "Comments Changed", local, "The comments", a.Comments, b.Comments)
	if a.Position != b.Position {
		setting(c, "Position Changed", importance(isRoot), "The position", a.position(), b.position())
	}
	switch model := a.model.(type) {
	case *flow.Group:
		c.group(model, b.model.(*flow.Group))
	case *flow.Processor:
		c.processor(model, b.model.(*flow.Processor))
	case *flow.Service:
		c.extension(&model.Extension, &b.model.(*flow.Service).Extension)
	case *flow.Connection:
		c.connection(model, b.model.(*flow.Connection))
	case *flow.Port:
		c.state(model.State, b.model.(*flow.Port).State)
		setting(c, otherSetting, local, "Remote access", model.Public, b.model.(*flow.Port).Public)
	case *flow.Label:
		c.label(model, b.model.(*flow.Label))
	case *flow.RemoteGroup:
		setting(c, "Remote Process Group URL Changed", environmental, "The URLs", model.TargetURIs, b.model.(*flow.RemoteGroup).TargetURIs)
	}
	c.extra(a.Extra, b.Extra, local)
}

func (c *comparison) state(a, b flow.RunState) {
	weight := importance(c.a.kind == flow.KindService || a != flow.Disabled && b != flow.Disabled)
	setting(c, "Scheduled State Changed", weight, "The state", cmp.Or(a, flow.Stopped), cmp.Or(b, flow.Stopped))
}

func (c *comparison) group(a, b *flow.Group) {
	setting(c, "Parameter Context Changed", environmental, "The parameter context", a.ParameterContext, b.ParameterContext)
	setting(c, "FlowFile Concurrency Changed", local, "FlowFile concurrency", a.Concurrency, b.Concurrency)
	setting(c, "FlowFile Outbound Policy Changed", local, "The outbound policy", a.Outbound, b.Outbound)
	setting(c, "Default Back Pressure Object Count Changed", local, "The default object threshold", a.Defaults.MaxCount, b.Defaults.MaxCount)
	setting(c, "Default Back Pressure Data Size Changed", local, "The default size threshold", a.Defaults.MaxSize, b.Defaults.MaxSize)
	setting(c, "Default FlowFile Expiration Changed", local, "The default expiration", a.Defaults.Expiration, b.Defaults.Expiration)
	for _, name := range keys(a.Variables, b.Variables) {
		old, had := a.Variables[name]
		switch value, has := b.Variables[name]; {
		case !had:
			c.report("Variable Added to Process Group", local, "Variable %q was added, with %s", name, show(value))
		case !has:
			c.report("Variable Removed from Process Group", local, "Variable %q was removed", name)
		default:
			setting(c, "Value of Variable was changed", environmental, "Variable "+show(name), old, value)
		}
	}
}

func (c *comparison) processor(a, b *flow.Processor) {
	typeA, typeB := c.extension(&a.Extension, &b.Extension)
	setting(c, "Scheduling Strategy Changed", local, "The scheduling strategy", a.Strategy, b.Strategy)
	if a.Schedule != b.Schedule {
		setting(c, "Run Schedule Changed", local, "The run schedule", typeA.schedule(a), typeB.schedule(b))
	}
	setting(c, "Concurrent Tasks Changed", local, "Concurrent tasks", a.ConcurrentTasks, b.ConcurrentTasks)
	setting(c, "Penalty Duration Changed", local, "The penalty duration", a.PenaltyDuration, b.PenaltyDuration)
	setting(c, "Yield Duration Changed", local, "The yield duration", a.YieldDuration, b.YieldDuration)
	setting(c, "Execution Mode Changed", local, "The execution node", a.ExecutionNode, b.ExecutionNode)
	setting(c, "Run Duration Changed", local, "The run duration in milliseconds", a.RunDurationMillis, b.RunDurationMillis)
	if !slices.Equal(a.AutoTerminated, b.AutoTerminated) {
		list(c, "Auto-Terminated Relationships Changed", local, "Auto-terminated relationships",
			typeA.relationships(a.AutoTerminated), typeB.relationships(b.AutoTerminated))
	}
	if !slices.Equal(a.Retry.Relationships, b.Retry.Relationships) {
		list(c, "Retried Relationships Changed", local, "Retried relationships",
			typeA.relationships(a.Retry.Relationships), typeB.relationships(b.Retry.Relationships))
	}
	setting(c, "Retry Count Changed", local, "The retry count", a.Retry.Count, b.Retry.Count)
	setting(c, "Backoff Mechanism Changed", local, "The back-off mechanism", a.Retry.Backoff, b.Retry.Backoff)
	setting(c, "Max Backoff Period Changed", local, "The longest back-off", a.Retry.MaxBackoff, b.Retry.MaxBackoff)
	c.style(a.Style, b.Style)
}

func (c *comparison) connection(a, b *flow.Connection) {
	if a.From != b.From {
		c.changed("Connection Source Changed", local, "The source", c.before.endpointName(a.From), c.after.endpointName(b.From))
	}
	if a.To != b.To {
		c.changed("Connection Destination Changed", local, "The destination", c.before.endpointName(a.To), c.after.endpointName(b.To))
	}
	if !slices.Equal(a.Relationships, b.Relationships) {
		list(c, "Selected Relationships Changed", local, "The relationships",
			c.sourceType(&c.before, a).relationships(a.Relationships), c.sourceType(&c.after, b).relationships(b.Relationships))
	}
	setting(c, "Backpressure Object Threshold Changed", local, "The object threshold", a.MaxCount, b.MaxCount)
	setting(c, "Backpressure Data Size Threshold Changed", local, "The size threshold", a.MaxSize, b.MaxSize)
	setting(c, "FlowFile Expiration Changed", local, "The expiration", a.Expiration, b.Expiration)
	list(c, "Prioritizers Changed", local, "The prioritizers", a.Prioritizers, b.Prioritizers)
	setting(c, "Load-Balance Strategy Changed", local, "The load-balancing strategy", a.LoadBalance.Strategy, b.LoadBalance.Strategy)
	setting(c, "Partitioning Attribute Changed", local, "The partitioning attribute", a.LoadBalance.Attribute, b.LoadBalance.Attribute)
	setting(c, "Load-Balance Compression Changed", local, "Load-balancing compression", a.LoadBalance.Compression, b.LoadBalance.Compression)
	list(c, "Connection Bend Points Changed", local, "The bends", a.Bends, b.Bends)
	setting(c, otherSetting, environmental, "The bend that has the label", a.LabelIndex, b.LabelIndex)
	setting(c, "z-index Changed", local, "The z-index", a.ZIndex, b.ZIndex)
}

func (c *comparison) label(a, b *flow.Label) {
	setting(c, "Label Text Changed", local, "The text", a.Text, b.Text)
	setting(c, "Size Changed", local, "The width", a.Width, b.Width)
	setting(c, "Size Changed", local, "The height", a.Height, b.Height)
	setting(c, "z-index Changed", local, "The z-index", a.ZIndex, b.ZIndex)
	c.style(a.Style, b.Style)
}

func (c *comparison) style(a, b map[string]string) {
	if !maps.Equal(a, b) {
		c.changed("Style Changed", local, "The style", a, b)
	}
}

func list[T comparable](c *comparison, changeType string, weight importance, name string, a, b []T) {
	if !slices.Equal(a, b) {
		c.changed(changeType, weight, name, a, b)
	}
}

// keys lists the keys of both maps, in order.
func keys[M ~map[string]V, V any](a, b M) []string {
	if len(a)+len(b) == 0 {
		return nil
	}
	all := slices.AppendSeq(slices.AppendSeq(make([]string, 0, len(a)+len(b)), maps.Keys(a)), maps.Keys(b))
	slices.Sort(all)
	return slices.Compact(all)
}
