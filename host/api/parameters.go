package api

import (
	"regexp"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

func contexts() resource[dto.ParameterContextEntity] {
	blank := func(*call, *flow.Group, *dto.ParameterContextEntity) (any, error) {
		return &flow.ParameterContext{}, nil
	}
	return resource[dto.ParameterContextEntity]{workspace.KindContext, auth.Editor, showContext, blank, updateContext}
}

func parameterRoutes() []*route {
	const path = "/parameter-contexts/{id}"
	r := contexts()
	routes := r.routes()
	routes[0].with("includeInheritedParameters")
	return slices.Concat(routes,
		resultRoutes[dto.ParameterContextUpdateRequestEntity](path+"/update-requests", auth.Editor, "an update of parameters"),
		resultRoutes[dto.ParameterContextValidationRequestEntity](path+"/validation-requests", auth.Editor, "a validation of parameters"),
		[]*route{
			get("/flow/parameter-contexts", auth.Viewer, "Lists the parameter contexts", func(c *call) (dto.ParameterContextsEntity, error) {
				return dto.ParameterContextsEntity{ParameterContexts: each(c, c.view.In("", r.kind), showContext), CurrentTime: c.now}, nil
			}),
			post("/parameter-contexts", auth.Editor, "Creates a new parameter context",
				func(c *call, in *dto.ParameterContextEntity) (dto.ParameterContextEntity, error) {
					return r.create(c, "", in)
				}).creates(),
			post(path+"/update-requests", auth.Editor, "Updates the context, and restarts what uses the changed parameters", aboutWith(r.kind, requestContextUpdate)),
			post(path+"/validation-requests", auth.Editor, "Tells what an update would make invalid", aboutWith(r.kind, validateContext)),
		})
}

func (c *call) contextReference(name string) *dto.ParameterContextReferenceEntity {
	item := c.view.Contexts()[name]
	if item == nil {
		return nil
	}
	return &dto.ParameterContextReferenceEntity{ID: item.ID, Permissions: c.permissions(auth.Editor), Component: &dto.ParameterContextReferenceDTO{ID: item.ID, Name: name}}
}

func (c *call) affected(item *workspace.Item) dto.AffectedComponentDTO {
	return dto.AffectedComponentDTO{
		ID: item.ID, ProcessGroupID: item.Parent, Name: item.Name(), ReferenceType: string(item.Kind), State: stateName(item),
		ActiveThreadCount: c.reading.Of(item.ID).Threads, ValidationErrors: c.problems(item),
	}
}

func showContext(c *call, item *workspace.Item) dto.ParameterContextEntity {
	context := item.Value.(*flow.ParameterContext)
	shown := &dto.ParameterContextDTO{ID: item.ID, Name: &context.Name, Description: &context.Description}
	for _, name := range context.Inherits {
		if reference := c.contextReference(name); reference != nil {
			shown.InheritedParameterContexts = append(shown.InheritedParameterContexts, *reference)
		}
	}
	for _, group := range c.view.Below("", flow.KindGroup) {
		if !slices.Contains(c.view.Lineage(group.Value.(*flow.Group).ParameterContext), item) {
			continue
		}
		shown.BoundProcessGroups = append(shown.BoundProcessGroups, dto.ProcessGroupEntity{
			Entity: c.entity(group), Component: &dto.ProcessGroupDTO{Component: component(group), Name: new(group.Name())},
		})
	}
	owners, seen := []*workspace.Item{item}, map[string]bool{}
	if c.flag("includeInheritedParameters", false) {
		owners = c.view.Lineage(context.Name)
	}
	for _, owner := range owners {
		for _, p := range owner.Value.(*flow.ParameterContext).Parameters {
			if !seen[p.Name] {
				seen[p.Name], shown.Parameters = true, append(shown.Parameters, c.showParameter(owner, p, owner.ID != item.ID))
			}
		}
	}
	slices.SortFunc(shown.Parameters, func(a, b dto.ParameterEntity) int { return strings.Compare(a.Parameter.Name, b.Parameter.Name) })
	return dto.ParameterContextEntity{Entity: c.entity(item), Component: shown}
}

func (c *call) showParameter(owner *workspace.Item, p *flow.Parameter, inherited bool) dto.ParameterEntity {
	shown := dto.ParameterDTO{Name: p.Name, Sensitive: &p.Sensitive, Value: p.Value, Inherited: inherited, ParameterContext: c.contextReference(owner.Name())}
	if p.Description != "" {
		shown.Description = &p.Description
	}
	if assets := c.view.AssetsOf(owner.ID, p); len(assets) > 0 {
		shown.Value = new(c.live.AssetPaths(assets))
		shown.ReferencedAssets = each(c, assets, func(_ *call, asset *workspace.Item) dto.AssetReferenceDTO {
			return dto.AssetReferenceDTO{ID: asset.ID, Name: asset.Name()}
		})
	}
	if p.Sensitive && shown.Value != nil {
		shown.Value = new(workspace.Mask)
	}
	shown.ReferencingComponents = each(c, c.view.ParameterUsers(owner.ID, p.Name), func(c *call, user *workspace.Item) dto.AffectedComponentEntity {
		return dto.AffectedComponentEntity{Entity: c.entity(user), ReferenceType: string(user.Kind), Component: new(c.affected(user))}
	})
	return dto.ParameterEntity{CanWrite: c.who.Role.Covers(auth.Editor), Parameter: shown}
}

func updateContext(_ *call, d *workspace.Draft, item *workspace.Item, entity *dto.ParameterContextEntity) error {
	context, in := item.Value.(*flow.ParameterContext), entity.Component
	assign(&context.Description, in.Description)
	if in.InheritedParameterContexts != nil {
		context.Inherits = nil
		for _, reference := range in.InheritedParameterContexts {
			if reference.ID == "" && reference.Component != nil {
				reference.ID = reference.Component.ID
			}
			inherited, err := d.Find(reference.ID, workspace.KindContext)
			if err != nil {
				return err
			}
			context.Inherits = append(context.Inherits, inherited.Name())
		}
	}
	byName := map[string]*flow.Parameter{}
	for _, p := range context.Parameters {
		byName[p.Name] = p
	}
	for _, given := range in.Parameters {
		if given.Parameter.Inherited {
			continue
		}
		p, err := updateParameter(d, item, byName[given.Parameter.Name], given.Parameter)
		if err != nil {
			return err
		}
		if p != nil && byName[p.Name] == nil {
			context.Parameters = append(context.Parameters, p)
		}
		byName[given.Parameter.Name] = p
	}
	context.Parameters = slices.DeleteFunc(context.Parameters, func(p *flow.Parameter) bool { return byName[p.Name] != p })
	if in.Name != nil {
		d.RenameContext(item.ID, *in.Name)
	}
	return nil
}

var parameterName = regexp.MustCompile(`^[A-Za-z0-9 ._-]+$`)

// updateParameter gives nil for a request with only a name, which is how NiFi deletes one.
func updateParameter(d *workspace.Draft, context *workspace.Item, p *flow.Parameter, in dto.ParameterDTO) (*flow.Parameter, error) {
	switch {
	case in.Description == nil && in.Sensitive == nil && in.Value == nil && in.ReferencedAssets == nil && !in.ValueRemoved:
		return nil, nil
	case p == nil && !parameterName.MatchString(in.Name):
		return nil, refusal.Invalid.Errorf("A parameter's name has letters, digits, spaces, hyphens, underscores and periods, unlike %q.", in.Name)
	case p == nil:
		p = &flow.Parameter{Name: in.Name, Sensitive: in.Sensitive != nil && *in.Sensitive}
	case in.Sensitive != nil && *in.Sensitive != p.Sensitive:
		return nil, refusal.Conflict.Errorf("Whether the parameter %q is sensitive cannot be changed. Delete it and add it again.", p.Name)
	}
	assign(&p.Description, in.Description)
	var assets []*workspace.Item
	for _, reference := range in.ReferencedAssets {
		asset := d.Item(reference.ID)
		if asset == nil || asset.Parent != context.ID {
			return nil, refusal.Invalid.Errorf("The parameter %q refers to an asset that is not in its context.", p.Name)
		}
		assets = append(assets, asset)
	}
	switch {
	case len(assets) > 0 && p.Sensitive:
		return nil, refusal.Invalid.Errorf("The sensitive parameter %q cannot refer to assets.", p.Name)
	case len(assets) > 0 || in.ValueRemoved || in.Value != nil && (!p.Sensitive || *in.Value != workspace.Mask):
		p.Value = in.Value
		workspace.SetAssets(p, assets)
	}
	return p, nil
}

func requestContextUpdate(c *call, item *workspace.Item, in *dto.ParameterContextEntity) (out dto.ParameterContextUpdateRequestEntity, err error) {
	updated, err := contexts().change(c, item, in)
	if err != nil {
		return out, err
	}
	out.ParameterContextRevision = updated.Revision
	out.Request = dto.ParameterContextUpdateRequestDTO{Request: c.newRequest("parameter-contexts", item.ID, "update-requests"), ParameterContext: updated.Component}
	return keep(c, out.Request.RequestID, out), nil
}

func validateContext(c *call, item *workspace.Item, in *dto.ParameterContextValidationRequestEntity) (out dto.ParameterContextValidationRequestEntity, err error) {
	if in.Request == nil || in.Request.ParameterContext == nil {
		return out, missing("The parameter context")
	}
	after, err := c.live.Try(func(d *workspace.Draft) error {
		if _, err := d.Find(item.ID); err != nil {
			return err
		}
		c.see(d.Before)
		return updateContext(c, d, d.Change(item.ID), &dto.ParameterContextEntity{Component: in.Request.ParameterContext})
	})
	if err != nil {
		return out, err
	}
	results := &dto.ComponentValidationResultsEntity{}
	for _, user := range c.view.Below(c.view.Root, flow.KindProcessor, flow.KindService) {
		if c.view.Planned(user.ID).Fingerprint != after.Planned(user.ID).Fingerprint {
			results.ValidationResults = append(results.ValidationResults, dto.ComponentValidationResultEntity{Entity: c.entity(user), Component: dto.ComponentValidationResultDTO{
				AffectedComponentDTO: c.affected(user), CurrentlyValid: c.view.Valid(user.ID), ResultsValid: after.Valid(user.ID), ResultantValidationErrors: after.Problems(user.ID),
			}})
		}
	}
	out.Request = &dto.ParameterContextValidationRequestDTO{Request: c.newRequest("parameter-contexts", item.ID, "validation-requests"), ComponentValidationResults: results}
	return keep(c, out.Request.RequestID, out), nil
}
