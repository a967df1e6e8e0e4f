package api

import (
	"maps"
	"net/http"
	"slices"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

func snippetRoutes() []*route {
	return []*route{
		post("/snippets", auth.Editor, "Names a selection of components", createSnippet).creates(),
		put("/snippets/{id}", auth.Editor, "Moves the selection into another group", moveSnippet),
		ask(http.MethodDelete, "/snippets/{id}", auth.Editor, "Deletes the selected components", func(c *call) (dto.SnippetEntity, error) {
			return editSnippet(c, func(d *workspace.Draft, ids []string) error { return d.Remove(ids...) })
		}),
		post("/process-groups/{id}/snippet-instance", auth.Editor, "Copies a selection into the group", aboutWith(flow.KindGroup, copySnippet)).creates(),
	}
}

func selectionOf(s *dto.SnippetDTO) map[string]dto.RevisionDTO {
	all := map[string]dto.RevisionDTO{}
	for _, some := range []map[string]dto.RevisionDTO{
		s.ProcessGroups, s.RemoteProcessGroups, s.Processors, s.InputPorts, s.OutputPorts, s.Connections, s.Labels, s.Funnels,
	} {
		maps.Copy(all, some)
	}
	return all
}

func createSnippet(c *call, in *dto.SnippetEntity) (out dto.SnippetEntity, err error) {
	if in.Snippet == nil {
		return out, missing("The snippet")
	}
	group, err := c.view.Find(in.Snippet.ParentGroupID, flow.KindGroup)
	if err != nil {
		return out, err
	}
	for id := range selectionOf(in.Snippet) {
		if item := c.view.Item(id); item == nil || item.Parent != group.ID {
			return out, refusal.NotFound.Errorf("Unable to locate component with id '%s' in the %s.", id, group)
		}
	}
	request := c.newRequest("snippets")
	in.Snippet.ID, in.Snippet.URI, in.Snippet.ParentGroupID = request.RequestID, request.URI, group.ID
	return keep(c, request.RequestID, *in), nil
}

func (c *call) selected(snippetID string) ([]string, error) {
	snippet, err := kept[dto.SnippetEntity](c, snippetID, false)
	if err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(selectionOf(snippet.Snippet))), nil
}

func editSnippet(c *call, change func(d *workspace.Draft, ids []string) error) (dto.SnippetEntity, error) {
	snippet, err := kept[dto.SnippetEntity](c, c.param("id"), false)
	if err != nil {
		return snippet, err
	}
	selection := selectionOf(snippet.Snippet)
	return snippet, c.edit(nil, func(d *workspace.Draft) error {
		for id, revision := range selection {
			if err := expect(d, id, &revision); err != nil {
				return err
			}
		}
		return change(d, slices.Collect(maps.Keys(selection)))
	})
}

func moveSnippet(c *call, in *dto.SnippetEntity) (out dto.SnippetEntity, err error) {
	if in.Snippet == nil {
		return out, missing("The snippet")
	}
	var group *workspace.Item
	out, err = editSnippet(c, func(d *workspace.Draft, ids []string) (err error) {
		if group, err = d.Find(in.Snippet.ParentGroupID, flow.KindGroup); err != nil {
			return err
		}
		return d.Move(ids, group.ID)
	})
	if err == nil {
		out.Snippet = new(*out.Snippet)
		out.Snippet.ParentGroupID = group.ID
	}
	return out, err
}

func copySnippet(c *call, group *workspace.Item, in *dto.CopySnippetRequestEntity) (out dto.FlowEntity, err error) {
	ids, err := c.selected(in.SnippetID)
	if err != nil {
		return out, err
	}
	selection, err := c.view.Select(ids)
	if err != nil {
		return out, err
	}
	return c.instantiate(group, selection, flow.Position{X: in.OriginX, Y: in.OriginY})
}

func (c *call) instantiate(group *workspace.Item, f *flow.Flow, at flow.Position) (out dto.FlowEntity, err error) {
	var added []*workspace.Item
	if err := c.edit(nil, func(d *workspace.Draft) error {
		_, err := d.Find(group.ID)
		if err == nil {
			added = d.Instantiate(group.ID, f, at)
		}
		return err
	}); err != nil {
		return out, err
	}
	return dto.FlowEntity{Flow: c.showItems(added)}, nil
}
