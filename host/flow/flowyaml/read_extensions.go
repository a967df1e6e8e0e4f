package flowyaml

import (
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
	"github.com/runnelhq/runnel/sdk"
)

func (d *decoder) processor(n *tree.Node) (*flow.Processor, *flow.Component) {
	p := flow.NewProcessor("", "", "")
	d.extension(n, &p.Extension, processorShape(p), "cron")
	if cron := n.Get("cron"); cron != nil {
		if n.Get("schedule") != nil || n.Get("strategy") != nil {
			d.Failf(cron, `"cron" takes the place of "schedule" and "strategy"; give one or the other`)
		}
		p.Strategy, p.Schedule = flow.CronDriven, d.Text(cron)
	}
	return p, &p.Component
}

func (d *decoder) service(n *tree.Node) (*flow.Service, *flow.Component) {
	s := flow.NewService("", "", "")
	d.extension(n, &s.Extension, extensionShape(&s.Extension))
	return s, &s.Component
}

func (d *decoder) extension(n *tree.Node, e *flow.Extension, s shape, others ...string) {
	var unset, bundle []string
	e.Name = flow.ShortName(n.TextOf("type"))
	s = s.with("type", &e.Type).withMeta("unset", &unset).withMeta("bundle", &bundle)
	d.component(n, &e.Component, s, append(others, "dialect")...)
	if e.Type == "" {
		d.Failf(n, `"type" is missing`)
	}
	for _, name := range unset {
		if _, set := e.Properties[name]; !set {
			e.Properties[name] = nil
		}
	}
	switch given := n.Get("meta").Get("bundle"); {
	case given == nil:
	case len(bundle) == 2 && len(given.Items) == 2:
		e.Bundle = flow.Bundle{Group: flow.ApacheGroup, Artifact: bundle[0], Version: bundle[1]}
	case len(given.Items) == 3:
		e.Bundle = flow.Bundle{Group: given.Items[0].Text, Artifact: given.Items[1].Text, Version: given.Items[2].Text}
	default:
		d.Failf(given, `"bundle" must be [artifact, version] or [group, artifact, version]`)
	}
	e.Dialect = d.dialectOf(n, impliedDialect(e, d.dialect))
}

// impliedDialect is the dialect of a component that does not state one.
func impliedDialect(e *flow.Extension, ofFile sdk.Dialect) sdk.Dialect {
	if dialect, known := e.Bundle.Dialect(); known {
		return dialect
	}
	return ofFile
}

func dialectName(dialect sdk.Dialect) string {
	if dialect == sdk.NiFi1 {
		return "nifi1"
	}
	return "nifi2"
}

func (d *decoder) dialectOf(n *tree.Node, fallback sdk.Dialect) sdk.Dialect {
	given := n.Get("dialect")
	if given == nil {
		return fallback
	}
	for _, dialect := range []sdk.Dialect{sdk.NiFi1, sdk.NiFi2} {
		if given.Text == dialectName(dialect) {
			return dialect
		}
	}
	d.Failf(given, `"dialect" must be nifi1 or nifi2`)
	return fallback
}
