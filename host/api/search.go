package api

import (
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/workspace"
)

func searchRoutes() []*route {
	return []*route{get("/flow/search-results", auth.Viewer, "Searches the flow's names and settings", search).with("q")}
}

// finder gathers the fields that hold a text, in any case.
type finder struct {
	text    string
	matches []string
}

func (f *finder) try(label string, values ...string) {
	for _, value := range values {
		if value != "" && strings.Contains(strings.ToLower(value), f.text) {
			f.matches = append(f.matches, label+": "+value)
		}
	}
}

func search(c *call) (out dto.SearchResultsEntity, err error) {
	text, results := strings.ToLower(strings.TrimSpace(c.QueryParam("q"))), &out.SearchResultsDTO
	if text == "" {
		return out, nil
	}
	lists := map[flow.Kind]*[]dto.ComponentSearchResultDTO{
		flow.KindProcessor: &results.ProcessorResults, flow.KindConnection: &results.ConnectionResults, flow.KindGroup: &results.ProcessGroupResults,
		flow.KindInput: &results.InputPortResults, flow.KindOutput: &results.OutputPortResults, flow.KindRemoteGroup: &results.RemoteProcessGroupResults,
		flow.KindFunnel: &results.FunnelResults, flow.KindLabel: &results.LabelResults, flow.KindService: &results.ControllerServiceNodeResults,
		workspace.KindContext: &results.ParameterContextResults,
	}
	add := func(list *[]dto.ComponentSearchResultDTO, f *finder, id, name string, parent *workspace.Item) {
		result := dto.ComponentSearchResultDTO{ID: id, Name: name, Matches: f.matches}
		if parent != nil {
			result.GroupID, result.ParentGroup = parent.ID, &dto.SearchResultGroupDTO{ID: parent.ID, Name: parent.Name()}
		}
		if len(f.matches) > 0 {
			*list = append(*list, result)
		}
	}
	for _, item := range c.view.Below("", slices.Collect(maps.Keys(lists))...) {
		f := &finder{text: text}
		c.searchItem(f, item)
		add(lists[item.Kind], f, item.ID, item.Name(), c.view.Item(item.Parent))
		if context, ok := item.Value.(*flow.ParameterContext); ok {
			for _, p := range context.Parameters {
				f := &finder{text: text}
				f.try("Name", p.Name)
				if f.try("Description", p.Description); p.Value != nil && !p.Sensitive {
					f.try("Value", *p.Value)
				}
				add(&results.ParameterResults, f, p.Name, p.Name, item)
			}
		}
	}
	return out, nil
}

func (c *call) searchItem(f *finder, item *workspace.Item) {
	f.try("Id", item.ID)
	f.try("Version Control ID", item.Origin)
	f.try("Name", item.Name())
	f.try("Comments", item.Component().Comments)
	switch value := item.Value.(type) {
	case *flow.Processor:
		f.try("Run status", c.runStatus(item))
		f.try("Relationship", c.relationshipNames(item)...)
	case *flow.Connection:
		f.try("Relationship", value.Relationships...)
		f.try("Prioritizer", value.Prioritizers...)
		f.try("Source name", c.connectable(value.From, "").Name)
		f.try("Destination name", c.connectable(value.To, "").Name)
	case *flow.Label:
		f.try("Value", value.Text)
	case *flow.RemoteGroup:
		f.try("URLs", value.TargetURIs)
	case *flow.Group:
		for _, name := range slices.Sorted(maps.Keys(value.Variables)) {
			f.try("Variable Name", name)
			f.try("Variable Value", value.Variables[name])
		}
	}
	if e := item.Extension(); e != nil {
		f.try("Type", flow.ShortName(e.Type))
		for _, name := range slices.Sorted(maps.Keys(e.Properties)) {
			if f.try("Property name", name); e.Properties[name] != nil && !c.view.Catalog.HoldsSecret(e, name) {
				f.try("Property value: "+name, *e.Properties[name])
			}
		}
	}
}
