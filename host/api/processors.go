package api

import (
	"cmp"
	"net/http"
	"reflect"
	"slices"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/cron"
	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/units"
)

func processorRoutes() []*route {
	r := resource[dto.ProcessorEntity]{flow.KindProcessor, auth.Editor, showProcessor, blankProcessor, updateProcessor}
	return append(r.routes(), r.inGroup(),
		listed(r, func(all []dto.ProcessorEntity) dto.ProcessorsEntity { return dto.ProcessorsEntity{Processors: all} }),
		runStatusRoute(r),
		ask(http.MethodDelete, "/processors/{id}/threads", auth.Operator, "Terminates a processor that does not stop", about(r.kind, terminate)),
		post("/processors/run-status-details/queries", auth.Viewer, "Gets several processors' run status", runStatusDetails),
	)
}

func inputRequirement(d *sdk.Descriptor) string {
	switch d.Input {
	case sdk.InputAllowed:
		return "INPUT_ALLOWED"
	case sdk.InputForbidden:
		return "INPUT_FORBIDDEN"
	}
	return "INPUT_REQUIRED"
}

func scheduleOf(p *flow.Processor, d *sdk.Descriptor) string {
	if p.Strategy == flow.CronDriven {
		return cmp.Or(p.Schedule, "* * * * * ?")
	}
	return cmp.Or(p.Schedule, d.Schedule, "0 sec")
}

func showProcessor(c *call, item *workspace.Item) dto.ProcessorEntity {
	p := item.Value.(*flow.Processor)
	d, _ := c.declarationOf(item)
	state := stateName(item)
	physical := state
	if status := c.live.Engine.StatusOf(item.ID); status.Stopping {
		physical = "STOPPING"
	} else if p.State == flow.Running && !status.Running {
		physical = "STARTING"
	} else if p.State != flow.Running && status.Running {
		physical = "RUN_ONCE"
	}
	return dto.ProcessorEntity{
		Entity: c.entity(item), InputRequirement: inputRequirement(d), OperatePermissions: c.permissions(auth.Operator),
		PhysicalState: physical, Status: processorStatus(c, item),
		Component: &dto.ProcessorDTO{
			Component: component(item), Extension: c.extension(item), State: state, PhysicalState: physical, Style: p.Style,
			Relationships: c.relationships(item), Description: d.Description, InputRequirement: inputRequirement(d), SupportsParallelProcessing: !d.Serial,
			Config: &dto.ProcessorConfigDTO{
				Settings: c.settings(item), Comments: &p.Comments, BulletinLevel: p.BulletinLevel,
				SchedulingStrategy: string(p.Strategy), SchedulingPeriod: scheduleOf(p, d), ExecutionNode: string(p.ExecutionNode),
				PenaltyDuration: p.PenaltyDuration, YieldDuration: p.YieldDuration, RunDurationMillis: &p.RunDurationMillis,
				ConcurrentlySchedulableTaskCount: new(int64(p.ConcurrentTasks)), AutoTerminatedRelationships: p.AutoTerminated,
				RetryCount: new(int64(p.Retry.Count)), RetriedRelationships: p.Retry.Relationships,
				BackoffMechanism: string(p.Retry.Backoff), MaxBackoffPeriod: p.Retry.MaxBackoff,
			},
		},
	}
}

// relationshipNames gives, for a type that Runnel lacks, those that the flow mentions.
func (c *call) relationshipNames(item *workspace.Item) []string {
	n := c.view.Node(item.ID)
	names := slices.Clone(n.Relationships)
	if n.Type == nil {
		names = slices.Clone(item.Value.(*flow.Processor).AutoTerminated)
		for _, output := range n.Outputs {
			names = append(names, output.Relationships...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *call) relationships(item *workspace.Item) (shown []dto.RelationshipDTO) {
	p := item.Value.(*flow.Processor)
	d, _ := c.declarationOf(item)
	for _, name := range c.relationshipNames(item) {
		var declared sdk.Relationship
		if i := slices.IndexFunc(d.Relationships, func(r sdk.Relationship) bool { return r.Name == name }); i >= 0 {
			declared = d.Relationships[i]
		}
		isIt := func(other string) bool { return other == name || slices.Contains(declared.EarlierNames, other) }
		connected := slices.ContainsFunc(c.view.Node(item.ID).Outputs, func(output *plan.Connection) bool { return slices.Contains(output.Relationships, name) })
		shown = append(shown, dto.RelationshipDTO{
			Name: name, Description: declared.Description, Retry: slices.ContainsFunc(p.Retry.Relationships, isIt),
			AutoTerminate: !connected && (declared.AutoTerminated || slices.ContainsFunc(p.AutoTerminated, isIt)),
		})
	}
	return shown
}

func blankProcessor(c *call, _ *flow.Group, in *dto.ProcessorEntity) (any, error) {
	t, known := c.view.Catalog.Processor(in.Component.Type)
	if !known {
		return nil, refusal.Invalid.Errorf("Unable to create the processor: %s.", c.view.Catalog.Unknown(in.Component.Type))
	}
	p := flow.NewProcessor("", "", "")
	chooseType(&p.Extension, &t.Descriptor, in.Component.Extension)
	p.Bundle = cmp.Or(c.view.Catalog.PluginOf(&t.Descriptor), p.Bundle)
	return p, nil
}

func updateProcessor(c *call, d *workspace.Draft, item *workspace.Item, entity *dto.ProcessorEntity) error {
	p, in := item.Value.(*flow.Processor), entity.Component
	config := cmp.Or(in.Config, &dto.ProcessorConfigDTO{})
	updateComponent(item, in.Component, in.Name, config.Comments)
	if in.Style != nil {
		p.Style = in.Style
	}
	if in.Bundle != nil && p.Bundle.Group == plan.PluginGroup && cmp.Or(in.Bundle.Version, p.Bundle.Version) != p.Bundle.Version {
		if err := d.UseVersion(item, flow.Bundle{Group: p.Bundle.Group, Artifact: p.Bundle.Artifact, Version: in.Bundle.Version}); err != nil {
			return err
		}
	}
	before := flow.Clone(p)
	if err := c.updateExtension(item, in.Extension, config.Settings, config.BulletinLevel); err != nil {
		return err
	}
	declaration, _ := c.declarationOf(item)
	if err := updateScheduling(p, declaration, config); err != nil {
		return err
	}
	if !reflect.DeepEqual(before, p) {
		if err := d.RequireStopped("change its settings", item.ID); err != nil {
			return err
		}
	}
	return updateState(d, item, in.State)
}

func updateScheduling(p *flow.Processor, d *sdk.Descriptor, in *dto.ProcessorConfigDTO) error {
	if in.SchedulingStrategy != "" && in.SchedulingStrategy != string(p.Strategy) {
		p.Strategy, p.Schedule = flow.Strategy(in.SchedulingStrategy), ""
	}
	checkDuration := func(text string) error { _, err := units.ParseDuration(text); return err }
	checkSchedule := checkDuration
	if p.Strategy == flow.CronDriven {
		checkSchedule = func(text string) error { _, err := cron.Parse(text, p.Dialect); return err }
	}
	for _, setting := range []struct {
		name, shown, given string
		value              *string
		check              func(string) error
	}{
		{"Scheduling period", scheduleOf(p, d), in.SchedulingPeriod, &p.Schedule, checkSchedule},
		{"Penalty duration", p.PenaltyDuration, in.PenaltyDuration, &p.PenaltyDuration, checkDuration},
		{"Yield duration", p.YieldDuration, in.YieldDuration, &p.YieldDuration, checkDuration},
		{"Max backoff period", p.Retry.MaxBackoff, in.MaxBackoffPeriod, &p.Retry.MaxBackoff, checkDuration},
	} {
		if setting.given == "" || setting.given == setting.shown {
			continue
		}
		if err := setting.check(setting.given); err != nil && len(expr.References(setting.given)) == 0 {
			return refusal.Invalid.Errorf("%s is not valid: %w.", setting.name, err)
		}
		*setting.value = setting.given
	}
	if tasks := in.ConcurrentlySchedulableTaskCount; tasks != nil && *tasks != int64(p.ConcurrentTasks) {
		if *tasks < 1 || *tasks > plan.MaxTasks {
			return refusal.Invalid.Errorf("Concurrent tasks must be from 1 to %d.", plan.MaxTasks)
		}
		p.ConcurrentTasks = int(*tasks)
	}
	if count := in.RetryCount; count != nil {
		if p.Retry.Count = int(*count); *count < 0 || *count != int64(int32(*count)) {
			return refusal.Invalid.Errorf("The retry count must be 0 or more, and under 2^31.")
		}
	}
	assign(&p.RunDurationMillis, in.RunDurationMillis)
	assignText(&p.ExecutionNode, in.ExecutionNode)
	assignText(&p.Retry.Backoff, in.BackoffMechanism)
	assignSet(&p.AutoTerminated, in.AutoTerminatedRelationships)
	assignSet(&p.Retry.Relationships, in.RetriedRelationships)
	return nil
}

func assignSet(setting *[]string, given []string) {
	sorted := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	if given != nil && !slices.Equal(sorted(*setting), sorted(given)) {
		*setting = sorted(given)
	}
}

func terminate(c *call, item *workspace.Item) (out dto.ProcessorEntity, err error) {
	if item.State() == flow.Running {
		return out, refusal.Conflict.Errorf("The %s must be stopped before it is terminated.", item)
	}
	if err := c.live.Engine.Terminate(item.ID); err != nil {
		return out, refusal.Conflict.Wrap(err)
	}
	return showProcessor(c, item), c.record(item.Action("", "Terminate", ""))
}

func runStatusDetails(c *call, in *dto.RunStatusDetailsRequestEntity) (out dto.ProcessorsRunStatusDetailsEntity, err error) {
	for _, id := range in.ProcessorIDs {
		item, err := c.view.Find(id, flow.KindProcessor)
		if err != nil {
			return out, err
		}
		out.RunStatusDetails = append(out.RunStatusDetails, dto.ProcessorRunStatusDetailsEntity{
			Revision: revisionOf(item), Permissions: c.permissions(auth.Editor),
			RunStatusDetails: dto.ProcessorRunStatusDetailsDTO{
				ID: id, Name: item.Name(), RunStatus: c.runStatus(item), ActiveThreadCount: c.reading.Of(id).Threads, ValidationErrors: c.problems(item),
			},
		})
	}
	return out, nil
}
