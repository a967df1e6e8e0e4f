package workspace

import (
	"maps"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/refusal"
)

// Author is who makes an edit.
type Author struct{ User, ClientID string }

// Draft is an edit under way. Nothing of it shows until all of it does.
type Draft struct {
	Items
	Author
	// Before is the view that it started from.
	Before *View

	workspace *Workspace
	catalog   *plan.Catalog
	// changed has the items that were added, changed or removed.
	changed map[string]bool
	// imported lets in faults that a file came with, which then keep what they
	// touch from running.
	imported bool
	// excused may have structural faults, which they had before the edit that is undone.
	excused map[string]bool
	// guardState refuses what looks like the renaming of a component with state.
	guardState bool
	// moved says that something has changed groups.
	moved bool
}

func (w *Workspace) newDraft(before *View, author Author) *Draft {
	d := &Draft{Items: before.Items, Author: author, Before: before, workspace: w, catalog: before.Catalog, changed: map[string]bool{}}
	d.byID = maps.Clone(before.byID)
	return d
}

// Preview gives the view that the draft would lead to.
func (d *Draft) Preview() *View {
	items := d.Items
	items.byID = maps.Clone(d.byID)
	return d.workspace.newView(items, d.catalog, d.Before.Plan)
}

// Expect finds an item, and refuses if it has been edited since a version.
func (d *Draft) Expect(id string, version int64, kinds ...flow.Kind) (*Item, error) {
	item, err := d.Before.Find(id, kinds...)
	if err == nil && item.Revision.Version != version {
		err = refusal.Invalid.Errorf("[%d] is not the most up-to-date revision of the %s, which is at [%d]. This component appears to have been modified.",
			version, item, item.Revision.Version)
	}
	return item, err
}

// The IDs sort by age, and so do listings.
func newID() string { return uuid.Must(uuid.NewV7()).String() }

// Add gives a value an ID, and puts it in a parent.
func (d *Draft) Add(kind flow.Kind, parent string, value any) *Item {
	item := &Item{ID: newID(), Kind: kind, Parent: parent, Value: value}
	item.Component().ID = item.ID
	d.put(item)
	return item
}

func (d *Draft) put(item *Item) {
	item.Revision = Revision{Version: 1, ClientID: d.ClientID, User: d.User}
	if before := d.Before.byID[item.ID]; before != nil {
		item.Revision.Version += before.Revision.Version
	}
	if current := d.byID[item.ID]; current == nil || current.Parent != item.Parent {
		d.children = nil
	}
	d.byID[item.ID], d.changed[item.ID] = item, true
}

// Change gives the draft's own copy of an item, to be changed in place before the
// next call or Preview.
func (d *Draft) Change(id string) *Item {
	item := flow.Clone(d.byID[id])
	d.put(item)
	return item
}

func (d *Draft) drop(id string) {
	delete(d.byID, id)
	d.changed[id], d.children = true, nil
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

// IDs lists the IDs of items.
func IDs(items []*Item) []string {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = item.ID
	}
	return ids
}
