package workspace

import (
	"slices"
	"sync"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
)

// View is the workspace after one edit. It never changes.
type View struct {
	Items
	Flow    *flow.Flow
	Plan    *plan.Plan
	Catalog *plan.Catalog
	// Edit counts the edits since the workspace was opened.
	Edit int64

	// stamps has, by group, the last Edit of anything inside it.
	stamps     map[string]int64
	nodes      map[string]*plan.Node
	components map[string]*plan.Component
	queues     map[string]*plan.Connection

	// Endpoints gives all that a connection can start or end at, by ID.
	Endpoints func() map[string]flow.Endpoint
	// Contexts gives the parameter contexts' items by name.
	Contexts func() map[string]*Item
	users    func() map[string][]*Item
	secrets  func() func(string) string

	parameterUsers func() map[parameterKey][]*Item
}

func (w *Workspace) newView(items Items, catalog *plan.Catalog, earlier *plan.Plan) *View {
	v := &View{Items: items, Catalog: catalog}
	v.Flow = v.flow(v.Root)
	w.fillAssetPaths(v)
	compiler := w.options.Compiler
	compiler.Catalog = catalog
	v.Plan = compiler.Recompile(v.Flow, earlier)

	v.nodes = make(map[string]*plan.Node, len(v.Plan.Nodes))
	v.components = make(map[string]*plan.Component, len(v.Plan.Nodes)+len(v.Plan.Services))
	v.queues = make(map[string]*plan.Connection, len(v.Plan.Connections))
	for _, n := range v.Plan.Nodes {
		v.nodes[n.ID], v.components[n.ID] = n, &n.Component
	}
	for _, s := range v.Plan.Services {
		v.components[s.ID] = &s.Component
	}
	for _, c := range v.Plan.Connections {
		v.queues[c.ID] = c
	}
	v.Endpoints, v.Contexts = sync.OnceValue(v.Flow.Endpoints), sync.OnceValue(v.contextsByName)
	v.users, v.secrets = sync.OnceValue(v.findUsers), sync.OnceValue(v.findSecrets)
	v.parameterUsers = sync.OnceValue(v.findParameterUsers)
	return v
}

// Node gives the plan of a processor, port or funnel, or else nil.
func (v *View) Node(id string) *plan.Node { return v.nodes[id] }

// Planned gives the plan of a node or a service, or else nil.
func (v *View) Planned(id string) *plan.Component { return v.components[id] }

// Queue gives the plan of a connection, or nil if one of its ends cannot run.
func (v *View) Queue(id string) *plan.Connection { return v.queues[id] }

// Stamp differs between two views if anything in a group does.
func (v *View) Stamp(groupID string) int64 { return v.stamps[groupID] }

// Problems says why a node or a service cannot start.
func (v *View) Problems(id string) (messages []string) {
	if c := v.components[id]; c != nil {
		for _, problem := range c.Problems {
			messages = append(messages, problem.Message)
		}
	}
	return messages
}

// Valid says whether it has no Problems.
func (v *View) Valid(id string) bool {
	c := v.components[id]
	return c == nil || len(c.Problems) == 0
}

// Users lists the processors and services that refer to a service.
func (v *View) Users(serviceID string) []*Item { return v.users()[serviceID] }

func (v *View) findUsers() map[string][]*Item {
	users := map[string][]*Item{}
	for _, item := range v.Below(v.Root, flow.KindProcessor, flow.KindService) {
		for _, service := range v.servicesOf(item.Extension()) {
			users[service.ID] = append(users[service.ID], item)
		}
	}
	return users
}

func (s *Items) servicesOf(e *flow.Extension) (services []*Item) {
	for _, value := range e.Properties {
		if value == nil {
			continue
		}
		if service := s.byID[*value]; service != nil && service.Kind == flow.KindService && !slices.Contains(services, service) {
			services = append(services, service)
		}
	}
	return services
}

func (s *Items) contextsByName() map[string]*Item {
	contexts := map[string]*Item{}
	for _, item := range s.In("", KindContext) {
		contexts[item.Name()] = item
	}
	return contexts
}
