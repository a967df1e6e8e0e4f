package flowdiff

import "github.com/runnelhq/runnel/host/flow"

// contexts compares the parameter contexts, which belong to an installation and
// not to a versioned group.
func (c *comparison) contexts() {
	name := func(context *flow.ParameterContext) string { return context.Name }
	pairByName(c.before.flow.ParameterContexts, c.after.flow.ParameterContexts, name, func(name string, a, b *flow.ParameterContext) {
		c.a = &entry{Component: &flow.Component{ID: name, Name: name}, kind: KindContext}
		c.b = c.a
		switch {
		case a == nil:
			c.report(Added, environmental, "The parameter context was added")
		case b == nil:
			c.report(Removed, environmental, "The parameter context was removed")
		default:
			setting(c, "Description Changed", environmental, "The description", a.Description, b.Description)
			list(c, "Inherited Parameter Contexts Changed", environmental, "The inherited contexts", a.Inherits, b.Inherits)
			c.extra(a.Extra, b.Extra, environmental)
			pairByName(a.Parameters, b.Parameters, func(p *flow.Parameter) string { return p.Name }, c.parameter)
		}
	})
}

func (c *comparison) parameter(name string, a, b *flow.Parameter) {
	secret := func(p *flow.Parameter) bool { return p != nil && (p.Sensitive || isEncrypted(p.Value)) }
	hidden, subject := secret(a) || secret(b), "Parameter "+show(name)
	switch {
	case a == nil && (hidden || b.Value == nil):
		c.report("Parameter Added", environmental, "%s was added", subject)
		return
	case a == nil:
		c.report("Parameter Added", environmental, "%s was added, with %s", subject, show(b.Value))
		return
	case b == nil:
		c.report("Parameter Removed", environmental, "%s was removed", subject)
		return
	case sameValue(a.Value, b.Value):
	case hidden:
		c.report("Parameter Value Changed", environmental, "Sensitive parameter %s changed", show(name))
	default:
		c.changed("Parameter Value Changed", environmental, subject, a.Value, b.Value)
	}
	setting(c, otherSetting, environmental, "The sensitivity of parameter "+show(name), a.Sensitive, b.Sensitive)
	setting(c, "Parameter Description Changed", environmental, "The description of parameter "+show(name), a.Description, b.Description)
	first := len(c.found)
	c.extra(a.Extra, b.Extra, environmental)
	for i := first; i < len(c.found); i++ {
		c.found[i].Description += ", in parameter " + show(name)
	}
}

// pairByName visits the names of either list in order, but for items that both share.
func pairByName[T any](before, after []*T, name func(*T) string, visit func(name string, a, b *T)) {
	earlier, later := map[string]*T{}, map[string]*T{}
	unshared(before, after, func(item *T) { earlier[name(item)] = item })
	unshared(after, before, func(item *T) { later[name(item)] = item })
	for _, key := range keys(earlier, later) {
		if earlier[key] != later[key] {
			visit(key, earlier[key], later[key])
		}
	}
}
