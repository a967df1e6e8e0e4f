package workspace

import (
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
)

// importContexts adds the contexts and parameters that a flow needs and the workspace
// lacks. It removes none, since other groups may use them.
func (d *Draft) importContexts(f *flow.Flow, how Import) {
	existing := d.contextsByName()
	if how.OwnContexts {
		renameContexts(f, existing)
	}
	d.markSensitiveParameters(f)
	need := func(context *flow.ParameterContext) {
		if context.Name != "" && existing[context.Name] == nil {
			existing[context.Name] = d.Add(KindContext, "", context)
		}
	}
	for _, context := range f.ParameterContexts {
		for _, p := range context.Parameters {
			if len(AssetNames(p)) > 0 {
				p.Value = nil // a path on another machine
			}
		}
		if own := existing[context.Name]; own != nil {
			merged := flow.Clone(own)
			mergeContext(merged.Value.(*flow.ParameterContext), context, how.AsCode)
			d.putIfChanged(merged)
		}
		need(context)
	}
	for _, context := range f.ParameterContexts {
		for _, name := range context.Inherits {
			need(&flow.ParameterContext{Name: name})
		}
	}
	for g := range f.Root.Walk() {
		need(&flow.ParameterContext{Name: g.ParameterContext})
	}
}

func mergeContext(own, incoming *flow.ParameterContext, fileWins bool) {
	if fileWins || len(own.Inherits) == 0 {
		own.Inherits = incoming.Inherits
	}
	if fileWins {
		own.Description = incoming.Description
	}
	byName := map[string]*flow.Parameter{}
	for _, p := range own.Parameters {
		byName[p.Name] = p
	}
	for _, p := range incoming.Parameters {
		switch have := byName[p.Name]; {
		case have == nil:
			own.Parameters = append(own.Parameters, p)
		case fileWins:
			// A value that either side calls a secret is one, and files leave those out.
			if p.Sensitive = p.Sensitive || have.Sensitive; p.Value == nil && (p.Sensitive || len(AssetNames(have)) > 0) {
				p.Value, p.Extra = have.Value, have.Extra
			}
			*have = *p
		}
	}
}

// markSensitiveParameters takes what a sensitive property refers to for a secret.
func (d *Draft) markSensitiveParameters(f *flow.Flow) {
	for g := range f.Root.Walk() {
		for _, e := range g.Extensions() {
			if _, known := d.catalog.DescriptorOf(e); !known {
				continue
			}
			for property, value := range e.Properties {
				if value == nil || !d.catalog.IsSensitive(e, property) {
					continue
				}
				for _, name := range expr.References(*value) {
					if p, ok := f.Parameter(g.ParameterContext, name); ok {
						p.Sensitive = true
					}
				}
			}
		}
	}
}

// dropOverrides removes a parameter that a file no longer has, and that hides one which
// its context inherits, unless it is a secret or is in use outside the file's group.
func (d *Draft) dropOverrides(f *flow.Flow, group []*Item) {
	inside, all := setOf(IDs(group)), &flow.Flow{ParameterContexts: d.contexts()}
	for _, context := range f.ParameterContexts {
		own := flow.Clone(d.Named(KindContext, context.Name))
		if own == nil {
			continue
		}
		merged := own.Value.(*flow.ParameterContext)
		merged.Parameters = slices.DeleteFunc(merged.Parameters, func(p *flow.Parameter) bool {
			return !p.Sensitive && parameterOf(context, p.Name) == nil &&
				slices.ContainsFunc(merged.Inherits, func(inherited string) bool { _, hides := all.Parameter(inherited, p.Name); return hides }) &&
				!slices.ContainsFunc(d.Before.ParameterUsers(own.ID, p.Name), func(user *Item) bool { return !inside[user.ID] })
		})
		d.putIfChanged(own)
	}
}

// addMissingParameters gives the context that a group keeps the parameters that a
// version has added to another.
func (d *Draft) addMissingParameters(f *flow.Flow, from, to string) {
	target, have := d.Named(KindContext, to), &flow.Flow{ParameterContexts: d.contexts()}
	for _, context := range f.ParameterContexts {
		for _, p := range context.Parameters {
			visible, _ := f.Parameter(from, p.Name)
			if _, known := have.Parameter(to, p.Name); target != nil && visible == p && !known {
				own := d.Change(target.ID).Value.(*flow.ParameterContext)
				own.Parameters = append(own.Parameters, flow.Clone(p))
			}
		}
	}
}

func renameContexts(f *flow.Flow, existing map[string]*Item) {
	names, taken := map[string]string{}, map[string]bool{}
	for _, context := range f.ParameterContexts {
		name := unusedName(context.Name, func(name string) bool { return existing[name] != nil || taken[name] })
		names[context.Name], taken[name] = name, true
	}
	replaceContextNames(f, names)
}

// nameOwnContexts names the contexts that belong to a file alone after the group that
// it is applied to. Else its values would also reach every other group made from it.
func (d *Draft) nameOwnContexts(f *flow.Flow, groupID string) {
	var path []string
	for group := range d.Upward(groupID) {
		if group.Parent != "" || len(path) == 0 {
			path = slices.Insert(path, 0, group.Name())
		}
	}
	own := strings.Join(path, "/")
	names := map[string]string{f.Root.Name: own, flow.CommandLineContext: own + " (command line)"}
	delete(names, "")
	// What the group already uses may hold secrets that the file does not.
	delete(names, d.byID[groupID].Value.(*flow.Group).ParameterContext)
	for _, context := range f.ParameterContexts {
		maps.DeleteFunc(names, func(_, to string) bool { return to == context.Name })
	}
	replaceContextNames(f, names)
}

func replaceContextNames(f *flow.Flow, names map[string]string) {
	rename := func(name *string) {
		if to, ok := names[*name]; ok {
			*name = to
		}
	}
	for _, context := range f.ParameterContexts {
		rename(&context.Name)
		for i := range context.Inherits {
			rename(&context.Inherits[i])
		}
	}
	for g := range f.Root.Walk() {
		rename(&g.ParameterContext)
	}
}
