package workspace

import (
	"reflect"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
)

// Step is what one edit did to the canvas, apart from starting and stopping.
type Step struct {
	// changes has each item before and after. One that did not exist is nil.
	changes map[string][2]*Item
	// faulty had structural faults before, as imported components may.
	faulty map[string]bool
}

// Size is how many items it changed.
func (s *Step) Size() int { return len(s.changes) }

// StepTo gives what the draft did on its way to a view, or nil if that is not the canvas's to undo.
func (d *Draft) StepTo(after *View) *Step {
	step, visible := &Step{changes: map[string][2]*Item{}, faulty: map[string]bool{}}, false
	for id := range d.changed {
		was, is := d.Before.byID[id], after.byID[id]
		switch {
		case alike(was, is):
		case was == nil && !isInFlow(is): // what an import brought along stays
		case was != nil && !isInFlow(was), was != nil && is != nil && !reflect.DeepEqual(was.Tracking, is.Tracking):
			return nil
		default:
			step.changes[id] = [2]*Item{was, is}
			visible = visible || was != nil && was.Kind != flow.KindService || is != nil && is.Kind != flow.KindService
		}
	}
	if !visible {
		return nil
	}
	for _, problem := range d.Before.Plan.Structural {
		if _, changed := step.changes[problem.ComponentID]; changed {
			step.faulty[problem.ComponentID] = true
		}
	}
	return step
}

func isInFlow(item *Item) bool {
	return !isOneOf(item, []flow.Kind{KindContext, KindAsset, KindTemplate, KindPlugin, KindRegistry})
}

// alike says whether two states of an item differ in no more than run state, and in what `ignore` clears.
func alike(a, b *Item, ignore ...func(*Item)) bool {
	if a == nil || b == nil {
		return a == b
	}
	a, b = flow.Clone(a), flow.Clone(b)
	for _, item := range []*Item{a, b} {
		*item.state() = ""
		for _, erase := range ignore {
			erase(item)
		}
	}
	return a.Parent == b.Parent && reflect.DeepEqual(a.Value, b.Value)
}

// Undo puts back what a step changed, under the same IDs. It refuses if that would lose a later edit.
func (d *Draft) Undo(step *Step) error {
	var added []string
	for id, change := range step.changes {
		was, is, now := change[0], change[1], d.Before.byID[id]
		switch {
		case now == nil && is != nil:
			return refusal.Conflict.Errorf("The %s has been removed since.", is)
		case !alike(is, now):
			return editedSince(now)
		case was == nil:
			added = append(added, id)
		default:
			if err := d.restore(was, now); err != nil {
				return err
			}
		}
	}
	if err := d.Remove(added...); err != nil {
		return err
	}
	for id := range d.changed {
		if _, known := step.changes[id]; !known {
			return editedSince(d.Before.byID[id])
		} else if item := d.byID[id]; item != nil && id != d.Root && d.byID[item.Parent] == nil {
			return refusal.Conflict.Errorf("The group of the %s has been removed since.", item)
		}
	}
	d.excused = step.faulty
	return nil
}

func editedSince(item *Item) error {
	return refusal.Conflict.Errorf("The %s has been edited since, by %s, and that would be lost.", item, item.Revision.User)
}

func (d *Draft) restore(was, now *Item) error {
	if d.Within(was.Parent, was.ID) {
		return refusal.Conflict.Errorf("The %s cannot be moved into itself.", was)
	}
	restored := flow.Clone(was)
	if now != nil {
		d.moved = d.moved || now.Parent != was.Parent
		*restored.state(), restored.Tracking = now.State(), now.Tracking
		onlyMoved := alike(was, now, func(item *Item) { item.Parent, item.Component().Position = "", flow.Position{} })
		if now.Extension() != nil && !onlyMoved {
			if err := d.RequireStopped("change its settings", now.ID); err != nil {
				return err
			}
		}
	}
	d.put(restored)
	return nil
}
