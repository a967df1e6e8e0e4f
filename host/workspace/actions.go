package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/audit"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flowdiff"
)

const maxDetails = 4 << 10

// Action tells of something that a user did to an item.
func (i *Item) Action(user, operation, details string) audit.Action {
	if len(details) > maxDetails {
		details = strings.ToValidUTF8(details[:maxDetails], "") + "…"
	}
	return audit.Action{User: user, Operation: operation, Details: details, SourceID: i.ID, SourceName: i.Name(), SourceType: strings.ReplaceAll(Title(i.Kind), " ", "")}
}

func (d *Draft) actions(after *View) (actions []audit.Action) {
	details := map[string][]string{}
	for _, difference := range flowdiff.Compare(d.Before.Flow, after.Flow, after.Catalog.Descriptor) {
		id := difference.ComponentID
		if context := after.Contexts()[id]; difference.Kind == KindContext && context != nil {
			id = context.ID
		}
		details[id] = append(details[id], difference.Description)
	}
	for _, id := range slices.Sorted(maps.Keys(d.changed)) {
		was, is := d.Before.byID[id], after.byID[id]
		if was == nil && is == nil {
			continue
		}
		if p, ok := cmp.Or(is, was).Value.(*Plugin); ok {
			details[id] = []string{fmt.Sprintf("Version %s, digest %s, grants %q", p.Version, p.Digest, p.Grants)}
		} else if was == nil || is == nil {
			details[id] = nil
		} else if is.Tracking != nil && (was.Tracking == nil || *was.Tracking != *is.Tracking) {
			details[id] = append(details[id], "It is based on version "+is.Tracking.Version+" of "+is.Tracking.Name+".")
		}
		actions = append(actions, cmp.Or(is, was).Action(d.User, operation(was, is), strings.Join(details[id], "\n")))
	}
	return actions
}

// operation has NiFi's words.
func operation(was, is *Item) string {
	switch {
	case was == nil:
		return "Add"
	case is == nil:
		return "Remove"
	case was.Parent != is.Parent:
		return "Move"
	case was.Tracking == nil && is.Tracking != nil:
		return "Start Version Control"
	case was.Tracking != nil && is.Tracking == nil:
		return "Stop Version Control"
	case was.Tracking != nil && was.Tracking.Version != is.Tracking.Version:
		return "Change Version"
	case was.State() == is.State():
		return "Configure"
	case is.State() == flow.Disabled:
		return "Disable"
	case was.State() == flow.Disabled:
		return "Enable"
	case is.State() == flow.Running:
		return "Start"
	}
	return "Stop"
}
