package workspace

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flowdiff"
	"github.com/runnelhq/runnel/host/refusal"
)

// The kinds of item that are not on the canvas.
const (
	KindContext            = flowdiff.KindContext
	KindAsset    flow.Kind = "ASSET"
	KindTemplate flow.Kind = "TEMPLATE"
	KindPlugin   flow.Kind = "PLUGIN"
	KindRegistry flow.Kind = "FLOW_REGISTRY_CLIENT"
)

// Item is one thing that users edit. Outside a Draft it never changes.
type Item struct {
	ID   string
	Kind flow.Kind
	// Parent is its group or, for an asset, its context. Others have none.
	Parent   string
	Revision Revision
	// Origin is its ID in the file that it was imported from.
	Origin string
	// Value points to the model's type for the Kind. A group's lists are empty.
	Value any
	// Tracking is set for a group under version control.
	Tracking *Tracking

	// size is that of its stored Value.
	size int
}

// Revision counts an item's edits.
type Revision struct {
	Version        int64
	ClientID, User string
}

// Tracking names the version of a flow that a group is based on.
type Tracking struct {
	Registry, Branch, Bucket, FlowID, Version string
	Name, Description                         string
}

// Template is a NiFi 1.x template.
type Template struct {
	flow.Component
	GroupID string
	Time    time.Time
	XML     string
}

// Registry is a flow registry's settings.
type Registry struct{ flow.Extension }

// Asset is a file that parameters can name.
type Asset struct {
	flow.Component
	Digest string
	Size   int64
}

func newValue(kind flow.Kind) any {
	switch kind {
	case flow.KindGroup:
		return new(flow.Group)
	case flow.KindProcessor:
		return new(flow.Processor)
	case flow.KindService:
		return new(flow.Service)
	case flow.KindConnection:
		return new(flow.Connection)
	case flow.KindInput, flow.KindOutput:
		return new(flow.Port)
	case flow.KindFunnel:
		return new(flow.Funnel)
	case flow.KindLabel:
		return new(flow.Label)
	case flow.KindRemoteGroup:
		return new(flow.RemoteGroup)
	case KindContext:
		return new(flow.ParameterContext)
	case KindPlugin:
		return new(Plugin)
	case KindAsset:
		return new(Asset)
	case KindTemplate:
		return new(Template)
	case KindRegistry:
		return new(Registry)
	}
	return nil
}

// Component gives what all items have. For a context it is a copy.
func (i *Item) Component() *flow.Component {
	if context, ok := i.Value.(*flow.ParameterContext); ok {
		return &flow.Component{ID: i.ID, Name: context.Name, Comments: context.Description}
	}
	return i.Value.(interface{ Common() *flow.Component }).Common()
}

// Name is what its user called it.
func (i *Item) Name() string { return i.Component().Name }

func (i *Item) String() string {
	return Noun(i.Kind) + ` "` + cmp.Or(i.Name(), i.ID) + `"`
}

// Noun is a kind in words.
func Noun(kind flow.Kind) string { return strings.ToLower(strings.ReplaceAll(string(kind), "_", " ")) }

// Title is Noun with capitals.
func Title(kind flow.Kind) string { return cases.Title(language.English).String(Noun(kind)) }

// Extension gives the part of a processor, service or registry that has
// properties, or else nil.
func (i *Item) Extension() *flow.Extension {
	switch value := i.Value.(type) {
	case *flow.Processor:
		return &value.Extension
	case *flow.Service:
		return &value.Extension
	case *Registry:
		return &value.Extension
	}
	return nil
}

func (i *Item) state() *flow.RunState {
	if port, ok := i.Value.(*flow.Port); ok {
		return &port.State
	}
	if e := i.Extension(); e != nil {
		return &e.State
	}
	return new(flow.RunState)
}

// State is what a processor, port or service is meant to be doing, or else "".
func (i *Item) State() flow.RunState { return *i.state() }

// Items finds items.
type Items struct {
	// Root is the ID of the root group.
	Root string
	byID map[string]*Item
	// children is by parent, in the order of the IDs. It is nil when out of date.
	children map[string][]*Item
}

// Item gives an item, or nil.
func (s *Items) Item(id string) *Item { return s.byID[id] }

// Count is how many there are.
func (s *Items) Count() int { return len(s.byID) }

// Find gives an item of one of some kinds, or of any. The root group is also "root".
func (s *Items) Find(id string, kinds ...flow.Kind) (*Item, error) {
	if id == "root" {
		id = s.Root
	}
	if item := s.byID[id]; item != nil && isOneOf(item, kinds) {
		return item, nil
	}
	noun := "component"
	if len(kinds) == 1 {
		noun = Noun(kinds[0])
	}
	return nil, refusal.NotFound.Errorf("Unable to locate %s with id '%s'.", noun, id)
}

func isOneOf(item *Item, kinds []flow.Kind) bool {
	return len(kinds) == 0 || slices.Contains(kinds, item.Kind)
}

func (s *Items) index() {
	if s.children != nil {
		return
	}
	s.children = map[string][]*Item{}
	for _, item := range s.byID {
		s.children[item.Parent] = append(s.children[item.Parent], item)
	}
	for _, siblings := range s.children {
		slices.SortFunc(siblings, func(a, b *Item) int { return strings.Compare(a.ID, b.ID) })
	}
}

// In lists a parent's own items of some kinds, or of all. The parent "" has those
// that belong to the whole workspace.
func (s *Items) In(parent string, kinds ...flow.Kind) (found []*Item) {
	s.index()
	for _, item := range s.children[parent] {
		if isOneOf(item, kinds) {
			found = append(found, s.byID[item.ID])
		}
	}
	return found
}

// Below is In at every depth, with parents before their children.
func (s *Items) Below(parent string, kinds ...flow.Kind) (found []*Item) {
	for _, item := range s.In(parent) {
		if isOneOf(item, kinds) {
			found = append(found, item)
		}
		if len(s.children[item.ID]) > 0 {
			found = append(found, s.Below(item.ID, kinds...)...)
		}
	}
	return found
}

// Upward yields an item and then each of its parents.
func (s *Items) Upward(id string) iter.Seq[*Item] {
	return func(yield func(*Item) bool) {
		for item := s.byID[id]; item != nil && yield(item); item = s.byID[item.Parent] { //nolint:revive // the condition does the work
		}
	}
}

// Visible lists the services that a group's components can use, nearest first.
func (s *Items) Visible(groupID string) (services []*Item) {
	for group := range s.Upward(groupID) {
		services = append(services, s.In(group.ID, flow.KindService)...)
	}
	return services
}

// Within says whether an item is a group, or lies inside it.
func (s *Items) Within(id, groupID string) bool {
	for item := range s.Upward(id) {
		if item.ID == groupID {
			return true
		}
	}
	return false
}

// Named finds an item that belongs to the whole workspace, or gives nil.
func (s *Items) Named(kind flow.Kind, name string) *Item {
	for _, item := range s.In("", kind) {
		if item.Name() == name {
			return item
		}
	}
	return nil
}

// group builds the model of a group with some of its items, and all of theirs. It
// shares the components.
func (s *Items) group(id string, contents []*Item) *flow.Group {
	g := new(*s.byID[id].Value.(*flow.Group))
	for _, item := range contents {
		switch value := item.Value.(type) {
		case *flow.Group:
			g.Groups = append(g.Groups, s.group(item.ID, s.In(item.ID)))
		case *flow.Processor:
			g.Processors = append(g.Processors, value)
		case *flow.Service:
			g.Services = append(g.Services, value)
		case *flow.Connection:
			g.Connections = append(g.Connections, value)
		case *flow.Funnel:
			g.Funnels = append(g.Funnels, value)
		case *flow.Label:
			g.Labels = append(g.Labels, value)
		case *flow.RemoteGroup:
			g.RemoteGroups = append(g.RemoteGroups, value)
		case *flow.Port:
			if item.Kind == flow.KindInput {
				g.Inputs = append(g.Inputs, value)
			} else {
				g.Outputs = append(g.Outputs, value)
			}
		}
	}
	return g
}

// flow builds the model of a whole group, with every parameter context.
func (s *Items) flow(groupID string) *flow.Flow {
	return &flow.Flow{Root: s.group(groupID, s.In(groupID)), ParameterContexts: s.contexts()}
}

func (s *Items) contexts() (all []*flow.ParameterContext) {
	for _, item := range s.In("", KindContext) {
		all = append(all, item.Value.(*flow.ParameterContext))
	}
	return all
}

// flatten undoes group. Connections come after all else, and the rest after their parents.
func flatten(root *flow.Group) []*Item {
	var items, connections []*Item
	for g := range root.Walk() {
		items = appendItems(items, g, flow.KindGroup, g.Groups)
		items = appendItems(items, g, flow.KindService, g.Services)
		items = appendItems(items, g, flow.KindProcessor, g.Processors)
		items = appendItems(items, g, flow.KindInput, g.Inputs)
		items = appendItems(items, g, flow.KindOutput, g.Outputs)
		items = appendItems(items, g, flow.KindFunnel, g.Funnels)
		items = appendItems(items, g, flow.KindLabel, g.Labels)
		items = appendItems(items, g, flow.KindRemoteGroup, g.RemoteGroups)
		connections = appendItems(connections, g, flow.KindConnection, g.Connections)
	}
	return append(items, connections...)
}

func appendItems[T interface{ Common() *flow.Component }](items []*Item, g *flow.Group, kind flow.Kind, values []T) []*Item {
	for _, value := range values {
		items = append(items, &Item{ID: value.Common().ID, Kind: kind, Parent: g.ID, Value: value})
	}
	return items
}

func settingsOf(g *flow.Group) *flow.Group {
	return &flow.Group{
		Component: g.Component, ParameterContext: g.ParameterContext, Variables: g.Variables,
		Concurrency: g.Concurrency, Outbound: g.Outbound, Defaults: g.Defaults,
	}
}
