package api

import (
	"cmp"
	"time"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/bulletin"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/monitor"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/tracking"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk/units"
)

func groups() resource[dto.ProcessGroupEntity] {
	return resource[dto.ProcessGroupEntity]{flow.KindGroup, auth.Editor, showGroup, blankGroup, updateGroup}
}

func groupRoutes() []*route {
	return append(groups().routes(),
		post("/process-groups/{id}/process-groups", auth.Editor, "Creates a new process group, empty or from a registry", createGroup).
			creates().with("parameterContextHandlingStrategy"),
		listed(groups(), func(all []dto.ProcessGroupEntity) dto.ProcessGroupsEntity {
			return dto.ProcessGroupsEntity{ProcessGroups: all}
		}),
		get("/flow/process-groups/{id}", auth.Viewer, "Gets all that is on the group's canvas", showing(flow.KindGroup, showCanvas)).with("uiOnly"),
		get("/flow/process-groups/{id}/breadcrumbs", auth.Viewer, "Gets the way to the group", showing(flow.KindGroup, breadcrumb)),
	)
}

func (c *call) counts(group *workspace.Item) (counts dto.Counts) {
	tally := map[string]*int64{
		"Running": &counts.RunningCount, "Stopped": &counts.StoppedCount, "Invalid": &counts.InvalidCount, "Disabled": &counts.DisabledCount,
		string(tracking.UpToDate): &counts.UpToDateCount, string(tracking.Modified): &counts.LocallyModifiedCount, string(tracking.Stale): &counts.StaleCount,
		string(tracking.ModifiedAndStale): &counts.LocallyModifiedAndStaleCount, string(tracking.SyncFailure): &counts.SyncFailureCount,
	}
	for _, item := range c.view.Below(group.ID, flow.KindProcessor, flow.KindInput, flow.KindOutput, flow.KindGroup) {
		if item.Kind != flow.KindGroup {
			*tally[c.runStatus(item)]++
		} else if item.Tracking != nil {
			*tally[c.versionedState(item)]++
		}
	}
	return counts
}

func (c *call) groupBulletins(group *workspace.Item) []dto.BulletinEntity {
	since := time.Now().Add(-monitor.Window)
	var recent []bulletin.Bulletin
	for _, item := range c.view.Below(group.ID, flow.KindProcessor, flow.KindService, flow.KindInput, flow.KindOutput) {
		recent = append(recent, c.live.Bulletins.Of(item.ID, since)...)
	}
	return c.latestBulletins(recent)
}

func showGroup(c *call, item *workspace.Item) dto.ProcessGroupEntity {
	g := item.Value.(*flow.Group)
	inputs, outputs := int64(len(c.view.In(item.ID, flow.KindInput))), int64(len(c.view.In(item.ID, flow.KindOutput)))
	counts := dto.GroupCounts{Counts: c.counts(item), InputPortCount: inputs, OutputPortCount: outputs, LocalInputPortCount: inputs, LocalOutputPortCount: outputs}
	engine, _ := g.Extra["executionEngine"].(string)
	shown := dto.ProcessGroupEntity{
		Entity: c.entity(item), GroupCounts: counts, Status: groupStatus(c, item, 0),
		ParameterContext: c.contextReference(g.ParameterContext), VersionedFlowState: c.versionedState(item),
		Component: &dto.ProcessGroupDTO{
			Component: component(item), GroupCounts: counts, Name: &g.Name, Comments: &g.Comments,
			ParameterContext: c.contextReference(g.ParameterContext), VersionControlInformation: c.versionControl(item),
			FlowfileConcurrency: string(g.Concurrency), FlowfileOutboundPolicy: string(g.Outbound), ExecutionEngine: cmp.Or(engine, "INHERITED"),
			DefaultFlowFileExpiration: g.Defaults.Expiration, DefaultBackPressureObjectThreshold: &g.Defaults.MaxCount, DefaultBackPressureDataSizeThreshold: g.Defaults.MaxSize,
		},
	}
	shown.Bulletins = c.groupBulletins(item)
	return shown
}

func blankGroup(_ *call, parent *flow.Group, _ *dto.ProcessGroupEntity) (any, error) {
	g := flow.NewGroup("", "")
	g.Defaults = parent.Defaults
	return g, nil
}

func updateGroup(_ *call, d *workspace.Draft, item *workspace.Item, entity *dto.ProcessGroupEntity) error {
	g, in := item.Value.(*flow.Group), entity.Component
	updateComponent(item, in.Component, in.Name, in.Comments)
	assignText(&g.Concurrency, in.FlowfileConcurrency)
	assignText(&g.Outbound, in.FlowfileOutboundPolicy)
	assign(&g.Defaults.MaxCount, in.DefaultBackPressureObjectThreshold)
	assignText(&g.Defaults.MaxSize, in.DefaultBackPressureDataSizeThreshold)
	assignText(&g.Defaults.Expiration, in.DefaultFlowFileExpiration)
	_, badSize := units.ParseSize(g.Defaults.MaxSize)
	_, badDuration := units.ParseDuration(g.Defaults.Expiration)
	if err := cmp.Or(badSize, badDuration); err != nil && (in.DefaultBackPressureDataSizeThreshold != "" || in.DefaultFlowFileExpiration != "") {
		return refusal.Invalid.Errorf("The group's defaults are not valid: %w.", err)
	}
	if in.ExecutionEngine == "INHERITED" {
		delete(g.Extra, "executionEngine")
	} else if in.ExecutionEngine != "" {
		if g.Extra == nil {
			g.Extra = flow.Extra{}
		}
		g.Extra["executionEngine"] = in.ExecutionEngine
	}
	if in.ParameterContext == nil {
		return nil
	}
	if g.ParameterContext = ""; in.ParameterContext.ID != "" {
		context, err := d.Find(in.ParameterContext.ID, workspace.KindContext)
		if err != nil {
			return err
		}
		g.ParameterContext = context.Name()
	}
	if entity.ProcessGroupUpdateStrategy == "CURRENT_GROUP_WITH_CHILDREN" {
		for _, child := range d.Below(item.ID, flow.KindGroup) {
			d.Change(child.ID).Value.(*flow.Group).ParameterContext = g.ParameterContext
		}
	}
	return nil
}

func (c *call) importOptions() workspace.Import {
	return workspace.Import{OwnContexts: c.QueryParam("parameterContextHandlingStrategy") == "REPLACE"}
}

func createGroup(c *call, in *dto.ProcessGroupEntity) (out dto.ProcessGroupEntity, err error) {
	revision, err := checkNew(in)
	if err != nil {
		return out, err
	}
	source := in.Component.VersionControlInformation
	if source == nil {
		return groups().create(c, c.param("id"), in)
	}
	var group *workspace.Item
	err = c.live.Versions.Import(c.ctx(), c.author(revision), trackingOf(source), c.importOptions(),
		func(d *workspace.Draft, name string) (_ *workspace.Item, err error) {
			in.Component.Name = cmp.Or(in.Component.Name, &name)
			group, err = groups().add(c, d, c.param("id"), in)
			return group, err
		})
	if err != nil {
		return out, err
	}
	c.see(c.live.View())
	return groups().created(c, group.ID)
}

func showCanvas(c *call, group *workspace.Item) dto.ProcessGroupFlowEntity {
	return dto.ProcessGroupFlowEntity{Permissions: c.permissions(auth.Editor), Revision: revisionOf(group), ProcessGroupFlow: dto.ProcessGroupFlowDTO{
		ID: group.ID, URI: c.uri("flow/process-groups", group.ID), ParentGroupID: group.Parent, Breadcrumb: breadcrumb(c, group), LastRefreshed: c.now,
		ParameterContext: c.contextReference(group.Value.(*flow.Group).ParameterContext), Flow: c.showItems(c.view.In(group.ID)),
	}}
}

func (c *call) showItems(items []*workspace.Item) (f dto.FlowDTO) {
	for _, item := range items {
		switch item.Kind {
		case flow.KindGroup:
			f.ProcessGroups = append(f.ProcessGroups, showGroup(c, item))
		case flow.KindRemoteGroup:
			f.RemoteProcessGroups = append(f.RemoteProcessGroups, showRemote(c, item))
		case flow.KindProcessor:
			f.Processors = append(f.Processors, showProcessor(c, item))
		case flow.KindInput:
			f.InputPorts = append(f.InputPorts, showPort(c, item))
		case flow.KindOutput:
			f.OutputPorts = append(f.OutputPorts, showPort(c, item))
		case flow.KindConnection:
			f.Connections = append(f.Connections, showConnection(c, item))
		case flow.KindLabel:
			f.Labels = append(f.Labels, showLabel(c, item))
		case flow.KindFunnel:
			f.Funnels = append(f.Funnels, showFunnel(c, item))
		}
	}
	return f
}

func breadcrumb(c *call, group *workspace.Item) *dto.FlowBreadcrumbEntity {
	if group == nil {
		return nil
	}
	return &dto.FlowBreadcrumbEntity{
		ID: group.ID, Permissions: c.permissions(auth.Editor), VersionedFlowState: c.versionedState(group), ParentBreadcrumb: breadcrumb(c, c.view.Item(group.Parent)),
		Breadcrumb: dto.FlowBreadcrumbDTO{ID: group.ID, Name: group.Name(), VersionControlInformation: c.versionControl(group)},
	}
}
