package workspace

import (
	"maps"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
)

// carryOver gives an item from a file what files do not hold.
func (d *Draft) carryOver(item, existing *Item) {
	switch state := item.state(); {
	case item.Kind == flow.KindService && existing == nil:
		*state = flow.Disabled
	case item.Kind == flow.KindService, *state != flow.Disabled && existing != nil && existing.State() == flow.Running:
		*state = existing.State()
	case *state == flow.Running:
		*state = flow.Stopped
	}
	if existing == nil {
		return
	}
	item.Tracking = existing.Tracking
	was, is := existing.Extension(), item.Extension()
	if was == nil {
		return
	}
	if was.Bundle.Group == plan.PluginGroup && is.Bundle.Group != plan.PluginGroup {
		is.Bundle = was.Bundle
	}
	for name, value := range was.Properties {
		if d.catalog.HoldsSecret(was, name) && d.valueOf(is, name) == nil {
			if is.Properties == nil {
				is.Properties = map[string]*string{}
			}
			putSecret(item, name, *value)
		}
	}
}

// valueOf gives a property's value under any of its names.
func (d *Draft) valueOf(e *flow.Extension, property string) *string {
	names := []string{property}
	if descriptor, known := d.catalog.DescriptorOf(e); known && descriptor.Property(property) != nil {
		names = descriptor.Property(property).Names()
	}
	for _, name := range names {
		if e.Properties[name] != nil {
			return e.Properties[name]
		}
	}
	return nil
}

// keepEnvironment leaves alone what does not count as a local change, so that no
// version points a group back at the place where it was committed.
func (d *Draft) keepEnvironment(f *flow.Flow, item, existing *Item, inFile map[string]bool) {
	switch is := item.Value.(type) {
	case *flow.Group:
		was := existing.Value.(*flow.Group)
		if was.ParameterContext != "" && was.ParameterContext != is.ParameterContext {
			d.addMissingParameters(f, is.ParameterContext, was.ParameterContext)
			is.ParameterContext = was.ParameterContext
		}
		for name, value := range was.Variables {
			if _, stays := is.Variables[name]; stays {
				is.Variables[name] = value
			}
		}
	case *flow.RemoteGroup:
		is.TargetURIs = existing.Value.(*flow.RemoteGroup).TargetURIs
	}
	if was := existing.Extension(); was != nil {
		for name, value := range was.Properties {
			if value == nil || d.byID[*value] == nil || d.byID[*value].Kind != flow.KindService {
				continue
			}
			if given := d.valueOf(item.Extension(), name); !d.Within(*value, f.Root.ID) && given != nil && !inFile[*given] {
				*given = *value
			}
		}
	}
}

// coordinatesKey is where NiFi's files say which version a group is based on.
const coordinatesKey = "versionedFlowCoordinates"

// ExportVersion is Export for a registry, with what the groups inside are based on.
func (v *View) ExportVersion(groupID string) *flow.Flow {
	f, portable, based := v.Export(groupID, false), v.portableIDs(groupID), map[string]*Tracking{}
	for _, group := range v.Below(groupID, flow.KindGroup) {
		based[portable[group.ID]] = group.Tracking
	}
	for g := range f.Root.Walk() {
		if t := based[g.ID]; t != nil {
			extra := flow.Extra{}
			maps.Copy(extra, g.Extra)
			extra[coordinatesKey] = map[string]any{"registryId": t.Registry, "branch": t.Branch, "bucketId": t.Bucket, "flowId": t.FlowID, "flowName": t.Name, "version": t.Version}
			g.Extra = extra
		}
	}
	return f
}

// takeTracking undoes ExportVersion. A registry that is not here is taken to be the outer flow's.
func (d *Draft) takeTracking(item *Item, registry string) {
	coordinates, _ := item.Component().Extra[coordinatesKey].(map[string]any)
	text := func(key string) string { value, _ := coordinates[key].(string); return value }
	// Without a name they are NiFi's own, which leaves the group's contents out.
	if registry == "" || text("flowName") == "" {
		return
	}
	if _, err := d.Find(text("registryId"), KindRegistry); err == nil {
		registry = text("registryId")
	}
	t := Tracking{Registry: registry, Branch: text("branch"), Bucket: text("bucketId"), FlowID: text("flowId"), Name: text("flowName"), Version: text("version")}
	if item.Tracking != nil {
		t.Description = item.Tracking.Description
	}
	item.Tracking = &t
	delete(item.Component().Extra, coordinatesKey)
}
