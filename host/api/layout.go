package api

import (
	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

func layoutRoutes() []*route {
	return []*route{put("/groups/{id}/layout", auth.Editor, "Places any number of the group's components in one edit", aboutWith(flow.KindGroup, setLayout))}
}

// setLayout asks for no revisions, since it can overwrite nothing but another's placing.
func setLayout(c *call, group *workspace.Item, in *dto.Layout) (*dto.Layout, error) {
	return in, c.edit(nil, func(d *workspace.Draft) error {
		for id, place := range in.Places {
			if item := d.Item(id); item == nil || item.Parent != group.ID {
				return refusal.NotFound.Errorf("Unable to locate component with id '%s' in the %s.", id, group)
			}
			item := d.Change(id)
			if connection, ok := item.Value.(*flow.Connection); ok {
				assignBends(connection, place.Bends, place.LabelIndex)
				continue
			}
			assign(&item.Component().Position, (*flow.Position)(place.Position))
			if label, ok := item.Value.(*flow.Label); ok {
				assign(&label.Width, place.Width)
				assign(&label.Height, place.Height)
			}
		}
		return nil
	})
}

func assignBends(connection *flow.Connection, bends []dto.PositionDTO, labelIndex *int64) {
	if labelIndex != nil {
		connection.LabelIndex = int(*labelIndex)
	}
	if bends != nil {
		connection.Bends = each(nil, bends, func(_ *call, bend dto.PositionDTO) flow.Position { return flow.Position(bend) })
	}
}
