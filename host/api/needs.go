package api

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

// needsRoutes tell what a flow lacks, before and after it is imported.
func needsRoutes() []*route {
	const group = "/process-groups/{id}"
	return []*route{
		get(group+"/needs", auth.Viewer, "Tells what the group lacks before all of it can run", about(flow.KindGroup,
			func(c *call, group *workspace.Item) (dto.FlowNeeds, error) {
				return c.needs(func(d *workspace.Draft) (*workspace.Item, error) { return d.Find(group.ID) })
			})),
		ask(http.MethodPost, group+"/needs", auth.Editor, "Tells what a flow file would lack in the group, and changes nothing", about(flow.KindGroup, needsOfFile)).
			taking(echo.MIMEOctetStream).upTo(maxFlowFile),
	}
}

func needsOfFile(c *call, parent *workspace.Item) (out dto.FlowNeeds, err error) {
	f, err := c.bodyFlow()
	if err != nil {
		return out, err
	}
	out, err = c.needs(func(d *workspace.Draft) (*workspace.Item, error) {
		if _, err := d.Find(parent.ID); err != nil {
			return nil, err
		}
		group := d.Add(flow.KindGroup, parent.ID, flow.NewGroup("", cmp.Or(f.Root.Name, "Flow")))
		d.Sync(group.ID, f, workspace.Import{})
		return group, nil
	})
	out.Name, out.NeedsGroup = f.Root.Name, needsGroup(f)
	return out, err
}

// needs judges a group of a draft as if its services were enabled, which an import's never are.
func (c *call) needs(find func(*workspace.Draft) (*workspace.Item, error)) (out dto.FlowNeeds, err error) {
	var group *workspace.Item
	disabled := map[string]bool{}
	view, err := c.live.Try(func(d *workspace.Draft) (err error) {
		if group, err = find(d); err != nil {
			return err
		}
		services := d.Below(group.ID, flow.KindService)
		for _, service := range services {
			disabled[service.ID] = service.State() == flow.Disabled
		}
		d.Activate(workspace.IDs(services))
		return nil
	})
	if err != nil {
		return out, err
	}
	return needsOf(view, group, disabled), nil
}

// needsOf has the findings of `runnel check`, by kind, and the secrets that files leave out.
func needsOf(v *workspace.View, group *workspace.Item, disabled map[string]bool) dto.FlowNeeds {
	problems := map[string][]flow.Problem{}
	for _, problem := range v.Plan.Problems {
		problems[problem.ComponentID] = append(problems[problem.ComponentID], problem)
	}
	out := dto.FlowNeeds{Name: group.Name(), Counts: map[string]int64{}}
	for _, item := range append([]*workspace.Item{group}, v.Below(group.ID)...) {
		if item != group {
			out.Counts[string(item.Kind)]++
		}
		own := problems[item.ID]
		if planned := v.Planned(item.ID); item.Kind == flow.KindService && planned != nil {
			// The plan lists only the first, through each processor that uses it.
			own = planned.Problems
		}
		needs := needsOfItem(v, item, own)
		if disabled[item.ID] && v.Valid(item.ID) {
			needs = append(needs, dto.Need{Kind: "disabled-service", Message: "it must be enabled"})
		}
		for _, need := range needs {
			need.ComponentID, need.ComponentKind, need.GroupID = item.ID, string(item.Kind), item.Parent
			need.Component, need.TopID = pathFrom(v, group, item)
			out.Needs = append(out.Needs, need)
		}
	}
	return out
}

func needsOfItem(v *workspace.View, item *workspace.Item, problems []flow.Problem) (needs []dto.Need) {
	for _, problem := range problems {
		needs = append(needs, dto.Need{Kind: map[bool]string{false: "setting", true: "unsupported"}[problem.Unsupported], Message: problem.Message})
	}
	e, planned := item.Extension(), v.Planned(item.ID)
	if e == nil || planned == nil {
		return needs
	}
	descriptor, known := v.Catalog.Descriptor(e.Type)
	if !known {
		return []dto.Need{{Kind: "type", Subject: e.Type, Message: v.Catalog.Unknown(e.Type)}}
	}
	for _, p := range descriptor.Properties {
		if !p.Sensitive || p.Ignored || planned.Config.Values[p.Name].IsSet {
			continue
		}
		aboutIt := sdk.Invalid(p.Name, "").Error()
		if i := slices.IndexFunc(needs, func(n dto.Need) bool { return strings.HasPrefix(n.Message, aboutIt) }); i >= 0 && needs[i].Kind == "setting" {
			needs[i].Kind, needs[i].Subject = "secret", p.Name
		} else if i < 0 && len(p.When) == 0 && p.Unsupported == "" {
			needs = append(needs, dto.Need{Kind: "optional-secret", Subject: p.Name, Message: aboutIt + "is not set"})
		}
	}
	return needs
}

func pathFrom(v *workspace.View, group, item *workspace.Item) (path, topID string) {
	var names []string
	for step := range v.Upward(item.ID) {
		if step.ID == group.ID {
			break
		}
		names, topID = append(names, cmp.Or(step.Name(), workspace.Noun(step.Kind))), step.ID
	}
	slices.Reverse(names)
	return strings.Join(names, " / "), topID
}
