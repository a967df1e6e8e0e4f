package flowyaml

import (
	"cmp"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
)

// DefaultFlowName names a flow whose file gives no name.
const DefaultFlowName = "Flow"

// shape is a component's keys: its settings, and the bookkeeping under "meta".
// The order here is the order in a written file.
type shape struct{ settings, meta tree.Fields }

func (s shape) with(key string, target any) shape {
	s.settings = s.settings.With(key, target)
	return s
}

func (s shape) withMeta(key string, target any) shape {
	s.meta = s.meta.With(key, target)
	return s
}

// componentShape leaves out the name, whose default depends on the kind.
func componentShape(c *flow.Component) shape {
	return shape{make(tree.Fields, 0, 20), make(tree.Fields, 0, 8)}.
		with("comments", &c.Comments).
		withMeta("id", &c.ID).
		withMeta("at", &c.Position)
}

func groupShape(g *flow.Group) shape {
	return componentShape(&g.Component).
		with("variables", &g.Variables).
		with("concurrency", (*string)(&g.Concurrency)).
		with("outbound", (*string)(&g.Outbound)).
		with("defaultMaxCount", &g.Defaults.MaxCount).
		with("defaultMaxSize", &g.Defaults.MaxSize).
		with("defaultExpiration", &g.Defaults.Expiration)
}

func extensionShape(e *flow.Extension) shape {
	return componentShape(&e.Component).
		with("state", (*string)(&e.State)).
		with("bulletinLevel", &e.BulletinLevel).
		with("properties", &e.Properties).
		with("annotation", &e.Annotation).
		withMeta("services", &e.ServiceProperties).
		withMeta("sensitive", &e.SensitiveProperties)
}

func processorShape(p *flow.Processor) shape {
	return extensionShape(&p.Extension).
		with("strategy", (*string)(&p.Strategy)).
		with("schedule", &p.Schedule).
		with("tasks", &p.ConcurrentTasks).
		with("node", (*string)(&p.ExecutionNode)).
		with("penalty", &p.PenaltyDuration).
		with("yield", &p.YieldDuration).
		with("retry", &p.Retry.Relationships).
		with("retryCount", &p.Retry.Count).
		with("backoff", (*string)(&p.Retry.Backoff)).
		with("maxBackoff", &p.Retry.MaxBackoff).
		with("terminate", &p.AutoTerminated).
		withMeta("runDurationMillis", &p.RunDurationMillis).
		withMeta("style", &p.Style)
}

func connectionShape(c *flow.Connection) shape {
	return componentShape(&c.Component).
		with("name", &c.Name).
		with("maxCount", &c.MaxCount).
		with("maxSize", &c.MaxSize).
		with("expiration", &c.Expiration).
		with("prioritizers", &c.Prioritizers).
		with("balance", (*string)(&c.LoadBalance.Strategy)).
		with("balanceAttribute", &c.LoadBalance.Attribute).
		with("balanceCompression", (*string)(&c.LoadBalance.Compression)).
		withMeta("bends", &c.Bends).
		withMeta("labelIndex", &c.LabelIndex).
		withMeta("z", &c.ZIndex)
}

func portShape(p *flow.Port) shape {
	return componentShape(&p.Component).with("state", (*string)(&p.State)).with("public", &p.Public)
}

func labelShape(l *flow.Label) shape {
	return componentShape(&l.Component).
		with("text", &l.Text).
		withMeta("width", &l.Width).
		withMeta("height", &l.Height).
		withMeta("style", &l.Style).
		withMeta("z", &l.ZIndex)
}

func remoteGroupShape(r *flow.RemoteGroup) shape {
	return componentShape(&r.Component).with("urls", &r.TargetURIs)
}

func contextShape(c *flow.ParameterContext) shape {
	return shape{}.with("name", &c.Name).with("description", &c.Description).with("inherits", &c.Inherits)
}

func parameterShape(p *flow.Parameter) shape {
	return shape{}.with("value", &p.Value).with("sensitive", &p.Sensitive).with("description", &p.Description)
}

// endName is what a group's connections call an endpoint.
func endName(g *flow.Group, e flow.Endpoint) string {
	if e.Owner != &g.Component {
		return e.Owner.Name + "/" + e.Name
	}
	if e.Kind == flow.KindFunnel {
		return cmp.Or(e.Name, "funnel")
	}
	return e.Name
}
