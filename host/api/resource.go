package api

import (
	"net/http"
	"reflect"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/monitor"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

// pathOf gives the path below which a kind of item is found by its ID.
func pathOf(kind flow.Kind) string {
	switch kind {
	case flow.KindGroup:
		return "process-groups"
	case flow.KindProcessor:
		return "processors"
	case flow.KindService:
		return "controller-services"
	case flow.KindConnection:
		return "connections"
	case flow.KindInput:
		return "input-ports"
	case flow.KindOutput:
		return "output-ports"
	case flow.KindFunnel:
		return "funnels"
	case flow.KindLabel:
		return "labels"
	case flow.KindRemoteGroup:
		return "remote-process-groups"
	case workspace.KindContext:
		return "parameter-contexts"
	case workspace.KindRegistry:
		return "controller/registry-clients"
	}
	return "templates"
}

// resource is a kind of item that is created, read, updated and deleted as an entity
// E. That has a dto.Entity, and a Component with an ID.
type resource[E any] struct {
	kind flow.Kind
	// role may change it.
	role auth.Role
	show func(*call, *workspace.Item) E
	// blank gives a new one's value, and update applies a request to the draft's own copy.
	blank  func(c *call, parent *flow.Group, in *E) (any, error)
	update func(c *call, d *workspace.Draft, item *workspace.Item, in *E) error
}

func (r resource[E]) routes() []*route {
	path, noun := "/"+pathOf(r.kind)+"/{id}", workspace.Noun(r.kind)
	routes := []*route{
		get(path, auth.Viewer, "Gets the "+noun, showing(r.kind, r.show)),
		ask(http.MethodDelete, path, r.role, "Deletes the "+noun, about(r.kind, r.remove)).with("version", "clientId"),
	}
	if r.update != nil {
		routes = append(routes, put(path, r.role, "Updates the "+noun, aboutWith(r.kind, r.change)))
	}
	return routes
}

// inGroup declares its creation in a group.
func (r resource[E]) inGroup() *route {
	return post("/process-groups/{id}/"+pathOf(r.kind), r.role, "Creates a new "+workspace.Noun(r.kind),
		func(c *call, in *E) (E, error) { return r.create(c, c.param("id"), in) }).creates()
}

// partsOf gives an entity's envelope, and its component's ID.
func partsOf[E any](in *E) (*dto.Entity, string, error) {
	entity := reflect.ValueOf(in).Elem()
	component := entity.FieldByName("Component")
	if component.IsNil() {
		return nil, "", missing("The component's details")
	}
	return entity.FieldByName("Entity").Addr().Interface().(*dto.Entity), component.Elem().FieldByName("ID").String(), nil
}

func checkNew[E any](in *E) (*dto.RevisionDTO, error) {
	envelope, id, err := partsOf(in)
	if err != nil {
		return nil, err
	}
	if version, err := versionOf(envelope.Revision); err != nil || version != 0 {
		return nil, refusal.Invalid.Errorf("A revision of 0 must be specified when creating a component.")
	} else if id != "" {
		return nil, refusal.Invalid.Errorf("A new component's ID cannot be specified.")
	}
	return envelope.Revision, nil
}

// create makes one in a group or, given no ID, in the workspace itself.
func (r resource[E]) create(c *call, groupID string, in *E) (out E, err error) {
	revision, err := checkNew(in)
	if err != nil {
		return out, err
	}
	var item *workspace.Item
	if err := c.edit(revision, func(d *workspace.Draft) (err error) {
		item, err = r.add(c, d, groupID, in)
		return err
	}); err != nil {
		return out, err
	}
	return r.created(c, item.ID)
}

func (r resource[E]) created(c *call, id string) (out E, err error) {
	item, err := c.view.Find(id)
	if err != nil {
		return out, err
	}
	c.Response().Header().Set(echo.HeaderLocation, c.uri(pathOf(r.kind), id))
	return r.show(c, item), nil
}

func (r resource[E]) add(c *call, d *workspace.Draft, groupID string, in *E) (*workspace.Item, error) {
	var parent *flow.Group
	if r.kind != workspace.KindContext && r.kind != workspace.KindRegistry {
		group, err := d.Find(groupID, flow.KindGroup)
		if err != nil {
			return nil, err
		}
		parent, groupID = group.Value.(*flow.Group), group.ID
	}
	value, err := r.blank(c, parent, in)
	if err != nil {
		return nil, err
	}
	item := d.Add(r.kind, groupID, value)
	return item, r.update(c, d, item, in)
}

func (r resource[E]) change(c *call, item *workspace.Item, in *E) (out E, err error) {
	envelope, id, err := partsOf(in)
	if err != nil {
		return out, err
	}
	if id != "" && id != item.ID && id != c.param("id") {
		return out, refusal.Invalid.Errorf("The id in the request body (%s) is not that of the requested resource (%s).", id, item.ID)
	}
	changed, err := c.editAt(item, envelope.Revision, func(d *workspace.Draft) error { return r.update(c, d, d.Change(item.ID), in) })
	if err != nil {
		return out, err
	}
	return r.show(c, changed), nil
}

func (r resource[E]) remove(c *call, item *workspace.Item) (out E, err error) {
	revision, err := c.queryRevision()
	if err != nil {
		return out, err
	}
	out = r.show(c, item)
	for _, name := range []string{"Status", "Revision"} {
		if field := reflect.ValueOf(&out).Elem().FieldByName(name); field.IsValid() {
			field.SetZero()
		}
	}
	_, err = c.editAt(item, revision, func(d *workspace.Draft) error { return d.Remove(item.ID) })
	return out, err
}

// listed declares the listing of a group's items of one kind.
func listed[E, Out any](r resource[E], wrap func([]E) Out) *route {
	return get("/process-groups/{id}/"+pathOf(r.kind), auth.Viewer, "Lists each "+workspace.Noun(r.kind)+" of the group",
		showing(flow.KindGroup, func(c *call, group *workspace.Item) Out {
			if c.flag("includeDescendantGroups", false) {
				return wrap(each(c, c.view.Below(group.ID, r.kind), r.show))
			}
			return wrap(each(c, c.view.In(group.ID, r.kind), r.show))
		})).with("includeDescendantGroups")
}

func (c *call) permissions(toWrite auth.Role) *dto.PermissionsDTO {
	return &dto.PermissionsDTO{CanRead: true, CanWrite: c.who.Role.Covers(toWrite)}
}

func revisionOf(item *workspace.Item) *dto.RevisionDTO {
	return &dto.RevisionDTO{Version: &item.Revision.Version, ClientID: item.Revision.ClientID, LastModifier: item.Revision.User}
}

func (c *call) entity(item *workspace.Item) dto.Entity {
	e := dto.Entity{ID: item.ID, URI: c.uri(pathOf(item.Kind), item.ID), Revision: revisionOf(item), Permissions: c.permissions(auth.Editor)}
	if e.Position = component(item).Position; item.State() != "" {
		e.Bulletins = c.latestBulletins(c.live.Bulletins.Of(item.ID, time.Now().Add(-monitor.Window)))
	}
	return e
}

func component(item *workspace.Item) dto.Component {
	c := dto.Component{ID: item.ID, ParentGroupID: item.Parent, VersionedComponentID: item.Origin}
	if item.Parent != "" && item.Kind != flow.KindConnection && item.Kind != flow.KindService {
		c.Position = (*dto.PositionDTO)(&item.Component().Position)
	}
	return c
}

func updateComponent(item *workspace.Item, in dto.Component, name, comments *string) {
	c := item.Component()
	assign(&c.Position, (*flow.Position)(in.Position))
	assign(&c.Name, name)
	assign(&c.Comments, comments)
}
