package flow

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Problem is a reason why part of a flow cannot run.
type Problem struct {
	ComponentID string
	// Component is its name for people.
	Component string
	Message   string
	// Unsupported means that NiFi would run it and Runnel cannot.
	Unsupported bool
}

// Problems checks the flow's structure, without knowing any processor type.
func (f *Flow) Problems() []Problem {
	c := checker{endpoints: f.Endpoints()}
	for g := range f.Root.Walk() {
		c.group(g)
	}
	c.contexts(f)
	c.reportingTasks(f)
	return c.problems
}

type checker struct {
	endpoints map[string]Endpoint
	problems  []Problem
}

func (c *checker) invalid(at *Component, format string, args ...any) {
	c.problems = append(c.problems, Problem{at.ID, cmp.Or(at.Name, at.ID), fmt.Sprintf(format, args...), false})
}

func (c *checker) unsupported(at *Component, format string, args ...any) {
	c.problems = append(c.problems, Problem{at.ID, cmp.Or(at.Name, at.ID), fmt.Sprintf(format, args...), true})
}

// oneOf lets the zero value pass, as a model built in code may leave it.
func oneOf[T ~string](c *checker, at *Component, setting string, value T, allowed ...T) {
	if value != "" && !slices.Contains(allowed, value) {
		c.invalid(at, "%s %q is not one of %q", setting, value, allowed)
	}
}

func (c *checker) group(g *Group) {
	oneOf(c, &g.Component, "FlowFile concurrency", g.Concurrency, Unbounded, SingleFlowFile, SingleBatch)
	oneOf(c, &g.Component, "outbound policy", g.Outbound, StreamWhenAvailable, BatchOutput)
	c.extra(&g.Component)
	if g.Extra["versionedFlowCoordinates"] != nil && len(g.Endpoints())+len(g.Groups)+len(g.Services)+len(g.Labels)+len(g.RemoteGroups) == 0 {
		c.unsupported(&g.Component, "the group's contents are in a flow registry, and not in this file; download the flow definition from NiFi instead")
	}
	for _, e := range g.Extensions() {
		oneOf(c, &e.Component, "state", e.State, Stopped, Running, Disabled)
		oneOf(c, &e.Component, "bulletin level", e.BulletinLevel, "TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL", "NONE")
		c.extra(&e.Component)
	}
	for _, p := range g.Processors {
		oneOf(c, &p.Component, "scheduling strategy", p.Strategy, TimerDriven, CronDriven, EventDriven)
		oneOf(c, &p.Component, "execution node", p.ExecutionNode, AllNodes, PrimaryNode)
		oneOf(c, &p.Component, "back-off mechanism", p.Retry.Backoff, PenalizeFlowFile, YieldProcessor)
	}
	for _, port := range slices.Concat(g.Inputs, g.Outputs) {
		oneOf(c, &port.Component, "state", port.State, Stopped, Running, Disabled)
		c.extra(&port.Component)
		if port.Public {
			c.unsupported(&port.Component, "public ports (Site-to-Site) are not supported")
		}
	}
	for _, remote := range g.RemoteGroups {
		at := &Component{ID: remote.ID, Name: cmp.Or(remote.Name, remote.TargetURIs)}
		c.unsupported(at, "remote process groups (Site-to-Site) are not supported")
	}
	sources, destinations := idsOf(g.Sources()), idsOf(g.Destinations())
	for _, connection := range g.Connections {
		at := &Component{ID: connection.ID, Name: c.nameOf(connection), Extra: connection.Extra}
		c.end(at, "source", connection.From, sources)
		c.end(at, "destination", connection.To, destinations)
		c.connection(at, connection)
	}
}

func idsOf(endpoints []Endpoint) map[string]bool {
	ids := make(map[string]bool, len(endpoints))
	for _, e := range endpoints {
		ids[e.ID] = true
	}
	return ids
}

func (c *checker) nameOf(connection *Connection) string {
	name := func(id string) string {
		if e, ok := c.endpoints[id]; ok {
			return cmp.Or(e.Name, strings.ToLower(string(e.Kind)))
		}
		return id
	}
	return cmp.Or(connection.Name, name(connection.From)+" → "+name(connection.To))
}

func (c *checker) end(at *Component, role, id string, legal map[string]bool) {
	switch e, exists := c.endpoints[id]; {
	case !exists:
		c.invalid(at, "its %s %q is not in the flow", role, id)
	case !legal[id]:
		c.invalid(at, "%q in group %q cannot be its %s: data enters a group by an input port and leaves by an output port",
			cmp.Or(e.Name, id), e.Owner.Name, role)
	}
}

func (c *checker) connection(at *Component, connection *Connection) {
	switch source, exists := c.endpoints[connection.From]; {
	case !exists:
	case source.Kind == KindProcessor && len(connection.Relationships) == 0:
		c.invalid(at, "it takes no relationship of %q", source.Name)
	case source.Kind == KindFunnel && connection.From == connection.To:
		c.invalid(at, "a funnel cannot feed itself")
	}
	for _, prioritizer := range connection.Prioritizers {
		if !slices.Contains(Prioritizers(), prioritizer) {
			c.unsupported(at, "prioritizer %q is not one of %q", prioritizer, Prioritizers())
		}
	}
	balance := connection.LoadBalance
	oneOf(c, at, "load-balancing strategy", balance.Strategy, DoNotLoadBalance, PartitionByAttribute, RoundRobin, SingleNode)
	oneOf(c, at, "load-balancing compression", balance.Compression, DoNotCompress, CompressAttributes, CompressAll)
	c.extra(at)
}

// extra reports every unnamed setting that is not known to leave behaviour alone.
func (c *checker) extra(at *Component) {
	for _, key := range slices.Sorted(maps.Keys(at.Extra)) {
		switch value := at.Extra[key]; key {
		case "instanceIdentifier", "versionedComponentId", "versionedFlowCoordinates", "externalControllerServiceReferences",
			"controllerServiceApis", "source", "destination", "logFileSuffix", "scheduledState", "lossTolerant",
			"concurrentlySchedulableTaskCount", "userAccessControl", "groupAccessControl":
		case "maxConcurrentTasks", "statelessFlowTimeout", "portFunction", "statelessFlowFileContentInMemoryMax":
			// These count only under the stateless engine.
		case "executionEngine":
			if value == "STATELESS" {
				c.unsupported(at, "the stateless execution engine is not supported")
			} else {
				oneOf(c, at, "execution engine", fmt.Sprint(value), "INHERITED", "STANDARD", "STATELESS")
			}
		default:
			c.unsupported(at, "the setting %q is not supported", key)
		}
	}
}

func (c *checker) contexts(f *Flow) {
	contexts := f.contextsByName()
	onPath, done := map[string]bool{}, map[string]bool{}
	var visit func(context *ParameterContext)
	visit = func(context *ParameterContext) {
		if context == nil || done[context.Name] {
			return
		}
		onPath[context.Name] = true
		for _, name := range context.Inherits {
			if onPath[name] {
				c.invalid(&Component{Name: context.Name}, "parameter context inherits %q, which makes a cycle", name)
			} else {
				visit(contexts[name])
			}
		}
		onPath[context.Name], done[context.Name] = false, true
	}
	for _, context := range f.ParameterContexts {
		visit(context)
		unset := slices.IndexFunc(context.Parameters, func(p *Parameter) bool { return p.Value == nil })
		if context.Extra["parameterProvider"] != nil && unset >= 0 {
			c.unsupported(&Component{Name: context.Name}, "parameter providers are not supported, so %q needs a value", context.Parameters[unset].Name)
		}
	}
}

func (c *checker) reportingTasks(f *Flow) {
	tasks, _ := f.Extra["reportingTasks"].([]any)
	for _, task := range tasks {
		if settings, _ := task.(map[string]any); settings["scheduledState"] == "RUNNING" {
			id, _ := settings["identifier"].(string)
			name, _ := settings["name"].(string)
			c.unsupported(&Component{ID: id, Name: name}, "reporting tasks are not supported")
		}
	}
}
