package flowyaml

import (
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/assemble"
	"github.com/runnelhq/runnel/sdk"
)

func (e *encoder) processor(p *flow.Processor, scope *assemble.Scope) any {
	members := e.extension(&p.Extension, processorShape(p), processorShape(flow.NewProcessor("", "", "")), scope)
	if p.Strategy == flow.CronDriven && p.Schedule != "" {
		members = members.without("strategy")
		members[slices.IndexFunc(members, func(m member) bool { return m.key == "schedule" })].key = "cron"
	}
	return members
}

func (e *encoder) service(s *flow.Service, scope *assemble.Scope) any {
	return e.extension(&s.Extension, extensionShape(&s.Extension), extensionShape(&flow.NewService("", "", "").Extension), scope)
}

func (e *encoder) extension(x *flow.Extension, s, defaults shape, scope *assemble.Scope) mapping {
	var unset []string
	x.Properties, unset = shownProperties(x, scope) // x is a copy
	head, settings, meta := e.component(&x.Component, flow.ShortName(x.Type), s, defaults)
	head = head.with("type", x.Type)
	if x.Dialect != impliedDialect(x, e.dialect) {
		head = head.with("dialect", dialectName(x.Dialect))
	}
	switch b := x.Bundle; {
	case b.Group == flow.ApacheGroup && b.Artifact != "" && b.Version != "":
		meta = meta.with("bundle", []any{b.Artifact, b.Version})
	case b != flow.Bundle{}:
		meta = meta.with("bundle", []any{b.Group, b.Artifact, b.Version})
	}
	return withMeta(slices.Concat(head, settings), meta.withAny("unset", each(unset, asIs)), x.Extra)
}

// shownProperties sets aside the unset properties, of which NiFi exports dozens, and
// puts names for the IDs of services.
func shownProperties(x *flow.Extension, scope *assemble.Scope) (shown map[string]*string, unset []string) {
	shown = make(map[string]*string, len(x.Properties))
	for name, value := range x.Properties {
		if value == nil && name != "" {
			unset = append(unset, name)
			continue
		}
		shown[name] = value
		if value == nil || name == "" {
			continue
		}
		if service := scope.ByID(*value); service != nil && scope.Find(service.Name) == service {
			shown[name] = &service.Name
			x.ServiceProperties = append(x.ServiceProperties, name)
		}
	}
	x.ServiceProperties = assemble.Set(x.ServiceProperties)
	slices.Sort(unset)
	return shown, unset
}

func (e *encoder) connections(g *flow.Group) []any {
	sources, destinations := indexEnds(g, g.Sources()), indexEnds(g, g.Destinations())
	defaults := connectionShape(g.NewConnection("", "", ""))
	return each(g.Connections, func(c *flow.Connection) any {
		c.Prioritizers = slices.Clone(c.Prioritizers) // c is a copy
		for i, class := range c.Prioritizers {
			if slices.Contains(flow.Prioritizers(), class) {
				c.Prioritizers[i] = flow.ShortName(class)
			}
		}
		members := mapping{}.with("from", endValue(g, sources, c.From))
		var implied []string
		if sources.byID[c.From].Kind == flow.KindProcessor {
			implied = []string{sdk.Success}
		}
		if !slices.Equal(c.Relationships, implied) {
			members = members.with("on", inline{each(c.Relationships, asIs)})
		}
		members = members.with("to", endValue(g, destinations, c.To))
		_, settings, meta := e.component(&c.Component, c.Name, connectionShape(c), defaults)
		if len(settings)+len(meta)+len(c.Extra) == 0 {
			return inline{members}
		}
		return withMeta(slices.Concat(members, settings), meta, c.Extra)
	})
}

func endValue(g *flow.Group, index ends, id string) any {
	byID := inline{mapping{}.with("id", id)}
	endpoint, legal := index.byID[id]
	if !legal {
		return byID
	}
	name := endName(g, endpoint)
	if len(index.byName[name]) == 1 {
		return name
	}
	return commented{byID, name}
}
