package workspace

import (
	"slices"

	"github.com/runnelhq/runnel/host/flow"
)

func parameterOf(context *flow.ParameterContext, name string) *flow.Parameter {
	if i := slices.IndexFunc(context.Parameters, func(p *flow.Parameter) bool { return p.Name == name }); i >= 0 {
		return context.Parameters[i]
	}
	return nil
}

// bound lists the groups that have a context as their own.
func (s *Items) bound(context string) []*Item {
	return slices.DeleteFunc(s.Below("", flow.KindGroup), func(group *Item) bool {
		return group.Value.(*flow.Group).ParameterContext != context
	})
}

// RenameContext renames a context, and keeps what refers to it.
func (d *Draft) RenameContext(id, name string) {
	old := d.byID[id].Name()
	d.Change(id).Value.(*flow.ParameterContext).Name = name
	if old == name || d.Before.byID[id] == nil {
		return
	}
	for _, group := range d.bound(old) {
		d.Change(group.ID).Value.(*flow.Group).ParameterContext = name
	}
	for _, other := range d.In("", KindContext) {
		if i := slices.Index(other.Value.(*flow.ParameterContext).Inherits, old); i >= 0 {
			d.Change(other.ID).Value.(*flow.ParameterContext).Inherits[i] = name
		}
	}
}

// Lineage lists a context and those that it inherits, in the order they are searched.
func (v *View) Lineage(context string) (found []*Item) {
	var visit func(name string)
	visit = func(name string) {
		if item := v.Contexts()[name]; item != nil && !slices.Contains(found, item) {
			found = append(found, item)
			for _, inherited := range item.Value.(*flow.ParameterContext).Inherits {
				visit(inherited)
			}
		}
	}
	visit(context)
	return found
}

type parameterKey struct{ contextID, name string }

// ParameterUsers lists the processors and services that refer to a context's parameter.
func (v *View) ParameterUsers(contextID, name string) []*Item {
	return v.parameterUsers()[parameterKey{contextID, name}]
}

func (v *View) findParameterUsers() map[parameterKey][]*Item {
	users, owners := map[parameterKey][]*Item{}, map[string]map[string]string{}
	for _, item := range v.Below(v.Root, flow.KindProcessor, flow.KindService) {
		context := v.contextOf(item.ID)
		if owners[context] == nil {
			owners[context] = map[string]string{}
			for _, owner := range slices.Backward(v.Lineage(context)) {
				for _, p := range owner.Value.(*flow.ParameterContext).Parameters {
					owners[context][p.Name] = owner.ID
				}
			}
		}
		for _, name := range v.components[item.ID].Parameters {
			key := parameterKey{owners[context][name], name}
			users[key] = append(users[key], item)
		}
	}
	return users
}
