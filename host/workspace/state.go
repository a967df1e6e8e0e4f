package workspace

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/runnelhq/runnel/host/engine"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/refusal"
)

const (
	// stopPatience lets most components be gone by the time that a stop is answered.
	stopPatience = time.Second
	// retryInterval is how often a component that failed to start is tried again.
	retryInterval = 5 * time.Second
)

// RequireStopped refuses to do something while any of some components is at work.
func (d *Draft) RequireStopped(toDo string, ids ...string) error {
	for _, id := range ids {
		item := d.byID[id]
		if item == nil || item.State() == "" {
			continue
		}
		switch status := d.workspace.Engine.StatusOf(id); {
		case item.State() == flow.Running && item.Kind == flow.KindService:
			return refusal.Conflict.Errorf("The %s is enabled. Disable it to %s.", item, toDo)
		case item.State() == flow.Running || status.Running:
			return refusal.Conflict.Errorf("The %s is running. Stop it to %s.", item, toDo)
		case status.Stopping:
			return refusal.Conflict.Errorf("The %s %w.", item, engine.ErrStopping)
		}
	}
	return nil
}

// SetState starts, stops or disables a processor or port, or enables or disables a service.
func (d *Draft) SetState(id string, state flow.RunState) error {
	switch item := d.byID[id]; {
	case item.Kind == flow.KindService:
	case state == flow.Disabled:
		if err := d.RequireStopped("disable it", id); err != nil {
			return err
		}
	case state == flow.Running && item.State() == flow.Disabled:
		return refusal.Conflict.Errorf("The %s is disabled. Enable it to start it.", item)
	}
	*d.Change(id).state() = state
	return nil
}

// Activate starts the stopped processors and ports among some items, and enables the
// services, but passes over those that are invalid.
func (d *Draft) Activate(ids []string) {
	earlier := map[string]*Item{}
	for _, id := range ids {
		if item := d.byID[id]; item.State() == flow.Stopped || item.Kind == flow.KindService && item.State() == flow.Disabled {
			earlier[id] = item
			*d.Change(id).state() = flow.Running
		}
	}
	if len(earlier) == 0 {
		return
	}
	after := d.Preview()
	for id, item := range earlier {
		if !after.Valid(id) {
			if d.byID[id] = item; item == d.Before.byID[id] {
				delete(d.changed, id)
			}
		}
	}
}

// RunOnce triggers a stopped processor once, if it has anything to do.
func (w *Workspace) RunOnce(author Author, id string, version int64) (*View, error) {
	return w.edit(author, func(d *Draft) error {
		item, err := d.Expect(id, version, flow.KindProcessor)
		if err != nil {
			return err
		}
		if err := engine.CannotStart(d.Before.Node(id)); err != nil {
			return refusal.Conflict.Errorf("The %s cannot run: %w.", item, err)
		}
		if d.Before.Node(id).Type.Listener {
			return refusal.Conflict.Errorf("The %s is a listener, which cannot be run once.", item)
		}
		d.Change(id)
		return d.RequireStopped("run it once", id)
	}, func(v *View) error {
		n := v.Node(id)
		waiting := slices.ContainsFunc(n.Inputs, func(c *plan.Connection) bool { return w.Engine.QueueStatus(c.ID).Queued.Count > 0 })
		if w.Engine.StatusOf(id).Blocked || !waiting && !n.IsSource() && !n.Type.WhenEmpty {
			return nil
		}
		return refusal.Conflict.Wrap(w.redacted(w.Engine.RunOnce(id)))
	})
}

// stopUnwanted stops those of some components that are not meant to run.
func (w *Workspace) stopUnwanted(v *View, ids map[string]bool) {
	var unwanted []string
	for id := range ids {
		if n := v.Node(id); n != nil && n.State != flow.Running {
			unwanted = append(unwanted, id)
		}
	}
	if err := w.Engine.StopWithin(stopPatience, unwanted...); err != nil && !errors.Is(err, engine.ErrStopping) {
		w.log.Error(err.Error())
	}
}

// startWanted starts all that is meant to run, and comes back to what fails.
func (w *Workspace) startWanted(v *View) {
	for _, n := range v.Plan.Nodes {
		if n.State != flow.Running || len(n.Problems) > 0 || w.Engine.StatusOf(n.ID).Running {
			continue
		}
		if err := w.Engine.Start(n.ID); err != nil {
			w.logFor(&n.Component).Error(strings.TrimPrefix(err.Error(), n.Label+" "))
			w.retry.Reset(retryInterval)
		}
	}
}

func (w *Workspace) retryStarts() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closed {
		w.startWanted(w.View())
	}
}
