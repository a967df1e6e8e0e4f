// Package plan checks a flow against the types that it uses, and resolves its
// names, parameters and units into something that the engine can run. It opens
// no file and no connection.
package plan

import (
	"time"

	"github.com/runnelhq/runnel/host/cron"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/sdk"
)

// Plan is a flow, resolved. It never changes.
type Plan struct {
	Nodes       []*Node
	Connections []*Connection
	Groups      []*Group
	Services    []*Service
	// Problems is all that is wrong. Blocking is the part of it that concerns the
	// flow's structure, or a component that is not disabled and would be used.
	Problems, Blocking []flow.Problem
	// Structural is the part that lies with no type's own settings.
	Structural []flow.Problem
	// Warnings are likely mistakes with which NiFi runs too.
	Warnings []flow.Problem
	// Parameters has the names that the flow's settings refer to.
	Parameters map[string]bool

	prepared map[*flow.Processor]*prepared
}

// Group is a process group.
type Group struct {
	ID, Label   string
	Parent      *Group
	Concurrency flow.Concurrency
	Outbound    flow.OutboundPolicy
}

// Contains says whether other is g or lies inside it.
func (g *Group) Contains(other *Group) bool {
	for ; other != nil; other = other.Parent {
		if other == g {
			return true
		}
	}
	return false
}

// Kind is what sort of component a Node is.
type Kind int

// The kinds of node.
const (
	Processor Kind = iota
	InputPort
	OutputPort
	Funnel
)

// Component is what nodes and services share.
type Component struct {
	ID, Name string
	// Label names it among the whole flow's components.
	Label string
	State flow.RunState
	// Problems is why it cannot start.
	Problems []flow.Problem
	// Config lacks its Host, and the instances of Services, which are by property.
	Config   sdk.Config
	Services map[string]*Service
	// Parameters names those that its settings refer to.
	Parameters []string
	// Lookups are what its expressions ask of attributes, and failing those of variables.
	Lookups Lookups
	// Fingerprint differs between two plans if the component must restart.
	Fingerprint string
}

// Lookups are the names that expressions look up.
type Lookups struct {
	Names []string
	// Computed says that some are worked out as it runs, and so could be any.
	Computed bool
}

// Service is a controller service.
type Service struct {
	Component
	Type *sdk.ServiceType
	// SharedState names the state that it has in common with other services, if any.
	SharedState string
}

// UsesEffects says whether one of its services, or theirs, changes something outside the flow.
func (c *Component) UsesEffects() bool {
	for _, s := range c.Services {
		if s.Type.Effects || s.UsesEffects() {
			return true
		}
	}
	return false
}

// Node is anything that connections join: a processor, a port or a funnel.
type Node struct {
	Component
	Kind  Kind
	Group *Group
	// Type is nil unless it is a processor of a known type.
	Type *sdk.ProcessorType

	Inputs, Outputs []*Connection
	// Relationships are the ones that it has with these settings.
	Relationships []string

	// Cron, if set, replaces Period.
	Cron           cron.Schedule
	Period         time.Duration
	Tasks          int
	Penalty, Yield time.Duration
	Retry          Retry
}

// Retry is [flow.Retry], resolved.
type Retry struct {
	Relationships []string
	Count         int
	Yield         bool
	MaxBackoff    time.Duration
}

// IsSource says whether it is a processor that no other component feeds.
func (n *Node) IsSource() bool {
	for _, c := range n.Inputs {
		if c.From != n {
			return false
		}
	}
	return n.Kind == Processor
}

// Connection is a queue between two nodes.
type Connection struct {
	ID, Label string
	Group     *Group
	From, To  *Node
	// Relationships are under their current names.
	Relationships []string
	// A zero limit or expiration is none.
	MaxCount, MaxBytes int64
	Expiration         time.Duration
	Order              queue.Order
}
