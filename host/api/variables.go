package api

import (
	"maps"
	"slices"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

// variableRoutes are at NiFi 1.x's paths.
func variableRoutes() []*route {
	const path = "/process-groups/{id}/variable-registry"
	return append(resultRoutes[dto.VariableRegistryUpdateRequestEntity](path+"/update-requests", auth.Editor, "an update of variables"),
		get(path, auth.Viewer, "Lists the group's variables", showing(flow.KindGroup, showVariables)).with("includeAncestorGroups"),
		put(path, auth.Editor, "Sets variables, and deletes those with no value", aboutWith(flow.KindGroup, updateVariables)),
		post(path+"/update-requests", auth.Editor, "Does the same, as a request", aboutWith(flow.KindGroup,
			func(c *call, group *workspace.Item, in *dto.VariableRegistryEntity) (out dto.VariableRegistryUpdateRequestEntity, err error) {
				updated, err := updateVariables(c, group, in)
				if err != nil {
					return out, err
				}
				out.ProcessGroupRevision, out.Request.ProcessGroupID = updated.ProcessGroupRevision, group.ID
				out.Request.Request = c.newRequest("process-groups", group.ID, "variable-registry/update-requests")
				return keep(c, out.Request.RequestID, out), nil
			})),
	)
}

func showVariables(c *call, group *workspace.Item) dto.VariableRegistryEntity {
	registry := &dto.VariableRegistryDTO{ProcessGroupID: group.ID}
	for owner := range c.view.Upward(group.ID) {
		variables := owner.Value.(*flow.Group).Variables
		for _, name := range slices.Sorted(maps.Keys(variables)) {
			registry.Variables = append(registry.Variables, dto.VariableEntity{
				CanWrite: c.who.Role.Covers(auth.Editor), Variable: dto.VariableDTO{Name: name, Value: new(variables[name]), ProcessGroupID: owner.ID},
			})
		}
		if !c.flag("includeAncestorGroups", true) {
			break
		}
	}
	return dto.VariableRegistryEntity{ProcessGroupRevision: revisionOf(group), VariableRegistry: registry}
}

func updateVariables(c *call, group *workspace.Item, in *dto.VariableRegistryEntity) (out dto.VariableRegistryEntity, err error) {
	if in.VariableRegistry == nil {
		return out, missing("The variable registry")
	}
	if group, err = c.editAt(group, in.ProcessGroupRevision, func(d *workspace.Draft) error {
		g := d.Change(group.ID).Value.(*flow.Group)
		if g.Variables == nil {
			g.Variables = map[string]string{}
		}
		for _, entity := range in.VariableRegistry.Variables {
			switch v := entity.Variable; {
			case v.Name == "":
				return refusal.Invalid.Errorf("A variable needs a name.")
			case v.Value == nil:
				delete(g.Variables, v.Name)
			default:
				g.Variables[v.Name] = *v.Value
			}
		}
		return nil
	}); err != nil {
		return out, err
	}
	return showVariables(c, group), nil
}
