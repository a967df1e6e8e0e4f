package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/sdk"
)

// SecretsInClear names the sensitive parameters and properties whose values
// anyone could read in a written copy of the flow.
func (c *Catalog) SecretsInClear(f *flow.Flow) (found []flow.Problem) {
	note := func(component, kind, name string) {
		found = append(found, flow.Problem{Component: component, Message: fmt.Sprintf("the sensitive %s %q is written in clear", kind, name)})
	}
	for _, context := range f.ParameterContexts {
		for _, p := range context.Parameters {
			if p.Sensitive && isInClear(p.Value) {
				note(context.Name, "parameter", p.Name)
			}
		}
	}
	for g := range f.Root.Walk() {
		for _, e := range g.Extensions() {
			for _, name := range slices.Sorted(maps.Keys(e.Properties)) {
				if isInClear(e.Properties[name]) && c.isSensitive(e, name) {
					note(e.Name, "property", name)
				}
			}
		}
	}
	return found
}

func (c *Catalog) isSensitive(e *flow.Extension, property string) bool {
	d, known := c.Descriptor(e.Type)
	return slices.Contains(e.SensitiveProperties, property) || known && slices.ContainsFunc(d.Properties, func(p sdk.Property) bool {
		return p.Sensitive && slices.Contains(namesOf(&p), property)
	})
}

func isInClear(value *string) bool {
	if value == nil || *value == "" {
		return false
	}
	_, isReference := expr.SoleReference(*value)
	return !isReference && !isEncrypted(*value)
}

func isEncrypted(text string) bool {
	return strings.HasPrefix(text, "enc{") && strings.HasSuffix(text, "}")
}
