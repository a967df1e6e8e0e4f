package api

import (
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

func scheduleRoutes() []*route {
	group := func(kinds ...flow.Kind) func(*call, *dto.ScheduleComponentsEntity) (*dto.ScheduleComponentsEntity, error) {
		return aboutWith(flow.KindGroup, func(c *call, group *workspace.Item, in *dto.ScheduleComponentsEntity) (*dto.ScheduleComponentsEntity, error) {
			in.ID = group.ID
			return in, c.edit(nil, func(d *workspace.Draft) error {
				return scheduleAll(d, d.Below(group.ID, kinds...), in.Components, in.State, kinds[0])
			})
		})
	}
	return []*route{
		put("/flow/process-groups/{id}", auth.Operator, "Starts, stops, enables or disables the group's processors and ports",
			group(flow.KindProcessor, flow.KindInput, flow.KindOutput)),
		put("/flow/process-groups/{id}/controller-services", auth.Operator, "Enables or disables the group's services", group(flow.KindService)),
	}
}

func stateName(item *workspace.Item) string {
	if item.Kind == flow.KindService && item.State() == flow.Running {
		return "ENABLED"
	}
	return strings.ToUpper(string(item.State()))
}

func parseState(kind flow.Kind, name string) (flow.RunState, error) {
	states := map[string]flow.RunState{"RUNNING": flow.Running, "STOPPED": flow.Stopped, "DISABLED": flow.Disabled}
	if kind == flow.KindService {
		states = map[string]flow.RunState{"ENABLED": flow.Running, "DISABLED": flow.Disabled}
	}
	if states[name] == "" {
		return "", refusal.Invalid.Errorf("The state must be one of %s.", slices.Sorted(maps.Keys(states)))
	}
	return states[name], nil
}

// updateState follows the state in an entity, if that has changed.
func updateState(d *workspace.Draft, item *workspace.Item, name string) error {
	if name == "" || name == stateName(item) || d.Before.Item(item.ID) == nil {
		return nil
	}
	state, err := parseState(item.Kind, name)
	if err != nil {
		return err
	}
	return d.SetState(item.ID, state)
}

func runStatusRoute[E any](r resource[E]) *route {
	return put("/"+pathOf(r.kind)+"/{id}/run-status", auth.Operator, "Sets the run status of the "+workspace.Noun(r.kind),
		aboutWith(r.kind, func(c *call, item *workspace.Item, in *dto.RunStatusEntity) (out E, err error) {
			if err := setRunStatus(c, item, in); err != nil {
				return out, err
			}
			return r.show(c, c.view.Item(item.ID)), nil
		}))
}

func setRunStatus(c *call, item *workspace.Item, in *dto.RunStatusEntity) error {
	version, err := versionOf(in.Revision)
	if err != nil {
		return err
	}
	if in.State == "RUN_ONCE" && item.Kind == flow.KindProcessor {
		view, err := c.live.RunOnce(c.author(in.Revision), item.ID, version)
		if err == nil {
			c.see(view)
		}
		return err
	}
	state, err := parseState(item.Kind, in.State)
	if err == nil {
		_, err = c.editAt(item, in.Revision, func(d *workspace.Draft) error { return d.SetState(item.ID, state) })
	}
	return err
}

// scheduleAll sets the state of the named candidates. If none is named, it takes all
// that can have it.
func scheduleAll(d *workspace.Draft, candidates []*workspace.Item, named map[string]dto.RevisionDTO, name string, kind flow.Kind) error {
	from := []flow.RunState{flow.Running, flow.Stopped}
	if name == "ENABLED" && kind != flow.KindService {
		name, from = "STOPPED", []flow.RunState{flow.Disabled}
	} else if name == "DISABLED" && kind != flow.KindService {
		from = []flow.RunState{flow.Stopped}
	}
	state, err := parseState(kind, name)
	switch {
	case err != nil:
		return err
	case len(named) > 0:
		return scheduleNamed(d, candidates, named, state)
	case state == flow.Running:
		d.Activate(workspace.IDs(candidates))
		return nil
	}
	for _, item := range candidates {
		if item.State() != state && slices.Contains(from, item.State()) {
			if err := d.SetState(item.ID, state); err != nil {
				return err
			}
		}
	}
	return nil
}

func scheduleNamed(d *workspace.Draft, candidates []*workspace.Item, named map[string]dto.RevisionDTO, state flow.RunState) error {
	others := maps.Clone(named)
	for _, item := range candidates {
		revision, ok := named[item.ID]
		if !ok {
			continue
		}
		delete(others, item.ID)
		if err := expect(d, item.ID, &revision); err != nil {
			return err
		}
		if err := d.SetState(item.ID, state); err != nil {
			return err
		}
	}
	for id := range others {
		return refusal.NotFound.Errorf("Unable to locate component with id '%s' here.", id)
	}
	return nil
}
