package api

import (
	"cmp"
	"maps"
	"slices"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/pluginstore"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

// maxStateShown is NiFi's.
const maxStateShown = 500

// extensionRoutes are those that processors and services share.
func extensionRoutes() (routes []*route) {
	for _, kind := range []flow.Kind{flow.KindProcessor, flow.KindService} {
		path := "/" + pathOf(kind) + "/{id}"
		routes = append(routes,
			descriptorRoute(kind),
			get(path+"/state", auth.Operator, "Gets the component's state", showing(kind, showState)),
			post(path+"/state/clear-requests", auth.Operator, "Clears all of the component's state, or all but the entries given", aboutWith(kind, clearState)),
			post(path+"/config/verification-requests", auth.Editor, "Validates settings without saving them", aboutWith(kind, verifySettings)))
		routes = append(routes, resultRoutes[dto.VerifyConfigRequestEntity](path+"/config/verification-requests", auth.Editor, "a verification")...)
	}
	return routes
}

func descriptorRoute(kind flow.Kind) *route {
	return get("/"+pathOf(kind)+"/{id}/descriptors", auth.Viewer, "Describes one property", about(kind,
		func(c *call, item *workspace.Item) (out dto.PropertyDescriptorEntity, err error) {
			if c.QueryParam("propertyName") == "" {
				return out, missing("The property name")
			}
			d, _ := c.declarationOf(item)
			return dto.PropertyDescriptorEntity{PropertyDescriptor: c.describe(item, d, c.QueryParam("propertyName"), c.flag("sensitive", false))}, nil
		})).with("propertyName", "sensitive")
}

func (c *call) extension(item *workspace.Item) dto.Extension {
	e := item.Extension()
	d, known := c.declarationOf(item)
	shown := dto.Extension{
		Name: &e.Name, Type: e.Type, Bundle: bundleOf(d, e.Dialect), ExtensionMissing: !known, Restricted: len(d.Needs) > 0,
		ValidationErrors: c.problems(item), ValidationStatus: c.validity(item), SupportsSensitiveDynamicProperties: d.Dynamic != nil && d.Dynamic.MayBeSensitive,
	}
	if flow.ShortName(e.Type) == e.Type {
		shown.Type = d.Type
	}
	if e.Bundle.Group == plan.PluginGroup {
		shown.MultipleVersionsAvailable = len(pluginstore.Versions(&c.view.Items, e.Bundle.Artifact)) > 1
	}
	if e.Bundle != (flow.Bundle{}) {
		shown.Bundle = (*dto.BundleDTO)(&e.Bundle)
	}
	return shown
}

// problems leaves out those of a disabled processor, as NiFi does.
func (c *call) problems(item *workspace.Item) []string {
	if item.State() == flow.Disabled && item.Kind != flow.KindService {
		return nil
	}
	return c.view.Problems(item.ID)
}

func (c *call) validity(item *workspace.Item) string {
	if c.view.Valid(item.ID) {
		return "VALID"
	}
	return "INVALID"
}

// chooseType sets the type of a new processor or service. A 1.x bundle picks that dialect.
func chooseType(e *flow.Extension, d *sdk.Descriptor, in dto.Extension) {
	e.Name, e.Type = d.Name(), d.Type
	if slices.Contains(d.EarlierTypes, in.Type) {
		e.Name, e.Type = flow.ShortName(in.Type), in.Type
	}
	if in.Bundle != nil {
		e.Dialect, _ = flow.Bundle(*in.Bundle).Dialect()
	}
	e.Bundle = flow.Bundle(*bundleOf(d, e.Dialect))
}

func (c *call) updateExtension(item *workspace.Item, in dto.Extension, settings dto.Settings, bulletinLevel string) error {
	e := item.Extension()
	if in.Bundle != nil && in.Bundle.Version != "" && *in.Bundle != *c.extension(item).Bundle {
		if dialect, known := flow.Bundle(*in.Bundle).Dialect(); known && e.Bundle.Group != plan.PluginGroup {
			e.Bundle, e.Dialect = flow.Bundle(*in.Bundle), dialect
		}
	}
	assignText(&e.BulletinLevel, bulletinLevel)
	return c.updateSettings(item, settings)
}

func showState(c *call, item *workspace.Item) dto.ComponentStateEntity {
	scope := func(scope sdk.StateScope) *dto.StateMapDTO {
		values := c.live.Engine.State(item.ID, scope)
		shown := &dto.StateMapDTO{Scope: string(scope), TotalEntryCount: int64(len(values))}
		for _, key := range slices.Sorted(maps.Keys(values))[:min(len(values), maxStateShown)] {
			shown.State = append(shown.State, dto.StateEntryDTO{Key: key, Value: values[key]})
		}
		return shown
	}
	return dto.ComponentStateEntity{ComponentState: &dto.ComponentStateDTO{
		ComponentID: item.ID, LocalState: scope(sdk.NodeState), ClusterState: scope(sdk.ClusterState), DropStateKeySupported: true,
	}}
}

func clearState(c *call, item *workspace.Item, in *dto.ComponentStateEntity) (out dto.ComponentStateEntity, err error) {
	if _, err := c.live.Try(func(d *workspace.Draft) error { return d.RequireStopped("clear its state", item.ID) }); err != nil {
		return out, err
	}
	shown, staying := showState(c, item).ComponentState, map[string]bool{}
	if given := in.ComponentState; given != nil {
		for _, entry := range slices.Concat(cmp.Or(given.LocalState, &dto.StateMapDTO{}).State, cmp.Or(given.ClusterState, &dto.StateMapDTO{}).State) {
			staying[entry.Key] = true
		}
	}
	var going []string
	for _, entry := range slices.Concat(shown.LocalState.State, shown.ClusterState.State) {
		if len(staying) > 0 && !staying[entry.Key] {
			going = append(going, entry.Key)
		}
	}
	if len(staying) > 0 && len(going) == 0 {
		return out, refusal.Conflict.Errorf("The state that was given leaves out no key.")
	}
	if err := c.live.Engine.ClearState(item.ID, going...); err != nil {
		return out, err
	}
	return showState(c, item), c.record(item.Action("", "Clear State", ""))
}

func verifySettings(c *call, item *workspace.Item, in *dto.VerifyConfigRequestEntity) (out dto.VerifyConfigRequestEntity, err error) {
	if in.Request == nil {
		return out, missing("The request")
	}
	view, err := c.live.Try(func(d *workspace.Draft) error {
		if err := d.RequireStopped("verify it", item.ID); err != nil {
			return err
		}
		if _, err := d.Find(item.ID); err != nil {
			return err
		}
		return c.updateSettings(d.Change(item.ID), dto.Settings{Properties: in.Request.Properties})
	})
	if err != nil {
		return out, err
	}
	answer := &dto.VerifyConfigRequestDTO{Request: c.newRequest(pathOf(item.Kind), item.ID, "config/verification-requests"), ComponentID: item.ID}
	step := dto.ConfigVerificationResultDTO{VerificationStepName: "Perform Validation", Outcome: "SUCCESSFUL", Explanation: "Component Validation passed"}
	for _, problem := range view.Problems(item.ID) {
		step.Outcome, step.Explanation = "FAILED", "Component is invalid: "+problem
		answer.Results = append(answer.Results, step)
	}
	if len(answer.Results) == 0 {
		answer.Results = append(answer.Results, step)
	}
	return keep(c, answer.RequestID, dto.VerifyConfigRequestEntity{Request: answer}), nil
}
