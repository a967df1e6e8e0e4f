// Package flow is the model of a dataflow, whatever file it came from.
//
// Settings keep NiFi's spelling ("30 sec", "1 GB"), since they may hold
// parameters and must be written back as they came. A reader fills in every
// default, so no field here means "use the default" unless it says so.
package flow

import (
	"bytes"
	"encoding/json"
)

// Flow is a root group and the parameters that its groups use.
type Flow struct {
	Root              *Group
	ParameterContexts []*ParameterContext
	Extra             Extra
}

// Extra holds the settings that the model does not name, under their names in a
// NiFi flow definition. Values are nil, string, bool, json.Number, []any or
// map[string]any. A setting that has NiFi's default is absent.
type Extra map[string]any

// UnmarshalJSON keeps numbers as they were written.
func (e *Extra) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode((*map[string]any)(e))
}

// Component is what every part of a flow has. IDs are unique in a Flow.
type Component struct {
	ID       string
	Name     string
	Comments string
	Position Position
	Extra    Extra
}

// Common gives the Component of whatever embeds one.
func (c *Component) Common() *Component { return c }

// Position is a place on the canvas.
type Position struct{ X, Y float64 }

// RunState is whether a component runs. A service is Running when enabled.
type RunState string

// The run states.
const (
	Stopped  RunState = "stopped"
	Running  RunState = "running"
	Disabled RunState = "disabled"
)

// Group is a process group.
type Group struct {
	Component
	// ParameterContext names the context of this group's own components.
	ParameterContext string
	Variables        map[string]string
	Concurrency      Concurrency
	Outbound         OutboundPolicy
	// Defaults are what a new connection in this group starts with.
	Defaults QueueDefaults

	Processors   []*Processor
	Services     []*Service
	Connections  []*Connection
	Inputs       []*Port
	Outputs      []*Port
	Funnels      []*Funnel
	Labels       []*Label
	Groups       []*Group
	RemoteGroups []*RemoteGroup
}

// QueueDefaults are the [Connection] settings of the same names.
type QueueDefaults struct {
	MaxCount   int64
	MaxSize    string
	Expiration string
}

// Concurrency limits what a group's input ports let in.
type Concurrency string

// NiFi's kinds of FlowFile concurrency.
const (
	Unbounded      Concurrency = "UNBOUNDED"
	SingleFlowFile Concurrency = "SINGLE_FLOWFILE_PER_NODE"
	SingleBatch    Concurrency = "SINGLE_BATCH_PER_NODE"
)

// OutboundPolicy says when a group's output ports let data out.
type OutboundPolicy string

// NiFi's outbound policies.
const (
	StreamWhenAvailable OutboundPolicy = "STREAM_WHEN_AVAILABLE"
	BatchOutput         OutboundPolicy = "BATCH_OUTPUT"
)

// Port is a group's input or output.
type Port struct {
	Component
	State RunState
	// Public means that Site-to-Site peers may reach it.
	Public bool
}

// Funnel joins connections.
type Funnel struct{ Component }

// Label is a note on the canvas.
type Label struct {
	Component
	Text          string
	Width, Height float64
	Style         map[string]string
	ZIndex        int64
}

// RemoteGroup is a Site-to-Site peer, which is kept but cannot run.
type RemoteGroup struct {
	Component
	TargetURIs string
	Inputs     []*Port
	Outputs    []*Port
}

// ParameterContext is a named set of parameters.
type ParameterContext struct {
	Name        string
	Description string
	// Inherits names the contexts searched after this one, in order.
	Inherits   []string
	Parameters []*Parameter
	Extra      Extra
}

// Parameter is a value that properties refer to as #{Name}.
type Parameter struct {
	Name        string
	Description string
	// Value is nil when it is unset, which differs from empty.
	Value     *string
	Sensitive bool
	Extra     Extra
}

// NewGroup gives an empty group with NiFi's default settings.
func NewGroup(id, name string) *Group {
	return &Group{
		Component:   Component{ID: id, Name: name},
		Concurrency: Unbounded,
		Outbound:    StreamWhenAvailable,
		Defaults:    QueueDefaults{MaxCount: defaultMaxCount, MaxSize: defaultMaxSize, Expiration: defaultExpiration},
	}
}

// NewConnection gives a connection with the group's defaults, without adding it.
func (g *Group) NewConnection(id, from, to string, relationships ...string) *Connection {
	c := NewConnection(id, from, to, relationships...)
	c.MaxCount, c.MaxSize, c.Expiration = g.Defaults.MaxCount, g.Defaults.MaxSize, g.Defaults.Expiration
	return c
}
