package workspace

import (
	"slices"

	"github.com/runnelhq/runnel/host/flow"
)

// likeness is what tells an item from its siblings when IDs do not.
type likeness struct {
	kind                      flow.Kind
	parent, name, extra, more string
}

func likenessOf(item *Item, idOf func(string) string) likeness {
	l := likeness{kind: item.Kind, parent: idOf(item.Parent), name: item.Name()}
	switch value := item.Value.(type) {
	case *flow.Connection:
		l.name, l.extra, l.more = "", idOf(value.From), idOf(value.To)
	case *flow.Label:
		l.extra = value.Text
	}
	return l
}

// match gives, for each ID in a file, that of the item which it stands for among the
// candidates, or a new one. It goes by ID, and then by name or by a connection's ends.
func (d *Draft) match(root *flow.Group, groupID string, candidates []*Item) map[string]string {
	incoming, ids, taken := flatten(root), map[string]string{root.ID: groupID}, map[string]bool{}
	pair := func(item, existing *Item) {
		if existing != nil && !taken[existing.ID] && ids[item.ID] == "" && d.areSameSort(item, existing) {
			ids[item.ID], taken[existing.ID] = existing.ID, true
		}
	}
	known, portable := map[string]*Item{}, d.portableIDs(groupID)
	for _, existing := range candidates {
		known[existing.ID], known[portable[existing.ID]] = existing, existing
	}
	for _, item := range incoming {
		pair(item, known[item.ID])
	}

	alike := map[likeness][]*Item{}
	for _, existing := range candidates {
		if l := likenessOf(existing, func(id string) string { return id }); !taken[existing.ID] {
			alike[l] = append(alike[l], existing)
		}
	}
	for _, item := range incoming {
		if similar := alike[likenessOf(item, func(id string) string { return ids[id] })]; len(similar) == 1 {
			pair(item, similar[0])
		}
		if ids[item.ID] == "" {
			ids[item.ID] = newID()
		}
		if remote, ok := item.Value.(*flow.RemoteGroup); ok {
			for _, port := range slices.Concat(remote.Inputs, remote.Outputs) {
				ids[port.ID] = remotePortID(ids[item.ID], port.ID)
			}
		}
	}
	return ids
}

// areSameSort keeps one type's state and secrets from passing to another.
func (d *Draft) areSameSort(a, b *Item) bool {
	if a.Kind != b.Kind || a.Extension() == nil {
		return a.Kind == b.Kind
	}
	first, known := d.Before.Catalog.Descriptor(a.Extension().Type)
	second, _ := d.Before.Catalog.Descriptor(b.Extension().Type)
	return a.Extension().Type == b.Extension().Type || known && first == second
}
