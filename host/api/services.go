package api

import (
	"reflect"
	"slices"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

func serviceRoutes() []*route {
	r := resource[dto.ControllerServiceEntity]{flow.KindService, auth.Editor, showService, blankService, updateService}
	return append(r.routes(), r.inGroup(), runStatusRoute(r),
		get("/flow/process-groups/{id}/controller-services", auth.Viewer, "Lists the services of the group", showing(flow.KindGroup, listServices)).
			with("includeAncestorGroups", "includeDescendantGroups", "uiOnly"),
		get("/flow/controller/controller-services", auth.Viewer, "Lists the services outside the flow, of which there are none",
			func(c *call) (dto.ControllerServicesEntity, error) {
				return dto.ControllerServicesEntity{CurrentTime: c.now}, nil
			}),
		get("/controller-services/{id}/references", auth.Viewer, "Lists what uses the service", showing(r.kind, showReferences)),
		put("/controller-services/{id}/references", auth.Operator, "Starts, stops, enables or disables what uses the service", aboutWith(r.kind, scheduleReferences)),
	)
}

func showService(c *call, item *workspace.Item) dto.ControllerServiceEntity {
	s := item.Value.(*flow.Service)
	shown := &dto.ControllerServiceDTO{
		Component: component(item), Extension: c.extension(item), Settings: c.settings(item), Comments: &s.Comments,
		BulletinLevel: s.BulletinLevel, State: stateName(item), ReferencingComponents: c.references(item, map[string]bool{}),
	}
	if t, known := c.view.Catalog.Service(s.Type); known {
		shown.ControllerServiceAPIs = serviceAPIs(t)
	}
	return dto.ControllerServiceEntity{
		Entity: c.entity(item), Component: shown, ParentGroupID: item.Parent, OperatePermissions: c.permissions(auth.Operator),
		Status: &dto.ControllerServiceStatusDTO{RunStatus: shown.State, ValidationStatus: shown.ValidationStatus},
	}
}

func listServices(c *call, group *workspace.Item) dto.ControllerServicesEntity {
	services := c.view.In(group.ID, flow.KindService)
	if c.flag("includeDescendantGroups", false) {
		services = c.view.Below(group.ID, flow.KindService)
	}
	if c.flag("includeAncestorGroups", true) {
		services = append(services, c.view.Visible(group.Parent)...)
	}
	return dto.ControllerServicesEntity{ControllerServices: each(c, services, showService), CurrentTime: c.now}
}

func blankService(c *call, _ *flow.Group, in *dto.ControllerServiceEntity) (any, error) {
	t, known := c.view.Catalog.Service(in.Component.Type)
	if !known {
		return nil, refusal.Invalid.Errorf("Unable to create the controller service: %s.", c.view.Catalog.Unknown(in.Component.Type))
	}
	s := flow.NewService("", "", "")
	chooseType(&s.Extension, &t.Descriptor, in.Component.Extension)
	s.State = flow.Disabled
	return s, nil
}

func updateService(c *call, d *workspace.Draft, item *workspace.Item, entity *dto.ControllerServiceEntity) error {
	in := entity.Component
	updateComponent(item, dto.Component{}, in.Name, in.Comments)
	before := flow.Clone(item.Value)
	if err := c.updateExtension(item, in.Extension, in.Settings, in.BulletinLevel); err != nil {
		return err
	}
	if !reflect.DeepEqual(before, item.Value) {
		if err := d.RequireStopped("change its settings", item.ID); err != nil {
			return err
		}
	}
	return updateState(d, item, in.State)
}

// references lists a service's users and, once each, those of the services among them.
func (c *call) references(service *workspace.Item, seen map[string]bool) (shown []dto.ControllerServiceReferencingComponentEntity) {
	seen[service.ID] = true
	for _, user := range c.view.Users(service.ID) {
		reference := &dto.ControllerServiceReferencingComponentDTO{
			ID: user.ID, GroupID: user.Parent, Name: user.Name(), Type: flow.ShortName(user.Extension().Type), State: stateName(user),
			ReferenceType: "Processor", ActiveThreadCount: c.reading.Of(user.ID).Threads, ValidationErrors: c.problems(user),
		}
		if user.Kind == flow.KindService {
			if reference.ReferenceType = "ControllerService"; !seen[user.ID] {
				reference.ReferencingComponents = c.references(user, seen)
			}
		}
		shown = append(shown, dto.ControllerServiceReferencingComponentEntity{Entity: c.entity(user), Component: reference})
	}
	return shown
}

func showReferences(c *call, service *workspace.Item) dto.ControllerServiceReferencingComponentsEntity {
	return dto.ControllerServiceReferencingComponentsEntity{ControllerServiceReferencingComponents: c.references(service, map[string]bool{})}
}

func scheduleReferences(c *call, service *workspace.Item, in *dto.UpdateControllerServiceReferenceRequestEntity) (
	dto.ControllerServiceReferencingComponentsEntity, error,
) {
	kind := flow.KindProcessor
	if in.State == "ENABLED" || in.State == "DISABLED" {
		kind = flow.KindService
	}
	err := c.edit(nil, func(d *workspace.Draft) error {
		for id, revision := range in.ReferencingComponentRevisions {
			if err := expect(d, id, &revision); err != nil {
				return err
			}
		}
		users := slices.Clone(d.Before.Users(service.ID))
		for i := 0; i < len(users); i++ {
			for _, user := range d.Before.Users(users[i].ID) {
				if !slices.Contains(users, user) {
					users = append(users, user)
				}
			}
		}
		return scheduleAll(d, slices.DeleteFunc(users, func(user *workspace.Item) bool { return user.Kind != kind }), nil, in.State, kind)
	})
	return showReferences(c, service), err
}
