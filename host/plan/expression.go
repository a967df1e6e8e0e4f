package plan

import (
	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

// Expression binds a text as it would be in a property that is not sensitive. The
// groups lead from the root to the component's own.
func (c *Compiler) Expression(f *flow.Flow, groups []*flow.Group, dialect sdk.Dialect, text string) (*expr.Expression, error) {
	var within *scope
	for _, g := range groups {
		within = &scope{parent: within, context: g.ParameterContext, variables: g.Variables}
	}
	s := (&compilation{Compiler: c, flow: f}).settingsOf(&Component{Config: sdk.Config{Dialect: dialect}}, within)
	return s.compile(text, s.bindings(false))
}
