package api

import (
	"bytes"
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/flowdiff"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

// groupSpacing leaves room between the groups that files make.
const groupSpacing = 450

// codeRoutes serve `runnel flow`. A group is named by its ID or by its path from the root.
func codeRoutes() []*route {
	return []*route{
		ask(http.MethodPost, "/flow/plan", auth.Editor, "Tells what applying a flow file would change", func(c *call) (dto.FlowPlan, error) {
			return applyFile(c, c.live.Rehearse)
		}).taking(echo.MIMEOctetStream).upTo(maxFlowFile).with("group", "start"),
		ask(http.MethodPost, "/flow/apply", auth.Editor, "Makes a group the same as a flow file, wholly or not at all", func(c *call) (dto.FlowPlan, error) {
			return applyFile(c, func(change func(*workspace.Draft) error) (*workspace.View, error) {
				return c.live.Edit(c.author(nil), change)
			})
		}).taking(echo.MIMEOctetStream).upTo(maxFlowFile).with("group", "start"),
		raw(http.MethodGet, "/flow/export", auth.Viewer, "Gives a group as YAML or JSON", echo.MIMEOctetStream, export).with("group", "format"),
		get("/flow/status", auth.Viewer, "Tells briefly what runs and waits in a group, and what cannot start", flowStatus).with("group"),
		get("/flow/group", auth.Viewer, "Finds a group", func(c *call) (out dto.ProcessGroupEntity, err error) {
			group, err := c.queryGroup()
			if err != nil {
				return out, err
			}
			return showGroup(c, group), nil
		}).with("group"),
	}
}

func pathParts(reference string) []string {
	return strings.FieldsFunc(reference, func(r rune) bool { return r == '/' })
}

// descend gives the group with an ID, or else follows names from the root as far as
// they lead, and gives the rest.
func descend(items *workspace.Items, id string, names []string) (group *workspace.Item, rest []string, err error) {
	if group, err := items.Find(id, flow.KindGroup); err == nil {
		return group, nil, nil
	}
	for group = items.Item(items.Root); len(names) > 0; names = names[1:] {
		named := slices.DeleteFunc(items.In(group.ID, flow.KindGroup), func(child *workspace.Item) bool { return child.Name() != names[0] })
		if len(named) > 1 {
			return nil, nil, refusal.Conflict.Errorf("Several groups are named %q. Use one of their ids: %s.", names[0], strings.Join(workspace.IDs(named), ", "))
		} else if len(named) == 0 {
			break
		}
		group = named[0]
	}
	return group, names, nil
}

func (c *call) queryGroup() (*workspace.Item, error) {
	group, rest, err := descend(&c.view.Items, c.QueryParam("group"), pathParts(c.QueryParam("group")))
	if len(rest) > 0 {
		return nil, refusal.NotFound.Errorf("The %s has no group %q.", group, rest[0])
	}
	return group, err
}

// addBeside makes a group to the right of all that its parent has.
func addBeside(d *workspace.Draft, parent *workspace.Item, name string) *workspace.Item {
	g := flow.NewGroup("", name)
	for _, sibling := range d.In(parent.ID) {
		g.Position.X = max(g.Position.X, sibling.Component().Position.X+groupSpacing)
	}
	return d.Add(flow.KindGroup, parent.ID, g)
}

func applyFile(c *call, edit func(func(*workspace.Draft) error) (*workspace.View, error)) (out dto.FlowPlan, err error) {
	data, err := c.body()
	if err != nil {
		return out, err
	}
	f, err := readFlow(data)
	if err != nil {
		return out, err
	}
	names := pathParts(c.QueryParam("group"))
	if c.QueryParam("group") == "" {
		if names = []string{f.Root.Name}; f.Root.Name == "" {
			return out, refusal.Invalid.Errorf("The flow has no name, so its group must be named.")
		}
	}
	if len(names) > workspace.MaxDepth {
		return out, refusal.Invalid.Errorf("Process groups may be nested %d deep at most.", workspace.MaxDepth)
	}
	after, err := edit(func(d *workspace.Draft) error {
		group, rest, err := descend(&d.Items, c.QueryParam("group"), names)
		if err != nil {
			return err
		}
		for _, name := range rest {
			group = addBeside(d, group, name)
		}
		d.Sync(group.ID, f, workspace.Import{AsCode: true})
		out = dto.FlowPlan{GroupID: group.ID, GroupName: group.Name(), Creates: len(rest) > 0, Differences: each(c, d.Differences(), showDifference)}
		if c.flag("start", false) {
			d.Activate(workspace.IDs(d.Below(group.ID)))
		}
		out.Consequences = d.Consequences()
		return nil
	})
	if err != nil {
		return out, err
	}
	for _, item := range after.Below(out.GroupID) {
		// A view that was only rehearsed has started nothing.
		if n := after.Node(item.ID); n != nil && n.State == flow.Running && after.Valid(n.ID) && after == c.live.View() && !c.live.Engine.StatusOf(n.ID).Running {
			out.Failing = append(out.Failing, dto.InvalidComponent{ID: n.ID, Name: n.Label, Problems: []string{c.lastError(n.ID)}})
		}
		if !after.Valid(item.ID) && (item.State() != flow.Disabled || item.Kind == flow.KindService) {
			out.Invalid = append(out.Invalid, dto.InvalidComponent{ID: item.ID, Name: after.Planned(item.ID).Label, Problems: after.Problems(item.ID)})
		}
	}
	return out, nil
}

func showDifference(_ *call, d flowdiff.Difference) dto.Difference {
	return dto.Difference{ComponentID: d.ComponentID, ComponentName: d.ComponentName, GroupID: d.GroupID, Kind: string(d.Kind), Type: d.Type, Description: d.Description}
}

func export(c *call) error {
	group, err := c.queryGroup()
	if err != nil {
		return err
	}
	f := c.view.Export(group.ID, false)
	switch cmp.Or(c.QueryParam("format"), "yaml") {
	case "json":
		return c.attachDefinition(f)
	case "yaml":
		var file bytes.Buffer
		if err := flowformat.WriteYAML(&file, f); err != nil {
			return err
		}
		return c.attach(group.Name()+".yaml", "application/yaml", bytes.NewReader(file.Bytes()))
	}
	return refusal.Invalid.Errorf("The format is yaml or json.")
}
