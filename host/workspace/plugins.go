package workspace

import (
	"time"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/refusal"
)

// Plugin is one version of a plugin.
type Plugin struct {
	flow.Component
	Version, Digest string
	Size            int64
	Uploaded        time.Time
	// Grants are those that an admin has allowed it.
	Grants []string
}

// Bundle is how processors name it.
func (p *Plugin) Bundle() flow.Bundle {
	return flow.Bundle{Group: plan.PluginGroup, Artifact: p.Name, Version: p.Version}
}

// PluginUsers lists the processors that run a version.
func (s *Items) PluginUsers(p *Plugin) (users []*Item) {
	for _, item := range s.Below(s.Root, flow.KindProcessor) {
		if item.Extension().Bundle == p.Bundle() {
			users = append(users, item)
		}
	}
	return users
}

// followPlugins gives the draft the types of its plugins, and ties each processor that
// names no version to the newest, so that no later upload changes what runs.
func (d *Draft) followPlugins() error {
	var unpinned []*Item
	replugged := false
	for id := range d.changed {
		for _, item := range []*Item{d.byID[id], d.Before.byID[id]} {
			replugged = replugged || item != nil && item.Kind == KindPlugin
		}
		if item := d.byID[id]; item != nil && item.Kind == flow.KindProcessor {
			unpinned = append(unpinned, item)
		}
	}
	if replugged {
		catalog, err := d.workspace.options.Catalog(d.In("", KindPlugin))
		if err != nil {
			return refusal.Conflict.Errorf("The plugin cannot be added: %w.", err)
		}
		d.catalog, unpinned = catalog, d.Below(d.Root, flow.KindProcessor)
	}
	for _, item := range unpinned {
		descriptor, _ := d.catalog.Descriptor(item.Extension().Type)
		if bundle := d.catalog.PluginOf(descriptor); bundle != (flow.Bundle{}) && item.Extension().Bundle.Group != plan.PluginGroup {
			d.Change(item.ID).Extension().Bundle = bundle
		}
	}
	return nil
}

// UseVersion moves the draft's own copy of a processor to a version of its plugin.
func (d *Draft) UseVersion(processor *Item, bundle flow.Bundle) error {
	processor.Extension().Bundle = bundle
	if _, err := d.catalog.ProcessorOf(processor.Extension()); err != nil {
		return refusal.Invalid.Errorf("The %s cannot be moved: %w.", processor, err)
	}
	return nil
}
