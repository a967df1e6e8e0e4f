// Package implied works out what a hand-written flow leaves unsaid: where its
// components stand, and which service a name means.
package implied

import (
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/internal/assemble"
)

// Scope is the services that a group's components can see. The one outside the
// root group is nil.
type Scope = assemble.Scope

// Layout gives, by ID, where the components of a group that has no layout are drawn.
// It leaves the group as it is. For a group with a layout it adds nothing to that.
func Layout(g *flow.Group) map[string]flow.Position {
	if slices.ContainsFunc(g.Processors, func(p *flow.Processor) bool { return p.Position != flow.Position{} }) {
		return nil
	}
	shallow := *g
	shallow.Groups = nil
	for _, child := range g.Groups {
		shallow.Groups = append(shallow.Groups, &flow.Group{Component: child.Component, Inputs: child.Inputs, Outputs: child.Outputs})
	}
	laidOut := assemble.Sorted(&flow.Flow{Root: &shallow}).Root
	laidOut.LayOut()
	places := map[string]flow.Position{}
	for _, e := range laidOut.Endpoints() {
		places[e.ID] = e.Position
	}
	for _, child := range laidOut.Groups {
		places[child.ID] = child.Position
	}
	for _, remote := range laidOut.RemoteGroups {
		places[remote.ID] = remote.Position
	}
	return places
}
