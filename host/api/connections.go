package api

import (
	"slices"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

func connectionRoutes() []*route {
	r := resource[dto.ConnectionEntity]{flow.KindConnection, auth.Editor, showConnection, blankConnection, updateConnection}
	return append(r.routes(), r.inGroup(),
		listed(r, func(all []dto.ConnectionEntity) dto.ConnectionsEntity { return dto.ConnectionsEntity{Connections: all} }))
}

func (c *call) connectable(id, groupID string) *dto.ConnectableDTO {
	e, exists := c.view.Endpoints()[id]
	if !exists {
		return &dto.ConnectableDTO{ID: id, GroupID: groupID, Type: string(flow.KindProcessor)}
	}
	shown := &dto.ConnectableDTO{ID: id, GroupID: e.Owner.ID, Type: string(e.Kind), Name: e.Name, Comments: e.Comments, Exists: true}
	if n := c.view.Node(id); n != nil {
		shown.Running = n.State == flow.Running
	}
	if e.Kind == flow.KindFunnel {
		shown.Name = "Funnel"
	}
	return shown
}

func showConnection(c *call, item *workspace.Item) dto.ConnectionEntity {
	model := item.Value.(*flow.Connection)
	from, to := c.connectable(model.From, item.Parent), c.connectable(model.To, item.Parent)
	shown := &dto.ConnectionDTO{
		Component: component(item), Name: &model.Name, Source: from, Destination: to,
		BackPressureObjectThreshold: &model.MaxCount, BackPressureDataSizeThreshold: model.MaxSize, FlowFileExpiration: model.Expiration,
		Prioritizers: model.Prioritizers, LabelIndex: new(int64(model.LabelIndex)), GetzIndex: &model.ZIndex,
		LoadBalanceStrategy: string(model.LoadBalance.Strategy), LoadBalancePartitionAttribute: &model.LoadBalance.Attribute,
		LoadBalanceCompression: string(model.LoadBalance.Compression), LoadBalanceStatus: "LOAD_BALANCE_NOT_CONFIGURED",
	}
	if model.LoadBalance.Strategy != flow.DoNotLoadBalance {
		shown.LoadBalanceStatus = "LOAD_BALANCE_INACTIVE"
	}
	for _, bend := range model.Bends {
		shown.Bends = append(shown.Bends, dto.PositionDTO(bend))
	}
	if source := c.view.Item(model.From); source != nil && source.Kind == flow.KindProcessor {
		shown.SelectedRelationships, shown.AvailableRelationships = model.Relationships, c.relationshipNames(source)
		if planned := c.view.Queue(item.ID); planned != nil {
			shown.SelectedRelationships = planned.Relationships
		}
	}
	return dto.ConnectionEntity{
		Entity: c.entity(item), Component: shown, Status: connectionStatus(c, item), Bends: shown.Bends, LabelIndex: *shown.LabelIndex, GetzIndex: model.ZIndex,
		SourceID: from.ID, SourceGroupID: from.GroupID, SourceType: from.Type, DestinationID: to.ID, DestinationGroupID: to.GroupID, DestinationType: to.Type,
	}
}

func blankConnection(_ *call, parent *flow.Group, in *dto.ConnectionEntity) (any, error) {
	if in.Component.Source == nil || in.Component.Destination == nil {
		return nil, missing("The source and the destination")
	}
	return parent.NewConnection("", in.Component.Source.ID, in.Component.Destination.ID), nil
}

func updateConnection(c *call, d *workspace.Draft, item *workspace.Item, entity *dto.ConnectionEntity) error {
	model, in := item.Value.(*flow.Connection), entity.Component
	c.see(d.Before)
	updateComponent(item, dto.Component{}, in.Name, nil)
	if in.Source != nil && in.Source.ID != "" && in.Source.ID != model.From {
		return refusal.Invalid.Errorf("A connection's source cannot be changed.")
	}
	if in.Destination != nil && in.Destination.ID != "" && in.Destination.ID != model.To {
		if err := d.RequireStopped("lead its connection elsewhere", model.To); err != nil {
			return err
		}
		model.To = in.Destination.ID
	}
	if source := d.Item(model.From); source != nil && source.Kind == flow.KindProcessor {
		for _, name := range in.SelectedRelationships {
			if !slices.Contains(c.relationshipNames(source), name) && !slices.Contains(model.Relationships, name) {
				return refusal.Invalid.Errorf("The %s has no relationship %q.", source, name)
			}
		}
		assignSet(&model.Relationships, in.SelectedRelationships)
	}
	if assign(&model.MaxCount, in.BackPressureObjectThreshold); model.MaxCount < 0 {
		return refusal.Invalid.Errorf("The object threshold must be 0 or more.")
	}
	assignText(&model.MaxSize, in.BackPressureDataSizeThreshold)
	assignText(&model.Expiration, in.FlowFileExpiration)
	assignText(&model.LoadBalance.Strategy, in.LoadBalanceStrategy)
	assignText(&model.LoadBalance.Compression, in.LoadBalanceCompression)
	assign(&model.LoadBalance.Attribute, in.LoadBalancePartitionAttribute)
	assign(&model.ZIndex, in.GetzIndex)
	assignBends(model, in.Bends, in.LabelIndex)
	if len(in.Prioritizers) > len(flow.Prioritizers()) {
		return refusal.Invalid.Errorf("There are only %d prioritizers.", len(flow.Prioritizers()))
	} else if in.Prioritizers != nil {
		model.Prioritizers = in.Prioritizers
	}
	return nil
}
