package workspace

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/refusal"
)

// externalKey is where NiFi's files name the services that they use and do not hold.
const externalKey = "externalControllerServices"

// Export gives a group as a flow that can go elsewhere: with no secret, nothing
// running, and the IDs that it was imported with. The services that it uses from
// outside are included, or else only named.
func (v *View) Export(groupID string, withServices bool) *flow.Flow {
	f := v.share(flow.Clone(v.group(groupID, v.In(groupID))), withServices)
	f.Root.Position = flow.Position{}
	renumber(f.Root, v.portableIDs(groupID))
	return f
}

// ExportSelection is Export for some components of one group, with their services.
func (v *View) ExportSelection(ids []string) (*flow.Flow, error) {
	selection, err := v.Select(ids)
	if err != nil {
		return nil, err
	}
	return v.share(selection.Root, true), nil
}

// Select copies some components of one group, secrets and all.
func (s *Items) Select(ids []string) (*flow.Flow, error) {
	var items []*Item
	for _, id := range ids {
		item, err := s.Find(id)
		if err != nil {
			return nil, err
		}
		if items = append(items, item); item.Parent != items[0].Parent || item.Parent == "" || item.Kind == KindAsset {
			return nil, refusal.Invalid.Errorf("A selection is of components in one process group.")
		}
	}
	if len(items) == 0 {
		return nil, refusal.Invalid.Errorf("The selection is empty.")
	}
	f := &flow.Flow{Root: flow.Clone(s.group(items[0].Parent, items))}
	endpoints := f.Endpoints()
	for _, c := range f.Root.Connections {
		if endpoints[c.From].Component == nil || endpoints[c.To].Component == nil {
			return nil, refusal.Invalid.Errorf("The selection has the %s, but not both of its ends.", s.byID[c.ID])
		}
	}
	return f, nil
}

func (v *View) share(root *flow.Group, withServices bool) *flow.Flow {
	f := &flow.Flow{Root: root}
	items := flatten(root)
	held, external := setOf(IDs(items)), map[string]any{}
	for i := 0; i < len(items); i++ {
		e := items[i].Extension()
		if e == nil {
			continue
		}
		for _, service := range v.servicesOf(e) {
			if held[service.ID] {
				continue
			}
			if held[service.ID] = true; withServices {
				copied := flow.Clone(service)
				items, root.Services = append(items, copied), append(root.Services, copied.Value.(*flow.Service))
			} else {
				external[service.ID] = map[string]any{"identifier": service.ID, "name": service.Name()}
			}
		}
	}
	if len(external) > 0 {
		f.Extra = flow.Extra{externalKey: external}
	}
	for _, item := range items {
		if item.State() == flow.Running || item.Kind == flow.KindService {
			*item.state() = flow.Stopped
		}
	}
	var contexts []*Item
	for g := range root.Walk() {
		for _, context := range v.Lineage(g.ParameterContext) {
			if !slices.Contains(contexts, context) {
				contexts, f.ParameterContexts = append(contexts, context), append(f.ParameterContexts, flow.Clone(context.Value.(*flow.ParameterContext)))
			}
		}
	}
	StripSecrets(f, v.Catalog)
	return f
}

// StripSecrets unsets every sensitive value of a flow.
func StripSecrets(f *flow.Flow, catalog *plan.Catalog) {
	for _, item := range flatten(f.Root) {
		for name := range takeSecrets(item, catalog) {
			markSensitive(item.Extension(), name)
		}
		delete(item.Component().Extra, "proxyPassword")
	}
	for _, context := range f.ParameterContexts {
		takeSecrets(&Item{Value: context}, catalog)
	}
}

// remotePortID keeps the file's ID in that of a remote group's port, which is no item.
func remotePortID(remoteID, origin string) string { return remoteID + "/" + origin }

// portableIDs gives the ID under which each item below a group goes into a file. It
// is the item's Origin, unless an older import of the same file has that.
func (s *Items) portableIDs(groupID string) map[string]string {
	portable, taken := map[string]string{}, map[string]bool{groupID: true}
	claim := func(id, origin, parent string) {
		if origin == "" {
			origin = id
		}
		for taken[origin] {
			origin = uuid.NewSHA1(uuid.NameSpaceOID, []byte(portable[parent]+" "+origin)).String()
		}
		portable[id], taken[origin] = origin, true
	}
	for _, item := range s.Below(groupID) {
		claim(item.ID, item.Origin, item.Parent)
		if remote, ok := item.Value.(*flow.RemoteGroup); ok {
			for _, port := range slices.Concat(remote.Inputs, remote.Outputs) {
				claim(port.ID, strings.TrimPrefix(port.ID, remotePortID(item.ID, "")), item.ID)
			}
		}
	}
	return portable
}

// renumber changes IDs, and all that refers to them.
func renumber(root *flow.Group, ids map[string]string) {
	change := func(id *string) {
		if to, ok := ids[*id]; ok {
			*id = to
		}
	}
	items := flatten(root)
	services := map[string]bool{}
	for _, item := range items {
		services[item.ID] = item.Kind == flow.KindService
	}
	change(&root.ID)
	for _, item := range items {
		change(&item.Component().ID)
		switch value := item.Value.(type) {
		case *flow.Connection:
			change(&value.From)
			change(&value.To)
		case *flow.RemoteGroup:
			for _, port := range slices.Concat(value.Inputs, value.Outputs) {
				change(&port.ID)
			}
		}
		if e := item.Extension(); e != nil {
			for _, value := range e.Properties {
				if value != nil && services[*value] {
					change(value)
				}
			}
		}
	}
}
