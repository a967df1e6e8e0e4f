package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/store/meta"
)

const collection = "items"

// stored is an item on disk. The names of its fields, and of the model's, are part
// of the data directory's format.
type stored struct {
	Item
	Value json.RawMessage
	// Secrets has the values that are left out of Value, sealed, by name.
	Secrets map[string][]byte `json:",omitempty"`
}

// takeSecrets unsets an item's secret values, and gives them by name.
func takeSecrets(item *Item, catalog *plan.Catalog) map[string]string {
	taken := map[string]string{}
	if context, ok := item.Value.(*flow.ParameterContext); ok {
		for _, p := range context.Parameters {
			if p.Sensitive && p.Value != nil {
				taken[p.Name], p.Value = *p.Value, nil
			}
		}
	} else if e := item.Extension(); e != nil {
		for name, value := range e.Properties {
			if catalog.HoldsSecret(e, name) {
				taken[name], e.Properties[name] = *value, nil
			}
		}
	}
	return taken
}

func putSecret(item *Item, name, value string) {
	if context, ok := item.Value.(*flow.ParameterContext); ok {
		parameterOf(context, name).Value = &value
		return
	}
	item.Extension().Properties[name] = &value
	markSensitive(item.Extension(), name)
}

// markSensitive keeps a property a secret even if its type goes, or changes its mind.
func markSensitive(e *flow.Extension, name string) {
	if !slices.Contains(e.SensitiveProperties, name) {
		e.SensitiveProperties = append(e.SensitiveProperties, name)
		slices.Sort(e.SensitiveProperties)
	}
}

// markSecrets notes which of the properties of the draft's own copy hold secrets.
func (d *Draft) markSecrets(item *Item) {
	if item != nil && item.Extension() != nil {
		for name, value := range takeSecrets(item, d.catalog) {
			putSecret(item, name, value)
		}
	}
}

func (w *Workspace) writesOf(d *Draft) ([]meta.Write, error) {
	var writes []meta.Write
	for id := range d.changed {
		write := w.writeOf(id, d.byID[id], d.catalog)
		if record, ok := write.Value.(*stored); ok {
			if d.byID[id].size = record.weigh(); record.Value == nil {
				return nil, refusal.Invalid.Errorf("The %s has a number that is not finite.", d.byID[id])
			}
		}
		writes = append(writes, write)
	}
	limit := max(w.options.Limits().Items*bytesPerItem, leastBytes)
	return writes, d.checkTotal("settings and templates", int64(limit), func(item *Item) int64 { return int64(item.size) })
}

func (s *stored) weigh() int {
	size := len(s.Value)
	for _, sealed := range s.Secrets {
		size += len(sealed)
	}
	return size
}

// writeOf leaves the record's Value nil if it cannot be encoded.
func (w *Workspace) writeOf(id string, item *Item, catalog *plan.Catalog) meta.Write {
	write := meta.Write{Collection: collection, Key: id}
	if item == nil {
		return write
	}
	item = flow.Clone(item)
	record := &stored{Item: *item, Secrets: map[string][]byte{}}
	for name, value := range takeSecrets(item, catalog) {
		record.Secrets[name] = w.options.Box.Seal(value, id+" "+name)
	}
	record.Value, _ = json.Marshal(item.Value)
	write.Value = record
	return write
}

func (w *Workspace) load() (Items, error) {
	items := Items{byID: map[string]*Item{}}
	var damage error
	err := meta.Each(w.Store.Documents(), collection, func(id string, record *stored) {
		item := &record.Item
		if err := w.decode(record); err != nil {
			damage = fmt.Errorf("the flow's item %s cannot be read: %w", id, err)
		}
		if items.byID[id] = item; item.Kind == flow.KindGroup && item.Parent == "" {
			items.Root = id
		}
	})
	return items, errors.Join(err, damage)
}

func (w *Workspace) decode(record *stored) error {
	item := &record.Item
	if item.Value = newValue(item.Kind); item.Value == nil {
		return fmt.Errorf("it is a %s, which a later Runnel wrote", item.Kind)
	}
	if err := json.Unmarshal(record.Value, item.Value); err != nil {
		return err
	}
	item.size, record.Value = record.weigh(), nil
	for name, sealed := range record.Secrets {
		value, err := w.options.Box.Unseal(sealed, item.ID+" "+name)
		if err != nil {
			return err
		}
		putSecret(item, name, value)
	}
	return nil
}
