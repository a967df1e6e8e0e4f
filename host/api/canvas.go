package api

import (
	"slices"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/workspace"
)

// canvasRoutes are those of ports, funnels, labels and remote groups.
func canvasRoutes() []*route {
	inputs := resource[dto.PortEntity]{flow.KindInput, auth.Editor, showPort, blankPort, updatePort}
	outputs := resource[dto.PortEntity]{flow.KindOutput, auth.Editor, showPort, blankPort, updatePort}
	funnels := resource[dto.FunnelEntity]{flow.KindFunnel, auth.Editor, showFunnel, blankFunnel, updateFunnel}
	labels := resource[dto.LabelEntity]{flow.KindLabel, auth.Editor, showLabel, blankLabel, updateLabel}
	remotes := resource[dto.RemoteProcessGroupEntity]{flow.KindRemoteGroup, auth.Editor, showRemote, nil, updateRemote}
	return slices.Concat(inputs.routes(), outputs.routes(), funnels.routes(), labels.routes(), remotes.routes(), []*route{
		inputs.inGroup(), outputs.inGroup(), funnels.inGroup(), labels.inGroup(), runStatusRoute(inputs), runStatusRoute(outputs),
		listed(inputs, func(all []dto.PortEntity) dto.InputPortsEntity { return dto.InputPortsEntity{InputPorts: all} }),
		listed(outputs, func(all []dto.PortEntity) dto.OutputPortsEntity { return dto.OutputPortsEntity{OutputPorts: all} }),
		listed(funnels, func(all []dto.FunnelEntity) dto.FunnelsEntity { return dto.FunnelsEntity{Funnels: all} }),
		listed(labels, func(all []dto.LabelEntity) dto.LabelsEntity { return dto.LabelsEntity{Labels: all} }),
		listed(remotes, func(all []dto.RemoteProcessGroupEntity) dto.RemoteProcessGroupsEntity {
			return dto.RemoteProcessGroupsEntity{RemoteProcessGroups: all}
		}),
	})
}

func showPort(c *call, item *workspace.Item) dto.PortEntity {
	port := item.Value.(*flow.Port)
	return dto.PortEntity{
		Entity: c.entity(item), Status: portStatus(c, item), PortType: string(item.Kind),
		OperatePermissions: c.permissions(auth.Operator), AllowRemoteAccess: port.Public,
		Component: &dto.PortDTO{
			Component: component(item), Name: &port.Name, Comments: &port.Comments, Type: string(item.Kind), State: stateName(item),
			AllowRemoteAccess: &port.Public, ConcurrentlySchedulableTaskCount: 1, ValidationErrors: c.problems(item),
		},
	}
}

func blankPort(*call, *flow.Group, *dto.PortEntity) (any, error) {
	return &flow.Port{State: flow.Stopped}, nil
}

func updatePort(_ *call, d *workspace.Draft, item *workspace.Item, entity *dto.PortEntity) error {
	in := entity.Component
	updateComponent(item, in.Component, in.Name, in.Comments)
	assign(&item.Value.(*flow.Port).Public, in.AllowRemoteAccess)
	return updateState(d, item, in.State)
}

func showFunnel(c *call, item *workspace.Item) dto.FunnelEntity {
	return dto.FunnelEntity{Entity: c.entity(item), Component: &dto.FunnelDTO{Component: component(item)}}
}

func blankFunnel(*call, *flow.Group, *dto.FunnelEntity) (any, error) { return &flow.Funnel{}, nil }

func updateFunnel(_ *call, _ *workspace.Draft, item *workspace.Item, in *dto.FunnelEntity) error {
	updateComponent(item, in.Component.Component, nil, nil)
	return nil
}

func showLabel(c *call, item *workspace.Item) dto.LabelEntity {
	label := item.Value.(*flow.Label)
	return dto.LabelEntity{
		Entity: c.entity(item), Dimensions: &dto.DimensionsDTO{Width: label.Width, Height: label.Height}, GetzIndex: label.ZIndex,
		Component: &dto.LabelDTO{Component: component(item), Label: &label.Text, Width: &label.Width, Height: &label.Height, Style: label.Style, GetzIndex: &label.ZIndex},
	}
}

func blankLabel(*call, *flow.Group, *dto.LabelEntity) (any, error) {
	return &flow.Label{Width: 150, Height: 150}, nil
}

func updateLabel(_ *call, _ *workspace.Draft, item *workspace.Item, entity *dto.LabelEntity) error {
	label, in := item.Value.(*flow.Label), entity.Component
	updateComponent(item, in.Component, nil, nil)
	assign(&label.Text, in.Label)
	assign(&label.Width, in.Width)
	assign(&label.Height, in.Height)
	assign(&label.ZIndex, in.GetzIndex)
	if in.Style != nil {
		label.Style = in.Style
	}
	return nil
}

func showRemote(c *call, item *workspace.Item) dto.RemoteProcessGroupEntity {
	remote := item.Value.(*flow.RemoteGroup)
	show := func(_ *call, port *flow.Port) dto.RemoteProcessGroupPortDTO {
		return dto.RemoteProcessGroupPortDTO{ID: port.ID, GroupID: item.ID, Name: port.Name}
	}
	return dto.RemoteProcessGroupEntity{
		Entity: c.entity(item), InputPortCount: int64(len(remote.Inputs)), OutputPortCount: int64(len(remote.Outputs)),
		Component: &dto.RemoteProcessGroupDTO{
			Component: component(item), Name: &remote.Name, Comments: &remote.Comments, TargetURIs: remote.TargetURIs,
			ValidationErrors: []string{"Runnel does not support Site-to-Site"},
			Contents:         &dto.RemoteProcessGroupContentsDTO{InputPorts: each(c, remote.Inputs, show), OutputPorts: each(c, remote.Outputs, show)},
		},
	}
}

func updateRemote(_ *call, _ *workspace.Draft, item *workspace.Item, in *dto.RemoteProcessGroupEntity) error {
	updateComponent(item, in.Component.Component, in.Component.Name, in.Component.Comments)
	assignText(&item.Value.(*flow.RemoteGroup).TargetURIs, in.Component.TargetURIs)
	return nil
}
